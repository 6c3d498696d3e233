// On a grid, a term is a short sum of (a function of x) × (a function of z). See docs/architecture.md.
import type { OctaveTerm, Term, WaveTerm } from '../field/terms.js';
import { noises } from '../noise/registry.js';

/** One term over a fixed set of columns. At the last z visited, it equals Σ weights[n] · rows[n][column]. */
export interface Factors {
  readonly rows: Float64Array[];
  readonly weights: Float64Array;
  visit(z: number): void;
}

/** sin(a + b) = sin a · cos b + cos a · sin b */
function waveFactors({ amplitude, frequency, phase, speed }: WaveTerm, xs: Float64Array, t: number): Factors {
  const angles = xs.map((x) => 2 * Math.PI * ((frequency[0] * x) % 1));
  const weights = new Float64Array(2);
  return {
    rows: [angles.map(Math.sin), angles.map(Math.cos)],
    weights,
    visit(z) {
      const angle = 2 * Math.PI * ((frequency[1] * z + speed * t) % 1) + phase;
      weights[0] = amplitude * Math.cos(angle);
      weights[1] = amplitude * Math.sin(angle);
    },
  };
}

/** Rows 0 and 1 are the lattice rows on either side of z, blended along x and time. Rows 2 and 3 are their z slopes. */
class OctaveFactors implements Factors {
  readonly rows: Float64Array[];
  readonly weights: Float64Array;
  readonly #term: OctaveTerm;
  readonly #cells: Int32Array;
  readonly #fractions: Float64Array;
  readonly #eased: Float64Array;
  readonly #y: number;
  readonly #corner = new Float64Array(4);
  /** A lattice point blended in time: its value, x slope and z slope. */
  readonly #point = new Float64Array(3);
  #cellZ = NaN;

  constructor(term: OctaveTerm, xs: Float64Array, t: number) {
    const { ease, sloped } = noises[term.noise];
    this.#term = term;
    this.#y = (term.speed * t) / term.wavelength + term.offset[1];
    this.#cells = new Int32Array(xs.length);
    this.#fractions = new Float64Array(xs.length);
    this.#eased = new Float64Array(xs.length);
    for (let column = 0; column < xs.length; column++) {
      const position = xs[column] / term.wavelength + term.offset[0];
      const cell = Math.floor(position);
      this.#cells[column] = cell;
      this.#fractions[column] = position - cell;
      this.#eased[column] = ease(position - cell);
    }
    this.weights = new Float64Array(sloped ? 4 : 2);
    this.rows = Array.from(this.weights, () => new Float64Array(xs.length));
  }

  visit(z: number): void {
    const { rows, weights } = this;
    const { wavelength, offset, amplitude, noise } = this.#term;
    const position = z / wavelength + offset[2];
    const cell = Math.floor(position);
    if (cell !== this.#cellZ) {
      if (cell === this.#cellZ + 1) {
        for (let n = 0; n < rows.length; n += 2) [rows[n], rows[n + 1]] = [rows[n + 1], rows[n]];
      } else this.#fillRow(cell | 0, rows[0], rows.at(2));
      this.#fillRow((cell + 1) | 0, rows[1], rows.at(3));
      this.#cellZ = cell;
    }
    const fraction = position - cell;
    const eased = noises[noise].ease(fraction);
    weights[0] = amplitude * (1 - eased);
    weights[1] = amplitude * eased;
    if (rows.length === 2) return;
    weights[2] = weights[0] * fraction;
    weights[3] = weights[1] * (fraction - 1);
  }

  #blendInTime(x: number, z: number): void {
    const { lattice, noise } = this.#term;
    const corner = this.#corner;
    const point = this.#point;
    const cell = Math.floor(this.#y);
    const fraction = this.#y - cell;
    const eased = noises[noise].ease(fraction);
    lattice.corner(x, cell | 0, z, corner);
    point[0] = (1 - eased) * (corner[0] + corner[2] * fraction);
    point[1] = (1 - eased) * corner[1];
    point[2] = (1 - eased) * corner[3];
    if (fraction === 0) return;
    lattice.corner(x, (cell + 1) | 0, z, corner);
    point[0] += eased * (corner[0] + corner[2] * (fraction - 1));
    point[1] += eased * corner[1];
    point[2] += eased * corner[3];
  }

  #fillRow(z: number, values: Float64Array, slopes: Float64Array | undefined): void {
    const cells = this.#cells;
    const fractions = this.#fractions;
    const eased = this.#eased;
    const point = this.#point;
    for (let column = 0; column < cells.length;) {
      const cell = cells[column];
      // The last cell's right-hand point is still at hand when this cell adjoins it.
      if (column === 0 || cell !== cells[column - 1] + 1) this.#blendInTime(cell, z);
      const leftValue = point[0];
      const leftX = point[1];
      const leftZ = point[2];
      this.#blendInTime((cell + 1) | 0, z);
      const rightValue = point[0];
      const rightX = point[1];
      const rightZ = point[2];
      for (; column < cells.length && cells[column] === cell; column++) {
        const left = leftValue + leftX * fractions[column];
        const right = rightValue + rightX * (fractions[column] - 1);
        values[column] = left + (right - left) * eased[column];
        if (slopes) slopes[column] = leftZ + (rightZ - leftZ) * eased[column];
      }
    }
  }
}

export function createFactors(term: Term, xs: Float64Array, t: number): Factors {
  return term.kind === 'wave' ? waveFactors(term, xs, t) : new OctaveFactors(term, xs, t);
}
