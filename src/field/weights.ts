import type { Field } from './field.js';
import { gateFormula, gateOverlay } from './gate.js';
import { resolveGrid } from './grid.js';
import { heightsAt, PointBatch } from './point-batch.js';

/** The weight of all the masks and the outline of a recipe's layer, at some points. A muted layer has 0 throughout. */
export function maskWeights(
  field: Field,
  layerIndex: number,
  xs: ArrayLike<number>,
  zs: ArrayLike<number>,
  { time = 0, edge = resolveGrid(field).edge }: { time?: number; edge?: number } = {},
): Float64Array {
  const { gate, timeScale } = field.recipe;
  const expanded = field.expanded.at(layerIndex);
  // As a replacement, it stays even where the gate leaves it no terms.
  const overlay = expanded && gateOverlay({ ...expanded.overlay, blend: 'replace' }, edge, gate);
  const points = { xs: Float64Array.from(xs), ys: new Float64Array(xs.length), zs: Float64Array.from(zs) };
  if (!overlay) return points.ys;
  const t = timeScale * time;
  const ground = overlay.masks.some(({ ofGround }) => ofGround)
    ? heightsAt(gateFormula(expanded.beneath, edge, gate), points.xs, points.zs, t)
    : points.ys;
  return new PointBatch(points, t).weigh(overlay, ground);
}
