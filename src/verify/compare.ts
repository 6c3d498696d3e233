import { fieldAt } from '../cpu/reference.js';
import type { Field } from '../field/field.js';
import { columnX, rowZ, type Grid } from '../field/grid.js';
import { planField } from '../field/plan.js';
import { rounded } from '../format.js';
import { createPacer, type Pacing } from '../pacing.js';
import { normalTolerance } from './tolerance.js';

/** The largest error of one quantity, and where it is. */
export interface Worst {
  error: number;
  tolerance: number;
  column: number;
  row: number;
  x: number;
  z: number;
  /** In a clipmap, the level whose vertex it is. */
  level?: number;
}

export interface Comparison {
  ok: boolean;
  vertices: number;
  height: Worst;
  normal: Worst;
}

export interface CompareOptions extends Pacing {
  /** Receives each vertex's height error, as a share of the tolerance. */
  errors?: Float32Array;
}

/** Compares every vertex of a computed grid with the reference. A NaN counts as an infinite error. */
export async function compareGrid(
  { field, grid, time }: { field: Field; grid: Grid; time: number },
  { heights, normals }: { heights: Float32Array; normals?: Float32Array },
  options: CompareOptions = {},
): Promise<Comparison> {
  const { column, row, columns, rows } = grid.window;
  const start = { error: 0, column, row, x: columnX(grid, column), z: rowZ(grid, row) };
  const height: Worst = { ...start, tolerance: planField(field, grid).tolerance };
  const normal: Worst = { ...start, tolerance: normalTolerance(height.tolerance, grid.spacing) };
  const note = (worst: Worst, error: number, i: number, j: number): void => {
    if (error <= worst.error || worst.error === Infinity) return;
    const place = { column: column + i, row: row + j, x: columnX(grid, column + i), z: rowZ(grid, row + j) };
    Object.assign(worst, place, { error: Number.isNaN(error) ? Infinity : error });
  };
  const referenceRow = (j: number): Float64Array =>
    new Float64Array(columns + 2).map((_, i) =>
      fieldAt(field, columnX(grid, column + i - 1), 0, rowZ(grid, row + j), time, grid.edge, grid.gate),
    );

  const pace = createPacer(options);
  let [before, here] = [referenceRow(-1), referenceRow(0)];
  for (let j = 0; j < rows; j++) {
    const after = referenceRow(j + 1);
    for (let i = 0, at = j * columns; i < columns; i++, at++) {
      const error = Math.abs(heights[at] - here[i + 1]);
      note(height, error, i, j);
      if (options.errors) options.errors[at] = error === 0 ? 0 : error / height.tolerance;
      if (!normals) continue;
      const [x, y, z] = [here[i] - here[i + 2], 2 * grid.spacing, before[i + 1] - after[i + 1]];
      const length = Math.hypot(x, y, z);
      note(
        normal,
        Math.hypot(normals[3 * at] - x / length, normals[3 * at + 1] - y / length, normals[3 * at + 2] - z / length),
        i,
        j,
      );
    }
    [before, here] = [here, after];
    await pace((j + 1) / rows);
  }
  const ok = height.error <= height.tolerance && normal.error <= normal.tolerance;
  return { ok, vertices: columns * rows, height, normal };
}

/** The comparison in a few lines, for people. */
export function describeComparison({ ok, vertices, height, normal }: Comparison): string {
  const line = (name: string, { error, tolerance, column, row, x, z, level }: Worst): string =>
    `${name}: largest error ${error.toExponential(2)}, tolerance ${tolerance.toExponential(2)}, ` +
    `${level === undefined ? `at vertex (${column}, ${row}),` : `in level ${level}, at`} ` +
    `x ${rounded(x, 10)}, z ${rounded(z, 10)}`;
  const verdict = ok ? 'PASS: the GPU matches' : 'FAIL: the GPU differs from';
  return [
    `${verdict} the reference over ${vertices.toLocaleString('en')} vertices`,
    line('Height', height),
    line('Normal', normal),
  ].join('\n');
}
