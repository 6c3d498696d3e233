import { cubicEase, meanMagnitudeAt, type NoiseLattice, type Noise } from '../../noise/lattice.js';
import { latticeNoises, noiseNames, noises, type LatticeNoiseName, type NoiseName } from '../../noise/registry.js';
import { repeatWords, wrappedLattice } from '../../noise/wrap.js';
import type { Vec3 } from '../../vec3.js';
import { CELLULAR_BAND, cellularSource } from '../cellular/cellular.js';
import type { Matrix, Source, SourceKind, Term } from '../source.js';
import { octaveFactors } from './factors.js';
import { fitToPeriod, placedSource, type Placement } from './placement.js';
import { addScattered } from './scattered.js';
import { addFromTable } from './table.js';

/** amplitude · noise((x, speed · t, z) / wavelength + the octave's offset) */
export interface Octave {
  readonly noise: NoiseName;
  readonly amplitude: number;
  readonly wavelength: number;
  readonly speed: number;
  /** Takes (x, z) to the lattice's own axes. */
  readonly transform?: Matrix;
  /** The noise n becomes fold · (|n| − the mean of |n|): 1 billows, −1 makes ridges. */
  readonly fold?: 1 | -1;
  /** In cells. Default: the noise's own for this octave. */
  readonly offset?: Vec3;
  /** The length over which it repeats, in x and in z. Its wavelength and transform move to the nearest that fit. */
  readonly period?: number;
}

/** An octave with its seed applied. */
export interface SeededOctave extends Placement, Pick<Octave, 'fold'> {
  readonly noise: Noise;
  readonly lattice: NoiseLattice;
}

const KIND: SourceKind = { name: 'octave', separable: true, tabled: true };

/** No noise changes by more than this per cell. */
const STEEPEST = 3.75;

const corner = new Float64Array(4);

/** Its slope per cell along the lattice's x and z is added to `slope`, if that is given. */
function octaveAt(octave: SeededOctave, x: number, y: number, z: number, slope?: Float64Array): number {
  const { noise, lattice, wavelength, offset, transform, fold } = octave;
  const px = (transform ? transform[0] * x + transform[1] * z : x) / wavelength + offset[0];
  const py = y / wavelength + offset[1];
  const pz = (transform ? transform[2] * x + transform[3] * z : z) / wavelength + offset[2];
  // Not as arrays, which V8 would allocate for every octave and corner.
  const cellX = Math.floor(px);
  const cellY = Math.floor(py);
  const cellZ = Math.floor(pz);
  const fx = px - cellX;
  const fy = py - cellY;
  const fz = pz - cellZ;
  const ex = noise.ease(fx);
  const ey = noise.ease(fy);
  const ez = noise.ease(fz);
  let sum = 0;
  let alongX = 0;
  let alongZ = 0;
  for (let index = 0; index < 8; index++) {
    const i = index & 1;
    const j = (index >> 1) & 1;
    const k = index >> 2;
    lattice.corner(cellX + i, cellY + j, cellZ + k, corner, 0);
    const wx = i ? ex : 1 - ex;
    const wy = j ? ey : 1 - ey;
    const wz = k ? ez : 1 - ez;
    const plane = corner[0] + corner[1] * (fx - i) + corner[2] * (fy - j) + corner[3] * (fz - k);
    sum += wx * wy * wz * plane;
    if (!slope) continue;
    alongX += wy * wz * (wx * corner[1] + (2 * i - 1) * noise.easeSlope(fx) * plane);
    alongZ += wx * wy * (wz * corner[3] + (2 * k - 1) * noise.easeSlope(fz) * plane);
  }
  if (slope) {
    // The slope of |n| jumps at a crest, which would tear the ground. That of n² does not, and is 0 there.
    slope[0] += (fold ? 2 * sum : 1) * alongX;
    slope[1] += (fold ? 2 * sum : 1) * alongZ;
  }
  return fold ? fold * (Math.abs(sum) - meanMagnitudeAt(noise, fy)) : sum;
}

function latticeSource(name: LatticeNoiseName, octave: SeededOctave): Source {
  const { noise, lattice, speed, transform, fold, repeat } = octave;
  const source: Source = {
    ...placedSource(octave),
    kind: KIND,
    peak: noise.peak,
    steepest: STEEPEST,
    noise: name,

    at: (x, y, z, t, slope) => octaveAt(octave, x, y + speed * t, z, slope),
    add: (points, t, scales, sums, damping) => addScattered(octave, points, t, scales, sums, damping),
    addTile: (tile, t, scale, sums, damping) => addFromTable(octave, source, tile, t, scale, sums, damping),
    factors: transform || fold ? undefined : octaveFactors(octave),
    needsTable: true,

    words: (store) => [
      noiseNames.indexOf(name) | (Number(noise.ease === cubicEase) << 8) | (Number(noise.sloped) << 16),
      typeof lattice.key === 'number' ? lattice.key : store(lattice.key),
      ...repeatWords(repeat),
    ],
    numbers([, y]) {
      const fraction = y - Math.floor(y);
      return [fold ?? 0, meanMagnitudeAt(noise, fraction), fraction, noise.ease(fraction), ...noise.meanMagnitude];
    },
  };
  return source;
}

/** `index` is the octave's place in its layer, which picks its lattice and offset. */
export function octaveTerm(given: Octave, seed: number, index: number): Term {
  const { noise: name, amplitude, speed, transform, fold, period } = given;
  const offset = given.offset ?? noises[name].offset(index);
  const stated: Placement = { wavelength: given.wavelength, speed, transform, offset, repeat: undefined };
  const placement = period ? fitToPeriod(stated, period) : stated;
  const lattice = wrappedLattice(noises[name].lattice(seed, index), placement.repeat);
  const seeded = { ...placement, lattice, fold };
  // Folding doubles the number of crests.
  const band = placement.wavelength / (fold ? 2 : 1);
  return name === 'cellular'
    ? { source: cellularSource(seeded), amplitude, band: CELLULAR_BAND * band }
    : { source: latticeSource(name, { ...seeded, noise: latticeNoises[name] }), amplitude, band };
}
