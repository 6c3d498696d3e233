import type { Raster } from '../../sources/raster/raster.js';
import type { Sidecar } from './sidecar.js';

/** GeoTIFF's keys by their numbers: a code, some numbers, or text. Together they state a coordinate system. */
export type GeoKeys = Readonly<Record<number, number | readonly number[] | string>>;

/** Where a raster's samples lie on Earth. Each pair is east and north, in the units of the coordinate system. */
export interface Place {
  /** The middle of the first sample. */
  readonly first: readonly [number, number];
  /** The steps to the next column, and to the next row. */
  readonly across: readonly [number, number];
  readonly down: readonly [number, number];
  readonly geoKeys: GeoKeys;
}

/** A raster that was read from a file. It is plain data, so it can be posted to a worker or stored. */
export interface Heightmap extends Raster {
  /** The lowest and highest of the file's samples, without its voids. From 0 to 1 if it is `plain`. */
  readonly min: number;
  readonly max: number;
  /** How many samples had no value, and were filled. */
  readonly voids: number;
  /** What was assumed, filled or dropped, as sentences. */
  readonly notes: string[];
  readonly place?: Place;
  /** For an image of grey levels: its top level, 255 or 65535, and the samples that 0 and that level became. */
  readonly levels?: { readonly top: number; readonly range: readonly [number, number] };
}

export const encodingNames = ['terrain-rgb', 'terrarium'] as const;

export type Encoding = (typeof encodingNames)[number];

/** What a format's reader is given beside the bytes. */
export interface Context {
  readonly name: string;
  readonly encoding?: Encoding;
  /** An archive sets this to the one that it holds. */
  sidecar?: Sidecar;
  readonly prj?: Uint8Array;
  readonly notes: string[];
}

/** What a format's reader gives. A void is NaN. */
export interface Decoded extends Pick<Heightmap, 'columns' | 'rows' | 'samples' | 'spacing' | 'place'> {
  /** Where the samples are whole grey levels: the highest that there can be. */
  readonly top?: number;
  /** Whether the heights came from colours. */
  readonly encoded?: boolean;
}

export type Reader = (bytes: Uint8Array, context: Context) => Decoded | Promise<Decoded>;
