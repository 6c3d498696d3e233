import * as z from 'zod';
import { rounded } from '../../format.js';
import { craterTerm } from '../../sources/craters.js';
import { hinted } from '../hints.js';
import { layerKeys } from '../layer-keys.js';
import { limits } from '../limits.js';
import { ranged, sizeRange } from '../values.js';
import type { LayerKind } from './kind.js';

/** Each class of sizes is a term, and spans at most half a doubling. */
const CLASSES_PER_DOUBLING = 2;

const WIDEST_RANGE = 2 ** (limits.octavesPerLayer / CLASSES_PER_DOUBLING);

const keys = z.strictObject({
  kind: z.literal('craters'),
  sizes: hinted(
    sizeRange.refine(([smallest, largest]) => largest <= WIDEST_RANGE * smallest, {
      error: `is too wide. Give a largest diameter of at most ${WIDEST_RANGE} times the smallest.`,
    }),
    'The smallest and the largest diameter, from rim to rim.',
    { parts: ['smallest', 'largest'] },
  ),
  density: hinted(ranged(0, 1).default(0.5), 'How crowded they are. At 1 they overlap, as on old ground.', {
    slider: [0, 1],
  }),
  exponent: hinted(
    ranged(0.1, 10).default(2),
    'The higher it is, the rarer the large ones are. At 2, every size covers as much ground.',
    { slider: [1, 4] },
  ),
  depth: hinted(ranged(0, 1).default(0.2), "A fresh crater's depth, as a share of its diameter.", { slider: [0, 0.5] }),
  rim: hinted(ranged(0, 1).default(0.25), 'The share of that depth which the rim stands above the ground.', {
    slider: [0, 1],
  }),
  ...layerKeys,
});

const schema = hinted(keys, 'Bowls with raised rims: a few large ones, and ever more small ones.');

/** A layer for a mesh with this diagonal, or land of this width. */
export function usualCraters(width: number): z.output<typeof schema> {
  return schema.parse({ kind: 'craters', sizes: [rounded(width / 96), rounded(width / 6)] });
}

export const craters: LayerKind<typeof schema> = {
  schema,
  expand({ sizes: [smallest, largest], density, exponent, depth, rim, stretch = 1 }, { seed, transform, period }) {
    const wanted = CLASSES_PER_DOUBLING * Math.log2(largest / smallest);
    // Rounded sizes may pass a whole number of classes by a hair.
    const count = Math.max(1, Math.ceil(wanted - 0.05));
    const spread = (largest / smallest) ** (1 / count);
    return Array.from({ length: count }, (_, index) => {
      // The lattice alone gives an exponent of 2. For another, the classes at one end are thinned.
      const thinned = spread ** ((exponent - 2) * (exponent > 2 ? index - (count - 1) : index));
      const chance = density * Math.min(1, wanted / count) * thinned;
      const diameter = largest / spread ** index;
      const term = craterTerm({ diameter, spread, exponent, chance, depth, rim, transform, period }, seed, index);
      return { ...term, band: term.band * Math.min(1, stretch) };
    });
  },
  starter: usualCraters,
};
