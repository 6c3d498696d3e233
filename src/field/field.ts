import { InputError } from '../errors.js';
import { deriveSeed } from '../noise/hash.js';
import type { Lattice, Vec3 } from '../noise/lattice.js';
import { noises } from '../noise/registry.js';
import type { Octave, Wave } from '../recipe/layers/kind.js';
import { layerKinds, type Layer } from '../recipe/layers/registry.js';
import { limits } from '../recipe/limits.js';
import { parseRecipe, type Recipe, type RecipeInput } from '../recipe/schema.js';

export interface WaveTerm extends Wave {
  readonly kind: 'wave';
  readonly wavelength: number;
}

export interface OctaveTerm extends Octave {
  readonly kind: 'octave';
  readonly lattice: Lattice;
  /** In cells. */
  readonly offset: Vec3;
}

export type Term = WaveTerm | OctaveTerm;

/** The factor `middle + term`. */
export interface Mask {
  readonly middle: number;
  readonly term: OctaveTerm;
}

/** The sum of the terms, times the mask. */
export interface FieldLayer {
  readonly terms: readonly Term[];
  readonly mask?: Mask;
}

/** A checked recipe, ready to evaluate. Make one with `createField`. */
export interface Field {
  /** The recipe with its defaults filled in. Changing it does not change the field. */
  readonly recipe: Recipe;
  /** The unmuted layers. Their form is not part of the public interface. */
  readonly layers: readonly FieldLayer[];
}

/** The seed that the layer at `index` draws from. */
export function layerSeed(recipe: Recipe, index: number): number {
  return recipe.layers[index].seed ?? (index === 0 ? recipe.seed : deriveSeed(recipe.seed, index));
}

/** The seed of a mask that states none. Index 0 is free, since the first layer takes the recipe's seed unhashed. */
export function maskSeed(ownerSeed: number): number {
  return deriveSeed(ownerSeed, 0);
}

export function toTerm(part: Wave | Octave, seed: number, index: number): Term {
  if ('frequency' in part) return { kind: 'wave', ...part, wavelength: 1 / Math.hypot(...part.frequency) };
  const noise = noises[part.noise];
  return { kind: 'octave', ...part, lattice: noise.lattice(seed, index), offset: noise.offset(index) };
}

function toMask({ noise, wavelength, range, seed }: NonNullable<Layer['mask']>, ownerSeed: number): Mask {
  const lattice = noises[noise].lattice(seed ?? maskSeed(ownerSeed), 0);
  const amplitude = (range[1] - range[0]) / 2;
  return {
    middle: (range[0] + range[1]) / 2,
    term: { kind: 'octave', noise, amplitude, wavelength, speed: 0, lattice, offset: [0, 0, 0] },
  };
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
  const layers = recipe.layers.flatMap((layer, index): FieldLayer[] => {
    if (layer.muted) return [];
    const seed = layerSeed(recipe, index);
    const terms = layerKinds[layer.kind].expand(layer, seed).map((part, octave) => toTerm(part, seed, octave));
    return [{ terms, mask: layer.mask && toMask(layer.mask, seed) }];
  });
  const field = { recipe, layers };

  const count = layers.reduce((sum, layer) => sum + layer.terms.length, 0);
  if (count > limits.terms) {
    throw new InputError(`layers hold ${count} waves and octaves. Mute or remove some, to at most ${limits.terms}.`);
  }
  const tallest = Math.max(amplitudeBound(field), ...layers.map(({ terms }) => termsBound(terms)));
  if (tallest > limits.height) {
    throw new InputError(
      `layers reach a height of ${tallest.toExponential(1)}, over the limit of ${limits.height.toExponential()}. ` +
        'Lower an amplitude or a gain.',
    );
  }
  return field;
}

export function termsBound(terms: readonly Term[]): number {
  return terms.reduce(
    (sum, term) => sum + Math.abs(term.amplitude) * (term.kind === 'wave' ? 1 : noises[term.noise].peak),
    0,
  );
}

export function maskBound(mask: Mask | undefined): number {
  return mask ? Math.abs(mask.middle) + Math.abs(mask.term.amplitude) : 1;
}

/** The largest |height| that the recipe allows, whatever the place, time and gate. */
export function amplitudeBound(field: Field): number {
  return field.layers.reduce((sum, { terms, mask }) => sum + termsBound(terms) * maskBound(mask), 0);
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
