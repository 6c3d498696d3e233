import * as z from 'zod';
import { curveOperation } from '../../operators/curve.js';
import { hinted } from '../hints.js';
import { blendKey, layerKeys } from '../layer-keys.js';
import { curve as curveKeys } from '../values.js';
import type { LayerKind } from './kind.js';

const { name, muted, variant, seed, mask } = layerKeys;

const schema = hinted(
  z.strictObject({
    kind: z.literal('curve'),
    name,
    ...curveKeys.shape,
    blend: blendKey('replace'),
    muted,
    variant,
    seed,
    mask,
  }),
  'Reshapes the heights of the ground beneath, or cuts it into terraces.',
);

export const curve: LayerKind<typeof schema> = {
  schema,
  expand: (layer, { slopeBeneath }) => ({
    terms: [],
    operation: curveOperation(layer, slopeBeneath),
    blend: 'replace',
  }),
  starter: (extent) => ({ kind: 'curve', terraces: { step: extent / 100, strength: 0.7 } }),
};
