import { computeGrid } from '../cpu/generate-grid.js';
import { onTriangles } from '../cpu/surface.js';
import { computeFor } from '../field/ahead.js';
import type { Field } from '../field/field.js';
import { gateFormula } from '../field/gate.js';
import { columnX, rowZ, type Grid, type GridWindow } from '../field/grid.js';
import { heightsAt } from '../field/point-batch.js';
import type { Box } from '../sources/region.js';

/** With more vertices than this from one point to the next, it is quicker to evaluate only the corners around each. */
export const MOST_VERTICES_APART = 6;

/** Writes the heights of a grid's triangles at the points, as many as `dst` has room for. */
export type TriangleReader = (xs: Float64Array, zs: Float64Array, dst: Float64Array) => void;

/** The vertices around a box, with one to spare against rounding. */
function windowOver(grid: Grid, [west, north, east, south]: Box): GridWindow {
  const [column, right] = [west, east].map((x) => Math.floor((x - columnX(grid, 0)) / grid.spacing));
  const [row, bottom] = [north, south].map((z) => Math.floor((z - rowZ(grid, 0)) / grid.spacing));
  return { column: column - 1, row: row - 1, columns: right - column + 4, rows: bottom - row + 4 };
}

function denseReader(field: Field, grid: Grid, t: number): TriangleReader {
  const { heights } = computeGrid(field, grid, t);
  const { column: left, row: top, columns } = grid.window;
  const placing = Float64Array.of(columnX(grid, 0), rowZ(grid, 0), 1 / grid.spacing, left, top);
  return (xs, zs, dst) => readDense(heights, columns, placing, xs, zs, dst);
}

/** V8 would unbox a closure's numbers again at every point, so they come in `placing`. */
function readDense(
  heights: Float32Array,
  columns: number,
  placing: Float64Array,
  xs: Float64Array,
  zs: Float64Array,
  dst: Float64Array,
): void {
  for (let n = 0; n < dst.length; n++) {
    const across = (xs[n] - placing[0]) * placing[2];
    const down = (zs[n] - placing[1]) * placing[2];
    const column = Math.floor(across);
    const row = Math.floor(down);
    const at = ((row - placing[4]) * columns + (column - placing[3])) | 0;
    const below = at + columns;
    dst[n] = onTriangles(heights[at], heights[at + 1], heights[below], heights[below + 1], across - column, down - row);
  }
}

function sparseReader(field: Field, grid: Grid, t: number): TriangleReader {
  const formula = gateFormula(field, grid.edge, grid.gate);
  return (xs, zs, dst) => {
    const across = dst.map((_, n) => (xs[n] - columnX(grid, 0)) / grid.spacing);
    const down = dst.map((_, n) => (zs[n] - rowZ(grid, 0)) / grid.spacing);
    const cornerXs = new Float64Array(4 * dst.length).map((_, at) =>
      columnX(grid, Math.floor(across[at >> 2]) + (at & 1)),
    );
    const cornerZs = cornerXs.map((_, at) => rowZ(grid, Math.floor(down[at >> 2]) + ((at >> 1) & 1)));
    const heights = heightsAt(formula, cornerXs, cornerZs, t);
    for (let n = 0; n < dst.length; n++) {
      const [own, east, south, far] = heights.subarray(4 * n, 4 * n + 4);
      dst[n] = onTriangles(own, east, south, far, across[n] - Math.floor(across[n]), down[n] - Math.floor(down[n]));
    }
  };
}

/** Computes the erosion under a box at once, which is quicker than tile by tile. */
export function erodeUnder(field: Field, grid: Grid, box: Box): void {
  computeFor(field, { ...grid, window: windowOver(grid, box) });
}

/** For points in a box that lie about `apart`, at the scaled time `t`. No height depends on the box. */
export function trianglesIn(field: Field, grid: Grid, box: Box, apart: number, t: number): TriangleReader {
  const around = { ...grid, window: windowOver(grid, box) };
  return (apart > MOST_VERTICES_APART * grid.spacing ? sparseReader : denseReader)(field, around, t);
}
