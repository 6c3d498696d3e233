import { InputError } from '../errors.js';
import { limits } from '../recipe/limits.js';
import type { RecipeJson } from '../recipe/parts.js';
import { parseRecipe, type Recipe, type RecipeInput } from '../recipe/schema.js';
import type { Rasters } from '../sources/raster/raster.js';
import { boundsOf } from './bounds.js';
import { expandRecipe, type Expansion } from './expand.js';
import { isMoving, layersOf, measuredMasks, type Formula } from './formula.js';
import { withMaterials } from './materials.js';
import { checkedRaster } from './rasters.js';

/** A checked recipe, ready to evaluate. Make one with `createField`. Only `recipe` and `rasters` are public. */
export interface Field extends Expansion {
  /** The recipe with its defaults filled in. Treat it as read-only. */
  readonly recipe: Recipe;
  /** So `createField(otherRecipe, field)` keeps them. */
  readonly rasters: Rasters;
  readonly bound: number;
  /** Whether its heights are a map of something else, for which no tolerance is promised. */
  readonly unchecked?: boolean;
}

export interface FieldOptions {
  /** The height maps and images that the recipe names. `terrawave/io` reads them. */
  rasters?: Rasters;
}

/**
 * Checks a recipe and expands its layers. It reads no file: see `rasters`.
 *
 * @example
 * const field = createField({ version: 1, layers: [{ kind: 'fbm', wavelength: 400, amplitude: 40, octaves: 8 }] });
 * @throws InputError naming the path of the fault and its mend.
 */
export function createField<Version extends number>(input: RecipeJson<Version>, options?: FieldOptions): Field;
export function createField(input: RecipeInput, options?: FieldOptions): Field;
export function createField(input: unknown, { rasters = {} }: FieldOptions = {}): Field {
  return fieldOf(parseRecipe(input), rasters, 0);
}

/** `finestLevel` and `draft` are for drafts.ts. */
export function fieldOf(recipe: Recipe, rasters: Rasters, finestLevel: number, draft = false): Field {
  const formula = expandRecipe(recipe, { rasterOf: (source) => checkedRaster(rasters, source), finestLevel, draft });
  const count = layersOf(formula).reduce((sum, layer) => sum + layer.terms.length, 0);
  if (count > limits.terms) {
    throw new InputError(`layers hold ${count} waves and octaves. Mute or remove some, to at most ${limits.terms}.`);
  }
  const measured = measuredMasks(withMaterials(formula)).length;
  if (measured > limits.measuredMasks) {
    throw new InputError(
      `layers${formula.materials.length > 0 ? ' and materials' : ''} have ${measured} masks by slope, curvature, flow, sediment or water, of which an erosion uses two. Mute or remove some, to at most ${limits.measuredMasks}.`,
    );
  }
  const { bound, tallest } = boundsOf(formula, 'widest');
  if (!(tallest <= limits.height)) {
    throw new InputError(
      `layers reach a height of ${tallest.toExponential(1)}, over the limit of ${limits.height.toExponential()}. ` +
        'Lower an amplitude or a gain.',
    );
  }
  return { ...formula, recipe, rasters, bound };
}

/** The largest |height| that the recipe allows, whatever the place, time and gate. */
export function amplitudeBound(field: Field): number {
  requireField(field);
  return field.bound;
}

/** Catches the easy slip of passing a recipe where a field belongs. */
export function requireField(field: Field): void {
  if (!(field as Partial<Field> | undefined)?.recipe) {
    throw new InputError('field is not a field. Make one from a recipe with createField(recipe).');
  }
}

/** Whether time changes the field at all. */
export function isAnimated(field: Formula & Pick<Field, 'recipe'>): boolean {
  return field.recipe.timeScale !== 0 && isMoving(layersOf(field));
}
