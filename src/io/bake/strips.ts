// A window of a grid is computed in strips of rows, so that no more than a few are in memory at once.
import type { GridData } from '../../cpu/generate-grid.js';
import { createField, type Field } from '../../field/field.js';
import { resolveGrid, type GridWindow } from '../../field/grid.js';
import { mapField, type ErosionMap } from '../../field/maps.js';
import { applyOverrides, sidesOf } from '../../recipe/overrides.js';
import { compute } from './compute.js';
import { derivedMaps, isDerived, type DerivedMap } from './derived-maps.js';
import { applyFinish, type Finish, type Finished, type FinishName } from './finishes.js';

/** What is sampled, and where: one moment of a field, on a back end. */
export interface Sampling {
  readonly field: Field;
  readonly time: number;
  /** Absent for the CPU. */
  readonly device?: GPUDevice;
  /** Absent where each strip is made on this thread, when it is read. */
  readonly pool?: Pool;
  /** Awaited after each step of the work, with the number of samples that it finished. */
  readonly pace: (samples: number) => Promise<void>;
}

/** One strip to compute and finish. */
export interface StripOrder {
  readonly window: GridWindow;
  readonly normals: boolean;
  /** What is computed in place of the heights. */
  readonly map?: ErosionMap | DerivedMap;
  /** Which of that map's files it is for. Default 0. */
  readonly part?: number;
  readonly rowsBefore: number;
  readonly finish: Finish;
}

/** Makes several strips at once, on the CPU. */
export interface Pool {
  /** How many strips of one window may be ordered and not yet read. This bounds the memory. */
  readonly ahead: number;
  makeStrip(sampling: Sampling, order: StripOrder): Promise<Finished>;
}

/** A GPU grid's window is fixed, so each strip costs a new grid and a wait for its readback. Its strips are larger. */
const STRIP_SAMPLES = { cpu: 2 ** 20, gpu: 2 ** 22 };

/** Each strip sets its columns up anew, so on a wide grid a strip of too few rows would make time grow faster than size. */
const FEWEST_ROWS = 256;
const MOST_STRIP_SAMPLES = 2 ** 23;

async function dataOf(sampling: Sampling, order: StripOrder): Promise<GridData> {
  const [{ field, time }, { map, window, part = 0 }] = [sampling, order];
  if (!map) return compute(sampling, window, order.normals);
  if (!isDerived(map)) return compute({ ...sampling, field: mapField(field, map) }, window, order.normals);
  const heights = await derivedMaps[map]({
    ...{ field, time, part },
    grid: resolveGrid(field, { window }),
    compute: (halo, normals) => compute(sampling, window, normals, halo),
  });
  return { heights };
}

export async function makeStrip(sampling: Sampling, order: StripOrder): Promise<Finished> {
  return applyFinish(order.finish, await dataOf(sampling, order), order.rowsBefore);
}

/** It does not depend on the number of threads, since a PNG's bytes depend on it. */
export function rowsPerStrip(columns: number, backend: keyof typeof STRIP_SAMPLES): number {
  return Math.ceil(Math.min(Math.max(STRIP_SAMPLES[backend] / columns, FEWEST_ROWS), MOST_STRIP_SAMPLES / columns));
}

/** A window's strips of rows, each finished, from its first row or, if `backwards`, from its last. */
export async function* finishedStrips<Name extends FinishName>(
  sampling: Sampling,
  window: GridWindow,
  finish: Finish<Name>,
  { backwards = false, ...what }: Partial<Pick<StripOrder, 'normals' | 'map' | 'part'>> & { backwards?: boolean } = {},
): AsyncIterable<Finished<Name>> {
  const { pool = { ahead: 1, makeStrip } } = sampling;
  const step = rowsPerStrip(window.columns, sampling.device ? 'gpu' : 'cpu');
  const rowsAfter = (before: number): number => Math.min(step, window.rows - before);
  const ordered: Promise<Finished>[] = [];
  for (let done = 0, rowsBefore = 0; done < window.rows; done += step) {
    for (; ordered.length < pool.ahead && rowsBefore < window.rows; rowsBefore += step) {
      const rows = rowsAfter(rowsBefore);
      const row = window.row + (backwards ? window.rows - rowsBefore - rows : rowsBefore);
      const order = { normals: false, ...what, window: { ...window, row, rows }, rowsBefore, finish };
      const strip = pool.makeStrip(sampling, order);
      // A failure is thrown when its strip's turn comes, and not at all if the reader has stopped by then.
      strip.catch(() => undefined);
      ordered.push(strip);
    }
    yield (await ordered.shift()) as Finished<Name>;
    await sampling.pace(rowsAfter(done) * window.columns);
  }
}

/** The strips as they were computed. Rows within a strip keep their order. */
export function stripsOf(sampling: Sampling, window: GridWindow, normals: boolean): AsyncIterable<GridData> {
  return finishedStrips(sampling, window, { name: 'keep' }, { normals });
}

export async function wholeOf(sampling: Sampling, window: GridWindow): Promise<Required<GridData>> {
  const count = window.columns * window.rows;
  const whole = { heights: new Float32Array(count), normals: new Float32Array(3 * count) };
  let at = 0;
  for await (const { heights, normals = [] } of stripsOf(sampling, window, true)) {
    whole.heights.set(heights, at);
    whole.normals.set(normals, 3 * at);
    at += heights.length;
  }
  return whole;
}

/** The vertices along a side, with `detail` cells in place of each one. */
export function refinedSide(side: number, detail: number): number {
  return (side - 1) * detail + 1;
}

/** The same land with `detail` cells in place of each one, so that its gate keeps finer octaves. */
export function refine(sampling: Sampling, window: GridWindow, detail: number): [Sampling, GridWindow] {
  const { recipe } = sampling.field;
  const finer = (side: number): number => refinedSide(side, detail);
  const [columns, rows] = sidesOf(recipe.grid.size).map(finer);
  return [
    { ...sampling, field: createField(applyOverrides(recipe, { size: [columns, rows] }), sampling.field) },
    {
      column: window.column * detail,
      row: window.row * detail,
      columns: finer(window.columns),
      rows: finer(window.rows),
    },
  ];
}
