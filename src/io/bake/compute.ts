// One window's heights, on the CPU or the GPU.
import { generateGrid, type GridData } from '../../cpu/generate-grid.js';
import { makeRoom } from '../../erosion/tiles.js';
import { bytesFor, wantedBy } from '../../field/ahead.js';
import { supplyAll, type Supply } from '../../field/supply.js';
import type { Field } from '../../field/field.js';
import { resolveGrid, type GridOptions, type GridWindow } from '../../field/grid.js';
import { planField } from '../../field/plan.js';
import { requirePrecision } from '../../field/precision.js';
import { submit } from '../../gpu/adapter.js';
import { createGpuGrid } from '../../gpu/grid/gpu-grid.js';
import { readBuffer } from '../../gpu/readback.js';
import { supplyFor } from '../../gpu/supply.js';
import type { Sampling } from './strips.js';

/** Tiles along the side of one step of erosion. Each step also computes a margin, so smaller ones would waste time. */
const STEP_TILES = 9;

/** All windows lie on one wider grid, so that they agree bit for bit. */
function widened(field: Field, window: GridWindow, halo: number): GridOptions {
  const { columns, rows, spacing } = resolveGrid(field);
  return {
    size: [columns + 2 * halo, rows + 2 * halo],
    extent: spacing * (columns - 1 + 2 * halo),
    window: { ...window, columns: window.columns + 2 * halo, rows: window.rows + 2 * halo },
  };
}

/** Erodes the ground under a window in steps, between which a bake can be stopped. A grid would do it all at once. */
async function erodeAhead({ field, time, device, pace }: Sampling, options: GridOptions): Promise<void> {
  if (field.erosions.length === 0) return;
  const grid = resolveGrid(field, options);
  requirePrecision(planField(field, grid), grid, field.recipe.timeScale * time);
  const onCpu: Supply = async (_, { erosion, level, nodes }) => {
    for (const run of erosion.missing(level, nodes, STEP_TILES)) {
      await pace(0);
      erosion.exportTiles(level, run);
    }
  };
  const wanted = wantedBy({ ...field, materials: [] }, grid);
  const release = makeRoom(bytesFor(wanted));
  await supplyAll(device ? supplyFor(device, onCpu) : onCpu, field, wanted).finally(release);
}

/** With a `halo`, it gives that many more vertices on every side of the window, beyond the grid's border too. */
export async function compute(sampling: Sampling, window: GridWindow, normals: boolean, halo = 0): Promise<GridData> {
  const { field, time, device } = sampling;
  const options = halo > 0 ? widened(field, window, halo) : { window };
  await erodeAhead(sampling, options);
  if (!device) return generateGrid(field, { ...options, time, normals });
  const grid = await createGpuGrid(device, field, options);
  try {
    submit(device, (encoder) => grid.encode(encoder, { time }));
    return normals ? await grid.read() : { heights: new Float32Array(await readBuffer(device, grid.heights)) };
  } finally {
    grid.destroy();
  }
}
