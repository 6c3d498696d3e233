// How a recipe is drawn. Nothing here changes a height.
import * as z from 'zod';
import { rounded } from '../format.js';
import { hinted, reliefOf, type Surroundings } from './hints.js';
import { limits } from './limits.js';
import { paletteNames, palettes, type Palette } from './palettes.js';
import { color, level, ranged, real } from './values.js';

/** A mesh takes only the palette's stops, the sky, the sun and shadows. */
const onGround = (_: unknown, { subject }: Surroundings): boolean => subject !== 'mesh';

function slider<Owner>(
  [low, high]: readonly [number, number],
  usual: number,
  line: string,
  applies?: (owner: Owner, around: Surroundings) => boolean,
): z.ZodDefault<z.ZodNumber> {
  return hinted(ranged(low, high).default(usual), line, { slider: [low, high], applies });
}

const stop = z.strictObject({
  at: hinted(ranged(0, 1), 'The height of this colour, from 0 at the lowest ground to 1 at the peaks.', {
    slider: [0, 1],
  }),
  color: hinted(color, 'The colour at that height.'),
});

export const paletteSchema = z.strictObject({
  stops: hinted(z.array(stop).min(1).max(limits.paletteStops), 'Colours by height, which blend into one another.', {
    grow: (stops) => [...stops, { at: 1, color: '#ffffff' }],
  }),
  cliff: hinted(color.default('#6b645c'), 'The colour of steep ground.', {
    applies: ({ cliffSlope }: { cliffSlope: number }, around) => cliffSlope < 90 && onGround(undefined, around),
  }),
  cliffSlope: slider([0, 90], 90, 'Ground steeper than this, in degrees, is cliff. At 90 there is none.', onGround),
  darkening: slider([0, 2], 0, 'Darkens ground by its steepness.', onGround),
  mottle: slider([0, 1], 0, 'Breaks up the bands of colour, and lets snow and growth into hollows.', onGround),
  strata: slider([0, 1], 0, 'Level stripes of rock on steep ground.', onGround),
  gloss: slider([0, 1], 0, 'Reflects the sky and the sun, as water does.', onGround),
});

const water = z.strictObject({
  level: hinted(level.default(0), "The height of the water's surface."),
  color: hinted(color.default('#0b4a66'), 'The colour of deep water, in rivers and lakes too.'),
  endless: hinted(z.boolean().default(false), 'Lets the water reach the horizon, beyond the grid.', {
    applies: (_, { subject }) => subject === 'grid',
  }),
});

/** How far out and in the camera goes, where 1 fills the picture with the subject. */
export const ZOOM_RANGE = [0.1, 2000] as const;

export const lookSchema = z.strictObject({
  palette: hinted(
    z
      .union([z.enum(paletteNames), paletteSchema], {
        error: `Give stops of your own, or one of: ${paletteNames.join(', ')}.`,
      })
      .default('ice'),
    'The colours of the ground, from the lowest to the peaks.',
  ),
  sky: hinted(
    z.enum(['studio', 'day', 'space', 'black']).default('studio'),
    'A dark backdrop, a daytime sky, stars, or black, with black shadows.',
  ),
  sunAzimuth: slider([0, 360], 240, 'Where the sun is, in degrees clockwise from north.'),
  sunElevation: slider([1, 90], 30, 'How high the sun is, in degrees. A low sun gives long shadows.'),
  haze: slider([0, 2], 0.1, 'How much the air hides distant ground.', onGround),
  clouds: slider([0, 1], 0, 'How much of the sky is cloud.', ({ sky }: { sky: string }) => sky === 'day'),
  shadows: hinted(z.boolean().default(true), 'Lets the land cast shadows.'),
  occlusion: hinted(z.boolean().default(true), 'Darkens hollows, which see less of the sky.', { applies: onGround }),
  texture: hinted(
    z.boolean().optional(),
    'Gives grass, rock, scree, sand and snow fine colour and relief from near by.',
    { applies: onGround, neutral: true },
  ),
  dust: hinted(
    ranged(0, 1).optional(),
    'Makes a mesh scatter light as the Moon does: as bright at its edge as in its middle.',
    {
      applies: (_, { subject }) => subject === 'mesh',
      neutral: 0,
      slider: [0, 1],
    },
  ),
  bare: hinted(z.boolean().optional(), "Leaves the scatter's trees and rocks out of the picture.", {
    applies: (_, { subject, planted }) => planted && subject !== 'mesh',
  }),
  water: hinted(water.optional(), 'Fills the low ground with lakes or a sea.', {
    applies: onGround,
    start: (_, around) => ({ level: rounded(around.heights()[0] + 0.3 * reliefOf(around)) }),
  }),
  camera: hinted(
    z
      .strictObject({
        azimuth: slider([0, 360], 145, 'Where the camera is, in degrees clockwise from north.'),
        elevation: slider([-89, 89], 29, 'How high the camera is, in degrees.'),
        zoom: slider(ZOOM_RANGE, 1, 'How near the camera is. At 1 the whole land fits the picture.'),
        target: hinted(
          z.tuple([real, real, real]).optional(),
          "The point that the camera circles, from the grid's centre at height 0, or from the middle of a mesh.",
        ),
      })
      .prefault({}),
    'The opening view.',
  ),
});

export type Look = z.output<typeof lookSchema>;

const DEFAULT_LOOK = lookSchema.parse({});

export function lookOf({ look }: { look?: Look }): Look {
  return look ?? DEFAULT_LOOK;
}

/** Rivers and lakes have a colour even where there is no sea. */
export function waterColorOf({ water }: Look): string {
  return water?.color ?? '#14424c';
}

/** A look's palette, with its stops in order. */
export function paletteOf({ palette }: Look): Palette {
  const given = typeof palette === 'string' ? palettes[palette] : palette;
  return { ...given, stops: given.stops.toSorted((a, b) => a.at - b.at) };
}
