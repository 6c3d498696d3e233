import { applyOperation, type Operation } from '../operators/operator.js';
import type { Blend } from '../recipe/layer-keys.js';
import { bandSwing, type Mask, type MaskStep } from '../sources/mask.js';
import type { Damping, Points, Source, Term } from '../sources/source.js';
import type { FieldLayer, Formula, Overlay, Stage } from './formula.js';

/** How the gate acts at each point of a batch. */
export interface Gating {
  /** Writes the amplitude of a term or an operation at each point. */
  weigh(part: Term | Operation, dst: Float64Array): void;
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
function stepEach(signals: Float64Array, { threshold, upper }: MaskStep, softnesses: Float64Array): void {
  if (upper !== undefined) {
    for (let n = 0; n < signals.length; n++) signals[n] = bandSwing(signals[n], threshold, upper, softnesses[n]);
    return;
  }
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

/** Moves each height towards its blend with its value, by its weight. */
function blendEach(blend: Blend, values: Float64Array, weights: Float64Array, ground: Float64Array): void {
  const count = ground.length;
  if (blend === 'add') {
    for (let n = 0; n < count; n++) ground[n] += weights[n] * values[n];
    return;
  }
  if (blend === 'multiply') for (let n = 0; n < count; n++) values[n] *= ground[n];
  if (blend === 'min') for (let n = 0; n < count; n++) values[n] = Math.min(values[n], ground[n]);
  if (blend === 'max') for (let n = 0; n < count; n++) values[n] = Math.max(values[n], ground[n]);
  for (let n = 0; n < count; n++) ground[n] = (1 - weights[n]) * ground[n] + weights[n] * values[n];
}

function isZero(values: Float64Array): boolean {
  for (let n = 0; n < values.length; n++) if (values[n] !== 0) return false;
  return true;
}

/** Evaluates layers at points that need not form a grid, a term at a time. The caller may refill the points. */
export class PointBatch {
  readonly #points: Points;
  readonly #warped: Points;
  readonly #t: number;
  readonly #gating: Gating;
  readonly #scratch: Record<'scales' | 'sums' | 'signals' | 'weights' | 'slopesX' | 'slopesZ', Float64Array>;

  constructor(points: Points, t: number, options: BatchOptions = {}) {
    const { gating = ALREADY_GATED, allocate: array = (): Float64Array => new Float64Array(points.xs.length) } =
      options;
    this.#points = points;
    this.#warped = { xs: array(), ys: points.ys, zs: array() };
    this.#t = t;
    this.#gating = gating;
    this.#scratch = {
      scales: array(),
      sums: array(),
      signals: array(),
      weights: array(),
      slopesX: array(),
      slopesZ: array(),
    };
  }

  /** Takes `heights`, which start as zeros, through stages that are already gated. */
  addStages(stages: readonly Stage[], heights: Float64Array): void {
    for (const { layers, overlays, operation } of stages) {
      for (const layer of layers) this.addLayer(layer, heights);
      for (const overlay of overlays) this.applyOverlay(overlay, heights);
      if (operation) applyOperation(operation, heights);
    }
  }

  /** Adds the layer at as many points as `dst` has room for. With `tiled` they are a tile, and the layer is gated. */
  addLayer(layer: FieldLayer, dst: Float64Array, tiled = false): void {
    const { mask } = layer;
    const sums = mask ? this.#scratch.sums.subarray(0, dst.length).fill(0) : dst;
    this.#warp(layer, dst.length, tiled);
    this.#addSum(layer, sums, tiled);
    if (mask) this.#addMasked(mask, sums, dst, tiled);
  }

  /** Changes the `ground` at as many points as it has. */
  applyOverlay(overlay: Overlay, ground: Float64Array, tiled = false): void {
    const { blend, operation, masks } = overlay;
    if (blend === 'add' && masks.length === 0 && !operation) return this.addLayer(overlay, ground, tiled);
    const weights = this.weigh(overlay, ground, tiled);
    if (isZero(weights)) return;
    const values = this.#scratch.sums.subarray(0, ground.length).fill(0);
    if (operation) {
      this.#gating.weigh(operation, values);
      for (let n = 0; n < ground.length; n++) values[n] = operation.operator.at(ground[n], values[n]);
    } else {
      if (!masks.some(({ warped }) => warped)) this.#warp(overlay, ground.length, tiled);
      this.#addSum(overlay, values, tiled);
    }
    blendEach(blend, values, weights, ground);
  }

  /** The product of an overlay's masks, in an array that the next call overwrites. */
  weigh(overlay: Overlay, ground: Float64Array, tiled = false): Float64Array {
    const count = ground.length;
    const weights = this.#scratch.weights.subarray(0, count).fill(1);
    const next = this.#scratch.sums.subarray(0, count);
    if (overlay.masks.some(({ warped }) => warped)) this.#warp(overlay, count, tiled);
    for (const mask of overlay.masks) {
      this.#addMasked(
        mask,
        weights,
        next.fill(0),
        tiled,
        overlay.warp && mask.warped ? this.#warped : this.#points,
        ground,
      );
      weights.set(next);
      if (isZero(weights)) break;
    }
    return weights;
  }

  #warp({ warp }: FieldLayer, count: number, tiled: boolean): void {
    if (!warp) return;
    const axes = (['xs', 'zs'] as const).map((axis) => this.#warped[axis].subarray(0, count));
    axes[0].set(this.#points.xs.subarray(0, count));
    axes[1].set(this.#points.zs.subarray(0, count));
    warp.forEach((term, index) => this.#add(term, this.#points, axes[index % 2], tiled));
  }

  #addSum({ terms, warp, damping }: FieldLayer, sums: Float64Array, tiled: boolean): void {
    const { slopesX, slopesZ } = this.#scratch;
    const damped = damping
      ? { strength: damping, slopesX: slopesX.fill(0, 0, sums.length), slopesZ: slopesZ.fill(0, 0, sums.length) }
      : undefined;
    for (const term of terms) this.#add(term, warp ? this.#warped : this.#points, sums, tiled, damped);
  }

  #addMasked(
    mask: Mask,
    sums: Float64Array,
    dst: Float64Array,
    tiled: boolean,
    points = this.#points,
    ground = dst,
  ): void {
    const { middle, term, step } = mask;
    const signals = this.#scratch.signals.subarray(0, dst.length);
    const scales = this.#scratch.scales.subarray(0, dst.length);
    if (mask.ofGround) signals.set(ground);
    else this.#add({ ...term, amplitude: 1 }, points, signals.fill(0), tiled, undefined, ALREADY_GATED);
    if (step) {
      this.#gating.soften(mask, scales);
      stepEach(signals, step, scales);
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

/** The heights of a gated formula at some points. */
export function heightsAt({ stages }: Formula, xs: Float64Array, zs: Float64Array, t: number): Float64Array {
  const heights = new Float64Array(xs.length);
  new PointBatch({ xs, ys: new Float64Array(xs.length), zs }, t).addStages(stages, heights);
  return heights;
}
