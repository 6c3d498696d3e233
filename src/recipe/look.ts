// How a recipe is drawn. Nothing here changes a height.
import * as z from 'zod';
import { limits } from './limits.js';
import { paletteNames, palettes, type Palette } from './palettes.js';
import { ranged, real } from './values.js';

const color = z.string().regex(/^#[\da-f]{6}$/i, { error: 'Give a colour as "#rrggbb".' });

function slider(low: number, high: number, usual: number): z.ZodDefault<z.ZodNumber> {
  return ranged(low, high)
    .default(usual)
    .meta({ slider: [low, high] });
}

export const paletteSchema = z.strictObject({
  stops: z
    .array(z.strictObject({ at: ranged(0, 1).meta({ slider: [0, 1] }), color }))
    .min(1)
    .max(limits.paletteStops),
  cliff: color.default('#6b645c'),
  cliffSlope: slider(0, 90, 90),
  darkening: slider(0, 2, 0),
  mottle: slider(0, 1, 0),
  strata: slider(0, 1, 0),
  gloss: slider(0, 1, 0),
});

export const lookSchema = z.strictObject({
  palette: z
    .union([z.enum(paletteNames), paletteSchema], {
      error: `Give stops of your own, or one of: ${paletteNames.join(', ')}.`,
    })
    .default('ice'),
  sky: z.enum(['studio', 'day', 'space']).default('studio'),
  sunAzimuth: slider(0, 360, 240),
  sunElevation: slider(1, 90, 30),
  haze: slider(0, 2, 0.1),
  clouds: slider(0, 1, 0),
  shadows: z.boolean().default(true),
  occlusion: z.boolean().default(true),
  water: z
    .strictObject({ level: real.default(0), color: color.default('#0b4a66'), endless: z.boolean().default(false) })
    .optional(),
  camera: z
    .strictObject({ azimuth: slider(0, 360, 145), elevation: slider(-89, 89, 29), zoom: slider(0.1, 20, 1) })
    .prefault({}),
});

export type Look = z.output<typeof lookSchema>;

const DEFAULT_LOOK = lookSchema.parse({});

export function lookOf({ look }: { look?: Look }): Look {
  return look ?? DEFAULT_LOOK;
}

/** A look's palette, with its stops in order. */
export function paletteOf({ palette }: Look): Palette {
  const given = typeof palette === 'string' ? palettes[palette] : palette;
  return { ...given, stops: given.stops.toSorted((a, b) => a.at - b.at) };
}
