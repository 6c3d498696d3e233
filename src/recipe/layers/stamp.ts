import * as z from 'zod';
import { InputError } from '../../errors.js';
import { rounded } from '../../format.js';
import { seedKey } from '../../noise/hash.js';
import type { Mask } from '../../sources/mask.js';
import type { Region } from '../../sources/region.js';
import { boxOfTurned, roundedRectangle } from '../../sources/rounded.js';
import { PROFILES, stamp as stampSource } from '../../sources/stamp.js';
import { hinted } from '../hints.js';
import { layerKeys } from '../layer-keys.js';
import { amplitude, length, place, ranged, source } from '../values.js';
import type { LayerKind } from './kind.js';

const SHAPES = Object.keys(PROFILES) as (keyof typeof PROFILES)[];

const USUAL_VARIATION = 0.5;

/** Over this outer share of its radius, a stamp's blend and offset give way to the ground beneath. */
const SKIRT = 0.2;

const { name, ...shaping } = layerKeys;

const keys = z
  .strictObject({
    kind: z.literal('stamp'),
    name,
    shape: hinted(z.enum(SHAPES).optional(), 'The landform.', {
      neutral: 'hill',
      applies: (layer: { source?: string }) => layer.source === undefined,
    }),
    source: hinted(source.optional(), 'A height map or a grey image, in place of a shape.', {
      applies: (layer: { source?: string }) => layer.source !== undefined,
    }),
    center: hinted(place.default([0, 0]), 'Its middle: x runs east, and z south.'),
    radius: hinted(length, 'From its middle to where it ends.'),
    height: hinted(amplitude, "The height of its top, or the depth of a crater's floor."),
    spacing: hinted(length.optional(), 'Repeats it all over the land, about this far apart.', {
      start: ({ radius, stretch = 1 }: { radius: number; stretch?: number }) =>
        rounded(2.5 * radius * Math.max(1, stretch)),
    }),
    variation: hinted(ranged(0, 0.9).optional(), 'How much smaller the smallest of the repeats is.', {
      neutral: USUAL_VARIATION,
      slider: [0, 0.9],
      applies: (layer: { spacing?: number }) => layer.spacing !== undefined,
    }),
    ...shaping,
  })
  .superRefine(({ shape, source, radius, stretch = 1, spacing, variation }, context) => {
    const complain = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
    const longest = radius * Math.max(1, stretch);
    if (shape && source) complain('shape', 'stands beside a "source". Give only one of them.');
    if (spacing !== undefined && spacing < longest)
      complain('spacing', `is ${spacing}, less than the stamp's longest radius. Give at least ${longest}.`);
    if (spacing === undefined && variation !== undefined)
      complain('variation', 'is for a stamp that repeats. Give a "spacing", or remove it.');
  });

const schema = hinted(keys, 'A hill, a mesa, a volcano or a crater: one in its place, or many all over the land.');

export const stamp: LayerKind<typeof schema> = {
  schema,
  expand(layer, { seed, transform, period, rasterOf }) {
    const { center, radius, spacing, stretch = 1, variation = USUAL_VARIATION, blend = 'add' } = layer;
    const shape = layer.source === undefined ? (layer.shape ?? 'hill') : rasterOf(layer.source);
    const repeat =
      spacing === undefined
        ? undefined
        : { spacing, variation, turns: layer.rotation === undefined, key: seedKey(seed, 0x57a3) };
    const band = radius * Math.min(1, stretch) * (repeat ? 1 - variation : 1);
    const source = stampSource({ shape, center, radius, transform, period, repeat });
    const terms = [{ source, amplitude: layer.height, band }];
    if (repeat) return { terms };

    if (period && 2 * radius * Math.max(1, stretch) > period)
      throw new InputError(`it is wider than the period of ${period}. Shrink it, or lengthen the period.`);
    const regionAt = (share: number): Region => [boxOfTurned(center, [share * radius, share * radius], transform)];
    if (blend === 'add' && !layer.offset) return { terms, region: regionAt(1) };
    const outline: Mask = {
      middle: 0.5,
      term: { source: roundedRectangle({ center, rim: radius, transform, period }), amplitude: 0.5, band },
      step: { threshold: SKIRT / 2, softness: SKIRT / 2 },
      warped: true,
      reach: (_, softness) => regionAt(1 - SKIRT / 2 + softness),
    };
    return { terms, outline };
  },
  starter: (extent) => ({ kind: 'stamp', shape: 'hill', center: [0, 0], radius: extent / 8, height: extent / 20 }),
};
