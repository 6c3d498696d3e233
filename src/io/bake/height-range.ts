// The heights that a file's 16 bits span, or that a solid's tiles stand under.
import { rangeOf, type Range } from '../../cpu/range.js';
import { amplitudeBound } from '../../field/field.js';
import { resolveGrid } from '../../field/grid.js';
import { holdsLevels, type BakeRequest } from './request.js';
import { finishedStrips, type Sampling } from './strips.js';

/** Whether a first pass over the whole grid finds the range. */
export function needsRangePass(request: BakeRequest): boolean {
  if (request.solid) return request.tiles.length > 1;
  return (
    holdsLevels(request) &&
    !request.range &&
    !request.ownRange &&
    (request.trueRange || request.edited || !request.tiled)
  );
}

/** All the tiles of one sampling share its pass. */
const passes = new WeakMap<Sampling, Promise<Range>>();

async function measure(sampling: Sampling): Promise<Range> {
  let range: Range = [Infinity, -Infinity];
  for await (const [low, high] of finishedStrips(sampling, resolveGrid(sampling.field).window, { name: 'measure' }))
    range = [Math.min(range[0], low), Math.max(range[1], high)];
  return range;
}

/** The lowest and highest height of the whole grid. */
export function trueRangeOf(sampling: Sampling): Promise<Range> {
  const pass = passes.get(sampling) ?? measure(sampling);
  passes.set(sampling, pass);
  return pass;
}

export async function heightRange(sampling: Sampling, request: BakeRequest): Promise<Range> {
  const known = request.range ?? request.ownRange;
  if (known) return known;
  const bound = amplitudeBound(sampling.field);
  const [low, high] = needsRangePass(request) ? await trueRangeOf(sampling) : rangeOf([-bound, bound]);
  return [low, high > low ? high : low + Math.max(1, Math.abs(low))];
}
