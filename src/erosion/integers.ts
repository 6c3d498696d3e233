// Arithmetic that gives the same integers in JavaScript, WebAssembly and WGSL. shaders/erosion/integers.wgsl is its twin.

/** Logarithms, shares and distances in cells count 256ths. */
export const ONE = 256;

/** For integers only: a single fraction would make engines compile every caller for floats. */
export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/** log₂ of a positive integer, straight between powers of two. These are the leading bits of its float32. */
export function log(value: number): number {
  const zeros = Math.clz32(value);
  return ((31 - zeros) << 8) | (((value << zeros) >>> 23) & 255);
}

/** The inverse of `log`, from 1 to 2²⁸. */
export function exp(logarithm: number): number {
  const held = clamp(logarithm, 0, 28 * ONE);
  return ((ONE | (held & 255)) << 20) >> (28 - (held >> 8));
}

/** `share` 256ths of a value, without overflow. */
export function part(value: number, share: number): number {
  return (Math.imul(value >> 8, share) + (Math.imul(value & 255, share) >> 8)) | 0;
}

/** The length of a vector, to within 1%. */
export function length(x: number, z: number): number {
  const long = Math.max(Math.abs(x), Math.abs(z));
  const short = Math.min(Math.abs(x), Math.abs(z));
  return Math.max(long + (short >> 3), long - (long >> 3) - (long >> 5) + (short >> 1) + (short >> 4));
}

/** The cubic through four values that lie `step` apart, half way between the one at `at` and the next. */
export function midway(values: Int32Array, at: number, step: number): number {
  const inner = values[at] + values[at + step];
  return (inner >> 1) + ((inner - values[at - step] - values[at + 2 * step]) >> 4);
}

export function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

/** One byte of a hash, from -128 to 127. */
export function signedByte(hash: number, index: number): number {
  return (hash << (8 * index)) >> 24;
}
