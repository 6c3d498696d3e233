// Triangulates one face around the points on its sides. The face lies flat in units of the target edge, with its
// longest side from (0, 0) to (base, 0), and its apex above that side.
import Delaunator from 'delaunator';

export interface FlatFace {
  readonly base: number;
  readonly apex: readonly [number, number];
  /** Segments on the base, on the side up to the apex, and on the side back down. */
  readonly segments: readonly [number, number, number];
}

const ROW_HEIGHT = Math.sqrt(3) / 2;

/** Inner points keep this far from the sides, so that no sliver forms there. */
const MARGIN = 0.45;

/** A lower face is a single strip of triangles. */
const THIN = 0.6;

/** The rows of the hexagonal lattice inside a face: each with its y, its first x, and its number of points. */
export function innerRows({ base, apex: [apexX, height] }: FlatFace): [number, number, number][] {
  const rows: [number, number, number][] = [];
  for (let row = 1; row * ROW_HEIGHT < height; row++) {
    const y = row * ROW_HEIGHT;
    const shift = (row % 2) / 2;
    const left = (y * apexX + MARGIN * Math.hypot(apexX, height)) / height;
    const right = base - (y * (base - apexX) + MARGIN * Math.hypot(base - apexX, height)) / height;
    const first = Math.ceil(left - shift) + shift;
    if (first <= right) rows.push([y, first, Math.floor(right - first) + 1]);
  }
  return rows;
}

/** x and y of the points around the face, counter-clockwise from the origin, pushed outwards by `bulge` at most. */
function outline({ base, apex, segments }: FlatFace, bulge: number): number[] {
  const corners = [[0, 0], [base, 0], apex];
  const points: number[] = [];
  segments.forEach((count, side) => {
    const [x, y] = corners[side];
    const [alongX, alongY] = [corners[(side + 1) % 3][0] - x, corners[(side + 1) % 3][1] - y];
    const scale = (bulge * Math.hypot(alongX, alongY)) / base ** 2;
    for (let step = 0; step < count; step++) {
      const share = step / count;
      const outwards = scale * share * (1 - share);
      points.push(x + share * alongX + outwards * alongY, y + share * alongY - outwards * alongX);
    }
  });
  return points;
}

/** Zips the base to the two upper sides from left to right. It needs no area, so a collinear face splits too. */
function strip(face: FlatFace): number[] {
  const points = outline(face, 0);
  const tip = face.segments[0];
  let [lower, upper] = [1, points.length / 2 - 1];
  const triangles = [0, lower, upper];
  while (upper - lower > 1) {
    const takeLower = upper - 1 === tip || (lower + 1 < tip && points[2 * lower + 2] < points[2 * upper - 2]);
    triangles.push(upper, lower, takeLower ? ++lower : --upper);
  }
  return triangles;
}

/**
 * Triangles over the outline's points, numbered from the origin, and then over the `inner` points, given as x and y.
 * Every outline point is used, so neighbouring faces meet with no crack.
 */
export function fillFace(face: FlatFace, inner: readonly number[]): ArrayLike<number> {
  const height = face.apex[1];
  if (height < THIN) return strip(face);
  // On a slightly bulging outline every point is a corner of the hull, which rounding could otherwise skip.
  const points = outline(face, 1e-3 * height);
  const { triangles, hull } = new Delaunator(Float64Array.from(points.concat(inner)));
  if (hull.length === points.length / 2 && triangles.length / 3 === hull.length + inner.length - 2) {
    // Delaunator winds clockwise.
    return triangles.reverse();
  }
  return strip(face);
}
