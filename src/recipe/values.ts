// The kinds of value that several parts of a recipe share.
import * as z from 'zod';
import { rounded } from '../format.js';
import { noiseNames, noises, type NoiseName } from '../noise/registry.js';
import { hinted, reliefOf, type Surroundings } from './hints.js';
import { limits } from './limits.js';

export const real = z.number().min(-limits.largest).max(limits.largest);
export const length = z.number().positive().min(limits.shortest).max(limits.largest);
export const pair = z.tuple([real, real]);
export const color = z.string().regex(/^#[\da-f]{6}$/i, { error: 'Give a colour as "#rrggbb".' });
export const seed = z.int().min(0);
export const noise = hinted(
  z.enum(noiseNames).default('value'),
  'The random pattern: gradient looks the most natural, value more blocky, and cellular like a honeycomb.',
);

export function ranged(low: number, high: number): z.ZodNumber {
  return z.number().min(low).max(high);
}

export const sizeRange = z.tuple([length, length]).refine(([low, high]) => low < high, {
  error: 'is out of order. Give the smallest diameter, and then a larger one.',
});

/** How far something rises and falls. */
export const amplitude = hinted(real, 'How far it rises and falls.', {
  reach: (value, around) => Math.abs(value) || reliefOf(around) / 2,
});

/** A height above or below 0. */
export const level = hinted(real, 'A height.', { reach: (_, around) => reliefOf(around) / 2 });

/** A point on the ground. */
export const place = hinted(pair, 'A place: x runs east, and z south.', {
  parts: ['x', 'z'],
  reach: (_, { width }) => width / 2,
});

const side = z.int().min(2).max(limits.gridSide);
export const gridSize = z.union([side, z.tuple([side, side])], {
  error: 'Give a count of vertices, such as 1024, or [columns, rows].',
});

export const gateOn = z.strictObject({
  nyquist: hinted(real.positive().default(2), 'Wavelengths of fewer mesh edges than this are left to shading.', {
    slider: [0.5, 8],
  }),
  fade: hinted(real.min(0).default(1), 'Over how many more edges a wavelength fades in. 0 is a hard cut.', {
    slider: [0, 4],
  }),
});

export const gate = z.union([z.literal(false), gateOn], {
  error: 'Give { "nyquist": 2, "fade": 1 }, or false to turn the gate off.',
});

export function isSeeded({ noise }: { noise: NoiseName }): boolean {
  return !noises[noise].seedless;
}

/** A file that a layer or a mask reads. */
export const source = z
  .string()
  .min(1)
  .max(1000)
  .refine((path) => !/^[a-z][a-z\d+.-]+:\/\//i.test(path), {
    error: "is a URL. Download the file, and give its path from the recipe's folder.",
  });

function farthestHeight(around: Surroundings): number {
  return Math.max(...around.heights().map(Math.abs)) || 1;
}

const curvePoint = hinted(pair, 'Ground at the first height is moved to the second.', {
  parts: ['from', 'to'],
  reach: (_, around) => reliefOf(around) / 2,
});

export const curve = z.strictObject({
  points: hinted(
    z
      .array(curvePoint)
      .min(2)
      .max(limits.curvePoints)
      .refine((points) => points.every((point, index) => index === 0 || point[0] > points[index - 1][0]), {
        error: 'is out of order. Give [from, to] heights with each "from" above the last.',
      })
      .optional(),
    'Moves heights along a smooth curve, to flatten lowlands or sharpen peaks.',
    {
      start: (_, around) => [-1, 0, 1].map((sign) => Array<number>(2).fill(sign * rounded(farthestHeight(around)))),
      grow(points) {
        const [before, last] = points.slice(-2);
        return points.toSpliced(-1, 0, [(before[0] + last[0]) / 2, (before[1] + last[1]) / 2]);
      },
    },
  ),
  terraces: hinted(
    z
      .strictObject({
        step: hinted(length, 'The height of each step.'),
        strength: hinted(ranged(0, 1).default(1), 'From no steps at 0 to level treads at 1.', { slider: [0, 1] }),
      })
      .optional(),
    'Cuts the land into level steps with cliffs between them.',
    { start: (_, around) => ({ step: rounded(farthestHeight(around) / 5) }) },
  ),
});
