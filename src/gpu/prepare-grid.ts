import type { Field } from '../field/field.js';
import { precache } from './device-cache.js';
import { ComputedGrid, tuningFor } from './grid/gpu-grid.js';
import { fieldFlags } from './term-table.js';

/** Compiles in the background what `setField` would, on grids that hold another field and are tuned for some vertices. */
export async function prepareGrid(
  device: GPUDevice,
  field: Field,
  held: { field: Field; vertices: number },
): Promise<void> {
  if (field === held.field) return;
  const tunedFor = tuningFor(device, held.vertices);
  await precache(device, JSON.stringify(['grid', tunedFor, fieldFlags(field)]), async () => {
    // Making a grid compiles its kernels, whatever its size.
    (await ComputedGrid.create(device, field, { size: 2, tunedFor })).destroy();
    return {};
  });
}
