// Tells whether a recipe is a preset, so that a link or a command can name it and need not spell it out.
import { presetNames, presets, type PresetName } from '../recipe/presets.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { isAlike } from './alike.js';

/** Whether two recipes are alike in all but the seed and the grid, which flags can state. */
export function isVariantOf(base: Recipe, recipe: Recipe): boolean {
  const ignored = { seed: undefined, grid: undefined };
  return isAlike({ ...base, ...ignored }, { ...recipe, ...ignored });
}

const parsed = new Map<PresetName, Recipe>();

/** A preset with its defaults filled in. Treat it as read-only. */
export function presetRecipe(name: PresetName): Recipe {
  const recipe = parsed.get(name) ?? parseRecipe(presets[name]);
  parsed.set(name, recipe);
  return recipe;
}

/** The preset that a recipe is, apart from its seed and its grid. */
export function presetBehind(recipe: Recipe): PresetName | undefined {
  return presetNames.find((name) => isVariantOf(presetRecipe(name), recipe));
}

/** The preset that a recipe is, apart from the size and centre that a query can state. */
export function presetOf(recipe: Recipe): PresetName | undefined {
  const name = presetBehind(recipe);
  const preset = name && presetRecipe(name);
  return preset?.seed === recipe.seed && preset.grid.extent === recipe.grid.extent ? name : undefined;
}
