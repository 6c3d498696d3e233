// The files of one bake: each seed's tiles, shared out among shards.
import { InputError } from '../../errors.js';
import type { Field } from '../../field/field.js';
import type { BakeRequest } from '../../io/bake/request.js';
import type { Tile } from '../../io/bake/tiling.js';
import { show } from '../../recipe/validate.js';
import type { Backend } from '../dawn.js';

type Shard = [index: number, count: number];

export interface BatchFlags {
  seeds?: number[];
  shard?: Shard;
  resume?: boolean;
  threads?: number;
  backend: Backend;
}

const MOST_SEEDS = 100_000;

/** A list such as `0..99` or `3,7,10..12`. Ranges include both ends. */
export function parseSeeds(text: string): number[] {
  const seeds = new Set<number>();
  for (const part of text.split(',')) {
    const [first, last = first] = /^\d+(\.\.\d+)?$/.test(part) ? part.split('..').map(Number) : [NaN];
    if (!(first <= last && Number.isSafeInteger(last)))
      throw new InputError(`--seeds is ${show(text)}. Give seeds or rising ranges, such as 0..99 or 3,7.`);
    if (seeds.size + last - first >= MOST_SEEDS)
      throw new InputError(`--seeds names over ${MOST_SEEDS} seeds. Bake them in several runs.`);
    for (let step = 0; step <= last - first; step++) seeds.add(first + step);
  }
  return [...seeds];
}

export function parseShard(text: string): Shard {
  const [index, count] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (!(index >= 1 && index <= count))
    throw new InputError(`--shard is ${show(text)}. Give i/n with i from 1 to n, such as 3/8.`);
  return [index, count];
}

export interface Task {
  readonly path: string;
  readonly seed: number;
  readonly tile: Tile;
}

const MOST_FILES = 2 ** 20;

/** Every shard lists the same tasks, and takes every n-th, so shards need no coordination. */
export function listTasks(
  field: Field,
  { stem, extension, tiles }: BakeRequest,
  { seeds, shard = [1, 1] }: BatchFlags,
): Task[] {
  if ((seeds?.length ?? 1) * tiles.length > MOST_FILES)
    throw new InputError(`That is over ${MOST_FILES} files. Use fewer seeds or tiles.`);
  return (seeds ?? [field.recipe.seed])
    .flatMap((seed) =>
      tiles.map((tile) => ({ seed, tile, path: `${stem}${seeds ? `_seed${seed}` : ''}${tile.suffix}${extension}` })),
    )
    .filter((_, index) => index % shard[1] === shard[0] - 1);
}
