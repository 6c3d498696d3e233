// Points that are evenly but irregularly spaced on a square whose edges join.
import { hashPoint } from '../noise/hash.js';

/** No two points are nearer than this, where there is one to a unit of area. Random darts jam at 0.83. */
const LEAST_DISTANCE = 0.74;

/** After so many misses in a row, a dart is let in a little nearer. Only a square of a few points needs that. */
const MOST_MISSES = 400;

/** In rows, so that neighbours in the list read the same nodes of a lattice. */
export interface PoissonDisk {
  /** From 0 to 1 across the square. */
  readonly us: Float64Array;
  readonly vs: Float64Array;
  /** From 0 to 1. The points under any rank are evenly spaced too. */
  readonly ranks: Float64Array;
}

/** Dart throwing with a radius that shrinks, after McCool and Fiume, "Hierarchical Poisson disk sampling" (1992). */
function throwDarts(count: number): PoissonDisk {
  const side = Math.ceil(Math.sqrt(count));
  const [us, vs] = [new Float64Array(count), new Float64Array(count)];
  // For each cell its last point, and for each point the one before it in its cell.
  const [last, before] = [new Int32Array(side * side).fill(-1), new Int32Array(count)];
  const isFree = (u: number, v: number, radius: number): boolean => {
    const left = Math.floor((u + 1 - radius) * side);
    const right = Math.floor((u + 1 + radius) * side);
    for (let row = Math.floor((v + 1 - radius) * side); row <= (v + 1 + radius) * side; row++)
      for (let column = left; column <= right; column++)
        for (let at = last[(row % side) * side + (column % side)]; at >= 0; at = before[at]) {
          const across = 0.5 - Math.abs(0.5 - Math.abs(us[at] - u));
          const down = 0.5 - Math.abs(0.5 - Math.abs(vs[at] - v));
          if (across * across + down * down < radius * radius) return false;
        }
    return true;
  };
  for (let placed = 0, dart = 0, misses = 0; placed < count; dart++) {
    const u = (hashPoint(count, dart, 0, 0) >>> 16) / 2 ** 16;
    const v = (hashPoint(count, dart, 0, 1) >>> 16) / 2 ** 16;
    const eased = Math.min(1, MOST_MISSES / ++misses);
    if (!isFree(u, v, (eased * LEAST_DISTANCE) / Math.sqrt(placed + 1))) continue;
    const cell = Math.floor(v * side) * side + Math.floor(u * side);
    [us[placed], vs[placed], before[placed], misses] = [u, v, last[cell], 0];
    last[cell] = placed++;
  }
  const order = new Float64Array(count);
  let filled = 0;
  for (const first of last) for (let at = first; at >= 0; at = before[at]) order[filled++] = at;
  return { us: order.map((at) => us[at]), vs: order.map((at) => vs[at]), ranks: order.map((at) => (at + 0.5) / count) };
}

const MOST_KEPT = 32;
const kept = new Map<number, PoissonDisk>();

export function poissonDiskOf(count: number): PoissonDisk {
  const pattern = kept.get(count) ?? throwDarts(count);
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(count, pattern);
  return pattern;
}
