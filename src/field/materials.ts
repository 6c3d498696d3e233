// From a recipe's materials to the masks that say where each lies.
import { blaming } from '../errors.js';
import { deriveSeed } from '../noise/hash.js';
import { limits } from '../recipe/limits.js';
import { lookOf } from '../recipe/look.js';
import { masksOf } from '../recipe/masks.js';
import type { Recipe } from '../recipe/schema.js';
import { maskSeed } from '../recipe/seeds.js';
import { bandsOf } from '../recipe/surfaces.js';
import type { Mask } from '../sources/mask.js';
import { boundsOf } from './bounds.js';
import type { Formula, Overlay } from './formula.js';
import { toMask, type MaskContext } from './masks.js';

/** Past every layer's variant, so that a material's patches are not those of a layer. */
const FIRST_VARIANT = 2 * limits.variant;

/** Half the width of a height band's edge is at least this share of the amplitude bound, which float32 can place. */
const LEAST_SHARE = 1e-5;

export interface WithMaterials extends Formula {
  /** One for each of the recipe's materials, with its masks and no terms. */
  readonly materials?: readonly Overlay[];
}

/** Level ground at the very end of a band of heights lies within it. */
function withEnds(mask: Mask, bound: number): Mask {
  const { step, ofGround } = mask;
  if (!ofGround || step?.upper === undefined) return mask;
  const softness = Math.max(step.softness, LEAST_SHARE * bound);
  const added = 2 * (softness - step.softness);
  return { ...mask, step: { softness, threshold: step.threshold - added, upper: step.upper + added } };
}

/** `context.beneath` is the finished ground. */
export function expandMaterials({ materials = [], seed }: Recipe, context: Omit<MaskContext, 'seed'>): Overlay[] {
  if (materials.length === 0) return [];
  const { bound } = boundsOf(context.beneath.formula, 'widest');
  return materials.map((material, index) => {
    const own = deriveSeed(seed, FIRST_VARIANT + index);
    const masks = masksOf(index > 0 ? material : {}).map(({ keys, path }, place) =>
      blaming(`materials[${index}].${path}`, () => toMask(keys, { ...context, seed: maskSeed(own, place) })),
    );
    return { terms: [], masks: masks.map((mask) => withEnds(mask, bound || 1)), blend: 'replace' };
  });
}

/** The formula with its materials as one more stage, for whatever must know of their masks. It is never evaluated so. */
export function withMaterials<Whole extends WithMaterials>(formula: Whole): Whole {
  const { stages, materials = [] } = formula;
  return materials.length > 0 ? { ...formula, stages: [...stages, { layers: [], overlays: materials }] } : formula;
}

/** The names of the recipe's own materials, or else of its palette's. */
export function materialNames(recipe: Recipe): string[] {
  const named = recipe.materials?.length ? recipe.materials : bandsOf(lookOf(recipe));
  return [...new Set(named.map(({ name }) => name))];
}
