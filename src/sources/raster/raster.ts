/** A height map or a grey image, in memory. `terrawave/io` reads one from a file. Treat it as read-only. */
export interface Raster {
  readonly columns: number;
  readonly rows: number;
  /** Row by row, the northern first. Every one is finite. */
  readonly samples: Float32Array;
  /** Between neighbouring samples along x and along z, if the file says. */
  readonly spacing?: readonly [number, number];
  /** Whether the samples are grey levels from 0 to 1, and not heights. */
  readonly plain?: boolean;
}

/** By the `source` that a recipe names. */
export type Rasters = Readonly<Record<string, Raster>>;
