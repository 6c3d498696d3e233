// The kinds of value that several parts of a recipe share. A `slider` is the range that the viewer's panel offers.
import * as z from 'zod';
import { noiseNames } from '../noise/registry.js';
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

const mask = z.strictObject({
  noise,
  wavelength: length,
  range: pair.default([0, 1]),
  seed: seed.optional(),
});

/** Keys that every kind of layer takes. */
export const layerKeys = {
  muted: z.boolean().optional(),
  seed: seed.optional(),
  mask: mask.optional(),
};
