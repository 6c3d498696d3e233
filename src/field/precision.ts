// How far an evaluator may stray from the reference. The derivation is in docs/accuracy.md.
import { InputError } from '../errors.js';
import { requireFinite } from '../recipe/validate.js';
import type { Source, Term } from '../sources/source.js';
import { maskBound, stageBounds, termsBound, type FieldLayer, type Formula } from './formula.js';
import type { Grid } from './grid.js';

/** The promise for plain layers, and the most that shapes may add up to, as shares of the amplitude bound. */
const [PLAIN_TOLERANCE, SHAPED_TOLERANCE] = [1e-5, 1e-4];

/**
 * The derived error takes every rounding and slope at its worst at one point, except that damping's slope errors add in
 * squares. Measured errors reach about a fifth of it, so a recipe is held to the promise up to four times that, and
 * refused beyond.
 */
const MOST_MAGNIFIED = 4 * SHAPED_TOLERANCE;

/** Float32's error in a unit term at an exact place. */
const TERM_ERROR = 1e-6;

/** A few roundings of the height inside an operator, as a share of it. */
const OPERATOR_ERROR = 4 * 2 ** -24;

/** Two evaluators each round a coordinate about four times in float64. */
const COORDINATE_ERROR = 8 * 2 ** -53;

/** The most that an octave's slope changes per cell, as a multiple of its steepest. */
const CURVATURE = 12 / 3.75;

/** The steepest that 1 / (1 + s²) gets. */
const DAMPING_SLOPE = 0.65;

/** The error of a term's coordinate, in cells or turns. */
type PlaceError = (source: Source) => number;

function cellsPerUnit({ wavelength, rates }: Source): number {
  return Math.max(1 / wavelength, Math.hypot(rates[0], rates[1]));
}

function layerError({ terms, mask, warp = [], damping = 0 }: FieldLayer, placeError: PlaceError): number {
  const unitError = ({ source }: Term, moved = 0): number =>
    Math.min(2, TERM_ERROR + source.steepest * (placeError(source) + moved * cellsPerUnit(source)));
  // Only every other octave of a warp moves a given axis.
  const moved = warp.reduce((sum, term) => sum + Math.abs(term.amplitude) * unitError(term), 0) / 2;
  let [error, slopeError] = [0, 0];
  for (const term of terms) {
    const unit = unitError(term, moved);
    error += Math.abs(term.amplitude) * Math.min(2, unit + DAMPING_SLOPE * Math.sqrt(damping) * slopeError);
    // The octaves' errors are independent, so in a sum of slopes they add in squares.
    if (damping > 0) slopeError = Math.hypot(slopeError, unit * CURVATURE);
  }
  if (!mask) return error;
  const steepening = mask.step ? 1.5 / mask.step.softness : 1;
  return (
    error * maskBound(mask) + termsBound(terms) * Math.abs(mask.term.amplitude) * steepening * unitError(mask.term)
  );
}

function formulaError(formula: Formula, placeError: PlaceError): number {
  const bounds = stageBounds(formula);
  return formula.stages.reduce((beneath, { layers, operation }, index) => {
    const error = layers.reduce((sum, layer) => sum + layerError(layer, placeError), beneath);
    if (!operation) return error;
    return (error + OPERATOR_ERROR * bounds[index].summed) * operation.operator.errorGain(operation.amplitude);
  }, 0);
}

export interface Precision {
  /** The derived error: how far float32's rounding can move a height. */
  readonly roundingError: number;
  /** The largest distance of a height from the reference. */
  readonly tolerance: number;
}

/** Of a gated formula, given the field's amplitude bound. It refuses shapes that magnify rounding past the promise. */
export function precisionOf(gated: Formula, bound: number): Precision {
  const derived = formulaError(gated, () => 0);
  if (derived > MOST_MAGNIFIED * bound && bound > 0) {
    throw new InputError(
      `layers magnify float32's rounding too far to stay within ${SHAPED_TOLERANCE.toExponential()} of their amplitude ` +
        "bound. Lower a warp's amplitude, a damping or a gain, or soften a mask or the curve.",
    );
  }
  // As much again is kept for float64, far from the origin.
  const tolerance = Math.min(SHAPED_TOLERANCE * bound, Math.max(PLAIN_TOLERANCE * bound, 2 * derived));
  return { roundingError: derived, tolerance };
}

/** Refuses a place or scaled time so far out that float64 itself, in the reference too, would use up its share. */
export function requirePrecision(gated: Formula & Precision, grid: Grid, t: number): void {
  requireFinite('time', t);
  requireFinite('center[0]', grid.center[0]);
  requireFinite('center[1]', grid.center[1]);
  const reach = Math.hypot(...grid.center) + (grid.spacing * Math.hypot(grid.columns, grid.rows)) / 2;
  const cellsOut = (source: Source): number => reach * cellsPerUnit(source) + source.travel(t);
  const added = formulaError(gated, (source) => COORDINATE_ERROR * cellsOut(source)) - gated.roundingError;
  if (added > gated.tolerance / 2 && gated.tolerance > 0) {
    throw new InputError(
      `center (${grid.center.join(', ')}) at scaled time ${t} is too far out for float64 to resolve this recipe's ` +
        'finest wavelengths. Move nearer the origin, use an earlier time, or lengthen the wavelengths.',
    );
  }
}
