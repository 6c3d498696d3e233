// Fields that stand in for one whose erosion has not been computed yet.
import type { DraftErosion } from '../erosion/draft.js';
import { parseRecipe, type Recipe, type RecipeInput } from '../recipe/schema.js';
import type { Rasters } from '../sources/raster/raster.js';
import type { Wanted } from './ahead.js';
import { type Field, type FieldOptions, fieldOf } from './field.js';

/** The field with no level of erosion finer than this. It has the same kinds, and is quick to compute. */
export function previewOf(field: Field, finestLevel: number): Field {
  return field.erosions.length > 0 ? fieldOf(field.recipe, field.rasters, finestLevel) : field;
}

/**
 * A field that never computes erosion, for a thread that must stay free. Where the cache has the tiles, it is the field
 * itself. Elsewhere it has what coarser ones say, or the ground as it was.
 */
export function createDraft(input: RecipeInput, { rasters = {} }: FieldOptions = {}): Field {
  return guessedField(parseRecipe(input), rasters, 0).draft;
}

/** A draft of a preview, and what it had to guess in the making, such as the ground under a path. */
export function guessedField(recipe: Recipe, rasters: Rasters, finestLevel: number): { draft: Field; lacks: Wanted[] } {
  const draft = fieldOf(recipe, rasters, finestLevel, true);
  const lacks = draft.erosions.flatMap((erosion, index) =>
    (erosion as DraftErosion).takeLacks().map((lack) => ({ erosion, index, ...lack })),
  );
  return { draft, lacks };
}
