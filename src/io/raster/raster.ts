import type { Range } from '../../cpu/range.js';

/** A picture of numbers, which arrives in strips of whole rows so that it need never be in memory at once. */
export interface Raster {
  readonly columns: number;
  readonly rows: number;
  /** Numbers to a sample: 1, or 3 for a normal map. */
  readonly channels: 1 | 3;
  /** What the lowest and highest integer stand for, in formats that store integers. */
  readonly range: Range;
  /** The x and z of the first sample, and the distance to the next. */
  readonly corner: readonly [number, number];
  readonly spacing: number;
  readonly strips: AsyncIterable<Float32Array>;
}

export interface RasterFormat {
  /** Whether it stores integers over the raster's range. */
  readonly quantised: boolean;
  readonly mostSamples: number;
  write(raster: Raster): AsyncIterable<Uint8Array>;
}

/** Every platform that runs WebGPU or Node's releases is little-endian, as these formats are. */
export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Maps the range onto all of `dst`'s integers, and clips what lies outside it. */
export function quantise<Levels extends Uint8Array | Uint16Array>(
  values: Float32Array,
  [low, high]: Range,
  dst: Levels,
): Levels {
  const top = 256 ** dst.BYTES_PER_ELEMENT - 1;
  const scale = top / (high - low);
  for (let at = 0; at < values.length; at++)
    dst[at] = Math.min(top, Math.max(0, Math.round((values[at] - low) * scale)));
  return dst;
}
