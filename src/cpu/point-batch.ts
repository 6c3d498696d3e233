import type { FieldLayer, Mask } from '../field/formula.js';
import type { Damping, Points, Source, Term, Tile } from '../sources/source.js';

/** How the gate acts at each point of a batch. */
export interface Gating {
  /** Writes the term's amplitude at each point. */
  weigh(term: Term, dst: Float64Array): void;
  /** Writes the softness of the mask's step at each point. */
  soften(mask: Mask, dst: Float64Array): void;
}

const ALREADY_GATED: Gating = {
  weigh: ({ amplitude }, dst) => dst.fill(amplitude),
  soften: ({ step }, dst) => dst.fill(step?.softness ?? 1),
};

export interface BatchOptions {
  gating?: Gating;
  /** Makes each array of scratch. */
  allocate?: () => Float64Array;
}

function addEach(source: Source, { xs, ys, zs }: Points, t: number, scales: Float64Array, sums: Float64Array): void {
  for (let n = 0; n < sums.length; n++) sums[n] += scales[n] * source.at(xs[n], ys[n], zs[n], t);
}

function boundsOf({ xs, zs }: Points, count: number): Tile['bounds'] {
  let [left, right, top, bottom] = [xs[0], xs[0], zs[0], zs[0]];
  for (let n = 1; n < count; n++) {
    const x = xs[n];
    const z = zs[n];
    if (x < left) left = x;
    if (x > right) right = x;
    if (z < top) top = z;
    if (z > bottom) bottom = z;
  }
  return [left, right, top, bottom];
}

/** Evaluates layers at points that need not form a grid, a term at a time. The caller may refill the points. */
export class PointBatch {
  readonly #points: Points;
  readonly #warped: Points;
  readonly #t: number;
  readonly #gating: Gating;
  readonly #scratch: Record<'scales' | 'sums' | 'signals' | 'slopesX' | 'slopesZ', Float64Array>;

  constructor(points: Points, t: number, options: BatchOptions = {}) {
    const { gating = ALREADY_GATED, allocate: array = (): Float64Array => new Float64Array(points.xs.length) } =
      options;
    this.#points = points;
    this.#warped = { xs: array(), ys: points.ys, zs: array() };
    this.#t = t;
    this.#gating = gating;
    this.#scratch = { scales: array(), sums: array(), signals: array(), slopesX: array(), slopesZ: array() };
  }

  /** Adds the layer at as many points as `dst` has room for. With `bounds`, they are a tile, and the layer is gated. */
  addLayer({ terms, mask, warp, damping }: FieldLayer, dst: Float64Array, bounds?: Tile['bounds']): void {
    const { slopesX, slopesZ } = this.#scratch;
    const count = dst.length;
    const sums = mask ? this.#scratch.sums.subarray(0, count).fill(0) : dst;
    const points = { ...this.#points, bounds };
    let sampled = points;
    if (warp) {
      const axes = (['xs', 'zs'] as const).map((axis) => this.#warped[axis].subarray(0, count));
      axes[0].set(points.xs.subarray(0, count));
      axes[1].set(points.zs.subarray(0, count));
      warp.forEach((term, index) => this.#add(term, points, axes[index % 2]));
      sampled = { ...this.#warped, bounds: bounds && boundsOf(this.#warped, count) };
    }
    const damped = damping
      ? { strength: damping, slopesX: slopesX.fill(0, 0, count), slopesZ: slopesZ.fill(0, 0, count) }
      : undefined;
    for (const term of terms) this.#add(term, sampled, sums, damped);
    if (mask) this.#addMasked(mask, points, sums, dst);
  }

  #addMasked(mask: Mask, points: Points & Partial<Tile>, sums: Float64Array, dst: Float64Array): void {
    const { middle, term, step } = mask;
    const [signals, amplitudes, softnesses] = [this.#scratch.signals, this.#scratch.scales, this.#scratch.slopesX].map(
      (array) => array.subarray(0, dst.length),
    );
    this.#add({ ...term, amplitude: 1 }, points, signals.fill(0), undefined, ALREADY_GATED);
    this.#gating.weigh(term, amplitudes);
    this.#gating.soften(mask, softnesses);
    // What the gate takes from the swing goes to the middle, at the value where the source rests.
    const rest = term.source.rest ?? 0;
    const faded = middle + term.amplitude * rest;
    const threshold = step?.threshold ?? 0;
    for (let n = 0; n < dst.length; n++) {
      const level = step ? (signals[n] - threshold) / softnesses[n] : signals[n];
      const held = level > 1 ? 1 : level < -1 ? -1 : level;
      dst[n] += sums[n] * (faded + amplitudes[n] * ((step ? held * (1.5 - 0.5 * held * held) : held) - rest));
    }
  }

  #add(term: Term, points: Points & Partial<Tile>, sums: Float64Array, damping?: Damping, gating = this.#gating): void {
    const { source, amplitude } = term;
    const { bounds } = points;
    if (bounds && source.addTile) return source.addTile({ ...points, bounds }, this.#t, amplitude, sums, damping);
    const scales = this.#scratch.scales.subarray(0, sums.length);
    gating.weigh(term, scales);
    if (source.add) source.add(points, this.#t, scales, sums, damping);
    else addEach(source, points, this.#t, scales, sums);
  }
}
