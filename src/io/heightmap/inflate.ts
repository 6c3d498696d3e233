// A few kilobytes of deflate can stand for gigabytes, so it is unpacked a little at a time, against the size expected.
import { Unzlib } from 'fflate';
import { damaged } from './limits.js';

/** Deflate packs at most about 1032 to 1, so this unpacks to at most 17 MB. */
const STEP = 2 ** 14;

/** Some bytes, in pieces that are safe to unpack. */
export function* inSteps(bytes: Uint8Array): Iterable<Uint8Array> {
  for (let at = 0; at < bytes.length; at += STEP) yield bytes.subarray(at, at + STEP);
}

/** Collects unpacked bytes, or only counts them, and refuses more than `most`. */
export class Unpacked {
  length = 0;

  constructor(
    private readonly most: number,
    private readonly dst?: Uint8Array,
  ) {}

  add(part: Uint8Array): void {
    if (this.length + part.length > this.most)
      throw damaged(`it unpacks to more than the ${this.most} bytes that its header allows`);
    this.dst?.set(part, this.length);
    this.length += part.length;
  }
}

/** Unpacks one zlib stream into `dst`, if there is one, and returns its length. */
export function unzlibWithin(parts: readonly Uint8Array[], most: number, dst?: Uint8Array): number {
  const unpacked = new Unpacked(most, dst);
  const stream = new Unzlib((part) => unpacked.add(part));
  for (const part of parts) for (const step of inSteps(part)) stream.push(step);
  stream.push(new Uint8Array(0), true);
  return unpacked.length;
}
