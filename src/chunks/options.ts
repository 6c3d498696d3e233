import * as z from 'zod';
import { InputError } from '../errors.js';
import type { Field } from '../field/field.js';
import { resolveGrid } from '../field/grid.js';
import type { ScatterRule } from '../field/scatter-rules.js';
import { show, suggest, validate } from '../recipe/validate.js';
import { length, ranged, real } from '../recipe/values.js';
import { CELLS, type Chunk } from './chunk.js';

export interface ChunkStreamOptions {
  /** Between the vertices near the eye. Default 1, or that of the recipe's grid if it is less. */
  spacing?: number;
  /** How far the ground reaches. Default 16,000 spacings. */
  distance?: number;
  /** From 0.5 to 4. Each level reaches this many times as far, for more triangles. Default 1. */
  detail?: number;
  /** The moment of an animated recipe that is shown, in seconds. Default 0. */
  time?: number;
  /** The length of ground over which a UV grows by 1. Default 16 spacings. */
  uvSize?: number;
  /** With 0, chunks are made on this thread. Default: up to 4, by the number of cores. */
  workers?: number;
  /**
   * For each rule of the recipe's `scatter` that is wanted, the distances at which its levels of detail end. An empty
   * list gives one level, to the usual distance. Default: none is wanted.
   */
  objects?: Readonly<Record<string, readonly number[]>>;
  /** Called as each chunk of level 0 comes near, to give it a collider. What it returns is called when the chunk goes. */
  onNearChunk?: (chunk: Chunk) => (() => void) | void;
}

export interface Settings extends Required<Omit<ChunkStreamOptions, 'workers' | 'objects' | 'onNearChunk'>> {
  /** The coarsest level. */
  readonly top: number;
}

/** In spacings. It takes 17 levels. */
const MOST_DISTANCE = 2 ** 23;

/** In a rule's spacings. That is about 900,000 objects. */
const MOST_OBJECT_DISTANCE = 500;

/** Levels of detail, for one rule. */
export const MOST_OBJECT_LEVELS = 8;

export const streamKeys = {
  spacing: length.optional(),
  distance: length.optional(),
  detail: ranged(0.5, 4).optional(),
  time: real.optional(),
  uvSize: length.optional(),
  workers: z.int().min(0).max(32).optional(),
  onNearChunk: z.custom((value) => typeof value === 'function', { error: 'Give a function.' }).optional(),
};

const optionsSchema = z.strictObject({
  ...streamKeys,
  objects: z.record(z.string(), z.array(length).max(MOST_OBJECT_LEVELS)).optional(),
});

export function settingsOf(field: Field, options: ChunkStreamOptions): Settings {
  const grid = resolveGrid(field);
  const given = validate(optionsSchema, options, 'the options');
  const { spacing = Math.min(1, grid.spacing), detail = 1, time = 0 } = given;
  const { distance = 16_000 * spacing, uvSize = 16 * spacing } = given;
  if (distance > MOST_DISTANCE * spacing)
    throw new InputError(
      `distance is ${distance}, which is over ${MOST_DISTANCE.toLocaleString('en')} spacings. Shorten it, or widen the spacing.`,
    );
  const top = Math.max(0, Math.ceil(Math.log2(distance / (2 * detail * CELLS * spacing))));
  return { spacing, distance, detail, time, uvSize, top };
}

/** The rule of that name. A muted one gives nothing. */
export function ruleNamed({ scatter, recipe }: Field, name: string, option: string): ScatterRule | undefined {
  const names = (recipe.scatter ?? []).map((rule) => rule.name);
  if (names.includes(name)) return scatter.find((rule) => rule.name === name);
  const mend = names.length > 0 ? suggest(name, names) : 'Add one to its "scatter".';
  throw new InputError(`${option} names ${show(name)}, and the recipe scatters nothing of that name. ${mend}`);
}

/** Up to 20,000 objects, and none that is under about 6 pixels tall. */
export function usualObjectDistance({ spacing, size }: ScatterRule): number {
  return Math.min(80 * spacing, 150 * size);
}

/** Where each level of detail of a rule ends. */
export function checkedDistances(rule: ScatterRule, distances: readonly number[]): readonly number[] {
  const most = MOST_OBJECT_DISTANCE * rule.spacing;
  const start = `the distances for ${show(rule.name)}`;
  if (distances.some((distance, level) => distance <= distances[level - 1]))
    throw new InputError(`${start} are out of order. Give the nearest first.`);
  if (distances.some((distance) => distance > most))
    throw new InputError(`${start} reach to ${distances.at(-1)}, which takes too many objects. Give at most ${most}.`);
  return distances.length > 0 ? distances : [usualObjectDistance(rule)];
}
