import { sideListEnds } from './edges.js';
import type { Geometry } from './mesh.js';

/** Lists the sides by their low vertex, and writes each one's high vertex. That turns `ends` into starts. */
function sortSides(indices: Uint32Array, ends: Int32Array, sides: Int32Array, highs: Int32Array): void {
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] | 0;
    const b = indices[at + 1] | 0;
    const c = indices[at + 2] | 0;
    const isWhole = a !== b && b !== c && c !== a;
    sides[--ends[Math.min(a, b)]] = at;
    sides[--ends[Math.min(b, c)]] = at + 1;
    sides[--ends[Math.min(c, a)]] = at + 2;
    highs[at] = isWhole ? Math.max(a, b) : -1;
    highs[at + 1] = isWhole ? Math.max(b, c) : -1;
    highs[at + 2] = isWhole ? Math.max(c, a) : -1;
  }
}

/**
 * Links the sides that lie on each edge in a ring. A side is named by the place in `indices` of the corner that it starts
 * at. So an open edge's side is its own twin, and two sides of a sound edge are each other's. A triangle that repeats a
 * vertex has no sides, and gets −1.
 */
export function twinsOf(geometry: Geometry): Int32Array {
  const starts = sideListEnds(geometry);
  const sides = new Int32Array(geometry.indices.length);
  const twins = new Int32Array(sides.length);
  sortSides(geometry.indices, starts, sides, twins);
  // Where the first side to each high vertex was listed, plus 1.
  const seenAt = new Int32Array(starts.length);
  for (let low = 0; low < starts.length - 1; low++) {
    for (let start = starts[low], at = start, end = starts[low + 1]; at < end; at++) {
      const side = sides[at];
      const high = twins[side];
      if (high < 0) continue;
      if (seenAt[high] > start) {
        const first = sides[seenAt[high] - 1];
        twins[side] = twins[first];
        twins[first] = side;
      } else {
        seenAt[high] = at + 1;
        twins[side] = side;
      }
    }
  }
  return twins;
}
