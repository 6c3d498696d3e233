import { factorsOf, type Term, type RowWeigher } from '../sources/source.js';
import kernelBytes from '../wasm/add-products.ts?wasm';
import { getWorkspace, kernelsOf, REGIONS } from '../workspace.js';

/** Products added per pass over a row. More a pass means fewer loads and stores of the sum. */
const BATCH = 8;

/** Float64s in a cache line. Rows start on one, and lie an odd number apart so that they share no set of the cache. */
const LINE = 8;

/** The twin of src/wasm/add-products.ts. */
function addProducts(sum: number, weights: number, rows: number, stride: number): void {
  const { doubles } = getWorkspace();
  const [w0, w1, w2, w3, w4, w5, w6, w7] = doubles.subarray(weights, weights + BATCH);
  const pair = (weight: number, nextWeight: number, at: number): number =>
    weight * doubles[at] + nextWeight * doubles[at + stride];
  for (let to = sum, from = rows; to < sum + stride; to++, from++) {
    const low = pair(w0, w1, from) + pair(w2, w3, from + 2 * stride);
    const high = pair(w4, w5, from + 4 * stride) + pair(w6, w7, from + 6 * stride);
    doubles[to] += low + high;
  }
}

const getKernels = kernelsOf(kernelBytes, { addProducts });

/** How many products, and so rows, a term takes. */
function productsOf(term: Term): number {
  const { parts, perLatticeRow } = factorsOf(term);
  return perLatticeRow ? 2 * parts : parts;
}

/** A sum's products, with the last batch filled up. */
function slotsOf(terms: readonly Term[]): number {
  return Math.ceil(terms.reduce((count, term) => count + productsOf(term), 0) / BATCH) * BATCH;
}

/** The most columns for which these sums fit the workspace together. */
export function mostColumns(sums: readonly (readonly Term[])[]): number {
  // Each sum also has a row for its result. Each row is padded, and has a weight.
  const rows = sums.reduce((count, terms) => count + slotsOf(terms) + 1, 0);
  return Math.floor(REGIONS.rows.bytes / 8 / rows) - 2 * LINE - 1;
}

/** A sum of separable terms over fixed columns, in a part of the workspace. */
export class TermSum {
  /** Where the next sum may start. */
  readonly end: number;
  readonly #terms: { weigh: RowWeigher; amplitude: number; weights: Float64Array }[];
  readonly #slots: number;
  readonly #stride: number;
  /** Places in the workspace, in float64s. The terms' rows follow the result's. */
  readonly #weights: number;
  readonly #sum: number;
  readonly #result: Float64Array;

  constructor(terms: readonly Term[], xs: Float64Array, t: number, start: number) {
    const { doubles } = getWorkspace();
    const slots = slotsOf(terms);
    const stride = (Math.ceil(xs.length / LINE) | 1) * LINE;
    [this.#slots, this.#stride, this.#weights, this.#sum] = [slots, stride, start, start + slots];
    this.end = this.#sum + (1 + slots) * stride;
    // A slot that no term takes stays a product of zeros.
    doubles.fill(0, start, this.end);
    const [result, ...rows] = Array.from({ length: 1 + slots }, (_, row) =>
      doubles.subarray(this.#sum + row * stride).subarray(0, xs.length),
    );
    this.#result = result;
    let slot = 0;
    this.#terms = terms.map((term) => {
      const first = slot;
      slot += productsOf(term);
      return {
        weigh: factorsOf(term).over(xs, t, rows.slice(first, slot)),
        amplitude: term.amplitude,
        weights: doubles.subarray(start + first, start + slot),
      };
    });
  }

  /** `base` + the sum at z, in an array that the next call overwrites. It is fastest when z rises from call to call. */
  at(z: number, base: number): Float64Array {
    const add = getKernels().addProducts;
    for (const { weigh, amplitude, weights } of this.#terms) weigh(z, amplitude, weights);
    this.#result.fill(base);
    for (let slot = 0; slot < this.#slots; slot += BATCH)
      add(this.#sum, this.#weights + slot, this.#sum + (1 + slot) * this.#stride, this.#stride);
    return this.#result;
  }
}
