// The kinds of value that several parts of a recipe share.
import * as z from 'zod';
import { rounded } from '../format.js';
import { noiseNames, noises, type NoiseName } from '../noise/registry.js';
import { hinted, reliefOf, type Surroundings } from './hints.js';
import { limits } from './limits.js';

export const real = z.number().min(-limits.largest).max(limits.largest);
export const length = z.number().positive().min(limits.shortest).max(limits.largest);
export const pair = z.tuple([real, real]);
export const seed = z.int().min(0);
export const noise = hinted(
  z.enum(noiseNames).default('value'),
  'The random pattern: gradient looks the most natural, value more blocky, and cellular like hollows between ridges.',
);

export function ranged(low: number, high: number): z.ZodNumber {
  return z.number().min(low).max(high);
}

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

function isSeeded({ noise }: { noise: NoiseName }): boolean {
  return !noises[noise].seedless;
}

/** What the rules of a mask's keys read of it. */
interface MaskShape {
  noise: NoiseName;
  radius?: number;
  threshold?: number;
  softness?: number;
}

const isDisc = ({ radius }: MaskShape): boolean => radius !== undefined;
const isNoise = (mask: MaskShape): boolean => !isDisc(mask);
const isStepped = (mask: MaskShape): boolean => isDisc(mask) || (mask.threshold ?? mask.softness) !== undefined;

const mask = z
  .strictObject({
    noise: hinted(noise, "The random pattern of the mask's patches.", { applies: isNoise }),
    wavelength: hinted(length.optional(), "The size of the mask's patches.", { applies: isNoise }),
    radius: hinted(length.optional(), "From the disc's middle to its edge.", { applies: isDisc }),
    center: hinted(place.optional(), "The disc's middle: x runs east, and z south.", {
      applies: isDisc,
      neutral: [0, 0],
    }),
    range: hinted(pair.default([0, 1]), 'What the layer is multiplied by, where the mask is lowest and highest.', {
      parts: ['low', 'high'],
      reach: () => 1,
    }),
    threshold: hinted(
      ranged(-1, 1).optional(),
      'Gives the mask an edge. The higher it is, the less of the layer shows.',
      {
        slider: [-1, 1],
        fallback: (mask: MaskShape) => (isStepped(mask) ? 0 : undefined),
      },
    ),
    softness: hinted(ranged(0.02, 1).optional(), "How gradual the mask's edge is.", {
      slider: [0.02, 1],
      fallback: (mask: MaskShape) => (isStepped(mask) ? 0.25 : undefined),
    }),
    seed: hinted(seed.optional(), "The mask's own seed. With none, it follows the layer's.", {
      applies: (mask: MaskShape) => isNoise(mask) && isSeeded(mask),
      fallback: (_, { layer }) => layer?.seeds.mask,
    }),
  })
  .refine(({ wavelength, radius }) => (wavelength === undefined) !== (radius === undefined), {
    error:
      'needs exactly one of "wavelength" and "radius". Give a wavelength for a mask of noise, or a radius for a disc.',
  });

const warp = z.strictObject({
  noise: hinted(z.enum(noiseNames).default('gradient'), 'The random pattern that bends the layer.'),
  wavelength: hinted(length, 'The length of the bends.'),
  amplitude: hinted(real, 'How far the bends push the layer sideways.', {
    reach: (value, { width }) => Math.abs(value) || width / 20,
  }),
  octaves: hinted(z.int().min(1).max(limits.warpOctaves).default(1), 'How many sizes of bend, each half the last.', {
    slider: [1, limits.warpOctaves],
  }),
  seed: hinted(seed.optional(), "The warp's own seed. With none, it follows the layer's.", {
    applies: isSeeded,
    fallback: (_, { layer }) => layer?.seeds.warp,
  }),
});

/** Keys that every kind of layer takes. */
export const layerKeys = {
  offset: hinted(level.optional(), 'Raises or lowers the whole layer, before its mask.', { neutral: 0 }),
  rotation: hinted(ranged(-360, 360).optional(), 'Turns the pattern clockwise as seen from above, in degrees.', {
    neutral: 0,
    slider: [-180, 180],
  }),
  stretch: hinted(ranged(0.01, 100).optional(), 'Draws the pattern out in one direction, which rotation turns.', {
    neutral: 1,
    slider: [0.25, 8],
  }),
  muted: hinted(z.boolean().optional(), 'Leaves it out of the land, and keeps its settings.'),
  variant: hinted(
    z.int().min(0).max(limits.variant).optional(),
    "Which of the seed's random patterns this layer takes.",
    {
      applies: ({ seed }: { seed?: number }, { layer }) => seed === undefined && Boolean(layer?.seeded()),
      fallback: (_, { layer }) => layer?.index,
    },
  ),
  seed: hinted(seed.optional(), "The layer's own seed. With none, it follows the recipe's.", {
    applies: (_, { layer }) => Boolean(layer?.seeded()),
    fallback: (_, { layer }) => layer?.seeds.layer,
  }),
  warp: hinted(warp.optional(), 'Bends the layer sideways, so that its shapes wind.', {
    start: (_, { width }) => ({ wavelength: rounded(width / 4), amplitude: rounded(width / 30) }),
  }),
  mask: hinted(mask.optional(), 'Shows the layer only in places: in patches, or inside a disc.', {
    start: (_, { width }) => ({ noise: 'gradient', wavelength: rounded(width / 3) }),
    conversions: [
      {
        label: 'Mask with a disc',
        hint: 'Shows the layer inside one disc, as for an island.',
        applies: isNoise,
        convert: ({ wavelength, ...rest }, { center }) => ({
          ...(center.some(Boolean) && { center: pair.parse(center) }),
          ...rest,
          radius: wavelength,
        }),
      },
      {
        label: 'Mask with noise',
        hint: 'Shows the layer in random patches.',
        applies: isDisc,
        convert: ({ radius, ...rest }) => ({ ...rest, wavelength: radius }),
      },
    ],
  }),
};

/** Keys of the layers that are made of noise. */
export const octaveKeys = {
  speed: hinted(real.default(0), 'How fast the pattern changes: one wavelength a second makes it anew each second.', {
    reach: (value, { width }) => Math.abs(value) || width / 100,
  }),
  shape: hinted(
    z.enum(['smooth', 'ridged', 'billowed']).optional(),
    'Smooth for rolling hills, ridged for sharp crests, billowed for sharp valleys.',
    { neutral: 'smooth' },
  ),
  damping: hinted(ranged(0, 10).optional(), 'Smooths steep flanks and leaves crests rough, as if worn by weather.', {
    neutral: 0,
    slider: [0, 3],
    applies: ({ octaves, wavelengths }: { octaves?: number; wavelengths?: number[] }) =>
      (octaves ?? wavelengths?.length ?? Infinity) > 1,
  }),
  ...layerKeys,
};

/** Any layer, seen by the keys that act alike on all that have them. */
export type Shaping = { kind: string; noise?: NoiseName } & Partial<z.output<z.ZodObject<typeof octaveKeys>>>;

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
