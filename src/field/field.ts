import { InputError } from '../errors.js';
import { deriveSeed } from '../noise/hash.js';
import { limits } from '../recipe/limits.js';
import { parseRecipe, type Recipe, type RecipeInput } from '../recipe/schema.js';
import { curveBound, toCurve, type Curve } from './curve.js';
import { expandLayer } from './expand.js';
import { layersBound, termsBound, type FieldLayer } from './terms.js';

/** The sum of some layers, through a curve. */
export interface Formula {
  readonly layers: readonly FieldLayer[];
  readonly curve?: Curve;
}

/** A checked recipe, ready to evaluate. Make one with `createField`. Only `recipe` is part of the public interface. */
export interface Field extends Formula {
  /** The recipe with its defaults filled in. Treat it as read-only. */
  readonly recipe: Recipe;
}

/** The seed that the layer at `index` draws from. */
export function layerSeed(recipe: Recipe, index: number): number {
  return recipe.layers[index].seed ?? (index === 0 ? recipe.seed : deriveSeed(recipe.seed, index));
}

/**
 * Checks a recipe and expands its layers into waves and octaves.
 *
 * @example
 * const field = createField({ version: 1, layers: [{ kind: 'fbm', wavelength: 400, amplitude: 40, octaves: 8 }] });
 * @throws InputError naming the path of the fault and its mend.
 */
export function createField(input: RecipeInput): Field {
  const recipe = parseRecipe(input);
  const layers = recipe.layers.flatMap((layer, index) =>
    layer.muted ? [] : [expandLayer(layer, layerSeed(recipe, index))],
  );
  const count = layers.reduce((sum, layer) => sum + layer.terms.length, 0);
  if (count > limits.terms) {
    throw new InputError(`layers hold ${count} waves and octaves. Mute or remove some, to at most ${limits.terms}.`);
  }
  const field = { recipe, layers, curve: recipe.curve && toCurve(recipe.curve, layers) };
  const tallest = Math.max(amplitudeBound(field), layersBound(layers), ...layers.map(({ terms }) => termsBound(terms)));
  if (!(tallest <= limits.height)) {
    throw new InputError(
      `layers reach a height of ${tallest.toExponential(1)}, over the limit of ${limits.height.toExponential()}. ` +
        'Lower an amplitude or a gain.',
    );
  }
  return field;
}

/** The largest |height| that the recipe allows, whatever the place, time and gate. */
export function amplitudeBound(field: Field): number {
  requireField(field);
  const bound = layersBound(field.layers);
  return field.curve ? curveBound(field.curve, bound) : bound;
}

/** Catches the easy slip of passing a recipe where a field belongs. */
export function requireField(field: Field): void {
  if (!(field as Partial<Field> | undefined)?.recipe) {
    throw new InputError('field is not a field. Make one from a recipe with createField(recipe).');
  }
}

/** Whether time changes the field at all. */
export function isAnimated({ recipe, layers }: Field): boolean {
  return recipe.timeScale !== 0 && layers.some(({ terms }) => terms.some(({ speed }) => speed !== 0));
}
