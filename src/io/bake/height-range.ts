// The heights that a file's 16 bits span.
import { rangeOf, type Range } from '../../cpu/range.js';
import { amplitudeBound } from '../../field/field.js';
import { resolveGrid } from '../../field/grid.js';
import { holdsLevels, type Request } from './request.js';
import { finishedStrips, type Sampling } from './strips.js';

/** Whether a first pass over the whole grid finds the range. */
export function needsRangePass(request: Request): boolean {
  return holdsLevels(request) && !request.range && !request.ownRange && (request.trueRange || !request.tiled);
}

/** All the tiles of one sampling share its pass. */
const passes = new WeakMap<Sampling, Promise<Range>>();

async function measure(sampling: Sampling): Promise<Range> {
  let range: Range = [Infinity, -Infinity];
  for await (const [low, high] of finishedStrips(sampling, resolveGrid(sampling.field).window, { name: 'measure' }))
    range = [Math.min(range[0], low), Math.max(range[1], high)];
  return range;
}

export async function heightRange(sampling: Sampling, request: Request): Promise<Range> {
  const known = request.range ?? request.ownRange;
  if (known) return known;
  if (needsRangePass(request) && !passes.has(sampling)) passes.set(sampling, measure(sampling));
  const bound = amplitudeBound(sampling.field);
  const [low, high] = (await passes.get(sampling)) ?? rangeOf([-bound, bound]);
  return [low, high > low ? high : low + Math.max(1, Math.abs(low))];
}
