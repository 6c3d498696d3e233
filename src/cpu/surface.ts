import type { Field } from '../field/field.js';
import { columnX, resolveGrid, rowZ, type GridOptions } from '../field/grid.js';
import { requireFinite } from '../recipe/validate.js';
import { fieldAt } from './reference.js';

export interface SurfaceOptions extends Omit<GridOptions, 'window'> {
  /** In seconds. Default 0. */
  time?: number;
}

/**
 * The height of the drawn triangles at (x, z), which is where an object should rest. Between vertices it differs from
 * `sampleHeight`, since triangles are flat. Beyond the border the grid continues at the same spacing.
 */
export function sampleSurface(field: Field, x: number, z: number, options: SurfaceOptions = {}): number {
  const grid = resolveGrid(field, options);
  const { time = 0 } = options;
  requireFinite('x', x);
  requireFinite('z', z);
  requireFinite('time', time);
  const across = (x - columnX(grid, 0)) / grid.spacing;
  const down = (z - rowZ(grid, 0)) / grid.spacing;
  const [column, row] = [Math.floor(across), Math.floor(down)];
  const [u, v] = [across - column, down - row];
  const corner = (i: number, j: number): number =>
    fieldAt(field, columnX(grid, column + i), 0, rowZ(grid, row + j), time, grid.edge, grid.gate);
  // Each cell is cut from corner (1, 0) to corner (0, 1).
  return u + v <= 1
    ? (1 - u - v) * corner(0, 0) + u * corner(1, 0) + v * corner(0, 1)
    : (u + v - 1) * corner(1, 1) + (1 - v) * corner(1, 0) + (1 - u) * corner(0, 1);
}
