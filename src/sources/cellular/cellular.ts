import { cellular, CELLULAR_MEANS, CELLULAR_SCALE, cellularMeanAt } from '../../noise/cellular.js';
import { repeatWords } from '../../noise/wrap.js';
import { placedSource } from '../octave/placement.js';
import type { Source, SourceKind } from '../source.js';
import { DAMPING_SCALE, type CellularOctave } from './octave.js';
import { addScattered } from './scattered.js';
import { addFromTable } from './table.js';

const KIND: SourceKind = { name: 'cellular', tabled: true };

/** The noise itself changes by only its scale per cell. This also covers how fast its damping slope changes. */
const STEEPEST = 3.75;

/** The gate judges it by this share of its wavelength, at which its creases alias less than those of a folded octave. */
export const CELLULAR_BAND = 0.5;

const point = new Float64Array(4);

/** Its damping slope along the lattice's x and z is added to `slope`, if that is given. */
function cellularAt(octave: CellularOctave, x: number, y: number, z: number, slope?: Float64Array): number {
  const { lattice, wavelength, offset, transform, fold } = octave;
  const px = (transform ? transform[0] * x + transform[1] * z : x) / wavelength + offset[0];
  const py = y / wavelength + offset[1];
  const pz = (transform ? transform[2] * x + transform[3] * z : z) / wavelength + offset[2];
  let nearest = 1;
  let second = 1;
  let awayX = 0;
  let awayZ = 0;
  for (let index = 0; index < 27; index++) {
    const cellX = Math.floor(px) + (index % 3) - 1;
    const cellY = Math.floor(py) + Math.floor(index / 9) - 1;
    const cellZ = Math.floor(pz) + (Math.floor(index / 3) % 3) - 1;
    lattice.corner(cellX, cellY, cellZ, point, 0);
    const dx = px - cellX - 0.5 - point[1];
    const dy = py - cellY - 0.5 - point[2];
    const dz = pz - cellZ - 0.5 - point[3];
    const distance = Math.sqrt(dx * dx + dy * dy + dz * dz);
    second = Math.min(second, Math.max(nearest, distance));
    if (distance >= nearest) continue;
    nearest = distance;
    awayX = dx;
    awayZ = dz;
  }
  if (slope) {
    slope[0] += DAMPING_SCALE * (second - nearest) * awayX;
    slope[1] += DAMPING_SCALE * (second - nearest) * awayZ;
  }
  const fraction = py - Math.floor(py);
  const plain = CELLULAR_SCALE * nearest - cellularMeanAt(CELLULAR_MEANS.distance, fraction);
  return fold ? fold * (Math.abs(plain) - cellularMeanAt(CELLULAR_MEANS.magnitude, fraction)) : plain;
}

/** An octave of cellular noise. shaders/sources/cellular.wgsl is the GPU's twin. */
export function cellularSource(octave: CellularOctave): Source {
  const { lattice, speed, fold = 0, repeat } = octave;
  const source: Source = {
    ...placedSource(octave),
    kind: KIND,
    peak: cellular.peak,
    steepest: STEEPEST,

    at: (x, y, z, t, slope) => cellularAt(octave, x, y + speed * t, z, slope),
    add: (points, t, scales, sums, damping) => addScattered(octave, points, t, scales, sums, damping),
    addTile: (tile, t, scale, sums, damping) => addFromTable(octave, source, tile, t, scale, sums, damping),
    needsTable: true,
    tableMargin: 1,

    words: () => [Number(lattice.key), 0, ...repeatWords(repeat)],
    numbers: ([, y]) => [
      fold,
      y - Math.floor(y),
      CELLULAR_SCALE,
      DAMPING_SCALE,
      ...CELLULAR_MEANS.distance,
      ...CELLULAR_MEANS.magnitude,
    ],
  };
  return source;
}
