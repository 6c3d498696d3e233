// An octave at points that need not lie on a plane, as a mesh's do.
import {
  cubicEase,
  cubicEaseSlope,
  meanMagnitudeAt,
  quinticEase,
  quinticEaseSlope,
  type NoiseLattice,
} from '../../noise/lattice.js';
import { IDENTITY, type Damping, type Points } from '../source.js';
import type { SeededOctave } from './octave.js';

/** The current cell's eight corners, x fastest and y slowest. Each is a value and then a gradient. */
const corners = new Float64Array(32);

/** Their values alone. */
const values = new Float64Array(8);

/** An octave's wavelength, lift, offsets and the like. V8 would unbox numbers read from the octave itself again at every point. */
const placing = new Float64Array(11);

function lerp(from: number, to: number, weight: number): number {
  return from + (to - from) * weight;
}

function loadCell(lattice: NoiseLattice, x: number, y: number, z: number): void {
  for (let n = 0; n < 8; n++) lattice.corner(x + (n & 1), y + (n >> 2), z + ((n >> 1) & 1), corners, 4 * n);
}

function loadValues(lattice: NoiseLattice, x: number, y: number, z: number): void {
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
    let wy = cubic ? cubicEase(fy) : quinticEase(fy);
    do {
      const wx = cubic ? cubicEase(fx) : quinticEase(fx);
      const wz = cubic ? cubicEase(fz) : quinticEase(fz);
      const near = lerp(a + riseA * wy, b + riseB * wy, wx);
      const far = lerp(c + riseC * wy, d + riseD * wy, wx);
      sums[point] += scales[point] * lerp(near, far, wz);
      if (++point === sums.length) return;
      fx = xs[point] / wavelength + offsetX - cellX;
      fz = zs[point] / wavelength + offsetZ - cellZ;
      if (ys[point] === ys[point - 1]) continue;
      fy = (ys[point] + lift) / wavelength + offsetY - cellY;
      wy = cubic ? cubicEase(fy) : quinticEase(fy);
    } while (fx >= 0 && fx < 1 && fy >= 0 && fy < 1 && fz >= 0 && fz < 1);
  }
}

/** Any octave. The inner loop runs through the points that share a cell and a y, as those on a height field mostly do. */
function addPlanes(
  octave: SeededOctave,
  { xs, ys, zs }: Points,
  t: number,
  scales: Float64Array,
  sums: Float64Array,
  damping?: Damping,
): void {
  const { noise, lattice } = octave;
  const cubic = noise.ease === cubicEase;
  const transformed = octave.transform !== undefined;
  placing.set([octave.wavelength, octave.speed * t, ...octave.offset, ...(octave.transform ?? IDENTITY)]);
  placing.set([octave.fold ?? 0, damping?.strength ?? 0], 9);
  const wavelength = placing[0];
  const lift = placing[1];
  const offsetX = placing[2];
  const offsetY = placing[3];
  const offsetZ = placing[4];
  const xByX = placing[5];
  const xByZ = placing[6];
  const zByX = placing[7];
  const zByZ = placing[8];
  const fold = placing[9];
  const strength = placing[10];
  const { slopesX = sums, slopesZ = sums } = damping ?? {};
  // No cell has these values. NaN would do too, but V8 boxes every value of a variable that starts as NaN.
  let cellX = 0.5;
  let cellY = 0.5;
  let cellZ = 0.5;
  for (let point = 0; point < sums.length;) {
    if (scales[point] === 0 && !damping) {
      point++;
      continue;
    }
    const height = ys[point];
    const x = (transformed ? xByX * xs[point] + xByZ * zs[point] : xs[point]) / wavelength + offsetX;
    const y = (height + lift) / wavelength + offsetY;
    const z = (transformed ? zByX * xs[point] + zByZ * zs[point] : zs[point]) / wavelength + offsetZ;
    if (Math.floor(x) !== cellX || Math.floor(y) !== cellY || Math.floor(z) !== cellZ) {
      cellX = Math.floor(x);
      cellY = Math.floor(y);
      cellZ = Math.floor(z);
      loadCell(lattice, cellX, cellY, cellZ);
    }
    // The cell is cut at this y into four planes, x fastest. Each has a value at its corner, an x slope and a z slope.
    const fy = y - cellY;
    const wy = cubic ? cubicEase(fy) : quinticEase(fy);
    const mean = fold !== 0 ? meanMagnitudeAt(noise, fy) : 0;
    const a0 = lerp(corners[0] + corners[2] * fy, corners[16] + corners[18] * (fy - 1), wy);
    const aX = lerp(corners[1], corners[17], wy);
    const aZ = lerp(corners[3], corners[19], wy);
    const b0 = lerp(corners[4] + corners[6] * fy, corners[20] + corners[22] * (fy - 1), wy);
    const bX = lerp(corners[5], corners[21], wy);
    const bZ = lerp(corners[7], corners[23], wy);
    const c0 = lerp(corners[8] + corners[10] * fy, corners[24] + corners[26] * (fy - 1), wy);
    const cX = lerp(corners[9], corners[25], wy);
    const cZ = lerp(corners[11], corners[27], wy);
    const d0 = lerp(corners[12] + corners[14] * fy, corners[28] + corners[30] * (fy - 1), wy);
    const dX = lerp(corners[13], corners[29], wy);
    const dZ = lerp(corners[15], corners[31], wy);
    let fx = x - cellX;
    let fz = z - cellZ;
    do {
      const wx = cubic ? cubicEase(fx) : quinticEase(fx);
      const wz = cubic ? cubicEase(fz) : quinticEase(fz);
      const a = a0 + aX * fx + aZ * fz;
      const b = b0 + bX * (fx - 1) + bZ * fz;
      const c = c0 + cX * fx + cZ * (fz - 1);
      const d = d0 + dX * (fx - 1) + dZ * (fz - 1);
      const near = a + (b - a) * wx;
      const far = c + (d - c) * wx;
      const plain = near + (far - near) * wz;
      let added = scales[point] * (fold !== 0 ? fold * (Math.abs(plain) - mean) : plain);
      if (damping) {
        const nearX = aX + (bX - aX) * wx;
        const nearZ = aZ + (bZ - aZ) * wx;
        const alongX =
          (cubic ? cubicEaseSlope(fx) : quinticEaseSlope(fx)) * (b - a + (d - c - (b - a)) * wz) +
          (nearX + (cX + (dX - cX) * wx - nearX) * wz);
        const alongZ =
          (cubic ? cubicEaseSlope(fz) : quinticEaseSlope(fz)) * (far - near) +
          (nearZ + (cZ + (dZ - cZ) * wx - nearZ) * wz);
        const gain = fold !== 0 ? 2 * plain : 1;
        added /= 1 + strength * (slopesX[point] * slopesX[point] + slopesZ[point] * slopesZ[point]);
        slopesX[point] += gain * alongX;
        slopesZ[point] += gain * alongZ;
      }
      sums[point] += added;
      if (++point === sums.length) return;
      fx = (transformed ? xByX * xs[point] + xByZ * zs[point] : xs[point]) / wavelength + offsetX - cellX;
      fz = (transformed ? zByX * xs[point] + zByZ * zs[point] : zs[point]) / wavelength + offsetZ - cellZ;
    } while (ys[point] === height && fx >= 0 && fx < 1 && fz >= 0 && fz < 1);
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
