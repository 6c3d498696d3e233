// The shape of a geometry clipmap, after Losasso and Hoppe (2004). Level l has 2ˡ times the finest spacing, and its
// vertex i lies at i × that spacing along each axis. So level l + 1's vertex i is level l's vertex 2i.
import * as z from 'zod';
import type { Field } from '../../field/field.js';
import { EDGE_PER_SPACING, type Gate } from '../../field/gate.js';
import { resolveGrid } from '../../field/grid.js';
import { validate } from '../../recipe/validate.js';
import { gate, length } from '../../recipe/values.js';
import { MOST_LEVELS } from '../constants.js';
import { perAxis, type Pair, type Patch } from './patch.js';

export interface LayoutOptions {
  /** The budget is `size`² vertices, and at least about 75,000. Default 1024. */
  size?: number;
  /** Between the vertices at the camera. Default 0.75, or the spacing of the recipe's grid where that is less. */
  spacing?: number;
  /** In place of the recipe's. By default slopes have `{ nyquist: 4, fade: 2 }`, and heights all that they can carry. */
  gate?: Gate;
}

/** Lengths other than `spacing` and `reach` are in the cells of whichever level is meant. */
export interface Layout {
  readonly levels: number;
  readonly spacing: number;
  readonly gate: Gate;
  /** Whether heights carry more than that gate lets through. */
  readonly hasSilhouette: boolean;
  /** Vertices along the side of the window that a level stores. */
  readonly side: number;
  /** That window moves in steps of this length. */
  readonly step: number;
  /** From the middle of what a level draws to its border. */
  readonly half: number;
  /** From this far from the focus, a level has wholly become the next. No snap changes anything nearer. */
  readonly rim: number;
  /** Ground is drawn at least this far from the focus. */
  readonly reach: number;
}

const LARGEST_SIZE = 4097;

const REACH = 100_000;
const USUAL_SPACING = 0.75;
const SHORTEST_STEP = 4;

/** Vertices misstate an octave's slope by about 20% at 3 edges a wavelength and 5% at 6, and a blend shows that error. */
const FLIGHT_GATE: Gate = { nyquist: 4, fade: 2 };

const optionsSchema = z.object({
  size: z.int().min(2).max(LARGEST_SIZE).default(1024),
  spacing: length.optional(),
  gate: gate.refine(Boolean, { error: 'Levels of detail need a gate. Give { "nyquist": 4, "fade": 2 }.' }).optional(),
});

export function resolveLayout(field: Field, options: LayoutOptions = {}): Layout {
  const own = resolveGrid(field).spacing;
  const { size, spacing = Math.min(USUAL_SPACING, own), gate } = validate(optionsSchema, options, 'the options');
  const withStep = (step: number): Layout => {
    const half = 9 * step;
    const rim = half - 2;
    const levels = Math.min(MOST_LEVELS, 1 + Math.max(1, Math.ceil(Math.log2(REACH / (rim * spacing)))));
    const reach = rim * spacing * 2 ** (levels - 1);
    return {
      levels,
      spacing,
      gate: gate || FLIGHT_GATE,
      hasSilhouette: !gate,
      side: 2 * half + step,
      step,
      half,
      rim,
      reach,
    };
  };
  const fits = ({ levels, side }: Layout): boolean => levels * side ** 2 <= size ** 2;
  // Steps are even, so that a window starts on a vertex of the next level.
  let step = SHORTEST_STEP;
  while (fits(withStep(step + 2))) step += 2;
  return withStep(step);
}

export function spacingOf({ spacing }: Layout, level: number): number {
  return spacing * 2 ** level;
}

/** The edge length at which a level is gated. */
export function edgeOf(layout: Layout, level: number): number {
  return spacingOf(layout, level) * EDGE_PER_SPACING;
}

/** The vertex in the middle of what a level draws around (x, z). It is even, and so a vertex of the next level. */
export function middleOf(layout: Layout, level: number, [x, z]: Pair): Pair {
  const snap = (value: number): number => 2 * Math.round(value / spacingOf(layout, level + 1));
  return [snap(x), snap(z)];
}

/** The (x, z) of a patch's middle in the world. */
export function centerOf(layout: Layout, { level, first, size }: Patch): Pair {
  return perAxis((axis) => (first[axis] + (size[axis] - 1) / 2) * spacingOf(layout, level));
}

/** The window that a level must store to be drawn around (x, z). */
export function windowOf(layout: Layout, level: number, place: Pair): Patch {
  const { half, side, step } = layout;
  const [column, row] = middleOf(layout, level, place).map((middle) => step * Math.floor((middle - half) / step));
  return { level, first: [column, row], size: [side, side] };
}
