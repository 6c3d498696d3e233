import type { FieldLayer, Mask } from '../field/formula.js';
import type { Damping, Points, Source, Term } from '../sources/source.js';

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

/** Takes a mask's signals through its step. */
function stepEach(signals: Float64Array, threshold: number, softnesses: Float64Array): void {
  for (let n = 0; n < signals.length; n++) {
    const above = signals[n] - threshold;
    const softness = softnesses[n];
    const across = above >= softness ? 1 : above <= -softness ? -1 : above / softness;
    signals[n] = across * (1.5 - 0.5 * across * across);
  }
}

/** Adds each sum times its mask, which is `faded` + its amplitude × how far its swing lies from `rest`. */
function addEachMasked(
  sums: Float64Array,
  swings: Float64Array,
  amplitudes: Float64Array,
  faded: number,
  rest: number,
  dst: Float64Array,
): void {
  for (let n = 0; n < dst.length; n++) {
    const swing = swings[n];
    dst[n] += sums[n] * (faded + amplitudes[n] * ((swing > 1 ? 1 : swing < -1 ? -1 : swing) - rest));
  }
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

  /** Adds the layer at as many points as `dst` has room for. With `tiled` they are a tile, and the layer is gated. */
  addLayer({ terms, mask, warp, damping }: FieldLayer, dst: Float64Array, tiled = false): void {
    const { slopesX, slopesZ } = this.#scratch;
    const count = dst.length;
    const sums = mask ? this.#scratch.sums.subarray(0, count).fill(0) : dst;
    if (warp) {
      const axes = (['xs', 'zs'] as const).map((axis) => this.#warped[axis].subarray(0, count));
      axes[0].set(this.#points.xs.subarray(0, count));
      axes[1].set(this.#points.zs.subarray(0, count));
      warp.forEach((term, index) => this.#add(term, this.#points, axes[index % 2], tiled));
    }
    const damped = damping
      ? { strength: damping, slopesX: slopesX.fill(0, 0, count), slopesZ: slopesZ.fill(0, 0, count) }
      : undefined;
    for (const term of terms) this.#add(term, warp ? this.#warped : this.#points, sums, tiled, damped);
    if (mask) this.#addMasked(mask, sums, dst, tiled);
  }

  #addMasked(mask: Mask, sums: Float64Array, dst: Float64Array, tiled: boolean): void {
    const { middle, term, step } = mask;
    const signals = this.#scratch.signals.subarray(0, dst.length).fill(0);
    const scales = this.#scratch.scales.subarray(0, dst.length);
    this.#add({ ...term, amplitude: 1 }, this.#points, signals, tiled, undefined, ALREADY_GATED);
    if (step) {
      this.#gating.soften(mask, scales);
      stepEach(signals, step.threshold, scales);
    }
    this.#gating.weigh(term, scales);
    // What the gate takes from the swing goes to the middle, at the value where the source rests.
    const rest = term.source.rest ?? 0;
    addEachMasked(sums, signals, scales, middle + term.amplitude * rest, rest, dst);
  }

  #add(term: Term, points: Points, sums: Float64Array, tiled: boolean, damping?: Damping, gating = this.#gating): void {
    const { source, amplitude } = term;
    if (tiled && source.addTile) return source.addTile(points, this.#t, amplitude, sums, damping);
    const scales = this.#scratch.scales.subarray(0, sums.length);
    gating.weigh(term, scales);
    if (source.add) source.add(points, this.#t, scales, sums, damping);
    else addEach(source, points, this.#t, scales, sums);
  }
}
