import { applyCurve } from '../field/curve.js';
import type { Formula } from '../field/field.js';
import { isPlain, type Term } from '../field/terms.js';
import { createFactors, type Factors } from './factors.js';
import { PointBatch } from './point-batch.js';

/** Products added per pass over a row. More a pass means fewer loads and stores of the sum. */
const BATCH = 8;

function addBatch(sum: Float64Array, rows: Float64Array[], weights: Float64Array, at: number): void {
  const [r0, r1, r2, r3, r4, r5, r6, r7] = rows.slice(at, at + BATCH);
  const [w0, w1, w2, w3, w4, w5, w6, w7] = weights.subarray(at, at + BATCH);
  for (let i = 0; i < sum.length; i++) {
    sum[i] +=
      w0 * r0[i] + w1 * r1[i] + (w2 * r2[i] + w3 * r3[i]) + (w4 * r4[i] + w5 * r5[i] + (w6 * r6[i] + w7 * r7[i]));
  }
}

/** A sum of terms over fixed columns. */
class TermSum {
  readonly #factors: Factors[];
  readonly #rows: Float64Array[];
  readonly #weights: Float64Array;

  constructor(terms: readonly Term[], xs: Float64Array, t: number) {
    this.#factors = terms.map((term) => createFactors(term, xs, t));
    const products = this.#factors.reduce((count, { rows }) => count + rows.length, 0);
    // The last batch is filled up with products of weight 0.
    this.#weights = new Float64Array(Math.ceil(products / BATCH) * BATCH);
    this.#rows = Array.from(this.#weights, () => xs);
  }

  /** Writes `base` + the sum at z. */
  write(z: number, base: number, dst: Float64Array): void {
    let count = 0;
    for (const factors of this.#factors) {
      factors.visit(z);
      for (let n = 0; n < factors.rows.length; n++, count++) {
        this.#rows[count] = factors.rows[n];
        this.#weights[count] = factors.weights[n];
      }
    }
    dst.fill(base);
    for (let at = 0; at < count; at += BATCH) addBatch(dst, this.#rows, this.#weights, at);
  }
}

/**
 * Returns a function that writes a gated formula's heights at the columns `xs` and a given z. It is fastest when z rises from call to
 * call, and its memory follows the number of columns alone.
 */
export function createRowSweep(
  { layers, curve }: Formula,
  xs: Float64Array,
  t: number,
): (z: number, dst: Float64Array) => void {
  const separable = layers.filter(isPlain);
  const shaped = layers.filter((layer) => !isPlain(layer));
  const plain = new TermSum(
    separable.flatMap(({ terms, mask }) => (mask ? [] : terms)),
    xs,
    t,
  );
  const masked = separable.flatMap(({ terms, mask }) =>
    mask ? [{ sum: new TermSum(terms, xs, t), mask: new TermSum([mask.term], xs, t), middle: mask.middle }] : [],
  );
  const [values, factors, ys, zs] = Array.from({ length: 4 }, () => new Float64Array(xs.length));
  const batch = new PointBatch({ xs, ys, zs }, t);
  return (z, dst) => {
    plain.write(z, 0, dst);
    for (const layer of masked) {
      layer.sum.write(z, 0, values);
      layer.mask.write(z, layer.middle, factors);
      for (let i = 0; i < dst.length; i++) dst[i] += values[i] * factors[i];
    }
    if (shaped.length > 0) zs.fill(z);
    for (const layer of shaped) batch.addLayer(layer, dst);
    for (let i = 0; curve && i < dst.length; i++) dst[i] = applyCurve(curve, dst[i], 1);
  };
}
