// The types of a recipe's parts, as they are written.
import type { RecipeInput } from './schema.js';

type Part<Key extends keyof RecipeInput> = NonNullable<RecipeInput[Key]>;

type AnyLayer = Part<'layers'>[number];

/** Any layer, or those of one kind, as in `RecipeLayer<'fbm'>`. */
export type RecipeLayer<Kind extends AnyLayer['kind'] = AnyLayer['kind']> = Extract<AnyLayer, { kind: Kind }>;

export type RecipeGrid = Part<'grid'>;
export type RecipeCurve = Part<'curve'>;
export type RecipeLook = Part<'look'>;
export type RecipeMaterial = Part<'materials'>[number];
export type RecipeScatterRule = Part<'scatter'>[number];

/** One mask. A `mask` key takes one, or a list of them. */
export type RecipeMask = Exclude<RecipeScatterRule['mask'], unknown[] | undefined>;

/**
 * A recipe as TypeScript sees an imported JSON file, where it knows a `kind` only as a string. It is checked when it is
 * used. A recipe that is written in the code has the `version` 1, and not any number, so it is held to `RecipeInput`.
 */
export type RecipeJson<Version extends number = number> = {
  readonly version: Version;
  readonly layers: readonly { readonly kind: string }[];
} & (number extends Version ? unknown : never);
