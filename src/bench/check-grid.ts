import type { ComputedGrid } from '../gpu/grid/gpu-grid.js';
import { unpackNormals } from '../gpu/packed-normals.js';
import { readBack } from '../gpu/readback.js';
import { compareGrid, describeComparison, type Comparison } from '../verify/compare.js';
import { verifyGrid } from '../verify/verify-grid.js';

const ROWS = 16;

function requireMatch(comparison: Comparison): void {
  if (!comparison.ok) throw new Error(`The timed output is wrong.\n${describeComparison(comparison)}`);
}

/** Rejects unless every vertex matches the reference. */
export async function checkWhole(grid: ComputedGrid): Promise<void> {
  requireMatch(await verifyGrid(grid));
}

/** Rejects unless rows spread over the grid match the reference. All of a large grid would take minutes. */
export async function checkRows(
  device: GPUDevice,
  { contents, heights, normals, columns, rows }: ComputedGrid,
): Promise<void> {
  if (!contents) throw new Error('The grid holds nothing to check yet.');
  const bytes = 4 * columns;
  for (let n = 0; n < ROWS; n++) {
    const row = Math.round((n * (rows - 1)) / (ROWS - 1));
    const both = await readBack(device, 2 * bytes, (encoder, staging) =>
      [heights, normals].forEach((buffer, index) =>
        encoder.copyBufferToBuffer(buffer, row * bytes, staging, index * bytes, bytes),
      ),
    );
    const comparison = await compareGrid(
      { ...contents, grid: { ...contents.grid, window: { column: 0, row, columns, rows: 1 } } },
      { heights: new Float32Array(both, 0, columns), normals: unpackNormals(new Int16Array(both, bytes)) },
    );
    requireMatch(comparison);
  }
}
