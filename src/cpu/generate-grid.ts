import { InputError } from '../errors.js';
import { computeFor } from '../field/ahead.js';
import type { Field } from '../field/field.js';
import { columnX, resolveGrid, rowZ, type Grid, type GridOptions } from '../field/grid.js';
import { planField, type Plan } from '../field/plan.js';
import { requirePrecision } from '../field/precision.js';
import { warnOfMistakes } from '../recipe/mistaken-options.js';
import { requireFinite } from '../recipe/validate.js';
import { createSweep, widestSweep } from './sweep.js';

export interface GenerateGridOptions extends GridOptions {
  /** In seconds. Default 0. */
  time?: number;
  /** Whether to compute normals too. Default false. */
  normals?: boolean;
}

/** Row-major results: vertex (i, j) of the window is element j · columns + i. */
export interface GridData {
  heights: Float32Array;
  /** Unit x, y, z for each vertex. */
  normals?: Float32Array;
}

const MOST_VERTICES = 2 ** 29;

/** Erosion is computed for so many rows at a time, which its cache holds with ease. */
const ERODED_ROWS = 1024;

/** Normals need one more vertex on every side, so that borders and neighbouring windows agree. */
const HALO = 1;

/** Each row holds one more vertex at either end. */
function writeNormals(rows: Float64Array[], spacing: number, dst: Float32Array): void {
  const [before, here, after] = rows;
  const up = 2 * spacing;
  for (let i = 1, at = 0; at < dst.length; i++, at += 3) {
    const fallX = here[i - 1] - here[i + 1];
    const fallZ = before[i] - after[i];
    const scale = 1 / Math.sqrt(fallX * fallX + up * up + fallZ * fallZ);
    dst[at] = fallX * scale;
    dst[at + 1] = up * scale;
    dst[at + 2] = fallZ * scale;
  }
}

/** Writes `count` of the window's columns, from its `first`. No column's bits depend on which others are with it. */
function writeStrip(
  field: Field,
  plan: Plan,
  grid: Grid,
  t: number,
  { first, count }: Record<'first' | 'count', number>,
  { heights, normals }: GridData,
): void {
  const { column, row, columns, rows } = grid.window;
  const halo = normals ? HALO : 0;
  const xs = new Float64Array(count + 2 * halo).map((_, i) => columnX(grid, column + first - halo + i));
  const zs = new Float64Array(rows + 2 * halo).map((_, j) => rowZ(grid, row - halo + j));
  const sweep = createSweep(plan, xs, t, zs.length);
  let recent = [xs.slice(), xs.slice(), xs.slice()];
  for (let j = -halo, ready = j; j < rows + halo;) {
    if (j >= ready && field.erosions.length > 0) {
      const window = { column: column + first, columns: count, row: row + j, rows: Math.min(ERODED_ROWS, rows - j) };
      computeFor({ ...field, materials: [] }, { ...grid, window });
      ready = j + ERODED_ROWS;
    }
    const band = sweep.at(zs.subarray(j + halo, j + halo + sweep.rows));
    for (let start = 0; start < band.length; start += xs.length, j++) {
      const at = j * columns + first;
      if (j >= 0 && j < rows) heights.set(band.subarray(start + halo, start + halo + count), at);
      if (!normals) continue;
      recent = [recent[1], recent[2], recent[0]];
      recent[2].set(band.subarray(start, start + xs.length));
      if (j > 0) writeNormals(recent, grid.spacing, normals.subarray(3 * (at - columns), 3 * (at - columns + count)));
    }
  }
}

/**
 * Computes a grid on the CPU. It meets the same tolerance as the GPU.
 *
 * @example
 * const { heights, normals } = generateGrid(field, { size: 513, normals: true });
 */
export function generateGrid(field: Field, options: GenerateGridOptions & { normals: true }): Required<GridData>;
export function generateGrid(field: Field, options?: GenerateGridOptions): GridData;
export function generateGrid(field: Field, options: GenerateGridOptions = {}): GridData {
  warnOfMistakes('generateGrid', options);
  const grid = resolveGrid(field, options);
  const { columns, rows } = grid.window;
  if (columns * rows > MOST_VERTICES) {
    throw new InputError(`size asks for ${columns}×${rows} vertices at once. Compute so large a grid in windows.`);
  }
  const { time = 0 } = options;
  requireFinite('time', time);
  return computeGrid(field, grid, field.recipe.timeScale * time, options.normals);
}

/** The same for a grid that has been checked, at the scaled time `t`. Its window may reach beyond its border. */
export function computeGrid(field: Field, grid: Grid, t: number, normals = false): GridData {
  const { columns, rows } = grid.window;
  const plan = planField(field, grid);
  requirePrecision(plan, grid, t);

  const heights = new Float32Array(columns * rows);
  const data = normals ? { heights, normals: new Float32Array(3 * columns * rows) } : { heights };
  const width = Math.ceil(columns / Math.ceil(columns / (widestSweep(plan) - 2 * HALO)));
  for (let first = 0; first < columns; first += width)
    writeStrip(field, plan, grid, t, { first, count: Math.min(width, columns - first) }, data);
  return data;
}
