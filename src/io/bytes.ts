import { InputError } from '../errors.js';
import { show } from '../recipe/validate.js';

/** A file's content, as Node's `readFile` or a response's `arrayBuffer` gives it. */
export type Bytes = Uint8Array | ArrayBuffer;

export function asBytes(given: Bytes): Uint8Array {
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  if (given instanceof ArrayBuffer) return new Uint8Array(given);
  throw new InputError(`bytes is ${show(given)}. Give the file's content, as a Uint8Array or an ArrayBuffer.`);
}

/** Every platform that runs WebGPU or Node's releases is little-endian, as the formats that use this are. */
export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Decodes a text file as editors save it: UTF-8, or UTF-16 behind a byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
}

export function encodeText(text: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(text);
}

/** The most that one array holds depends on the runtime: 4 GiB in Node 20. */
function allocate(length: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(length);
  } catch {
    throw new InputError(
      `the file takes ${(length / 1e9).toFixed(1)} GB, more than can be held in memory here. Make it smaller, or write it with the command line, which streams.`,
    );
  }
}

export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = allocate(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

export async function collectBytes(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<Uint8Array<ArrayBuffer>> {
  const all: Uint8Array[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return concatBytes(all);
}
