import type { Grid } from '../../field/grid.js';
import type { GridData } from '../generate-grid.js';

/** A window of a grid at one moment. */
export interface Land extends Required<GridData> {
  readonly grid: Grid;
  /** The grid whose width sets the size of a palette's blotches. Default: `grid`. */
  readonly patternGrid?: Grid;
  /** In seconds. */
  readonly time: number;
  /** As `opennessOf` gives it. Default 1, as in a picture with no occlusion. */
  readonly openness?: Float32Array;
}

/** One row of a window. */
export interface PaintedRow {
  /** For each of `materialNames`, its share of each vertex. */
  readonly weights: readonly Float32Array[];
  /** Red, green and blue of each vertex, in sRGB from 0 to 1. */
  readonly colors: Float32Array;
}

/** Fills `dst`, which holds zeros, with a row of the window. */
export type RowPainter = (row: number, dst: PaintedRow) => void;

/** Rise over run, from the unit normal of a vertex. */
export function gradeAt(normals: Float32Array, vertex: number): number {
  return Math.sqrt(normals[3 * vertex] ** 2 + normals[3 * vertex + 2] ** 2) / normals[3 * vertex + 1];
}
