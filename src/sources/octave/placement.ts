// Where an octave's lattice lies in the world, and how it is moved to fit a period.
import { LONGEST_REPEAT, wrapCell, type Repeat } from '../../noise/wrap.js';
import type { Vec3 } from '../../vec3.js';
import { IDENTITY, type Matrix, type Source } from '../source.js';

export interface Placement {
  readonly wavelength: number;
  readonly speed: number;
  /** Takes (x, z) to the lattice's own axes. */
  readonly transform?: Matrix;
  /** In cells. */
  readonly offset: Vec3;
  readonly repeat?: Repeat;
}

/** Across a period. With one, value noise would be flat, since all its corners would be the same. */
const FEWEST_CELLS = 2;

/** The most that a matrix lengthens any vector. */
function greatestScale([a, b, c, d]: Matrix): number {
  return (Math.hypot(a + d, b - c) + Math.hypot(a - d, b + c)) / 2;
}

/** A half goes away from 0 whatever its sign, so that square cells stay square. */
function nearestWhole(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value));
}

/**
 * Moves a lattice so that a step of one period, along x or along z, crosses whole cells on both of its axes. Where that
 * would be more cells than a Repeat holds, the lattice repeats several times in the period.
 */
export function fitToPeriod(placement: Placement, period: number): Placement {
  const { wavelength, transform } = placement;
  const matrix = transform ?? IDENTITY;
  const rowLengths = [Math.hypot(matrix[0], matrix[1]), Math.hypot(matrix[2], matrix[3])];
  const length = period / Math.ceil((Math.max(...rowLengths) * period) / wavelength / LONGEST_REPEAT);
  const [top, bottom] = rowLengths.map((row) => Math.max(length / wavelength, FEWEST_CELLS / row));
  const [a, b, c, d] = matrix.map((entry, at) => nearestWhole(entry * (at < 2 ? top : bottom)));
  const repeat = [a, b, c, d] as const;
  if (!transform) return { ...placement, wavelength: length / a, repeat };
  // The transform keeps its greatest scale, so the shortest wavelength in any direction moves as this one does.
  const scale = greatestScale(transform) / greatestScale(repeat);
  return { ...placement, wavelength: length * scale, transform: [a * scale, b * scale, c * scale, d * scale], repeat };
}

const cell = new Float64Array(2);

/** The same place in the pattern, near the origin. The GPU counts cells in 32 bits, which a repeat need not divide. */
function wrapPlace([x, y, z]: Vec3, repeat: Repeat): Vec3 {
  const [cellX, cellZ] = [Math.floor(x), Math.floor(z)];
  wrapCell(repeat, cellX, cellZ, cell);
  return [cell[0] + (x - cellX), y, cell[1] + (z - cellZ)];
}

type Placed = Pick<Source, 'wavelength' | 'moving' | 'wraps' | 'rates' | 'rateY' | 'cellsAt' | 'travel'>;

/** The part of a source that follows from its placement alone. */
export function placedSource({ wavelength, speed, transform, offset, repeat }: Placement): Placed {
  const [xByX, xByZ, zByX, zByZ] = transform ?? IDENTITY;
  return {
    wavelength,
    moving: speed !== 0,
    wraps: repeat !== undefined,
    rates: [xByX / wavelength, xByZ / wavelength, zByX / wavelength, zByZ / wavelength],
    rateY: 1 / wavelength,
    cellsAt(x, y, z, t) {
      const place = [
        (xByX * x + xByZ * z) / wavelength + offset[0],
        (y + speed * t) / wavelength + offset[1],
        (zByX * x + zByZ * z) / wavelength + offset[2],
      ] as const;
      return repeat ? wrapPlace(place, repeat) : place;
    },
    travel: (t) => Math.abs(speed * t) / wavelength,
  };
}
