import type { Banded, ConeTerm, FieldLayer, Mask, Term } from '../field/terms.js';
import { addOctave, type Damping, type Points } from './octave-batch.js';

/** How the gate acts at each point of a batch. */
export interface Gating {
  /** Writes the part's amplitude at each point. */
  weigh(part: Banded, dst: Float64Array): void;
  softness(mask: Mask, point: number): number;
}

const ALREADY_GATED: Gating = {
  weigh: ({ amplitude }, dst) => dst.fill(amplitude),
  softness: ({ step }) => step?.softness ?? 1,
};

/** Evaluates layers at points that need not form a grid, a term at a time. The caller may refill the points. */
export class PointBatch {
  readonly #points: Points;
  readonly #warped: Points;
  readonly #t: number;
  readonly #gating: Gating;
  readonly #scratch: Record<'scales' | 'sums' | 'signals' | 'slopesX' | 'slopesZ', Float64Array>;

  constructor(points: Points, t: number, gating = ALREADY_GATED) {
    const array = (): Float64Array => new Float64Array(points.xs.length);
    this.#points = points;
    this.#warped = { xs: array(), ys: points.ys, zs: array() };
    this.#t = t;
    this.#gating = gating;
    this.#scratch = { scales: array(), sums: array(), signals: array(), slopesX: array(), slopesZ: array() };
  }

  /** Adds the layer at as many points as `dst` has room for. */
  addLayer({ terms, mask, warp, damping }: FieldLayer, dst: Float64Array): void {
    const { slopesX, slopesZ } = this.#scratch;
    const sums = mask ? this.#scratch.sums.subarray(0, dst.length).fill(0) : dst;
    if (warp) {
      const axes = [this.#warped.xs, this.#warped.zs];
      axes[0].set(this.#points.xs);
      axes[1].set(this.#points.zs);
      warp.forEach((term, index) =>
        this.#add(term, this.#points, this.#weigh(term), axes[index % 2].subarray(0, dst.length)),
      );
    }
    const damped = damping ? { strength: damping, slopesX: slopesX.fill(0), slopesZ: slopesZ.fill(0) } : undefined;
    for (const term of terms) this.#add(term, warp ? this.#warped : this.#points, this.#weigh(term), sums, damped);
    if (mask) this.#addMasked(mask, sums, dst);
  }

  #weigh(part: Banded): Float64Array {
    this.#gating.weigh(part, this.#scratch.scales);
    return this.#scratch.scales;
  }

  #addMasked(mask: Mask, sums: Float64Array, dst: Float64Array): void {
    const { middle, term, step } = mask;
    const signals = this.#scratch.signals.subarray(0, dst.length).fill(0);
    this.#add(term, this.#points, this.#scratch.scales.fill(1), signals);
    const amplitudes = this.#weigh(term);
    for (let n = 0; n < dst.length; n++) {
      const level = step ? (signals[n] - step.threshold) / this.#gating.softness(mask, n) : signals[n];
      const held = level > 1 ? 1 : level < -1 ? -1 : level;
      dst[n] += sums[n] * (middle + amplitudes[n] * (step ? held * (1.5 - 0.5 * held * held) : held));
    }
  }

  #add(term: Term | ConeTerm, points: Points, scales: Float64Array, sums: Float64Array, damping?: Damping): void {
    const { xs, zs } = points;
    if (term.kind === 'octave') addOctave(term, points, this.#t, scales, sums, damping);
    else if (term.kind === 'cone') {
      for (let n = 0; n < sums.length; n++)
        sums[n] +=
          scales[n] * (1 - Math.sqrt((xs[n] - term.center[0]) ** 2 + (zs[n] - term.center[1]) ** 2) / term.wavelength);
    } else {
      const [alongX, alongZ] = term.frequency;
      const start = term.speed * this.#t + term.phase / (2 * Math.PI);
      for (let n = 0; n < sums.length; n++) {
        const turns = alongX * xs[n] + alongZ * zs[n] + start;
        sums[n] += scales[n] * Math.sin(2 * Math.PI * (turns - Math.round(turns)));
      }
    }
  }
}
