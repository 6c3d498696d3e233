// Our side places at least a million objects on a land, and the peer is that land's heights at 2048². The centre moves.
import { createField, generateGrid, presets, sampleSurface, scatter, amplitudeBound } from 'terrawave';
import { requireNear, spotChecks } from './contest.js';

const LEAST = 1e6;

function contestOn(preset, spacing, mask) {
  // Each round makes its own fields, with its own seed, so that neither side finds erosion or slopes in a cache.
  const fieldOf = (round, side) =>
    createField({
      ...preset,
      layers: preset.layers.map((layer, index) =>
        index ? layer : { ...layer, variant: 0, offset: (layer.offset ?? 0) + (2 * round + side) / 1000 },
      ),
      scatter: [{ name: 'pine', spacing, mask, seed: round }],
    });
  function check([{ count, positions }], _, round) {
    if (count < LEAST) throw new Error(`Only ${count} objects were placed.`);
    const field = fieldOf(round, 0);
    for (const n of spotChecks(count, round)) {
      const [x, y, z] = positions.subarray(3 * n, 3 * n + 3);
      requireNear(`Object ${n}`, y, sampleSurface(field, x, z), 1e-4 * amplitudeBound(field));
    }
  }
  return {
    ours: (round) => scatter(fieldOf(round, 0)),
    peer: (round) => generateGrid(fieldOf(round, 1), { size: 2048 }),
    check,
  };
}

const MASK = [{ slope: [0, 35] }, { height: [5, 900] }];

export const scatterAlpine = () => contestOn(presets.alpine, 5.9, MASK);
export const scatterEroded = () => contestOn(presets.mountains, 6.5, MASK);
