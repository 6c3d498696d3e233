// From a recipe's `scatter` to rules that are ready to evaluate. src/scatter follows them.
import { blaming } from '../errors.js';
import { deriveSeed } from '../noise/hash.js';
import { limits } from '../recipe/limits.js';
import { masksOf } from '../recipe/masks.js';
import { appearanceOf, type ModelName } from '../recipe/scatter.js';
import type { Recipe } from '../recipe/schema.js';
import { maskSeed } from '../recipe/seeds.js';
import type { Mask } from '../sources/mask.js';
import { toMask, type MaskContext } from './masks.js';

export interface ScatterRule {
  readonly name: string;
  readonly model: ModelName;
  readonly size: number;
  readonly color: string;
  readonly spacing: number;
  readonly scale: readonly [number, number];
  readonly seed: number;
  /** The cheapest first, since a weight of 0 spares the rest. */
  readonly masks: readonly Mask[];
}

/** A rule's seed follows its name, so that adding, removing or moving another rule moves none of its objects. */
function seedOfName(seed: number, name: string): number {
  return Array.from(name).reduce((sum, letter) => deriveSeed(sum, letter.codePointAt(0) ?? 0), seed);
}

/** Nothing widens a hard edge here, and level ground at the very end of a band must count as inside it. */
function closed(mask: Mask): Mask {
  if (mask.step?.upper === undefined || mask.step.softness > 0) return mask;
  const { threshold, upper } = mask.step;
  const [below, above] = [threshold, upper].map((end) => 2 ** -22 * Math.abs(end) + limits.shortest);
  const step = { ...mask.step, threshold: threshold - below, upper: upper + above, softness: limits.shortest };
  return { ...mask, step };
}

const costOf = ({ ofGround, term }: Mask): number => (ofGround ? 0 : term.source.lattices ? 2 : 1);

/** The rules that are not muted. `context.beneath` is the finished ground. */
export function expandScatter(recipe: Recipe, context: Omit<MaskContext, 'seed'>): ScatterRule[] {
  return (recipe.scatter ?? []).flatMap((keys, index) => {
    if (keys.muted) return [];
    const { name, spacing, scale, seed = seedOfName(recipe.seed, name) } = keys;
    const masks = masksOf(keys).map(({ keys: own, path }, entry) =>
      blaming(`scatter[${index}].${path}`, () => closed(toMask(own, { ...context, seed: maskSeed(seed, entry) }))),
    );
    return { name, ...appearanceOf(keys), spacing, scale, seed, masks: masks.sort((a, b) => costOf(a) - costOf(b)) };
  });
}
