import { InputError } from '../errors.js';
import { requireFinite } from '../recipe/validate.js';
import { maskBound, termsBound, type FieldLayer, type Term } from './field.js';
import type { Grid } from './grid.js';

/** The promised distance of any evaluator from the reference, as a share of the amplitude bound. */
export const HEIGHT_TOLERANCE = 1e-5;

/** Two evaluators each round a coordinate about four times in float64. */
const COORDINATE_ERROR = 8 * 2 ** -53;

/** No unit wave or octave changes faster than this per turn or cell. */
const STEEPEST = 2 * Math.PI;

/**
 * Refuses a place or time so far out that float64 itself, in the reference too, would use up half the tolerance.
 * `layers` are the gated ones, and `bound` is the field's amplitude bound.
 */
export function requirePrecision(layers: readonly FieldLayer[], bound: number, grid: Grid, t: number): void {
  requireFinite('time', t);
  requireFinite('center[0]', grid.center[0]);
  requireFinite('center[1]', grid.center[1]);
  const reach = Math.hypot(...grid.center) + (grid.spacing * Math.hypot(grid.columns, grid.rows)) / 2;
  const errorOf = (term: Term): number => {
    const moved = Math.abs(term.speed * t);
    const cells =
      term.kind === 'wave' ? reach / term.wavelength + moved + Math.abs(term.phase) : (reach + moved) / term.wavelength;
    return Math.abs(term.amplitude) * Math.min(2, cells * COORDINATE_ERROR * STEEPEST);
  };
  let error = 0;
  for (const { terms, mask } of layers) {
    for (const term of terms) error += errorOf(term) * maskBound(mask);
    if (mask) error += errorOf(mask.term) * termsBound(terms);
  }
  if (error > (HEIGHT_TOLERANCE * bound) / 2) {
    throw new InputError(
      `center (${grid.center.join(', ')}) at scaled time ${t} is too far out for float64 to resolve this recipe's ` +
        'finest wavelengths. Move nearer the origin, use an earlier time, or lengthen the wavelengths.',
    );
  }
}
