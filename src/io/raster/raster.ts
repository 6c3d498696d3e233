import type { Range } from '../../cpu/range.js';
import type { Place } from '../heightmap/heightmap.js';

/** All of a raster file but its samples, which come in strips of whole rows so that they need never be in memory at once. */
export interface RasterLayout {
  readonly columns: number;
  readonly rows: number;
  /** Numbers to a sample. Only a PNG holds more than 1. */
  readonly channels: 1 | 3 | 4;
  /** Of each number in a PNG. Default 16. */
  readonly bits?: 8 | 16;
  /** What the lowest and highest integer stand for, in formats that store integers. */
  readonly range: Range;
  /** The x and z of the first sample, and the distance to the next. */
  readonly corner: readonly [number, number];
  readonly spacing: number;
  readonly place?: Place;
}

export interface EncodedStrip {
  readonly bytes: Uint8Array;
}

export interface RasterFormat<Strip extends EncodedStrip = EncodedStrip> {
  /** Whether it stores integers over the raster's range. */
  readonly quantised: boolean;
  readonly mostSamples: number;
  /** Encodes the rows from `firstRow` on. It needs no other strip, so any thread can do it. */
  encode(raster: RasterLayout, values: Float32Array, firstRow: number): Strip;
  /** Makes the file of its strips, in order. Every strip passes through one thread here, so it must do little. */
  join(raster: RasterLayout, strips: AsyncIterable<Strip>): AsyncIterable<Uint8Array>;
}

/** The `join` of a format that is a header and then its strips. */
export async function* joinAfter(header: Uint8Array[], strips: AsyncIterable<EncodedStrip>): AsyncIterable<Uint8Array> {
  yield* header;
  for await (const { bytes } of strips) yield bytes;
}

/** Maps the range onto all of `dst`'s integers, and clips what lies outside it. */
export function quantise<Levels extends Uint8Array | Uint16Array>(
  values: Float32Array,
  [low, high]: Range,
  dst: Levels,
): Levels {
  const top = 256 ** dst.BYTES_PER_ELEMENT - 1;
  const scale = top / (high - low);
  for (let at = 0; at < values.length; at++) {
    // The store drops the fraction, so this rounds, several times as fast as Math.round.
    const level = (values[at] - low) * scale + 0.5;
    dst[at] = level < 0 ? 0 : level > top ? top : level;
  }
  return dst;
}
