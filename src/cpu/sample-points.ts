import * as z from 'zod';
import { InputError } from '../errors.js';
import type { Field } from '../field/field.js';
import { gateFormula } from '../field/gate.js';
import { resolveGrid } from '../field/grid.js';
import { PointBatch } from '../field/point-batch.js';
import { show, validate } from '../recipe/validate.js';
import { gate } from '../recipe/values.js';
import { rangeOf } from './range.js';
import type { SampleNormalOptions } from './reference.js';

export interface SamplePointsOptions extends SampleNormalOptions {
  /** Whether to compute normals too. Default false. */
  normals?: boolean;
}

export interface PointSamples {
  heights: Float64Array;
  /** Unit x, y, z for each point. */
  normals?: Float64Array;
}

/** So many points are evaluated at once, which keeps the scratch arrays in the cache. */
const BATCH = 512;

const optionsSchema = z.strictObject({
  time: z.number().default(0),
  edge: z.number().min(0).optional(),
  gate: gate.optional(),
  step: z.number().positive().optional(),
  normals: z.boolean().default(false),
});

/** In steps: a point, and then the four neighbours that give its normal. */
const [ACROSS, DOWN] = [
  [0, -1, 1, 0, 0],
  [0, 0, 0, -1, 1],
];

function checked(points: ArrayLike<number>): Float64Array {
  for (let at = 0; at < points?.length; at++)
    if (!Number.isFinite(points[at]))
      throw new InputError(
        `points[${at}] is ${show(points[at])}. Give a flat list of finite numbers: x, z, x, z and so on.`,
      );
  if (points?.length % 2 !== 0) throw new InputError(`points is ${show(points)}. Give an x and a z for each.`);
  return points instanceof Float64Array ? points : Float64Array.from(points);
}

/** Puts a 0 before each of a byte's bits. */
function spread(byte: number): number {
  const nibbles = (byte | (byte << 4)) & 0x0f0f;
  const pairs = (nibbles | (nibbles << 2)) & 0x3333;
  return (pairs | (pairs << 1)) & 0x5555;
}

/** The points' indices along a Z-order curve. Neighbours in it mostly share a noise's cell, and an erosion's tile. */
function nearnessOrder(points: Float64Array): Uint32Array {
  const count = points.length / 2;
  const side = 2 ** Math.min(8, Math.ceil(Math.log2(count + 1) / 2));
  const [[west, east], [north, south]] = [rangeOf(points, 0, 2), rangeOf(points, 1, 2)];
  const scale = (side - 0.5) / Math.max(east - west, south - north);
  const bins = new Uint16Array(count);
  const starts = new Uint32Array(side * side + 1);
  for (let n = 0; n < count; n++) {
    bins[n] = spread(((points[2 * n] - west) * scale) | 0) | (spread(((points[2 * n + 1] - north) * scale) | 0) << 1);
    starts[bins[n] + 1]++;
  }
  for (let bin = 1; bin < starts.length; bin++) starts[bin] += starts[bin - 1];
  const order = new Uint32Array(count);
  for (let n = 0; n < count; n++) order[starts[bins[n]]++] = n;
  return order;
}

function place(
  points: Float64Array,
  chosen: Uint32Array,
  each: number,
  step: number,
  xs: Float64Array,
  zs: Float64Array,
): void {
  for (let n = 0, at = 0; n < chosen.length; n++)
    for (let side = 0; side < each; side++, at++) {
      xs[at] = points[2 * chosen[n]] + step * ACROSS[side];
      zs[at] = points[2 * chosen[n] + 1] + step * DOWN[side];
    }
}

function writeNormals(found: Float64Array, chosen: Uint32Array, step: number, dst: Float64Array): void {
  for (let n = 0, at = 0; n < chosen.length; n++, at += ACROSS.length) {
    const fallX = found[at + 1] - found[at + 2];
    const fallZ = found[at + 3] - found[at + 4];
    const length = Math.sqrt(fallX * fallX + 4 * step * step + fallZ * fallZ);
    dst[3 * chosen[n]] = fallX / length;
    dst[3 * chosen[n] + 1] = (2 * step) / length;
    dst[3 * chosen[n] + 2] = fallZ / length;
  }
}

/**
 * What `sampleHeight` and `sampleNormal` give, at many points at once. `points` holds an x and a z for each.
 *
 * @example
 * const { heights, normals } = samplePoints(field, [120, -45, 300, 80], { normals: true });
 */
export function samplePoints(
  field: Field,
  points: ArrayLike<number>,
  options: SamplePointsOptions & { normals: true },
): Required<PointSamples>;
export function samplePoints(field: Field, points: ArrayLike<number>, options?: SamplePointsOptions): PointSamples;
export function samplePoints(field: Field, points: ArrayLike<number>, options: SamplePointsOptions = {}): PointSamples {
  const grid = resolveGrid(field);
  const given = validate(optionsSchema, options, 'the options');
  const { time, edge = grid.edge, step = grid.spacing, gate = grid.gate } = given;
  const places = checked(points);
  const count = places.length / 2;
  const formula = gateFormula(field, edge, gate);
  const heights = new Float64Array(count);
  const normals = given.normals ? new Float64Array(3 * count) : undefined;
  const each = normals ? ACROSS.length : 1;
  const order = nearnessOrder(places);
  const room = Math.min(BATCH, count) * each;
  const [xs, ys, zs, found] = [0, 1, 2, 3].map(() => new Float64Array(room));
  const batch = new PointBatch({ xs, ys, zs }, field.recipe.timeScale * time);
  for (let first = 0; first < count; first += BATCH) {
    const chosen = order.subarray(first, first + BATCH);
    place(places, chosen, each, step, xs, zs);
    batch.addStages(formula.stages, found.subarray(0, each * chosen.length).fill(0));
    for (let n = 0; n < chosen.length; n++) heights[chosen[n]] = found[each * n];
    if (normals) writeNormals(found, chosen, step, normals);
  }
  return normals ? { heights, normals } : { heights };
}
