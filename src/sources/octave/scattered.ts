// An octave at points that need not lie on a plane, as a mesh's do.
import {
  cubicEase,
  cubicEaseSlope,
  meanMagnitudeAt,
  quinticEase,
  quinticEaseSlope,
  type Lattice,
} from '../../noise/lattice.js';
import type { Damping, Points } from '../source.js';
import type { SeededOctave } from './octave.js';

/** The current cell's eight corners, x fastest and y slowest. Each is a value and then a gradient. */
const corners = new Float64Array(32);

/** Their values alone. */
const values = new Float64Array(8);

/** The same cell cut at one y: four corners, x fastest, each a value, an x slope and a z slope. */
const cut = new Float64Array(12);

/** An octave's wavelength, lift and offsets. V8 would unbox numbers read from the octave itself again at every point. */
const placing = new Float64Array(5);

function lerp(from: number, to: number, weight: number): number {
  return from + (to - from) * weight;
}

function cutCell(fraction: number, weight: number): void {
  for (let low = 0, high = 16, at = 0; at < 12; low += 4, high += 4, at += 3) {
    cut[at] = lerp(
      corners[low] + corners[low + 2] * fraction,
      corners[high] + corners[high + 2] * (fraction - 1),
      weight,
    );
    cut[at + 1] = lerp(corners[low + 1], corners[high + 1], weight);
    cut[at + 2] = lerp(corners[low + 3], corners[high + 3], weight);
  }
}

function loadCell(lattice: Lattice, x: number, y: number, z: number): void {
  for (let n = 0; n < 8; n++) lattice.corner(x + (n & 1), y + (n >> 2), z + ((n >> 1) & 1), corners, 4 * n);
}

function loadValues(lattice: Lattice, x: number, y: number, z: number): void {
  if (lattice.cellValues) return lattice.cellValues(x, y, z, values);
  loadCell(lattice, x, y, z);
  for (let n = 0; n < 8; n++) values[n] = corners[4 * n];
}

/** Value noise with no transform, fold or damping, as meshes mostly have. The inner loop runs through the points of a cell. */
function addPlainValues(
  octave: SeededOctave,
  { xs, ys, zs }: Points,
  t: number,
  scales: Float64Array,
  sums: Float64Array,
): void {
  const cubic = octave.noise.ease === cubicEase;
  placing.set([octave.wavelength, octave.speed * t, ...octave.offset]);
  const wavelength = placing[0];
  const lift = placing[1];
  const offsetX = placing[2];
  const offsetY = placing[3];
  const offsetZ = placing[4];
  for (let point = 0; point < sums.length;) {
    if (scales[point] === 0) {
      point++;
      continue;
    }
    const x = xs[point] / wavelength + offsetX;
    const y = (ys[point] + lift) / wavelength + offsetY;
    const z = zs[point] / wavelength + offsetZ;
    const cellX = Math.floor(x);
    const cellY = Math.floor(y);
    const cellZ = Math.floor(z);
    loadValues(octave.lattice, cellX, cellY, cellZ);
    // The four lower corners, and the rise from each to the one above it.
    const a = values[0];
    const b = values[1];
    const c = values[2];
    const d = values[3];
    const riseA = values[4] - a;
    const riseB = values[5] - b;
    const riseC = values[6] - c;
    const riseD = values[7] - d;
    let fx = x - cellX;
    let fy = y - cellY;
    let fz = z - cellZ;
    do {
      const wx = cubic ? cubicEase(fx) : quinticEase(fx);
      const wy = cubic ? cubicEase(fy) : quinticEase(fy);
      const wz = cubic ? cubicEase(fz) : quinticEase(fz);
      const near = lerp(a + riseA * wy, b + riseB * wy, wx);
      const far = lerp(c + riseC * wy, d + riseD * wy, wx);
      sums[point] += scales[point] * lerp(near, far, wz);
      if (++point === sums.length) return;
      fx = xs[point] / wavelength + offsetX - cellX;
      fy = (ys[point] + lift) / wavelength + offsetY - cellY;
      fz = zs[point] / wavelength + offsetZ - cellZ;
    } while (fx >= 0 && fx < 1 && fy >= 0 && fy < 1 && fz >= 0 && fz < 1);
  }
}

/** Any octave. The points of a grid share their y, so the cell's cut is kept from one to the next too. */
function addPlanes(
  octave: SeededOctave,
  { xs, ys, zs }: Points,
  t: number,
  scales: Float64Array,
  sums: Float64Array,
  damping?: Damping,
): void {
  const { noise, lattice, wavelength, fold = 0 } = octave;
  const cubic = noise.ease === cubicEase;
  const transformed = octave.transform !== undefined;
  const [xByX, xByZ, zByX, zByZ] = octave.transform ?? [1, 0, 0, 1];
  const [offsetX, offsetY, offsetZ] = octave.offset;
  const lift = octave.speed * t;
  // No cell or fraction has these values. NaN would do too, but V8 boxes every value of a variable that starts as NaN.
  let cellX = 0.5;
  let cellY = 0.5;
  let cellZ = 0.5;
  let cutAt = -1;
  let mean = 0;
  for (let point = 0; point < sums.length; point++) {
    if (scales[point] === 0 && !damping) continue;
    const x = (transformed ? xByX * xs[point] + xByZ * zs[point] : xs[point]) / wavelength + offsetX;
    const y = (ys[point] + lift) / wavelength + offsetY;
    const z = (transformed ? zByX * xs[point] + zByZ * zs[point] : zs[point]) / wavelength + offsetZ;
    if (Math.floor(x) !== cellX || Math.floor(y) !== cellY || Math.floor(z) !== cellZ) {
      cellX = Math.floor(x);
      cellY = Math.floor(y);
      cellZ = Math.floor(z);
      cutAt = -1;
      loadCell(lattice, cellX, cellY, cellZ);
    }
    const fy = y - cellY;
    if (fy !== cutAt) {
      cutCell(fy, cubic ? cubicEase(fy) : quinticEase(fy));
      if (fold !== 0) mean = meanMagnitudeAt(noise, fy);
      cutAt = fy;
    }
    const fx = x - cellX;
    const fz = z - cellZ;
    const wx = cubic ? cubicEase(fx) : quinticEase(fx);
    const wz = cubic ? cubicEase(fz) : quinticEase(fz);
    // The heights of the four corners' planes at the point.
    const a = cut[0] + cut[1] * fx + cut[2] * fz;
    const b = cut[3] + cut[4] * (fx - 1) + cut[5] * fz;
    const c = cut[6] + cut[7] * fx + cut[8] * (fz - 1);
    const d = cut[9] + cut[10] * (fx - 1) + cut[11] * (fz - 1);
    const near = lerp(a, b, wx);
    const far = lerp(c, d, wx);
    const plain = lerp(near, far, wz);
    let added = scales[point] * (fold !== 0 ? fold * (Math.abs(plain) - mean) : plain);
    if (damping) {
      const alongX =
        (cubic ? cubicEaseSlope(fx) : quinticEaseSlope(fx)) * lerp(b - a, d - c, wz) +
        lerp(lerp(cut[1], cut[4], wx), lerp(cut[7], cut[10], wx), wz);
      const alongZ =
        (cubic ? cubicEaseSlope(fz) : quinticEaseSlope(fz)) * (far - near) +
        lerp(lerp(cut[2], cut[5], wx), lerp(cut[8], cut[11], wx), wz);
      const { strength, slopesX, slopesZ } = damping;
      const gain = fold !== 0 ? 2 * plain : 1;
      added /= 1 + strength * (slopesX[point] * slopesX[point] + slopesZ[point] * slopesZ[point]);
      slopesX[point] += gain * alongX;
      slopesZ[point] += gain * alongZ;
    }
    sums[point] += added;
  }
}

/**
 * Adds `scales[n]` × an octave at unit amplitude to `sums[n]`. Neighbouring points mostly share a cell, so its corners
 * are kept from one to the next. Both loops call each ease by name, since a call whose target varies is not inlined.
 */
export function addScattered(
  octave: SeededOctave,
  points: Points,
  t: number,
  scales: Float64Array,
  sums: Float64Array,
  damping?: Damping,
): void {
  if (octave.noise.sloped || octave.transform || octave.fold || damping)
    addPlanes(octave, points, t, scales, sums, damping);
  else addPlainValues(octave, points, t, scales, sums);
}
