// How far an evaluator may stray from the reference. The derivation is in docs/accuracy.md.
import { InputError } from '../errors.js';
import { requireFinite } from '../recipe/validate.js';
import { curveGain } from './curve.js';
import { amplitudeBound, type Field, type Formula } from './field.js';
import { gateFormula } from './gate.js';
import type { Grid } from './grid.js';
import { layersBound, maskBound, termsBound, type ConeTerm, type FieldLayer, type Term } from './terms.js';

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

/** A few roundings of the height inside the curve, as a share of it. */
const CURVE_ERROR = 4 * 2 ** -24;

/** Two evaluators each round a coordinate about four times in float64. */
const COORDINATE_ERROR = 8 * 2 ** -53;

/** The most that a unit term changes per cell or turn, and that an octave's slope does. */
const SLOPES = { wave: 2 * Math.PI, octave: 3.75, cone: 1 };
const OCTAVE_CURVATURE = 12;

/** The steepest that 1 / (1 + s²) gets. */
const DAMPING_SLOPE = 0.65;

/** The error of a term's coordinate, in cells or turns. */
type PlaceError = (term: Term | ConeTerm) => number;

function cellsPerUnit(term: Term | ConeTerm): number {
  return (
    (term.kind === 'octave' && term.frame ? Math.max(1, Math.hypot(term.frame[0], term.frame[1])) : 1) / term.wavelength
  );
}

function layerError({ terms, mask, warp = [], damping = 0 }: FieldLayer, placeError: PlaceError): number {
  const unitError = (term: Term | ConeTerm, moved = 0): number =>
    Math.min(2, TERM_ERROR + SLOPES[term.kind] * (placeError(term) + moved * cellsPerUnit(term)));
  // Only every other octave of a warp moves a given axis.
  const moved = warp.reduce((sum, term) => sum + Math.abs(term.amplitude) * unitError(term), 0) / 2;
  let [error, slopeError] = [0, 0];
  for (const term of terms) {
    const unit = unitError(term, moved);
    error += Math.abs(term.amplitude) * Math.min(2, unit + DAMPING_SLOPE * Math.sqrt(damping) * slopeError);
    // The octaves' errors are independent, so in a sum of slopes they add in squares.
    if (damping > 0) slopeError = Math.hypot(slopeError, (unit * OCTAVE_CURVATURE) / SLOPES.octave);
  }
  if (!mask) return error;
  const steepening = mask.step ? 1.5 / mask.step.softness : 1;
  return (
    error * maskBound(mask) + termsBound(terms) * Math.abs(mask.term.amplitude) * steepening * unitError(mask.term)
  );
}

function formulaError({ layers, curve }: Formula, placeError: PlaceError): number {
  const error = layers.reduce((sum, layer) => sum + layerError(layer, placeError), 0);
  return curve ? (error + CURVE_ERROR * layersBound(layers)) * curveGain(curve) : error;
}

/** What a grid carries of a field, and how exactly. */
export interface GatedField extends Formula {
  /** The derived error: how far float32's rounding can move a height. */
  readonly roundingError: number;
  /** The largest distance of a height from the reference. */
  readonly tolerance: number;
}

/** Gates a field for a grid. It refuses shapes that would magnify float32's rounding past the promise. */
export function gateField(field: Field, { edge, gate }: Pick<Grid, 'edge' | 'gate'>): GatedField {
  const gated = gateFormula(field, edge, gate);
  const bound = amplitudeBound(field);
  const derived = formulaError(gated, () => 0);
  if (derived > MOST_MAGNIFIED * bound && bound > 0) {
    throw new InputError(
      `layers magnify float32's rounding too far to stay within ${SHAPED_TOLERANCE.toExponential()} of their amplitude ` +
        "bound. Lower a warp's amplitude, a damping or a gain, or soften a mask or the curve.",
    );
  }
  // As much again is kept for float64, far from the origin.
  const tolerance = Math.min(SHAPED_TOLERANCE * bound, Math.max(PLAIN_TOLERANCE * bound, 2 * derived));
  return { ...gated, roundingError: derived, tolerance };
}

/** Refuses a place or scaled time so far out that float64 itself, in the reference too, would use up its share. */
export function requirePrecision(carried: GatedField, grid: Grid, t: number): void {
  requireFinite('time', t);
  requireFinite('center[0]', grid.center[0]);
  requireFinite('center[1]', grid.center[1]);
  const reach = Math.hypot(...grid.center) + (grid.spacing * Math.hypot(grid.columns, grid.rows)) / 2;
  const cellsOut = (term: Term | ConeTerm): number => {
    const moved = term.kind === 'cone' ? 0 : Math.abs(term.speed * t);
    return reach * cellsPerUnit(term) + (term.kind === 'wave' ? moved + Math.abs(term.phase) : moved / term.wavelength);
  };
  const added = formulaError(carried, (term) => COORDINATE_ERROR * cellsOut(term)) - carried.roundingError;
  if (added > carried.tolerance / 2 && carried.tolerance > 0) {
    throw new InputError(
      `center (${grid.center.join(', ')}) at scaled time ${t} is too far out for float64 to resolve this recipe's ` +
        'finest wavelengths. Move nearer the origin, use an earlier time, or lengthen the wavelengths.',
    );
  }
}
