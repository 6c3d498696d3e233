// Places on a mesh that move with its vertices.
import { firstAbove } from '../../noise/distributions.js';
import { sharesIn } from '../barycentric.js';
import type { Geometry } from '../mesh.js';

/** For each place, three vertices and the share of each. */
export interface Seats {
  readonly corners: Uint32Array;
  readonly shares: Float64Array;
}

/** Interpolates `size` numbers a vertex. */
export function valuesAt({ corners, shares }: Seats, values: ArrayLike<number>, size: number): Float64Array {
  return new Float64Array((corners.length / 3) * size).map((_, at) => {
    const [first, part] = [3 * Math.floor(at / size), at % size];
    let sum = 0;
    for (let corner = first; corner < first + 3; corner++)
      sum += shares[corner] * values[size * corners[corner] + part];
    return sum;
  });
}

/** Rounding may put a place on a triangle's edge this far outside it, as a share of the source's triangle. */
const MARGIN = 1e-3;

/**
 * Finds places of a source again after flat subdivision, and gives their seats and triangles there. `faces` holds the
 * source's triangle of each place, and `parents` that of each fine triangle.
 */
export function reseated(
  source: Geometry,
  places: { seats: Seats; faces: Uint32Array },
  fine: Geometry,
  parents: Uint32Array,
): { seats: Seats; faces: Uint32Array } {
  const centers = valuesAt(places.seats, source.positions, 3);
  // In order of triangle and then of first share, a fine triangle need only try the short run that its corners span.
  const keyOf = (face: number, share: number): number => 2 * face + share;
  const keys = Float64Array.from(places.faces, (face, n) => keyOf(face, places.seats.shares[3 * n]));
  const order = Uint32Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b]);
  keys.sort();
  const taken = new Set(places.faces);

  const seats = { corners: new Uint32Array(centers.length), shares: new Float64Array(centers.length) };
  const faces = new Uint32Array(keys.length);
  const insides = new Float64Array(keys.length).fill(-Infinity);
  const shares = new Float64Array(3);
  parents.forEach((parent, face) => {
    if (!taken.has(parent)) return;
    let [low, high] = [1, 0];
    for (let at = 3 * face; at < 3 * face + 3; at++) {
      sharesIn(source, parent, fine.positions, fine.indices[at], shares);
      [low, high] = [Math.min(low, shares[0]), Math.max(high, shares[0])];
    }
    for (let at = firstAbove(keys, keyOf(parent, low - MARGIN)); keys[at] <= keyOf(parent, high + MARGIN); at++) {
      const n = order[at];
      if (!sharesIn(fine, face, centers, n, shares)) continue;
      const inside = Math.min(shares[0], shares[1], shares[2]);
      if (inside <= insides[n]) continue;
      [insides[n], faces[n]] = [inside, face];
      seats.corners.set(fine.indices.subarray(3 * face, 3 * face + 3), 3 * n);
      seats.shares.set(shares, 3 * n);
    }
  });
  // A sliver that is too thin to search keeps its own corners, which subdivision does not renumber.
  insides.forEach((inside, n) => {
    if (inside > -Infinity) return;
    faces[n] = parents.indexOf(places.faces[n]);
    seats.corners.set(places.seats.corners.subarray(3 * n, 3 * n + 3), 3 * n);
    seats.shares.set(places.seats.shares.subarray(3 * n, 3 * n + 3), 3 * n);
  });
  return { seats, faces };
}
