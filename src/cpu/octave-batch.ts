import type { OctaveTerm } from '../field/terms.js';
import { meanMagnitudeAt } from '../noise/lattice.js';
import { noises } from '../noise/registry.js';

export interface Points {
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly zs: Float64Array;
}

/** For each point, the slopes of the octaves so far, and how strongly they damp the next. */
export interface Damping {
  readonly strength: number;
  readonly slopesX: Float64Array;
  readonly slopesZ: Float64Array;
}

const corner = new Float64Array(4);

/** The eight corners of the current cell, x fastest and z slowest: their values, and where sloped their planes. */
const values = new Float64Array(8);
const planes = new Float64Array(32);

/** Sets the corners' values to the heights of their planes at a point of the cell. */
function evaluatePlanes(x: number, y: number, z: number): void {
  for (let n = 0, at = 0; n < 8; n += 2, at += 8) {
    const up = y - ((n >> 1) & 1);
    const along = z - (n >> 2);
    values[n] = planes[at] + planes[at + 1] * x + planes[at + 2] * up + planes[at + 3] * along;
    values[n + 1] = planes[at + 4] + planes[at + 5] * (x - 1) + planes[at + 6] * up + planes[at + 7] * along;
  }
}

/** Blends one of the eight corners' numbers, which lie `stride` apart from `at`. */
function blend(list: Float64Array, at: number, stride: number, wx: number, wy: number, wz: number): number {
  const a = list[at] + (list[at + stride] - list[at]) * wx;
  const b = list[at + 2 * stride] + (list[at + 3 * stride] - list[at + 2 * stride]) * wx;
  const c = list[at + 4 * stride] + (list[at + 5 * stride] - list[at + 4 * stride]) * wx;
  const d = list[at + 6 * stride] + (list[at + 7 * stride] - list[at + 6 * stride]) * wx;
  const near = a + (b - a) * wy;
  return near + (c + (d - c) * wy - near) * wz;
}

/** The difference across the cell along the axis whose corners lie `step` apart, blended along the other two. */
function rise(step: number, first: number, firstWeight: number, second: number, secondWeight: number): number {
  const a = values[step] - values[0];
  const b = values[first + step] - values[first];
  const c = values[second + step] - values[second];
  const near = a + (b - a) * firstWeight;
  return near + (c + (values[first + second + step] - values[first + second] - c) * firstWeight - near) * secondWeight;
}

/**
 * Adds `scales[n]` × an octave at unit amplitude to `sums[n]`. Neighbouring points mostly share a cell, so its corners
 * are kept from one to the next.
 */
export function addOctave(
  term: OctaveTerm,
  { xs, ys, zs }: Points,
  t: number,
  scales: Float64Array,
  sums: Float64Array,
  damping?: Damping,
): void {
  const { lattice, wavelength, frame, fold } = term;
  const noise = noises[term.noise];
  const { ease, easeSlope, sloped } = noise;
  const [offsetX, offsetY, offsetZ] = term.offset;
  const lift = term.speed * t;
  let cellX = NaN;
  let cellY = NaN;
  let cellZ = NaN;
  for (let point = 0; point < sums.length; point++) {
    if (scales[point] === 0 && !damping) continue;
    const x = (frame ? frame[0] * xs[point] + frame[1] * zs[point] : xs[point]) / wavelength + offsetX;
    const y = (ys[point] + lift) / wavelength + offsetY;
    const z = (frame ? frame[2] * xs[point] + frame[3] * zs[point] : zs[point]) / wavelength + offsetZ;
    if (!(x >= cellX && x < cellX + 1 && y >= cellY && y < cellY + 1 && z >= cellZ && z < cellZ + 1)) {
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
    if (sloped) evaluatePlanes(fx, fy, fz);
    const wx = ease(fx);
    const wy = ease(fy);
    const wz = ease(fz);
    const plain = blend(values, 0, 1, wx, wy, wz);
    let added = scales[point] * (fold ? fold * (Math.abs(plain) - meanMagnitudeAt(noise, fy)) : plain);
    if (damping) {
      const { strength, slopesX, slopesZ } = damping;
      const gain = fold ? 2 * plain : 1;
      added /= 1 + strength * (slopesX[point] * slopesX[point] + slopesZ[point] * slopesZ[point]);
      slopesX[point] += gain * (easeSlope(fx) * rise(1, 2, wy, 4, wz) + (sloped ? blend(planes, 1, 4, wx, wy, wz) : 0));
      slopesZ[point] += gain * (easeSlope(fz) * rise(4, 1, wx, 2, wy) + (sloped ? blend(planes, 3, 4, wx, wy, wz) : 0));
    }
    sums[point] += added;
  }
}
