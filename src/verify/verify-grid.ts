import type { ComputedGrid } from '../gpu/grid/gpu-grid.js';
import { compareGrid, type CompareOptions, type Comparison } from './compare.js';

/** Reads back what a grid last computed, and compares it with the reference. */
export async function verifyGrid(grid: ComputedGrid, options?: CompareOptions): Promise<Comparison> {
  const { contents } = grid;
  if (!contents) throw new Error('The grid holds nothing to verify yet.');
  return compareGrid(contents, await grid.read(), options);
}
