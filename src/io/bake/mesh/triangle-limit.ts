// Only simplifying a whole grid shows how many triangles an error takes, so the limit is judged from some patches of it.
import { rounded } from '../../../format.js';
import type { HeightGrid } from '../../../mesh/simplify/border.js';
import { compute } from '../compute.js';
import type { Sampling } from '../strips.js';
import { MOST_SIMPLIFIED_TRIANGLES, tooManyTriangles } from './settings.js';
import type { MeshOrder } from './terrain-mesh.js';
import { rimOf, simplifiedTessellation } from './tessellation.js';

/** Along each side: the patches, and the most cells in one. Together they hold under 2% of a grid that could be refused. */
const [PATCHES, PATCH_CELLS] = [12, 24];

/** The share of a patch's inner points that become vertices. Its border would count for too much in so small a grid. */
async function shareKept(grid: HeightGrid, maxError: number | undefined, pace: () => Promise<void>): Promise<number> {
  const tessellation = await simplifiedTessellation(grid, { maxError, tiled: false }, pace);
  return (tessellation.vertices - rimOf(tessellation, grid).length) / ((grid.columns - 2) * (grid.rows - 2));
}

/** About how many triangles the order's `maxError` takes. */
export async function estimateTriangles(sampling: Sampling, { window, maxError }: MeshOrder): Promise<number> {
  const [columns, rows] = [window.columns, window.rows].map((side) => Math.min(side, PATCH_CELLS + 1));
  const startOf = (nth: number, room: number): number => Math.floor(((nth + 0.5) / PATCHES) * room);
  const pace = (): Promise<void> => sampling.pace(0);
  let shares = 0;
  for (let patch = 0; patch < PATCHES ** 2; patch++) {
    const column = window.column + startOf(patch % PATCHES, window.columns - columns);
    const row = window.row + startOf(Math.floor(patch / PATCHES), window.rows - rows);
    const { heights } = await compute(sampling, { column, row, columns, rows }, false);
    shares += await shareKept({ columns, rows, heights }, maxError, pace);
    await pace();
  }
  // A mesh has two triangles for each vertex.
  return (2 * window.columns * window.rows * shares) / PATCHES ** 2;
}

/** Refuses a `maxError` that takes too many triangles, before the grid is computed. */
export async function requireFewEnough(sampling: Sampling, order: MeshOrder): Promise<void> {
  const { window, maxError, maxTriangles } = order;
  if (maxError === undefined || maxTriangles !== undefined) return;
  if (2 * window.columns * window.rows <= MOST_SIMPLIFIED_TRIANGLES) return;
  const triangles = await estimateTriangles(sampling, order);
  if (triangles > MOST_SIMPLIFIED_TRIANGLES) throw tooManyTriangles(maxError, `about ${rounded(triangles / 1e6)}`);
}
