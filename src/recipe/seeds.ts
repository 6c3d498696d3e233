// Which seed each part of a recipe draws from, and the edits that must keep or change that.
import { deriveSeed } from '../noise/hash.js';
import { layerKinds, type Layer } from './layers/registry.js';
import type { Recipe } from './schema.js';
import type { Shaping } from './layer-keys.js';

/** New seeds stay under this, so that they are easy to read and to type. */
const SHORT_SEEDS = 1e6;

function seedOfVariant(recipe: Recipe, variant: number): number {
  return variant === 0 ? recipe.seed : deriveSeed(recipe.seed, variant);
}

/** The seed that the layer at `index` draws from. */
export function layerSeed(recipe: Recipe, index: number): number {
  const { seed, variant = index }: Shaping = recipe.layers[index];
  return seed ?? seedOfVariant(recipe, variant);
}

/** The seed of a mask that states none. Index 0 is free, since variant 0 takes the recipe's seed unhashed. */
export function maskSeed(ownerSeed: number, placeInList = 0): number {
  const first = deriveSeed(ownerSeed, 0);
  return placeInList === 0 ? first : deriveSeed(first, placeInList);
}

/** The seed of a warp that states none. */
export function warpSeed(ownerSeed: number): number {
  return maskSeed(maskSeed(ownerSeed));
}

/** The layer as it must be written at `index` to be this variant. */
function placed(layer: Layer, index: number, variant: number): Layer {
  const copy: Layer & Shaping = { ...layer };
  if (variant !== index && 'variant' in layerKinds[layer.kind].schema.shape) copy.variant = variant;
  else delete copy.variant;
  return copy;
}

/** Keeps the layers whose indices are in `order`, in that order. Each keeps its shape, and still follows the seed. */
export function rearrangeLayers(recipe: Recipe, order: readonly number[]): void {
  recipe.layers = order.map((from, to) => {
    const { variant = from }: Shaping = recipe.layers[from];
    return placed(recipe.layers[from], to, variant);
  });
}

/** Adds a layer at the end, as a variant that no other layer is. */
export function appendLayer(recipe: Recipe, layer: Layer): void {
  const taken = new Set(
    recipe.layers.flatMap(({ variant }: Shaping, index) => [
      layerSeed(recipe, index),
      seedOfVariant(recipe, variant ?? index),
    ]),
  );
  let variant = recipe.layers.length;
  while (taken.has(seedOfVariant(recipe, variant))) variant++;
  recipe.layers.push(placed(layer, recipe.layers.length, variant));
}

/** Gives the recipe another seed, and so too each layer, warp, rule and mask that has its own. Those that were equal stay so. */
export function reseed(recipe: Recipe): void {
  const step = 1 + Math.floor(Math.random() * (SHORT_SEEDS - 1));
  const parts = recipe.layers.flatMap((layer: Shaping) => [layer, layer.warp, layer.mask].flat());
  const rules = recipe.scatter?.flatMap((rule) => [rule, rule.mask].flat()) ?? [];
  for (const part of [recipe, ...parts, ...rules]) {
    if (part?.seed !== undefined) part.seed = ((part.seed % SHORT_SEEDS) + step) % SHORT_SEEDS;
  }
}
