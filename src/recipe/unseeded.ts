// The parts of a recipe that stay the same when its seed changes.
import { noises, type NoiseName } from '../noise/registry.js';
import { masksOf } from './masks.js';
import type { Recipe } from './schema.js';
import type { Shaping } from './layer-keys.js';

/** The nearest in look to the noise that has no seed. */
export const SEEDED_NOISE: NoiseName = 'gradient';

interface Part {
  readonly path: string;
  readonly keys: { noise?: NoiseName; seed?: number };
}

/** The layers, warps and masks that are in effect and may draw from a seed. */
function partsOf(recipe: Recipe): Part[] {
  return recipe.layers.flatMap((layer: Shaping, index) => {
    const { muted, warp } = layer;
    if (muted) return [];
    const path = `layers[${index}]`;
    return [
      { path, keys: layer },
      ...(warp?.amplitude ? [{ path: `${path}.warp`, keys: warp }] : []),
      ...masksOf(layer).flatMap(({ keys, path: own }) => (keys.wavelength ? [{ path: `${path}.${own}`, keys }] : [])),
    ];
  });
}

function isSeedless({ keys: { noise } }: Part): boolean {
  return Boolean(noise && noises[noise].seedless);
}

/** The names of the noises in use that have no seed. */
export function seedlessNoises(recipe: Recipe): NoiseName[] {
  const parts = partsOf(recipe).filter(isSeedless);
  return [...new Set(parts.flatMap(({ keys }) => keys.noise ?? []))];
}

/** Puts `SEEDED_NOISE` in place of each noise in use that has no seed. */
export function replaceSeedlessNoises(recipe: Recipe): void {
  for (const { keys } of partsOf(recipe).filter(isSeedless)) keys.noise = SEEDED_NOISE;
}

/** Says which parts a change to the recipe's `seed` alone leaves as they are, and how to mend that. */
export function describeUnseeded(recipe: Recipe): string[] {
  const list = (parts: Part[]): string => parts.map(({ path }) => path).join(', ');
  const seedless = partsOf(recipe).filter(isSeedless);
  const own = partsOf(recipe).filter((part) => part.keys.seed !== undefined && !isSeedless(part));
  const causes: string[] = [];
  if (seedless.length > 0) {
    causes.push(
      `The noise ${seedlessNoises(recipe).join(', ')} has no seed: use "noise": "${SEEDED_NOISE}" in ${list(seedless)}.`,
    );
  }
  if (own.length > 0) causes.push(`A part's own "seed" wins: remove it from ${list(own)}.`);
  return causes;
}
