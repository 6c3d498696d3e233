import type { Field } from '../field/field.js';
import type { Grid } from '../field/grid.js';
import { centerOf, edgeOf, spacingOf, type Layout } from '../gpu/clipmap/layout.js';
import type { ComputedLevels } from '../gpu/clipmap/levels.js';
import type { Patch } from '../gpu/clipmap/patch.js';
import { createPacer, type Pacing } from '../pacing.js';
import { compareGrid, type Comparison, type Worst } from './compare.js';

/** Levels have tolerances of their own, so the worst error is the one that takes the largest share of its tolerance. */
export interface ClipmapComparison extends Comparison {
  /** How many were in use. From high up, the finest are not. */
  levels: number;
}

function gridOf(layout: Layout, patch: Patch): Grid {
  const { level } = patch;
  const [columns, rows] = patch.size;
  const spacing = spacingOf(layout, level);
  const center = centerOf(layout, patch);
  const window = { column: 0, row: 0, columns, rows };
  return { columns, rows, spacing, center, window, edge: edgeOf(layout, level), gate: layout.gate };
}

function worse(a: Worst, b: Worst): Worst {
  const shareOf = ({ error, tolerance }: Worst): number => (error === 0 ? 0 : error / tolerance);
  return shareOf(b) > shareOf(a) ? b : a;
}

/**
 * Reads back the heights and normals that a clipmap is drawn from, and compares each level with the reference at that
 * level's own edge. It computes nothing anew, so it also checks what earlier frames left in the levels.
 */
export async function verifyClipmap(
  { field, layout, levels }: { field: Field; layout: Layout; levels: ComputedLevels },
  { onProgress, signal }: Pacing = {},
): Promise<ClipmapComparison> {
  const { time, drawn } = levels;
  if (time === undefined) throw new Error('The clipmap holds nothing to verify yet.');
  const stored = await levels.read();
  const pace = createPacer({ onProgress, signal });
  const found: Comparison[] = [];
  for (const [index, { patch, drawn: heights, ...data }] of stored.entries()) {
    const { level } = patch;
    const grid = gridOf(layout, patch);
    const half = (start: number): Pacing => ({
      signal,
      onProgress: (done) => onProgress?.((index + start + done / 2) / stored.length),
    });
    const shaded = await compareGrid({ field, grid, time }, data, half(0));
    const silhouette = { field: drawn, grid: { ...grid, gate: drawn.recipe.gate }, time };
    const { ok, height } = await compareGrid(silhouette, { heights }, half(0.5));
    found.push({
      ...shaded,
      ok: ok && shaded.ok,
      height: { ...worse(height, shaded.height), level },
      normal: { ...shaded.normal, level },
    });
    await pace((index + 1) / stored.length);
  }
  return {
    ok: found.every(({ ok }) => ok),
    vertices: found.reduce((sum, { vertices }) => sum + vertices, 0),
    levels: found.length,
    height: found.map(({ height }) => height).reduce(worse),
    normal: found.map(({ normal }) => normal).reduce(worse),
  };
}
