import * as z from 'zod';
import { monotoneThrough } from '../../operators/curve.js';
import type { Ground } from '../../sources/lattice.js';
import { courseTerm } from '../../sources/outline/course.js';
import { outlineMask } from '../../sources/outline/outline.js';
import { distancesAlong, splineThrough } from '../../sources/outline/spline.js';
import type { Point } from '../../sources/region.js';
import { hinted } from '../hints.js';
import { blendKey, layerKeys } from '../layer-keys.js';
import { limits } from '../limits.js';
import { length, level, real } from '../values.js';
import type { LayerKind } from './kind.js';

/** A longer path has longer pieces. */
const MOST_PIECES = 2048;

/** Points that are nearer than this share of a piece count as one. */
const SAME_PLACE = 1e-3;

const { name, muted, variant, seed, warp, mask } = layerKeys;

const height = hinted(level.nullable(), 'Its height. With none, it follows the ground.', { absent: 'ground' });

const point = hinted(z.tuple([real, height, real]), 'A point. With no height, it follows the ground.', {
  parts: ['x', 'y', 'z'],
  reach: (_, { width }) => width / 4,
});

type PathPoint = z.output<typeof point>;

const keys = z.strictObject({
  kind: z.literal('path'),
  name,
  points: hinted(
    z
      .array(point)
      .min(2)
      .max(limits.points)
      .refine((points) => points.some(([x, , z]) => x !== points[0][0] || z !== points[0][2]), {
        error: 'all lie in one place. Give at least two that differ in x or z.',
      }),
    'The points that it runs through, in order.',
    {
      grow(points) {
        const [before, last] = points.slice(-2);
        return [...points, [2 * last[0] - before[0], last[1], 2 * last[2] - before[2]]];
      },
    },
  ),
  width: hinted(length, 'The width of its level floor.'),
  falloff: hinted(real.min(0).optional(), 'The width of the bank on each side, beyond which it changes nothing.', {
    fallback: ({ width }: { width: number }) => width,
  }),
  descend: hinted(z.boolean().optional(), 'Never runs uphill from its first point, as for a river.'),
  blend: blendKey('replace'),
  offset: hinted(level.optional(), 'Raises it on a bank, or sinks it below its points.', { neutral: 0 }),
  muted,
  variant,
  seed,
  warp,
  mask,
});

const schema = hinted(keys, 'A road, a valley or a ridge, along a smooth curve.');

/** Its height at each point of its line. Towards a point with no height, it passes over to the ground beneath. */
function heightsAlong(
  through: PathPoint[],
  line: { points: Point[]; given: number[] },
  beneath: Float64Array,
): number[] {
  const distances = distancesAlong(line.points);
  const along = (valueOf: (y: number | null, at: number) => number): ((distance: number) => number) =>
    monotoneThrough(line.given.map((at, index) => [distances[at], valueOf(through[index][1], at)]));
  const stated = along((y, at) => y ?? beneath[at]);
  const following = along((y) => Number(y === null));
  return distances.map((distance, at) => {
    const share = following(distance);
    return share > 0 ? (1 - share) * stated(distance) + share * beneath[at] : stated(distance);
  });
}

function groundUnder(points: readonly Point[], ground: Ground, spacing: number): Float64Array {
  const [xs, zs] = [0, 1].map((axis) => Float64Array.from(points, (point) => point[axis]));
  return ground(xs, zs, spacing, 0);
}

export const path: LayerKind<typeof schema> = {
  schema,
  expand({ points, width, falloff = width, descend }, { ground, period }) {
    const placeOf = ([x, , z]: PathPoint): Point => [x, z];
    const distances = distancesAlong(points.map(placeOf));
    const total = distances[distances.length - 1];
    const follows = points.some(([, y]) => y === null);
    const reach = width / 2 + falloff;
    const cell = Math.max(follows ? Math.max(width / 2, reach / 12) : reach / 3, total / MOST_PIECES);
    const least = SAME_PLACE * Math.min(cell, total / points.length);
    const through = points.filter((_, index) => index === 0 || distances[index] - distances[index - 1] > least);
    const spline = splineThrough(through.map(placeOf), cell);
    const beneath = follows ? groundUnder(spline.points, ground, cell) : new Float64Array();
    const heights = heightsAlong(through, spline, beneath);
    for (let at = 1; descend && at < heights.length; at++) heights[at] = Math.min(heights[at], heights[at - 1]);

    const band = 2 * (width + falloff);
    const line = { points: spline.points, cell, closed: false, half: width / 2, feather: falloff, band, period };
    return { terms: [courseTerm(line, heights)], blend: 'replace', outline: { ...outlineMask(line), warped: true } };
  },
  starter: (extent) => ({
    kind: 'path',
    points: [
      [-extent / 4, null, 0],
      [extent / 4, null, 0],
    ],
    width: extent / 80,
    falloff: extent / 40,
  }),
};
