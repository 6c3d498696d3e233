import type { Field } from '../field/field.js';
import { columnX, resolveGrid, rowZ, type Grid, type GridOptions } from '../field/grid.js';
import { warnOfMistakes } from '../recipe/mistaken-options.js';
import { requireFinite } from '../recipe/validate.js';
import { fieldAt } from './reference.js';

export interface SurfaceOptions extends Omit<GridOptions, 'window'> {
  /** In seconds. Default 0. */
  time?: number;
}

/** A ray never comes back to a vertex that it passed so long ago. */
const MOST_KNOWN = 4096;

/** Each cell is cut from corner (1, 0) to corner (0, 1). It does not branch, since no processor could guess the side. */
export function onTriangles(own: number, east: number, south: number, far: number, u: number, v: number): number {
  const beyond = 0.5 * (u + v - 1 + Math.abs(u + v - 1));
  return own + u * (east - own) + v * (south - own) + beyond * (own - east - south + far);
}

/** Returns the height of a grid's triangles at a fractional column and row. It keeps the vertices that it has seen. */
export function createSurfaceSampler(field: Field, grid: Grid, time = 0): (across: number, down: number) => number {
  requireFinite('time', time);
  const known = new Map<string, number>();
  const vertex = (column: number, row: number): number => {
    const key = `${column} ${row}`;
    const height =
      known.get(key) ?? fieldAt(field, columnX(grid, column), 0, rowZ(grid, row), time, grid.edge, grid.gate);
    if (known.size === MOST_KNOWN) known.clear();
    known.set(key, height);
    return height;
  };
  return (across, down) => {
    const [column, row] = [Math.floor(across), Math.floor(down)];
    const [u, v] = [across - column, down - row];
    // Each cell is cut from corner (1, 0) to corner (0, 1).
    return u + v <= 1
      ? (1 - u - v) * vertex(column, row) + u * vertex(column + 1, row) + v * vertex(column, row + 1)
      : (u + v - 1) * vertex(column + 1, row + 1) +
          (1 - v) * vertex(column + 1, row) +
          (1 - u) * vertex(column, row + 1);
  };
}

/**
 * The height of the drawn triangles at (x, z), which is where an object should rest. Between vertices it differs from
 * `sampleHeight`, since triangles are flat. Beyond the border the grid continues at the same spacing.
 */
export function sampleSurface(field: Field, x: number, z: number, options: SurfaceOptions = {}): number {
  warnOfMistakes('sampleSurface', options);
  const grid = resolveGrid(field, options);
  requireFinite('x', x);
  requireFinite('z', z);
  return createSurfaceSampler(
    field,
    grid,
    options.time,
  )((x - columnX(grid, 0)) / grid.spacing, (z - rowZ(grid, 0)) / grid.spacing);
}
