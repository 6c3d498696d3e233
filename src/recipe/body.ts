// What makes a mesh a small body, besides its relief. A height field takes no notice of it.
import * as z from 'zod';
import { rounded } from '../format.js';
import { hinted } from './hints.js';
import { limits } from './limits.js';
import { length, ranged, sizeRange } from './values.js';

export const SMOOTH_METHODS = ['neck', 'noise', 'slope'] as const;

export type SmoothMethod = (typeof SMOOTH_METHODS)[number];

export const burialRange = z
  .tuple([ranged(0, 1), ranged(0, 1)])
  .refine(([low, high]) => low <= high, { error: 'is out of order. Give the smaller share first.' });

export const pondsSchema = z.strictObject({
  fraction: hinted(ranged(0, 1).default(0.15), 'The share of the surface that the ponds cover.', { slider: [0, 1] }),
  method: hinted(
    z.enum(SMOOTH_METHODS).default('noise'),
    'Where they lie: about the neck, in patches of noise, or by slope, where the mesh bends least.',
  ),
  wavelength: hinted(length.optional(), "The size of the noise's patches. With none, it is a third of the mesh.", {
    absent: 'to suit',
    applies: ({ method }: { method: SmoothMethod }) => method === 'noise',
    reach: (value, { width }) => value || width / 3,
  }),
  calm: hinted(ranged(0, 1).default(0.9), 'The share of the relief that a pond takes away.', { slider: [0, 1] }),
  shore: hinted(length.optional(), 'The width over which a pond gives way to rough ground.', {
    absent: 'to suit',
    reach: (value, { width }) => value || width / 10,
  }),
});

export const bouldersSchema = z.strictObject({
  count: hinted(z.int().min(0).max(limits.bodyBoulders).default(5000), 'About how many there are, before ponds.', {
    slider: [0, 100_000],
  }),
  sizes: hinted(
    sizeRange.optional(),
    'The smallest and the largest diameter. With none, they suit the mesh and the count.',
    {
      parts: ['smallest', 'largest'],
      start: (_, { width }) => [rounded(width / 200), rounded(width / 14)],
    },
  ),
  exponent: hinted(ranged(0.1, 10).default(2.2), 'The higher it is, the rarer the large ones are.', { slider: [1, 4] }),
  burial: hinted(burialRange.default([0.3, 0.6]), 'The share of its height to which a boulder is sunk.', {
    parts: ['largest', 'smallest'],
    reach: () => 0.5,
  }),
});

export const bodySchema = z.strictObject({
  round: hinted(z.boolean().optional(), "Curves the surface between the mesh's own vertices, so that no facets show."),
  ponds: hinted(pondsSchema.optional(), 'Smooth ground, with little relief and no boulders.', {
    start: () => pondsSchema.parse({}),
  }),
  boulders: hinted(bouldersSchema.optional(), 'Angular rocks of every size, half sunk in the ground.', {
    start: () => bouldersSchema.parse({}),
  }),
});

export type Ponds = z.output<typeof pondsSchema>;
export type BodyBoulders = z.output<typeof bouldersSchema>;
export type Body = z.output<typeof bodySchema>;
