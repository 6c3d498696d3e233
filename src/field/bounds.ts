// The largest height that a formula can reach, and the most that float32's rounding can move one.
// The derivation is in docs/accuracy.md.
import type { Operation } from '../operators/operator.js';
import type { Mask } from '../sources/mask.js';
import { boxesIn, hullOf, overlap } from '../sources/region.js';
import type { Source, Term } from '../sources/source.js';
import { allTerms, maskBound, termsBound, type FieldLayer, type Formula, type Overlay } from './formula.js';
import { regionOf, type Widening } from './regions.js';

/** Float32's error in a unit term at an exact place. */
const TERM_ERROR = 1e-6;

/** A few roundings of the height inside an operator or a blend, as a share of it. */
const OPERATOR_ERROR = 4 * 2 ** -24;

/** The most that an octave's slope changes per cell, as a multiple of its steepest. */
const CURVATURE = 12 / 3.75;

/** The steepest that 1 / (1 + s²) gets. */
const DAMPING_SLOPE = 0.65;

/** The error of a term's coordinate, in cells or turns. */
export type PlaceError = (source: Source) => number;

/** Of a height or a weight: its largest magnitude, and its error. */
export interface Bounded {
  readonly bound: number;
  readonly error: number;
}

export interface Bounds extends Bounded {
  /** The largest magnitude of anything on the way. */
  readonly tallest: number;
}

export function cellsPerUnit({ wavelength, rates }: Source): number {
  return Math.max(1 / wavelength, Math.hypot(rates[0], rates[1]));
}

/** `moved` is the error of a warp. */
function unitError({ source }: Term, placeError: PlaceError, moved = 0): number {
  return Math.min(
    2,
    (source.error ?? TERM_ERROR) + source.steepest * (placeError(source) + moved * cellsPerUnit(source)),
  );
}

function warpError({ warp = [] }: FieldLayer, placeError: PlaceError): number {
  // Only every other octave of a warp moves a given axis.
  return warp.reduce((sum, term) => sum + Math.abs(term.amplitude) * unitError(term, placeError), 0) / 2;
}

function sumOf(layer: FieldLayer, placeError: PlaceError): Bounded {
  const { terms, damping = 0 } = layer;
  const moved = warpError(layer, placeError);
  let [error, slopeError] = [0, 0];
  for (const term of terms) {
    const unit = unitError(term, placeError, moved);
    error += Math.abs(term.amplitude) * Math.min(2, unit + DAMPING_SLOPE * Math.sqrt(damping) * slopeError);
    // The octaves' errors are independent, so in a sum of slopes they add in squares.
    if (damping > 0) slopeError = Math.hypot(slopeError, unit * CURVATURE);
  }
  return { bound: termsBound(terms), error };
}

function maskError({ term, step }: Mask, signalError: number): number {
  return Math.abs(term.amplitude) * (step ? 1.5 / step.softness : 1) * signalError;
}

function operated({ operator, amplitude }: Operation, { bound, error }: Bounded): Bounded {
  return { bound: operator.bound(bound), error: (error + OPERATOR_ERROR * bound) * operator.errorGain(amplitude) };
}

/** What an overlay makes of the ground at full weight, and how far that can be from the ground. */
export function blendOf(overlay: Overlay, ground: Bounded, placeError: PlaceError): Bounded & { change: number } {
  const value = overlay.operation ? operated(overlay.operation, ground) : sumOf(overlay, placeError);
  const apart = ground.bound + value.bound;
  switch (overlay.blend) {
    case 'add':
      return { bound: apart, error: ground.error + value.error, change: value.bound };
    case 'replace':
      return { ...value, change: apart };
    case 'multiply':
      return {
        bound: ground.bound * value.bound,
        error: ground.error * value.bound + ground.bound * value.error,
        change: ground.bound * (1 + value.bound),
      };
    default:
      return { bound: Math.max(ground.bound, value.bound), error: Math.max(ground.error, value.error), change: apart };
  }
}

function overlaid(overlay: Overlay, ground: Bounded, placeError: PlaceError): Bounded {
  const { masks, blend } = overlay;
  const full = blendOf(overlay, ground, placeError);
  const moved = warpError(overlay, placeError);
  const most = masks.reduce((product, mask) => product * Math.max(1, maskBound(mask)), 1);
  // No point lies on the edges of two masks but by chance, so their errors add in squares.
  const weightError = Math.hypot(
    ...masks.map((mask) =>
      maskError(mask, mask.ofGround ? ground.error : unitError(mask.term, placeError, mask.warped ? moved : 0)),
    ),
  );
  const weights = masks.reduce(
    ([low, high], { middle, term }) => {
      const products = [low, high].flatMap((end) => [end * (middle - term.amplitude), end * (middle + term.amplitude)]);
      return [Math.min(...products), Math.max(...products)];
    },
    [1, 1],
  );
  const mixed = (before: number, after: number): number =>
    Math.max(
      ...weights.map((m) =>
        blend === 'add' ? before + Math.abs(m) * (after - before) : Math.abs(1 - m) * before + Math.abs(m) * after,
      ),
    );
  const bound = mixed(ground.bound, full.bound);
  return { bound, error: mixed(ground.error, full.error) + most * weightError * full.change + OPERATOR_ERROR * bound };
}

function larger(a: Bounded, b: Bounded): Bounded {
  return { bound: Math.max(a.bound, b.bound), error: Math.max(a.error, b.error) };
}

const overlaps = new WeakMap<readonly Overlay[], (number[] | undefined)[]>();

/** For each placed overlay, the placed ones that it lies on. A list belongs to one formula, so it is worked out once. */
function overlapsOf(overlays: readonly Overlay[], { period, widening }: Rules): (number[] | undefined)[] {
  const known = overlaps.get(overlays);
  if (known) return known;
  const hulls = overlays.map((overlay) => {
    // A sum under a disc counts wherever it lies, as it does while there are few of them.
    const summed = overlay.blend === 'add' && allTerms(overlay).every(({ source }) => !source.kind.placed);
    const region = summed && widening === 'widest' ? undefined : regionOf(overlay, widening);
    return region && hullOf(region);
  });
  const found = hulls.map((hull, index) => {
    if (!hull) return undefined;
    const under: number[] = [];
    for (let other = index - 1, box = hulls[other]; box; box = hulls[--other])
      if (period ? boxesIn([box], hull, period).length > 0 : overlap(box, hull)) under.push(other);
    return under;
  });
  overlaps.set(overlays, found);
  return found;
}

/** The ground after each overlay, and then after all. Hills far apart do not add up. */
function afterOverlays(overlays: readonly Overlay[], beneath: Bounded, rules: Rules): Bounded[] {
  // What lies under the placed ones so far, and the most that any ground can be.
  let [base, most] = [beneath, beneath];
  const results: Bounded[] = [];
  for (const [index, under] of overlapsOf(overlays, rules).entries()) {
    const ground = under ? under.map((other) => results[other]).reduce(larger, base) : most;
    const result = overlaid(overlays[index], ground, rules.placeError);
    results.push(result);
    [base, most] = under ? [base, larger(most, result)] : [result, result];
  }
  return [...results, most];
}

interface Rules {
  readonly period?: number;
  readonly widening: Widening;
  readonly placeError: PlaceError;
}

/** For a gated formula, or with `widest` for a field on any mesh. */
export function boundsOf({ stages, period }: Formula, widening: Widening, placeError: PlaceError = () => 0): Bounds {
  let ground: Bounded = { bound: 0, error: 0 };
  let tallest = 0;
  for (const { layers, overlays, operation } of stages) {
    for (const layer of layers) {
      const { mask } = layer;
      const { bound, error } = sumOf(layer, placeError);
      const masking = mask ? bound * maskError(mask, unitError(mask.term, placeError)) : 0;
      ground = {
        bound: ground.bound + bound * maskBound(mask),
        error: ground.error + (error * maskBound(mask) + masking),
      };
      tallest = Math.max(tallest, bound, ground.bound);
    }
    const results = afterOverlays(overlays, ground, { period, widening, placeError });
    ground = results[results.length - 1];
    if (operation) ground = operated(operation, ground);
    const values = overlays.map(({ terms }) => termsBound(terms));
    tallest = Math.max(tallest, ground.bound, ...values, ...results.map(({ bound }) => bound));
  }
  return { ...ground, tallest };
}
