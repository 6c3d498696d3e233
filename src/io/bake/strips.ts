import { generateGrid, type GridData } from '../../cpu/generate-grid.js';
import { createField, type Field } from '../../field/field.js';
import type { GridWindow } from '../../field/grid.js';
import { submit } from '../../gpu/adapter.js';
import { createGpuGrid } from '../../gpu/grid/gpu-grid.js';
import { readBuffer } from '../../gpu/readback.js';
import { applyOverrides, sidesOf } from '../../recipe/overrides.js';

/** What is sampled, and where: one moment of a field, on a back end. */
export interface Sampling {
  readonly field: Field;
  readonly time: number;
  /** Absent for the CPU. */
  readonly device?: GPUDevice;
  /** Awaited after each strip, with the number of samples that it held. */
  readonly pace: (samples: number) => Promise<void>;
}

/** A GPU grid's window is fixed, so each strip costs a new grid and a wait for its readback. Its strips are larger. */
const STRIP_SAMPLES = { cpu: 2 ** 20, gpu: 2 ** 22 };

/** Each strip sets its columns up anew, so on a wide grid a strip of too few rows would make time grow faster than size. */
const FEWEST_ROWS = 256;
const MOST_STRIP_SAMPLES = 2 ** 23;

export async function compute(
  { field, time, device }: Omit<Sampling, 'pace'>,
  window: GridWindow,
  normals: boolean,
): Promise<GridData> {
  if (!device) return generateGrid(field, { window, time, normals });
  const grid = await createGpuGrid(device, field, { window });
  try {
    submit(device, (encoder) => grid.encode(encoder, { time }));
    return normals ? await grid.read() : { heights: new Float32Array(await readBuffer(device, grid.heights)) };
  } finally {
    grid.destroy();
  }
}

/** A window's strips of rows, from its first row or, if `backwards`, from its last. Rows within a strip keep their order. */
export async function* stripsOf(
  sampling: Sampling,
  window: GridWindow,
  normals: boolean,
  backwards = false,
): AsyncIterable<GridData> {
  const step = Math.ceil(
    Math.min(
      Math.max(STRIP_SAMPLES[sampling.device ? 'gpu' : 'cpu'] / window.columns, FEWEST_ROWS),
      MOST_STRIP_SAMPLES / window.columns,
    ),
  );
  for (let done = 0; done < window.rows; done += step) {
    const rows = Math.min(step, window.rows - done);
    yield await compute(
      sampling,
      { ...window, row: window.row + (backwards ? window.rows - done - rows : done), rows },
      normals,
    );
    await sampling.pace(rows * window.columns);
  }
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
    { ...sampling, field: createField(applyOverrides(recipe, { size: [columns, rows] })) },
    {
      column: window.column * detail,
      row: window.row * detail,
      columns: finer(window.columns),
      rows: finer(window.rows),
    },
  ];
}
