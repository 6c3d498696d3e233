// What the controls of a recipe know beyond their own values.
import { createContext } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import { estimateRange, type Range } from '../../../cpu/range.js';
import type { Field } from '../../../field/field.js';
import { createDraft } from '../../../field/drafts.js';
import { followsSeed } from '../../../field/follows-seed.js';
import { isMoving, layersOf } from '../../../field/formula.js';
import { riversOf } from '../../../field/rivers.js';
import type { Surroundings } from '../../../recipe/hints.js';
import type { Recipe } from '../../../recipe/schema.js';
import { layerSeed, maskSeed, warpSeed } from '../../../recipe/seeds.js';
import type { Shaping } from '../../../recipe/layer-keys.js';

export interface Form {
  readonly recipe: Recipe;
  readonly rasters: Field['rasters'];
  readonly around: Surroundings;
  readonly dragging: boolean;
  /** Changes a copy of the recipe and shows that. It throws if the result is refused. */
  readonly edit: (change: (draft: Recipe) => unknown, final?: boolean) => void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = useContext(FormContext);
  if (!form) throw new Error("A recipe's control belongs inside the panel.");
  return form;
}

/** For whatever decides which controls show. It holds during a drag, so that no row moves from under the pointer. */
export function useSteady<Value>(decide: () => Value): Value {
  const { dragging } = useForm();
  const held = useRef<{ value: Value } | undefined>(undefined);
  if (!dragging || !held.current) held.current = { value: decide() };
  return held.current.value;
}

/** Sets one of a draft's optional keys, or removes it where the value has no entries. */
export function setUnlessEmpty<Key extends 'body' | 'curve' | 'materials' | 'scatter'>(
  draft: Recipe,
  key: Key,
  value: Recipe[Key],
): void {
  if (value && Object.keys(value).length > 0) draft[key] = value;
  else delete draft[key];
}

function once<Value>(compute: () => Value): () => Value {
  let kept: { value: Value } | undefined;
  return () => (kept ??= { value: compute() }).value;
}

export function surroundingsOf(field: Field, subject: Surroundings['subject']): Surroundings {
  const { extent, center } = field.recipe.grid;
  return {
    subject,
    width: extent,
    center,
    heights: once(() => estimateRange(field)),
    planted: field.scatter.length > 0,
    moving: isMoving(layersOf(field)) || riversOf(field) !== undefined,
  };
}

/** The height curve's numbers are heights as they were before it. */
export function beforeCurve({ recipe, rasters, around }: Form): Surroundings {
  return {
    ...around,
    heights: once((): Range => estimateRange(createDraft({ ...recipe, curve: undefined }, { rasters }))),
  };
}

export function insideLayer({ recipe, around }: Form, index: number): Surroundings {
  const keys = recipe.layers[index];
  const unseeded: typeof keys & Shaping = { ...keys };
  delete unseeded.seed;
  const seed = layerSeed(recipe, index);
  return {
    ...around,
    layer: {
      index,
      keys,
      seeded: once(() => followsSeed({ ...recipe, layers: [unseeded] })),
      seeds: {
        layer: layerSeed({ ...recipe, layers: recipe.layers.with(index, unseeded) }, index),
        warp: warpSeed(seed),
        mask: (entry) => maskSeed(seed, entry),
      },
    },
  };
}
