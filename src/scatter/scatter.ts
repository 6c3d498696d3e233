import * as z from 'zod';
import { InputError } from '../errors.js';
import type { Field } from '../field/field.js';
import { boxOfWindow, resolveGrid, type Grid, type GridOptions } from '../field/grid.js';
import { planField } from '../field/plan.js';
import { requirePrecision } from '../field/precision.js';
import type { ScatterRule } from '../field/scatter-rules.js';
import { formatFigure } from '../format.js';
import type { ModelName } from '../recipe/scatter.js';
import { validate } from '../recipe/validate.js';
import { real } from '../recipe/values.js';
import type { Box } from '../sources/region.js';
import { MOST_PER_TILE, tilingOf, type Candidates } from './candidates.js';
import { Chooser } from './chooser.js';
import { trianglesIn } from './triangles.js';

export interface ScatterOptions extends GridOptions {
  /** In seconds. It moves objects up and down with the ground. Default 0. */
  time?: number;
}

/** The objects of one rule. */
export interface Scattered {
  readonly name: string;
  readonly model: ModelName;
  /** The model's height at a scale of 1. */
  readonly size: number;
  /** As "#rrggbb". */
  readonly color: string;
  readonly count: number;
  /** The x, y and z of each one's foot. */
  readonly positions: Float64Array;
  /** In degrees, clockwise as seen from above. */
  readonly rotations: Float32Array;
  readonly scales: Float32Array;
}

/** Candidates of all rules together, before their masks. They would take 1.6 GB. */
const MOST_PLACES = 50e6;

/** In spacings from the origin. There float64 still tells 4,000 places apart between two neighbours. */
const FARTHEST = 2 ** 40;

/** `resolveGrid` checks these. They are listed so that any other key is refused. */
const ofGrid = z.unknown().optional();
const optionsSchema = z.strictObject({
  ...{ size: ofGrid, extent: ofGrid, center: ofGrid, window: ofGrid, gate: ofGrid },
  time: real.default(0),
});

function placesIn([west, north, east, south]: Box, rule: ScatterRule, period?: number): number {
  const { side, count } = tilingOf(rule, period);
  return ((east - west) / side) * ((south - north) / side) * count;
}

function requireFeasible({ scatter: rules, period }: Field, box: Box): void {
  const places = rules.reduce((sum, rule) => sum + placesIn(box, rule, period), 0);
  const [{ name, spacing }] = rules.toSorted((a, b) => a.spacing - b.spacing);
  if (places > MOST_PLACES)
    throw new InputError(
      `scatter has ${formatFigure(places / 1e6)} million places to try, and takes at most ${MOST_PLACES / 1e6} million at ` +
        `once. Give ${JSON.stringify(name)} a spacing longer than ${spacing}, or scatter a smaller extent at a time.`,
    );
  if (Math.max(...box.map(Math.abs)) > FARTHEST * spacing)
    throw new InputError(
      `center is too far out for float64 to place ${JSON.stringify(name)} ${spacing} apart. Move nearer the origin, ` +
        'or lengthen the spacing.',
    );
}

class ObjectList {
  count = 0;
  positions: Float64Array;
  rotations: Float32Array;
  scales: Float32Array;

  constructor(room: number) {
    this.positions = new Float64Array(3 * room);
    this.rotations = new Float32Array(room);
    this.scales = new Float32Array(room);
  }

  /** Adds the candidates that are above the sea. A coarse grid may put a shore under it, and so may time. */
  add({ count, xs, zs, words }: Candidates, ys: Float64Array, sea: number, [least, most]: ScatterRule['scale']): void {
    const { positions, rotations, scales } = this;
    const perStep = (most - least) / 0xffff;
    let at = this.count;
    for (let n = 0; n < count; n++) {
      if (ys[n] <= sea) continue;
      positions[3 * at] = xs[n];
      positions[3 * at + 1] = ys[n];
      positions[3 * at + 2] = zs[n];
      rotations[at] = (words[n] >>> 16) * (360 / 2 ** 16);
      scales[at++] = least + perStep * (words[n] & 0xffff);
    }
    this.count = at;
  }

  /** A copy with room for this many. */
  resized(room: number): ObjectList {
    const copy = Object.assign(new ObjectList(room), { count: this.count });
    copy.positions.set(this.positions.subarray(0, 3 * this.count));
    copy.rotations.set(this.rotations.subarray(0, this.count));
    copy.scales.set(this.scales.subarray(0, this.count));
    return copy;
  }
}

function scatterByRule(field: Field, rule: ScatterRule, grid: Grid, t: number): Scattered {
  const { name, model, size, color, spacing, scale } = rule;
  const [box, chooser] = [boxOfWindow(grid), new Chooser(field, rule)];
  const sea = field.recipe.look?.water?.level ?? -Infinity;
  const ys = new Float64Array(MOST_PER_TILE);
  // Memory that is never written costs nothing.
  let found = new ObjectList(Math.ceil(1.01 * placesIn(box, rule, field.period)) + MOST_PER_TILE);
  for (const block of chooser.blocksIn(box, grid.spacing)) {
    let read: ReturnType<typeof trianglesIn> | undefined;
    for (const candidates of chooser.choose(block)) {
      const { count, xs, zs } = candidates;
      (read ??= trianglesIn(field, grid, block.box, spacing, t))(xs, zs, ys.subarray(0, count));
      if (found.count + count > found.scales.length) found = found.resized(2 * found.scales.length);
      found.add(candidates, ys, sea, scale);
    }
  }
  const { count } = found;
  const { positions, rotations, scales } = 4 * count < found.scales.length ? found.resized(count) : found;
  return {
    ...{ name, model, size, color, count },
    positions: positions.subarray(0, 3 * count),
    rotations: rotations.subarray(0, count),
    scales: scales.subarray(0, count),
  };
}

/**
 * The objects of the recipe's `scatter` on a grid, for each rule that is not muted. They stand on the grid's triangles.
 * A window has those from its first column and row up to its last, so windows that share their edges share no object.
 *
 * @example
 * const [pines] = scatter(field, { center: [5000, 0], extent: 1000 });
 */
export function scatter(field: Field, options: ScatterOptions = {}): Scattered[] {
  const grid = resolveGrid(field, options);
  const t = field.recipe.timeScale * validate(optionsSchema, options, 'the options').time;
  if (field.scatter.length === 0) return [];
  requireFeasible(field, boxOfWindow(grid));
  requirePrecision(planField(field, grid), grid, t);
  return field.scatter.map((rule) => scatterByRule(field, rule, grid, t));
}
