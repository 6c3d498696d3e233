import type { Floats, Geometry } from './mesh.js';

/** A triangle whose squared sine at its first corner is less than this has no plane to speak of. */
const FLATTEST = 1e-14;

/**
 * Writes the shares of a triangle's corners that make up one of `points`, or its foot on the triangle's plane. Returns
 * false, and writes nothing, for a triangle with no area.
 */
export function sharesIn(
  { positions, indices }: Geometry,
  face: number,
  points: Floats,
  point: number,
  dst: Float64Array,
): boolean {
  let [uu, uv, vv, pu, pv] = [0, 0, 0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const start = positions[3 * indices[3 * face] + axis];
    const u = positions[3 * indices[3 * face + 1] + axis] - start;
    const v = positions[3 * indices[3 * face + 2] + axis] - start;
    const p = points[3 * point + axis] - start;
    uu += u * u;
    uv += u * v;
    vv += v * v;
    pu += p * u;
    pv += p * v;
  }
  const determinant = uu * vv - uv * uv;
  if (!(determinant > FLATTEST * uu * vv)) return false;
  dst[1] = (vv * pu - uv * pv) / determinant;
  dst[2] = (uu * pv - uv * pu) / determinant;
  dst[0] = 1 - dst[1] - dst[2];
  return true;
}
