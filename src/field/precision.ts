// How far an evaluator may stray from the reference. The derivation is in docs/accuracy.md.
import { InputError } from '../errors.js';
import { limits } from '../recipe/limits.js';
import { requireFinite } from '../recipe/validate.js';
import type { Source } from '../sources/source.js';
import { blendOf, boundsOf, cellsPerUnit } from './bounds.js';
import type { Formula, Overlay } from './formula.js';
import type { Grid } from './grid.js';

/** The promise for plain layers, and the most that shapes may add up to, as shares of the amplitude bound. */
const [PLAIN_TOLERANCE, SHAPED_TOLERANCE] = [1e-5, 1e-4];

/**
 * The derived error takes every rounding and slope at its worst at one point, except that damping's slope errors add in
 * squares. Measured errors reach about a fifth of it, so a recipe is held to the promise up to four times that, and
 * refused beyond.
 */
const MOST_MAGNIFIED = 4 * SHAPED_TOLERANCE;

/** Two evaluators each round a coordinate about four times in float64. */
const COORDINATE_ERROR = 8 * 2 ** -53;

/** Half the width of a height mask's edge is at least this share of what its layer can change. */
const LEAST_HEIGHT_SOFTNESS = 1 / 80;

/**
 * A mask by height turns an error in the ground beneath into a larger one, and a hard edge into a cliff in the wrong
 * place. So its edge is softened until it uses at most half of the error that is still allowed.
 */
export function softenedForFloat32(overlay: Overlay, beneath: Formula): Overlay {
  if (!overlay.masks.some(({ ofGround }) => ofGround)) return overlay;
  const ground = boundsOf(beneath, 'widest');
  const { bound, change } = blendOf(overlay, ground, () => 0);
  const allowed = 0.75 * MOST_MAGNIFIED * Math.max(bound, ground.bound);
  const room = Math.max(allowed - ground.error, allowed / 100) / 2;
  const least = Math.max(LEAST_HEIGHT_SOFTNESS * change, (0.75 * change * ground.error) / room || 0, limits.shortest);
  const masks = overlay.masks.map(({ step, ...mask }) => ({
    ...mask,
    step: step && mask.ofGround ? { ...step, softness: Math.max(step.softness, least) } : step,
  }));
  return { ...overlay, masks };
}

export interface Precision {
  /** The gated formula that the figures are of. */
  readonly gated: Formula;
  /** The derived error: how far float32's rounding can move a height. */
  readonly roundingError: number;
  /** The largest distance of a height from the reference. */
  readonly tolerance: number;
}

/** Of a gated formula, given the field's amplitude bound. It refuses shapes that magnify rounding past the promise. */
export function precisionOf(gated: Formula, bound: number): Precision {
  const derived = boundsOf(gated, 'gated').error;
  if (derived > MOST_MAGNIFIED * bound && bound > 0) {
    throw new InputError(
      `layers magnify float32's rounding too far to stay within ${SHAPED_TOLERANCE.toExponential()} of their amplitude ` +
        "bound. Lower a warp's amplitude, a damping or a gain, or soften a mask or the curve.",
    );
  }
  // As much again is kept for float64, far from the origin.
  const tolerance = Math.min(SHAPED_TOLERANCE * bound, Math.max(PLAIN_TOLERANCE * bound, 2 * derived));
  return { gated, roundingError: derived, tolerance };
}

/** Refuses a place or scaled time so far out that float64 itself, in the reference too, would use up its share. */
export function requirePrecision({ gated, roundingError, tolerance }: Precision, grid: Grid, t: number): void {
  requireFinite('time', t);
  requireFinite('center[0]', grid.center[0]);
  requireFinite('center[1]', grid.center[1]);
  const reach = Math.hypot(...grid.center) + (grid.spacing * Math.hypot(grid.columns, grid.rows)) / 2;
  const cellsOut = (source: Source): number => reach * cellsPerUnit(source) + source.travel(t);
  const added = boundsOf(gated, 'gated', (source) => COORDINATE_ERROR * cellsOut(source)).error - roundingError;
  if (added > tolerance / 2 && tolerance > 0) {
    throw new InputError(
      `center (${grid.center.join(', ')}) at scaled time ${t} is too far out for float64 to resolve this recipe's ` +
        'finest wavelengths. Move nearer the origin, use an earlier time, or lengthen the wavelengths.',
    );
  }
}
