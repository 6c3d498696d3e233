// Cellular noise at points that need not lie on a plane, as a mesh's do.
import { CELLULAR_MEANS, CELLULAR_SCALE, cellularMeanAt } from '../../noise/cellular.js';
import type { NoiseLattice } from '../../noise/lattice.js';
import { IDENTITY, type Damping, type Points } from '../source.js';
import { DAMPING_SCALE, type CellularOctave } from './octave.js';

/** The feature points of the 27 cells around the current one, from its middle. Each is a gap, and then x, y and z. */
const features = new Float64Array(4 * 27);

/** The current cell, then those that share a face with it, an edge and a corner, so that near points are found early. */
const STEPS = Int8Array.from(
  Array.from({ length: 27 }, (_, n) => [0, (n % 3) - 1, Math.floor(n / 9) - 1, (Math.floor(n / 3) % 3) - 1])
    .sort((a, b) => Math.hypot(...a) - Math.hypot(...b))
    .flat(),
);

function loadFeatures(lattice: NoiseLattice, x: number, y: number, z: number): void {
  for (let at = 0; at < features.length; at += 4) {
    lattice.corner(x + STEPS[at + 1], y + STEPS[at + 2], z + STEPS[at + 3], features, at);
    features[at + 1] += STEPS[at + 1];
    features[at + 2] += STEPS[at + 2];
    features[at + 3] += STEPS[at + 3];
  }
}

/** Adds `scales[n]` × the octave to `sums[n]`. Neighbouring points mostly share a cell, so its features are kept. */
export function addScattered(
  octave: CellularOctave,
  { xs, ys, zs }: Points,
  t: number,
  scales: Float64Array,
  sums: Float64Array,
  damping?: Damping,
): void {
  const { lattice, wavelength, fold = 0 } = octave;
  const [xByX, xByZ, zByX, zByZ] = octave.transform ?? IDENTITY;
  const [offsetX, offsetY, offsetZ] = octave.offset;
  const lift = octave.speed * t;
  // No cell has these values.
  let cellX = 0.5;
  let cellY = 0.5;
  let cellZ = 0.5;
  for (let point = 0; point < sums.length; point++) {
    if (scales[point] === 0 && !damping) continue;
    const x = (xByX * xs[point] + xByZ * zs[point]) / wavelength + offsetX;
    const y = (ys[point] + lift) / wavelength + offsetY;
    const z = (zByX * xs[point] + zByZ * zs[point]) / wavelength + offsetZ;
    if (Math.floor(x) !== cellX || Math.floor(y) !== cellY || Math.floor(z) !== cellZ) {
      cellX = Math.floor(x);
      cellY = Math.floor(y);
      cellZ = Math.floor(z);
      loadFeatures(lattice, cellX, cellY, cellZ);
    }
    const middleX = x - cellX - 0.5;
    const middleY = y - cellY - 0.5;
    const middleZ = z - cellZ - 0.5;
    // Both are squared.
    let nearest = 1;
    let second = 1;
    let found = 0;
    for (let at = 0; at < features.length; at += 4) {
      const dx = middleX - features[at + 1];
      const dy = middleY - features[at + 2];
      const dz = middleZ - features[at + 3];
      const squared = dx * dx + dy * dy + dz * dz;
      if (squared < nearest) {
        second = nearest;
        nearest = squared;
        found = at;
      } else if (damping && squared < second) {
        second = squared;
      }
    }
    const distance = Math.sqrt(nearest);
    const plain = CELLULAR_SCALE * distance - cellularMeanAt(CELLULAR_MEANS.distance, y - cellY);
    const shaped = fold !== 0 ? fold * (Math.abs(plain) - cellularMeanAt(CELLULAR_MEANS.magnitude, y - cellY)) : plain;
    let added = scales[point] * shaped;
    if (damping) {
      const { strength, slopesX, slopesZ } = damping;
      const gain = DAMPING_SCALE * (Math.sqrt(second) - distance);
      added /= 1 + strength * (slopesX[point] * slopesX[point] + slopesZ[point] * slopesZ[point]);
      slopesX[point] += gain * (middleX - features[found + 1]);
      slopesZ[point] += gain * (middleZ - features[found + 3]);
    }
    sums[point] += added;
  }
}
