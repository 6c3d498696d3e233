// The keys that several kinds of layer share.
import * as z from 'zod';
import { rounded } from '../format.js';
import { noiseNames, type NoiseName } from '../noise/registry.js';
import { hinted } from './hints.js';
import { limits } from './limits.js';
import { masks } from './masks.js';
import { isSeeded, length, level, ranged, real, seed } from './values.js';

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

export const BLENDS = ['add', 'replace', 'min', 'max', 'multiply'] as const;

export type Blend = (typeof BLENDS)[number];

/** `usual` is what a kind of layer does unless it is told otherwise. */
export function blendKey(usual: Blend): z.ZodOptional<z.ZodEnum<{ [Name in Blend]: Name }>> {
  return hinted(z.enum(BLENDS).optional(), 'How it meets the ground beneath: min only cuts, and max only fills.', {
    neutral: usual,
  });
}

/** Keys of the layers that are patterns. The other kinds take those that suit them. */
export const layerKeys = {
  name: hinted(z.string().max(limits.nameLength).optional(), 'What you call this layer. It changes no height.'),
  blend: blendKey('add'),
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
  mask: masks,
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
export type Shaping = { kind: string; noise?: NoiseName } & Partial<
  Omit<z.output<z.ZodObject<typeof octaveKeys>>, 'shape'>
>;
