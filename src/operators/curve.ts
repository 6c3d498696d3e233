// Cubics between the knots, straight lines beyond them, and then terraces.
import { quinticEase } from '../noise/lattice.js';
import type { Operation, Operator } from './operator.js';

export interface Curve {
  /** [from, to] heights: none, or at least two. */
  readonly points?: readonly (readonly [number, number])[];
  readonly terraces?: { readonly step: number; readonly strength: number };
}

interface Knot {
  readonly from: number;
  readonly to: number;
  readonly slope: number;
}

/** From a height on: c₀ + c₁t + c₂t² + c₃t³, where t = (height − from) · perWidth. The first also serves all below it. */
type Piece = [from: number, perWidth: number, c0: number, c1: number, c2: number, c3: number];

const PIECE_LENGTH = 6;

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

/** A smooth line through some [x, y] in order of x, which overshoots none of them. */
export function monotoneThrough(points: readonly (readonly [number, number])[]): (x: number) => number {
  const knots = toKnots(points);
  return (x) => throughKnots(knots, x);
}

/** The same line as `throughKnots`, in the form that the fast evaluators use. */
function toPieces(knots: readonly Knot[]): Piece[] {
  const straight = ({ from, to, slope }: Knot): Piece => [from, 1, to, slope, 0, 0];
  if (knots.length === 0) return [straight({ from: 0, to: 0, slope: 1 })];
  const cubics = knots.slice(1).map((high, index): Piece => {
    const { from, to, slope } = knots[index];
    const [width, rise] = [high.from - from, high.to - to];
    const [start, end] = [slope * width, high.slope * width];
    // Float32 must hold the reciprocal.
    return [from, Math.min(1 / width, 1e30), to, start, 3 * rise - 2 * start - end, start + end - 2 * rise];
  });
  return [straight(knots[0]), ...cubics, straight(knots[knots.length - 1])];
}

function throughPieces(pieces: Float64Array, heights: Float64Array): void {
  for (let n = 0, at = 0; n < heights.length;) {
    while (at > 0 && heights[n] < pieces[at]) at -= PIECE_LENGTH;
    while (at + PIECE_LENGTH < pieces.length && heights[n] >= pieces[at + PIECE_LENGTH]) at += PIECE_LENGTH;
    const from = pieces[at];
    const perWidth = pieces[at + 1];
    const c0 = pieces[at + 2];
    const c1 = pieces[at + 3];
    const c2 = pieces[at + 4];
    const c3 = pieces[at + 5];
    const low = at > 0 ? from : -Infinity;
    const high = at + PIECE_LENGTH < pieces.length ? pieces[at + PIECE_LENGTH] : Infinity;
    // Neighbours mostly share a piece.
    do {
      const t = (heights[n] - from) * perWidth;
      heights[n++] = c0 + t * (c1 + t * (c2 + t * c3));
    } while (n < heights.length && heights[n] >= low && heights[n] < high);
  }
}

/** How far a terrace lies above the slope that it replaces, in steps, at a share of the way up one. */
function riserAt(fraction: number): number {
  return quinticEase(quinticEase(fraction)) - fraction;
}

function terraced(height: number, step: number, strength: number): number {
  return height + strength * step * riserAt(height / step - Math.floor(height / step));
}

function terraceEach(heights: Float64Array, step: number, strength: number): void {
  const perStep = 1 / step;
  const rise = strength * step;
  for (let n = 0; n < heights.length; n++) {
    const steps = heights[n] * perStep;
    heights[n] += rise * riserAt(steps - Math.floor(steps));
  }
}

/** The gate judges terraces by the distance between their risers, on ground that rises by `slopeBeneath`. */
export function curveOperation({ points = [], terraces }: Curve, slopeBeneath: number): Operation {
  const { step, strength } = terraces ?? { step: 1, strength: 0 };
  const knots = toKnots(points);
  const pieces = Float64Array.from(toPieces(knots).flat());
  const operator: Operator = {
    kind: 'curve',
    // Pieces are monotone, so the largest lies at an end or a knot.
    bound(bound) {
      const heights = [-bound, bound, ...knots.map(({ from }) => from).filter((from) => Math.abs(from) < bound)];
      return Math.max(...heights.flatMap((height) => [0, 1].map((weight) => Math.abs(operator.at(height, weight)))));
    },
    errorGain: (weight) => steepestOf(knots) * (1 + weight * strength * (RISER_SLOPE - 1)),
    at: (height, weight) => terraced(throughKnots(knots, height), step, weight * strength),
    apply(heights, weight) {
      throughPieces(pieces, heights);
      if (weight * strength > 0) terraceEach(heights, step, weight * strength);
    },
    operands: [step, strength, pieces.length, ...pieces],
  };
  return { operator, amplitude: 1, band: strength > 0 ? step / (slopeBeneath * steepestOf(knots)) : Infinity };
}

/** The lowest height that a curve's points take to 0, or 0 if they do not rise through it. */
export function heightTakenToZero({ points }: Curve = {}): number {
  if (!points) return 0;
  const through = monotoneThrough(points);
  const span = 1e3 * (points[points.length - 1][0] - points[0][0]);
  let [low, high] = [points[0][0] - span, points[points.length - 1][0] + span];
  if (!(through(low) < 0 && through(high) > 0)) return 0;
  for (let step = 0; step < 80; step++) {
    const middle = (low + high) / 2;
    [low, high] = through(middle) < 0 ? [middle, high] : [low, middle];
  }
  return high;
}
