import { quinticEase } from '../noise/lattice.js';
import type { Recipe } from '../recipe/schema.js';
import { maskBound, type Banded, type FieldLayer } from './terms.js';

export interface Knot {
  readonly from: number;
  readonly to: number;
  readonly slope: number;
}

/** What the summed layers go through: cubics between the knots, straight lines beyond them, and then terraces. */
export interface Curve {
  /** Empty, or at least two. */
  readonly knots: readonly Knot[];
  /** Their `amplitude` is their strength, from 0 to 1. */
  readonly terraces?: Banded & { readonly step: number };
}

/** The steepest that a riser gets: the quintic ease, twice. */
const RISER_SLOPE = 1.875 ** 2;

/** Harmonic means of the neighbouring secants keep each piece monotone (Fritsch and Butland, 1984). */
function toKnots(points: readonly (readonly [number, number])[]): Knot[] {
  const secants = points.slice(1).map(([from, to], index) => (to - points[index][1]) / (from - points[index][0]));
  return points.map(([from, to], index) => {
    const [before, after] = [secants[index - 1] ?? secants[0], secants[index] ?? secants[index - 1]];
    return { from, to, slope: before * after > 0 ? (2 * before * after) / (before + after) : 0 };
  });
}

/** No monotone piece is steeper than 1.5 times its secant, or than its ends. */
function steepestOf(knots: readonly Knot[]): number {
  const secants = knots.slice(1).map(({ from, to }, index) => (to - knots[index].to) / (from - knots[index].from));
  return knots.length === 0
    ? 1
    : Math.max(...secants.map((secant) => 1.5 * Math.abs(secant)), ...knots.map(({ slope }) => Math.abs(slope)));
}

export function toCurve({ points = [], terraces }: NonNullable<Recipe['curve']>, layers: readonly FieldLayer[]): Curve {
  const knots = toKnots(points);
  // The gate judges terraces by the distance between risers on ground as steep as the steepest single term.
  const slopes = layers.flatMap(({ terms, mask }) =>
    terms.map(({ amplitude, wavelength }) => Math.abs(amplitude / wavelength) * maskBound(mask)),
  );
  const slope = Math.max(0, ...slopes) * steepestOf(knots);
  return {
    knots,
    terraces: terraces && { step: terraces.step, amplitude: terraces.strength, band: terraces.step / slope },
  };
}

function throughKnots(knots: readonly Knot[], height: number): number {
  const next = knots.findIndex(({ from }) => from > height);
  if (next <= 0) {
    const end = knots.at(next);
    return end ? end.to + end.slope * (height - end.from) : height;
  }
  const [low, high] = [knots[next - 1], knots[next]];
  const width = high.from - low.from;
  const t = (height - low.from) / width;
  return (
    low.to + (high.to - low.to) * t * t * (3 - 2 * t) + width * t * (1 - t) * (low.slope * (1 - t) - high.slope * t)
  );
}

/** `weight` is the terraces' gate. */
export function applyCurve({ knots, terraces }: Curve, height: number, weight: number): number {
  const bent = throughKnots(knots, height);
  if (!terraces) return bent;
  const fraction = bent / terraces.step - Math.floor(bent / terraces.step);
  return bent + weight * terraces.amplitude * terraces.step * (quinticEase(quinticEase(fraction)) - fraction);
}

/** The largest |result| for heights within ± `bound`. Pieces are monotone, so it lies at an end or a knot. */
export function curveBound(curve: Curve, bound: number): number {
  const heights = [-bound, bound, ...curve.knots.map(({ from }) => from).filter((from) => Math.abs(from) < bound)];
  return Math.max(...heights.flatMap((height) => [0, 1].map((weight) => Math.abs(applyCurve(curve, height, weight)))));
}

/** The most by which the curve can magnify an error. */
export function curveGain({ knots, terraces }: Curve): number {
  return steepestOf(knots) * (1 + (terraces?.amplitude ?? 0) * (RISER_SLOPE - 1));
}
