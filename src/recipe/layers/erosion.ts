import * as z from 'zod';
import type { Channel, Erosion } from '../../erosion/erosion.js';
import { erodedBound, erosionDefaults } from '../../erosion/settings.js';
import { rounded } from '../../format.js';
import { eroded, type Eroded } from '../../sources/eroded.js';
import { weightOf } from '../../sources/mask.js';
import { WHOLE_CELLS } from '../../sources/raster/sampling.js';
import type { Source } from '../../sources/source.js';
import { hinted } from '../hints.js';
import { blendKey, layerKeys } from '../layer-keys.js';
import { length, level, ranged } from '../values.js';
import type { LayerKind } from './kind.js';
import { roughnessUnder } from './roughness.js';

/** By default there are this many cells to the land's longest wavelength, or this many to a height map's cell. */
const [CELLS_PER_WAVELENGTH, CELLS_PER_SAMPLE] = [400, 4];

const USUAL_ROUGHNESS = 0.5;

const { name, muted, variant, seed, mask } = layerKeys;

function share(usual: number, line: string): z.ZodOptional<z.ZodNumber> {
  return hinted(ranged(0, 1).optional(), line, { neutral: usual, slider: [0, 1] });
}

const keys = z.strictObject({
  kind: z.literal('erosion'),
  name,
  model: hinted(
    z.literal(1, { error: 'This release knows model 1; a higher one needs a newer terrawave.' }).optional(),
    'The method. A model keeps its land in every later release.',
    { applies: () => false },
  ),
  strength: share(erosionDefaults.strength, 'How deep the valleys are cut.'),
  sediment: share(erosionDefaults.sediment, 'How wide the flat valley floors and the fans are.'),
  talus: hinted(ranged(10, 70).optional(), 'The steepest slope that loose rock holds, in degrees.', {
    neutral: erosionDefaults.talus,
    slider: [15, 60],
  }),
  hardness: share(erosionDefaults.hardness, 'How much the rock varies, from place to place and from bed to bed.'),
  rivers: share(erosionDefaults.rivers, 'How far upstream water shows, and how wide. At 0 the land is dry.'),
  roughness: share(USUAL_ROUGHNESS, 'How rough bare rock is, below the size of a cell.'),
  cell: hinted(length.optional(), 'The width of the smallest gullies. With none, it suits the land.', {
    start: (_, { width }) => rounded(width / 1000),
  }),
  seaLevel: hinted(level.optional(), 'Rivers end at this height, and ground under it is left as it is.', {
    start: () => 0,
  }),
  reshape: hinted(z.boolean().optional(), "On a height map, also changes what the map's own samples say."),
  blend: blendKey('replace'),
  muted,
  variant,
  seed,
  mask,
});

const schema = hinted(keys, 'Wears the ground beneath into valleys and ridges, with rivers that reach the sea.');

export const erosion: LayerKind<typeof schema> = {
  schema,
  expand(layer, context) {
    const {
      strength,
      sediment,
      talus,
      hardness,
      rivers,
      roughness = USUAL_ROUGHNESS,
      seaLevel = context.shore,
    } = layer;
    const { wavelength, relief, mapCell } = context.scale;
    const kept = layer.reshape ? undefined : mapCell;
    const cell = layer.cell ?? (kept ? kept / CELLS_PER_SAMPLE : rounded(wavelength / CELLS_PER_WAVELENGTH, 2));
    const keptLevel = kept && Math.max(0, Math.round(Math.log2(kept / cell)));
    const controls = Object.entries({ strength, sediment, talus, hardness, rivers, keptLevel });
    const made: Erosion = context.erode({
      ...Object.fromEntries(controls.filter(([, value]) => value !== undefined)),
      cell,
      seaLevel,
      seed: context.seed,
    });
    const { settings } = made;
    const amplitude = erodedBound(settings);
    const common = { erosion: made, finestLevel: context.finestLevel, wavelength };
    const sourceOf = (channel: Channel, rest: Pick<Eroded, 'scale' | 'shift' | 'endLevel' | 'usualSlope'>): Source =>
      eroded({ ...common, channel, ...rest });
    const usualSlope = Math.max(0.3, (6 * relief) / wavelength) / amplitude;
    const height = {
      source: sourceOf('height', { scale: 1 / amplitude, shift: 0, usualSlope }),
      amplitude,
      band: Infinity,
    };
    // On a mesh that is too coarse for its top level, or as coarse as the height map, the ground beneath is all there is.
    const band = WHOLE_CELLS * settings.cell * 2 ** (settings.levels - 1) * (1 + 1e-4);
    const rough = weightOf(sourceOf('rough', { scale: 2, shift: -1 }), band);
    return {
      terms: [height],
      blend: 'replace',
      outline: weightOf(sourceOf('land', { scale: 2, shift: -1, endLevel: keptLevel }), band),
      detail: roughness > 0 ? { terms: roughnessUnder(settings.cell, 2 * roughness, context), mask: rough } : undefined,
      eroded: {
        erosion: made,
        height,
        water: { source: sourceOf('water', { scale: 1 / amplitude, shift: 0 }), amplitude, band },
      },
    };
  },
  starter: () => ({ kind: 'erosion' }),
};
