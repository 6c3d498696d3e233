import * as z from 'zod';
import { constant } from '../../sources/constant.js';
import { hinted } from '../hints.js';
import { layerKeys } from '../layer-keys.js';
import { level as height } from '../values.js';
import type { LayerKind } from './kind.js';

const { name, blend, muted, variant, seed, warp, mask } = layerKeys;

const schema = hinted(
  z.strictObject({
    kind: z.literal('level'),
    name,
    height: hinted(height, 'The height of the level ground.'),
    blend,
    muted,
    variant,
    seed,
    warp: hinted(warp, "Bends the outline of the layer's mask, as for a coast."),
    mask,
  }),
  'Level ground: a building site, a sea bed or a plateau.',
);

export const level: LayerKind<typeof schema> = {
  schema,
  expand: (layer) => ({ terms: [{ source: constant, amplitude: layer.height, band: Infinity }], warpsMasks: true }),
  starter: (extent) => ({
    kind: 'level',
    height: 0,
    blend: 'replace',
    mask: { noise: 'value', radius: extent / 10, range: [0, 1] },
  }),
};
