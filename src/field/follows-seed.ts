import type { Recipe } from '../recipe/schema.js';
import { expandRecipe } from './expand.js';
import { allTerms, layersOf } from './formula.js';

/** In wavelengths, and on no lattice line, where a noise can be 0 for every seed. */
const PROBES = [
  [0.37, 0.61],
  [5.29, -3.83],
  [-11.71, 8.43],
];

function probeTerms(recipe: Recipe): number[] {
  return layersOf({ stages: expandRecipe(recipe) })
    .flatMap(allTerms)
    .flatMap(({ amplitude, source }) => {
      const scale = Number.isFinite(source.wavelength) ? source.wavelength : 1;
      return PROBES.map(([x, z]) => amplitude * source.at(x * scale, 0, z * scale, 0));
    });
}

/** Whether the recipe's `seed` changes any of its terms. It asks the terms, so no kind of layer need say. */
export function followsSeed(recipe: Recipe): boolean {
  const [first, second] = [0, 1].map((seed) => probeTerms({ ...recipe, seed }));
  return first.some((value, index) => value !== second[index]);
}
