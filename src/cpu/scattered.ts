import type { OctaveTerm, Term } from '../field/field.js';
import { noises } from '../noise/registry.js';
import { termAt } from './reference.js';

type Points = Float32Array | Float64Array;

/** Neighbouring points mostly share a cell, so its corners are kept from one to the next. */
function addOctave(term: OctaveTerm, points: Points, t: number, scales: Float64Array, sums: Float64Array): void {
  const { lattice, wavelength } = term;
  const { ease, sloped } = noises[term.noise];
  const [offsetX, offsetY, offsetZ] = term.offset;
  const lift = term.speed * t;
  const corner = new Float64Array(4);
  const values = new Float64Array(8);
  const planes = new Float64Array(32);
  let [cellX, cellY, cellZ] = [NaN, NaN, NaN];
  for (let point = 0; point < sums.length; point++) {
    if (scales[point] === 0) continue;
    const x = points[3 * point] / wavelength + offsetX;
    const y = (points[3 * point + 1] + lift) / wavelength + offsetY;
    const z = points[3 * point + 2] / wavelength + offsetZ;
    if (Math.floor(x) !== cellX || Math.floor(y) !== cellY || Math.floor(z) !== cellZ) {
      cellX = Math.floor(x);
      cellY = Math.floor(y);
      cellZ = Math.floor(z);
      for (let n = 0; n < 8; n++) {
        lattice.corner((cellX + (n & 1)) | 0, (cellY + ((n >> 1) & 1)) | 0, (cellZ + (n >> 2)) | 0, corner);
        values[n] = corner[0];
        if (sloped) for (let part = 0; part < 4; part++) planes[4 * n + part] = corner[part];
      }
    }
    const fx = x - cellX;
    const fy = y - cellY;
    const fz = z - cellZ;
    for (let n = 0; sloped && n < 8; n++) {
      values[n] = planes[4 * n] + planes[4 * n + 1] * (fx - (n & 1)) + planes[4 * n + 2] * (fy - ((n >> 1) & 1)) + planes[4 * n + 3] * (fz - (n >> 2));
    }
    const wx = ease(fx);
    const wy = ease(fy);
    const lowNear = values[0] + (values[1] - values[0]) * wx;
    const lowFar = values[4] + (values[5] - values[4]) * wx;
    const near = lowNear + (values[2] + (values[3] - values[2]) * wx - lowNear) * wy;
    const far = lowFar + (values[6] + (values[7] - values[6]) * wx - lowFar) * wy;
    sums[point] += scales[point] * (near + (far - near) * ease(fz));
  }
}

/** Adds `scales[n]` × a term at unit amplitude to `sums[n]`, for points in space given as x, y, z. */
export function addTerm(term: Term, points: Points, t: number, scales: Float64Array, sums: Float64Array): void {
  if (term.kind === 'octave') return addOctave(term, points, t, scales, sums);
  for (let point = 0; point < sums.length; point++) {
    sums[point] += scales[point] * termAt(term, points[3 * point], points[3 * point + 1], points[3 * point + 2], t);
  }
}
