// What a mask may say. src/field/masks.ts gives it its meaning.
import * as z from 'zod';
import { rounded } from '../format.js';
import type { NoiseName } from '../noise/registry.js';
import { hinted, reliefOf, type Conversion, type Surroundings } from './hints.js';
import { limits } from './limits.js';
import { isSeeded, length, noise, pair, place, ranged, real, seed, source } from './values.js';

/** What is measured of the ground beneath over some length. */
const MEASURES = ['slope', 'curvature', 'flow'] as const;

/** A mask has exactly one of these keys. */
const KINDS = ['wavelength', 'radius', 'polygon', 'source', 'height', ...MEASURES, 'sediment', 'water'] as const;

export type MaskKind = (typeof KINDS)[number];

/** What the rules of a mask's keys read of it. */
type MaskShape = Partial<Record<MaskKind, unknown>> & { noise: NoiseName; threshold?: number; softness?: number };

export function kindOfMask(mask: Partial<Record<MaskKind, unknown>>): MaskKind {
  return KINDS.find((kind) => mask[kind] !== undefined) ?? 'wavelength';
}

/** The keys that only some kinds take. A noise mask has always let a `center` pass. */
const TAKEN_BY = {
  center: ['wavelength', 'radius', 'source'],
  threshold: ['wavelength', 'radius'],
  softness: ['wavelength', 'radius'],
  feather: KINDS.filter((kind) => kind !== 'wavelength'),
  extent: ['source'],
  length: MEASURES,
} satisfies Record<string, readonly MaskKind[]>;

function is(...kinds: readonly MaskKind[]): (mask: MaskShape) => boolean {
  return (mask) => kinds.includes(kindOfMask(mask));
}

const isStepped = (mask: MaskShape): boolean => is('radius')(mask) || (mask.threshold ?? mask.softness) !== undefined;

const band = pair.refine(([low, high]) => low <= high, { error: 'is out of order. Give [low, high].' });

function bandKey(kind: MaskKind, line: string, reach?: (around: Surroundings) => number): z.ZodOptional<typeof band> {
  return hinted(band.optional(), line, {
    applies: is(kind),
    parts: ['low', 'high'],
    ...(reach && { reach: (_, around) => reach(around) }),
  });
}

const keys = z.strictObject({
  noise: hinted(noise, "The random pattern of the mask's patches.", { applies: is('wavelength') }),
  wavelength: hinted(length.optional(), "The size of the mask's patches.", { applies: is('wavelength') }),
  radius: hinted(length.optional(), "From the disc's middle to its edge.", { applies: is('radius') }),
  polygon: hinted(z.array(place).min(3).max(limits.points).optional(), 'The corners of the outline, in order.', {
    applies: is('polygon'),
    noun: 'corner',
  }),
  source: hinted(source.optional(), 'A grey image: white shows the layer, and black hides it.', {
    applies: is('source'),
  }),
  extent: hinted(length.optional(), "The image's width on the ground.", { applies: is('source') }),
  center: hinted(place.optional(), 'Its middle: x runs east, and z south.', {
    applies: is('radius', 'source'),
    neutral: [0, 0],
  }),
  height: bandKey('height', 'Shows the layer where the ground beneath lies between these heights.', reliefOf),
  slope: bandKey('slope', 'Shows the layer where the ground beneath is this steep, in degrees.', () => 45),
  curvature: bandKey('curvature', 'Shows the layer by how the ground bends: above 0 on ridges, below 0 in hollows.'),
  flow: bandKey('flow', 'Shows the layer where this much land drains through, as an area.'),
  sediment: bandKey('sediment', 'Shows the layer where an erosion beneath has left sediment this thick.'),
  water: bandKey('water', 'Shows the layer where the rivers and lakes of an erosion beneath are this deep.'),
  length: hinted(length.optional(), 'The distance that it is measured over. With none, it suits the ground beneath.', {
    applies: is(...MEASURES),
    start: (_, { width }) => rounded(width / 200),
  }),
  feather: hinted(real.min(0).optional(), 'How far outside its edge the mask fades out, in its own units.', {
    applies: is(...TAKEN_BY.feather),
    neutral: 0,
    reach: (value, { width }) => value || width / 50,
  }),
  invert: hinted(z.boolean().optional(), 'Shows the layer where the mask would hide it.'),
  range: hinted(pair.default([0, 1]), 'What the layer is multiplied by, where the mask is lowest and highest.', {
    parts: ['low', 'high'],
    reach: () => 1,
  }),
  threshold: hinted(
    ranged(-1, 1).optional(),
    'Gives the mask an edge. The higher it is, the less of the layer shows.',
    {
      applies: is(...TAKEN_BY.threshold),
      slider: [-1, 1],
      fallback: (mask: MaskShape) => (isStepped(mask) ? 0 : undefined),
    },
  ),
  softness: hinted(ranged(0.02, 1).optional(), "How gradual the mask's edge is.", {
    applies: is(...TAKEN_BY.softness),
    slider: [0.02, 1],
    fallback: (mask: MaskShape) => (isStepped(mask) ? 0.25 : undefined),
  }),
  seed: hinted(seed.optional(), "The mask's own seed. With none, it follows the layer's.", {
    applies: (mask: MaskShape) => is('wavelength')(mask) && isSeeded(mask),
    fallback: (_, { layer, entry }) => layer?.seeds.mask(entry),
  }),
});

export type MaskKeys = z.output<typeof keys>;

function checkKind(mask: MaskKeys, context: z.RefinementCtx): void {
  const given = KINDS.filter((kind) => mask[kind] !== undefined);
  if (given.length !== 1) {
    const mend =
      given.length > 1
        ? 'To combine masks, give a list of them.'
        : 'A wavelength gives patches of noise, and a radius a disc.';
    const names = (given.length > 1 ? given : KINDS).map((kind) => `"${kind}"`);
    const message = `needs exactly one of ${names.slice(0, -1).join(', ')} and ${names.at(-1)}. ${mend}`;
    return context.addIssue({ code: 'custom', message });
  }
  for (const [key, kinds] of Object.entries<readonly MaskKind[]>(TAKEN_BY)) {
    if (mask[key as keyof MaskKeys] === undefined || kinds.includes(given[0])) continue;
    const instead = { feather: ' Use "softness".', softness: ' Use "feather".' }[key] ?? ' Remove it.';
    context.addIssue({ code: 'custom', path: [key], message: `has no meaning for a mask by "${given[0]}".${instead}` });
  }
}

/** A choice that makes a mask into another kind, with the keys that `own` gives. */
function toKind(
  kind: MaskKind,
  label: string,
  hint: string,
  own: (mask: MaskKeys, around: Surroundings) => Partial<MaskKeys>,
): Conversion<MaskKeys> {
  const takes = ([key]: [string, unknown]): boolean =>
    key !== 'feather' &&
    !KINDS.some((each) => each === key) &&
    (TAKEN_BY as Partial<Record<string, readonly MaskKind[]>>)[key]?.includes(kind) !== false;
  return {
    label,
    hint,
    applies: (mask) => kindOfMask(mask) !== kind,
    convert: (mask, around) =>
      ({ ...Object.fromEntries(Object.entries(mask).filter(takes)), ...own(mask, around) }) as MaskKeys,
  };
}

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

const conversions = [
  toKind('radius', 'disc', 'Shows the layer inside one disc, as for an island.', (mask, around) => ({
    ...(!mask.center && around.center.some(Boolean) && { center: pair.parse(around.center) }),
    radius: mask.wavelength ?? rounded(around.width / 3),
  })),
  toKind('wavelength', 'noise', 'Shows the layer in random patches.', ({ radius }, { width }) => ({
    wavelength: radius ?? rounded(width / 3),
  })),
  toKind('polygon', 'polygon', 'Shows the layer inside an outline.', (mask, around) => {
    const [[x, z], half] = [mask.center ?? around.center, mask.radius ?? rounded(around.width / 6)];
    return { polygon: CORNERS.map(([east, south]) => [x + east * half, z + south * half]), feather: rounded(half / 4) };
  }),
  toKind('height', 'height', 'Shows the layer on high or on low ground.', (_, around) => ({
    height: [rounded(around.heights()[1] - reliefOf(around) / 2), rounded(around.heights()[1] + reliefOf(around))],
    feather: rounded(reliefOf(around) / 10),
  })),
  toKind('slope', 'slope', 'Shows the layer on steep or on gentle ground.', () => ({
    slope: [25, 90],
    feather: 10,
  })),
  toKind('curvature', 'curvature', 'Shows the layer on ridges or in hollows.', () => ({ curvature: [0, 1] })),
  toKind('flow', 'flow', 'Shows the layer where water gathers.', (_, { width }) => ({
    flow: [rounded((width / 20) ** 2), rounded(width ** 2)],
  })),
];

export const mask = hinted(keys.superRefine(checkKind), 'Shows the layer only in places.', {
  conversions,
  form: { label: 'by', otherwise: 'image' },
});

export const masks = hinted(
  z
    .union([mask, z.array(mask).max(limits.masks)], { error: 'Give a mask in { }, or a list of masks in [ ].' })
    .optional(),
  'Shows the layer only in places: by an outline, by noise, or by the ground beneath. Those of a list multiply.',
  { start: (_, { width }) => ({ noise: 'gradient', wavelength: rounded(width / 3) }) },
);

/** A layer's masks as a list, each with its path from the layer. */
export function masksOf({ mask }: { mask?: MaskKeys | MaskKeys[] }): { keys: MaskKeys; path: string }[] {
  if (Array.isArray(mask)) return mask.map((keys, index) => ({ keys, path: `mask[${index}]` }));
  return mask ? [{ keys: mask, path: 'mask' }] : [];
}
