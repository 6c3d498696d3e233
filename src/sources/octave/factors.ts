// On a grid, an upright octave is a short sum of (a function of x) × (a function of z). See docs/architecture.md.
import type { Factoring } from '../source.js';
import type { SeededOctave } from './octave.js';

const corner = new Float64Array(4);

/**
 * Rows 0 and 1 are the lattice rows on either side of z, blended along x and time, and rows 2 and 3 are their z slopes.
 * An even lattice row takes the first of each pair, so that a step to the next cell refills only one.
 */
class OctaveFactors {
  readonly #octave: SeededOctave;
  readonly #rows: Float64Array[];
  readonly #ease: (fraction: number) => number;
  readonly #y: number;
  /** The lattice's x at either end of each cell that holds a column. */
  readonly #latticeXs: Float64Array;
  /** For each of those, in one lattice row blended in time: the value, the x slope and the z slope. */
  readonly #points: Float64Array;
  /** For each column, where its cell's left-hand point starts in `#points`. The right-hand one is next. */
  readonly #lefts: Int32Array;
  readonly #fractions: Float64Array;
  readonly #eased: Float64Array;
  #cellZ = NaN;

  constructor(octave: SeededOctave, xs: Float64Array, t: number, rows: Float64Array[]) {
    this.#octave = octave;
    this.#rows = rows;
    this.#ease = octave.noise.ease;
    this.#y = (octave.speed * t) / octave.wavelength + octave.offset[1];
    this.#lefts = new Int32Array(xs.length);
    this.#fractions = new Float64Array(xs.length);
    this.#eased = new Float64Array(xs.length);
    const latticeXs: number[] = [];
    for (let column = 0, last = NaN; column < xs.length; column++) {
      const position = xs[column] / octave.wavelength + octave.offset[0];
      const cell = Math.floor(position);
      if (cell !== last) {
        if (cell !== last + 1) latticeXs.push(cell);
        latticeXs.push(cell + 1);
        last = cell;
      }
      this.#lefts[column] = 3 * (latticeXs.length - 2);
      this.#fractions[column] = position - cell;
      this.#eased[column] = this.#ease(position - cell);
    }
    this.#latticeXs = Float64Array.from(latticeXs);
    this.#points = new Float64Array(3 * latticeXs.length);
  }

  weigh(z: number, amplitude: number, weights: Float64Array): void {
    const { wavelength, offset } = this.#octave;
    const position = z / wavelength + offset[2];
    const cell = Math.floor(position);
    if (cell !== this.#cellZ) {
      if (cell !== this.#cellZ + 1) this.#fillRow(cell);
      this.#fillRow(cell + 1);
      this.#cellZ = cell;
    }
    const fraction = position - cell;
    const eased = this.#ease(fraction);
    const near = cell & 1;
    const far = 1 - near;
    weights[near] = amplitude * (1 - eased);
    weights[far] = amplitude * eased;
    if (this.#rows.length === 2) return;
    weights[2 + near] = weights[near] * fraction;
    weights[2 + far] = weights[far] * (fraction - 1);
  }

  /** Adds the lattice's points at one y, which lies `distance` cells below the octave's own, times a weight. */
  #addPlane(y: number, z: number, distance: number, weight: number): void {
    const { lattice } = this.#octave;
    const latticeXs = this.#latticeXs;
    const points = this.#points;
    for (let n = 0, at = 0; n < latticeXs.length; n++, at += 3) {
      lattice.corner(latticeXs[n], y, z, corner, 0);
      points[at] += weight * (corner[0] + corner[2] * distance);
      points[at + 1] += weight * corner[1];
      points[at + 2] += weight * corner[3];
    }
  }

  #fillRow(z: number): void {
    const cell = Math.floor(this.#y);
    const fraction = this.#y - cell;
    const eased = this.#ease(fraction);
    this.#points.fill(0);
    this.#addPlane(cell | 0, z, fraction, 1 - eased);
    if (fraction > 0) this.#addPlane((cell + 1) | 0, z, fraction - 1, eased);
    if (this.#rows.length === 2) this.#blendValues(this.#rows[z & 1]);
    else this.#blendPlanes(this.#rows[z & 1], this.#rows[2 + (z & 1)]);
  }

  #blendValues(values: Float64Array): void {
    const points = this.#points;
    const lefts = this.#lefts;
    const eased = this.#eased;
    for (let column = 0; column < lefts.length; column++) {
      const at = lefts[column];
      values[column] = points[at] + (points[at + 3] - points[at]) * eased[column];
    }
  }

  #blendPlanes(values: Float64Array, slopes: Float64Array): void {
    const points = this.#points;
    const lefts = this.#lefts;
    const fractions = this.#fractions;
    const eased = this.#eased;
    for (let column = 0; column < lefts.length; column++) {
      const at = lefts[column];
      const fraction = fractions[column];
      const weight = eased[column];
      const left = points[at] + points[at + 1] * fraction;
      const right = points[at + 3] + points[at + 4] * (fraction - 1);
      const slope = points[at + 2] + (points[at + 5] - points[at + 2]) * weight;
      values[column] = left + (right - left) * weight;
      slopes[column] = slope;
    }
  }
}

export function octaveFactors(octave: SeededOctave): Factoring {
  return {
    parts: octave.noise.sloped ? 2 : 1,
    perLatticeRow: true,
    over(xs, t, rows) {
      const factors = new OctaveFactors(octave, xs, t, rows);
      return (z, amplitude, weights) => factors.weigh(z, amplitude, weights);
    },
  };
}
