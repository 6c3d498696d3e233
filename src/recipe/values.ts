// The kinds of value that several parts of a recipe share. A `slider` is the range that the viewer's panel offers.
import * as z from 'zod';
import { noiseNames, type NoiseName } from '../noise/registry.js';
import { limits } from './limits.js';

export const real = z.number().min(-limits.largest).max(limits.largest);
export const length = z.number().positive().min(limits.shortest).max(limits.largest);
export const pair = z.tuple([real, real]);
export const seed = z.int().min(0);
export const noise = z.enum(noiseNames).default('value');

const side = z.int().min(2).max(limits.gridSide);
export const gridSize = z.union([side, z.tuple([side, side])], {
  error: 'Give a count of vertices, such as 1024, or [columns, rows].',
});

export const gateOn = z.strictObject({
  nyquist: real
    .positive()
    .default(2)
    .meta({ slider: [0.5, 8] }),
  fade: real
    .min(0)
    .default(1)
    .meta({ slider: [0, 4] }),
});

export const gate = z.union([z.literal(false), gateOn], {
  error: 'Give { "nyquist": 2, "fade": 1 }, or false to turn the gate off.',
});

export function ranged(low: number, high: number): z.ZodNumber {
  return z.number().min(low).max(high);
}

/** An optional number that does nothing at `neutral`, which is what the panel shows while it is absent. */
export function effect(schema: z.ZodNumber, neutral: number, slider?: [number, number]): z.ZodOptional<z.ZodNumber> {
  return schema.optional().meta({ neutral, slider });
}

const mask = z
  .strictObject({
    noise,
    wavelength: length.optional(),
    radius: length.optional(),
    center: pair.optional(),
    range: pair.default([0, 1]),
    threshold: ranged(-1, 1)
      .optional()
      .meta({ slider: [-1, 1] }),
    softness: ranged(0.02, 1)
      .optional()
      .meta({ slider: [0.02, 1] }),
    seed: seed.optional(),
  })
  .refine(({ wavelength, radius }) => (wavelength === undefined) !== (radius === undefined), {
    error:
      'needs exactly one of "wavelength" and "radius". Give a wavelength for a mask of noise, or a radius for a disc.',
  });

const warp = z.strictObject({
  noise: z.enum(noiseNames).default('gradient'),
  wavelength: length,
  amplitude: real,
  octaves: z
    .int()
    .min(1)
    .max(limits.warpOctaves)
    .default(1)
    .meta({ slider: [1, limits.warpOctaves] }),
  seed: seed.optional(),
});

/** Keys that every kind of layer takes. */
export const layerKeys = {
  offset: effect(real, 0),
  rotation: effect(ranged(-360, 360), 0, [-180, 180]),
  stretch: effect(ranged(0.01, 100), 1, [0.25, 8]),
  muted: z.boolean().optional(),
  variant: z.int().min(0).max(limits.variant).optional(),
  seed: seed.optional(),
  warp: warp.optional(),
  mask: mask.optional(),
};

/** Keys of the layers that are made of noise. */
export const octaveKeys = {
  speed: real.default(0),
  shape: z.enum(['smooth', 'ridged', 'billowed']).optional().meta({ neutral: 'smooth' }),
  damping: effect(ranged(0, 10), 0, [0, 3]),
  ...layerKeys,
};

/** Any layer, seen by the keys that act alike on all that have them. */
export type Shaping = { kind: string; noise?: NoiseName } & Partial<z.output<z.ZodObject<typeof octaveKeys>>>;

export const curve = z.strictObject({
  points: z
    .array(pair)
    .min(2)
    .max(limits.curvePoints)
    .refine((points) => points.every((point, index) => index === 0 || point[0] > points[index - 1][0]), {
      error: 'is out of order. Give [from, to] heights with each "from" above the last.',
    })
    .optional(),
  terraces: z
    .strictObject({
      step: length,
      strength: ranged(0, 1)
        .default(1)
        .meta({ slider: [0, 1] }),
    })
    .optional(),
});
