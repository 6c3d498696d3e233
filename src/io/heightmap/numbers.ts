// Binary samples, in either byte order.
import { InputError } from '../../errors.js';

function halfToFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size = exponent === 31 ? NaN : exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits >> 15 ? -size : size;
}

/** By NumPy's names: unsigned, integer or float, and the size in bytes. */
const TYPES: Record<string, ((buffer: ArrayBuffer) => ArrayLike<number>) | undefined> = {
  u1: (buffer) => new Uint8Array(buffer),
  u2: (buffer) => new Uint16Array(buffer),
  u4: (buffer) => new Uint32Array(buffer),
  u8: (buffer) => Float64Array.from(new BigUint64Array(buffer), Number),
  i1: (buffer) => new Int8Array(buffer),
  i2: (buffer) => new Int16Array(buffer),
  i4: (buffer) => new Int32Array(buffer),
  i8: (buffer) => Float64Array.from(new BigInt64Array(buffer), Number),
  f2: (buffer) => Float32Array.from(new Uint16Array(buffer), halfToFloat),
  f4: (buffer) => new Float32Array(buffer),
  f8: (buffer) => new Float64Array(buffer),
};

export const isNumberType = (type: string): boolean => Object.hasOwn(TYPES, type);

export const bytesIn = (type: string): number => Number(type.slice(1));

/** Reverses each group of `size` bytes, in place. */
export function swapBytes(bytes: Uint8Array, size: number): void {
  for (let start = 0; start < bytes.length; start += size)
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
}

/** The little-endian numbers that fill a buffer. */
export function numbersIn(buffer: ArrayBuffer, type: string): ArrayLike<number> {
  const view = TYPES[type];
  if (!view) throw new InputError(`its samples are of type ${type}. Save them as integers or floats.`);
  return view(buffer);
}

/** Converts a little at a time, so that no second copy of the whole is held. */
export function readSamples(bytes: Uint8Array, type: string, isBigEndian: boolean): Float32Array {
  const STEP = 2 ** 18;
  const size = bytesIn(type);
  const samples = new Float32Array(bytes.length / size);
  for (let at = 0; at < samples.length; at += STEP) {
    const part = new Uint8Array(bytes.subarray(at * size, (at + STEP) * size));
    if (isBigEndian) swapBytes(part, size);
    samples.set(numbersIn(part.buffer, type), at);
  }
  return samples;
}

/** Turns every sample that equals `mark` into a void. */
export function voidWhere(samples: Float32Array, mark: number): void {
  const stored = Math.fround(mark);
  for (let at = 0; at < samples.length; at++) if (samples[at] === stored) samples[at] = NaN;
}

export function rescale(samples: Float32Array, scale: number, offset = 0): void {
  if (scale === 1 && offset === 0) return;
  for (let at = 0; at < samples.length; at++) samples[at] = samples[at] * scale + offset;
}

export function flipRows(samples: Float32Array, columns: number): void {
  for (let top = 0, bottom = samples.length - columns; top < bottom; top += columns, bottom -= columns) {
    const row = samples.slice(top, top + columns);
    samples.copyWithin(top, bottom, bottom + columns);
    samples.set(row, bottom);
  }
}
