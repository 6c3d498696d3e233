import type { LayerContext } from '../recipe/layers/kind.js';
import type { Recipe } from '../recipe/schema.js';
import { sourcesOf } from '../recipe/sources.js';

const numbers = new WeakMap<Float32Array, number>();
let lastNumber = 0;

/** Text that is the same, on one thread, only for recipes whose first `count` layers make the same ground at time 0. */
export function describeGround(recipe: Recipe, count: number, rasterOf: LayerContext['rasterOf']): string {
  const layers = recipe.layers.slice(0, count);
  const rasters = sourcesOf({ layers }).map(({ source }) => {
    const { samples, columns, spacing, plain } = rasterOf(source);
    if (!numbers.has(samples)) numbers.set(samples, ++lastNumber);
    return [numbers.get(samples), columns, spacing, plain];
  });
  const unnamed = layers.map((layer) => ({ ...layer, name: undefined }));
  return JSON.stringify([recipe.seed, recipe.period, unnamed, count > layers.length && recipe.curve, rasters]);
}
