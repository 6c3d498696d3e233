// Getting the tiles of erosion that are wanted, without holding up the thread.
import { makeRoom } from '../erosion/tiles.js';
import type { Field } from './field.js';
import { type Wanted, isReady, withCoarser, bytesFor } from './ahead.js';

/** Brings a window of one of a field's erosions into this thread's cache, and leaves the thread free meanwhile. */
export type Supply = (field: Field, wanted: Wanted, signal?: AbortSignal) => Promise<void>;

/** Gets what is missing of these windows, from coarse to fine, so that no step has to compute the ones before it. */
export async function supplyAll(
  supply: Supply,
  field: Field,
  wanted: readonly Wanted[],
  signal?: AbortSignal,
): Promise<void> {
  for (const each of withCoarser(wanted.filter((window) => !isReady(window)))) await supply(field, each, signal);
  signal?.throwIfAborted();
}

/** The same for windows that may be larger than the cache, which grows to hold them meanwhile. */
export function supplyWithRoom(
  supply: Supply,
  field: Field,
  wanted: readonly Wanted[],
  signal?: AbortSignal,
): Promise<void> {
  const release = makeRoom(bytesFor(wanted));
  return supplyAll(supply, field, wanted, signal).finally(release);
}

/** Tiles along the side of what this thread computes between two turns of the event loop. */
const SLICE_TILES = 2;

export const supplyInSlices: Supply = async (_, { erosion, level, nodes }, signal) => {
  for (const run of erosion.missing(level, nodes, SLICE_TILES)) {
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    erosion.exportTiles(level, run);
  }
};
