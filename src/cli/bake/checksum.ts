import { createReadStream, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';

/** The length and CRC-32 of some bytes. It is to catch mistakes, and is several times as fast as a secure hash. */
export class Checksum {
  private length = 0;
  private crc = 0;

  add(bytes: Uint8Array): void {
    this.length += bytes.length;
    // Node gives 0 for an empty array, and not the sum so far.
    if (bytes.length > 0) this.crc = crc32(bytes, this.crc);
  }

  async *passing(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      this.add(chunk);
      yield chunk;
    }
  }

  get text(): string {
    return `${this.length}:${this.crc.toString(16)}`;
  }
}

/** Of these files one after another, if all are there to read. */
export async function checksumOnDisk(paths: string[]): Promise<string | undefined> {
  const checksum = new Checksum();
  try {
    for (const path of paths) {
      if (!statSync(path).isFile()) return undefined;
      for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) checksum.add(chunk as Buffer);
    }
    return checksum.text;
  } catch {
    return undefined;
  }
}
