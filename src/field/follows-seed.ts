import type { Recipe } from '../recipe/schema.js';
import { expandRecipe } from './expand.js';
import { allTerms, layersOf } from './formula.js';

/** In wavelengths, and on no lattice line, where a noise can be 0 for every seed. */
const PROBES = [
  [0.37, 0.61],
  [5.29, -3.83],
  [-11.71, 8.43],
];

/** Which file a layer reads makes no difference to this. */
const ANY_RASTER = { columns: 2, rows: 2, samples: Float32Array.of(0, 1, 1, 0), plain: true };

function probeTerms(recipe: Recipe): number[] {
  return layersOf(
    expandRecipe({ ...recipe, period: undefined }, { rasterOf: () => ANY_RASTER, finestLevel: Infinity, draft: true }),
  )
    .flatMap(allTerms)
    .flatMap(({ amplitude, source }) => {
      const scale = Number.isFinite(source.wavelength) ? source.wavelength : 1;
      // Repeated stamps may miss every probe, but their key is among their words.
      const values = source.kind.placed
        ? (source.words?.(() => 0) ?? [])
        : PROBES.map(([x, z]) => source.at(x * scale, 0, z * scale, 0));
      return values.map((value) => amplitude * value);
    });
}

/** Whether the recipe's `seed` changes any of its terms. It asks the terms, so no kind of layer need say. */
export function followsSeed(recipe: Recipe): boolean {
  if (recipe.layers.some((layer) => layer.kind === 'erosion' && !layer.muted && layer.seed === undefined)) return true;
  const [first, second] = [0, 1].map((seed) => probeTerms({ ...recipe, seed }));
  return first.some((value, index) => value !== second[index]);
}
