import { InputError } from '../errors.js';
import { show } from '../recipe/validate.js';

export type Shard = [index: number, count: number];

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
