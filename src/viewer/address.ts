// The viewer's state in its URL: ?preset=NAME&size=N&center=x,z, or #recipe=… once the recipe has been edited.
import { blaming } from '../errors.js';
import { recipeFromFragment, recipeToFragment } from '../io/recipe-link.js';
import { ASTEROID, asteroidRecipe, asteroidShape } from '../mesh/asteroid.js';
import { applyOverrides, formatSize, parseNumber, parsePair, parseSize } from '../recipe/overrides.js';
import { defaultPreset, presetNames, presets, requirePresetName, type PresetName } from '../recipe/presets.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import type { MeshChoice } from './mesh-subject.js';

export interface Selection {
  readonly recipe: Recipe;
  /** Whether the user chose the size, so that it holds on a software adapter too. */
  readonly sizeGiven: boolean;
  /** A link can name only the generated asteroid. */
  readonly mesh?: MeshChoice;
}

/** The preset that a recipe is, apart from the size and centre that a query can state. */
export function presetOf(recipe: Recipe): PresetName | undefined {
  const { size, center } = recipe.grid;
  const text = JSON.stringify(recipe);
  return presetNames.find(
    (name) => JSON.stringify(applyOverrides(parseRecipe(presets[name]), { size, center })) === text,
  );
}

export function asteroidSelection(): Required<Selection> {
  return { recipe: parseRecipe(asteroidRecipe), sizeGiven: false, mesh: { name: ASTEROID, model: asteroidShape() } };
}

function readAsteroid(parameters: URLSearchParams, own: Recipe | undefined): Selection {
  const { recipe, mesh } = asteroidSelection();
  const edge = parameters.get('edge');
  const refining = {
    targetEdge: edge === null ? undefined : parseNumber('edge', edge),
    onlyMissing: parameters.has('missing'),
  };
  return { recipe: own ?? recipe, sizeGiven: false, mesh: { ...mesh, ...refining } };
}

export function readAddress({ searchParams, hash }: URL): Selection {
  return blaming('This link', () => {
    const [preset, size, center] = ['preset', 'size', 'center'].map((name) => searchParams.get(name));
    const own = recipeFromFragment(hash);
    if (preset === ASTEROID) return readAsteroid(searchParams, own);
    const recipe = own ?? parseRecipe(presets[requirePresetName(preset ?? defaultPreset)]);
    const overrides = {
      size: size === null ? undefined : parseSize('size', size),
      center: center === null ? undefined : parsePair('center', center),
    };
    return { recipe: applyOverrides(recipe, overrides), sizeGiven: size !== null };
  });
}

/** `base` with the selection in place of any earlier one. */
export function writeAddress(base: URL, { recipe, sizeGiven, mesh }: Selection): URL {
  const url = new URL(base);
  const { size, center } = recipe.grid;
  const preset = mesh ? undefined : presetOf(recipe);
  const asteroid = mesh?.name === ASTEROID;
  const named = preset && (sizeGiven || formatSize(size) === formatSize(parseRecipe(presets[preset]).grid.size));
  const parameters = {
    preset: asteroid ? ASTEROID : named && preset,
    edge: asteroid && mesh.targetEdge?.toString(),
    missing: asteroid && mesh.onlyMissing && '1',
    size: sizeGiven && formatSize(size),
    center: named && center.join() !== parseRecipe(presets[preset]).grid.center.join() && center.join(),
  };
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  url.hash =
    named || (asteroid && JSON.stringify(recipe) === JSON.stringify(parseRecipe(asteroidRecipe)))
      ? ''
      : recipeToFragment(recipe);
  return url;
}
