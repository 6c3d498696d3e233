// The pieces of a bake that any thread can make: a strip, or the whole file of a small mesh.
import { collectBytes } from '../bytes.js';
import type { Finished } from './finishes.js';
import { meshFileOf, type MeshFigures } from './mesh/mesh-file.js';
import type { MeshOrder } from './mesh/terrain-mesh.js';
import { makeStrip, type Sampling, type StripOrder } from './strips.js';

export type Order = StripOrder | MeshOrder;

export interface WholeMeshFile {
  readonly bytes: Uint8Array;
  readonly figures: MeshFigures;
}

export type Fulfilled = Finished | WholeMeshFile;

export async function fulfil({ field, time, pace }: Sampling, order: Order): Promise<Fulfilled> {
  if ('finish' in order) return makeStrip({ field, time, pace }, order);
  const file = await meshFileOf({ field, time, pace }, order);
  return { bytes: await collectBytes(file.chunks), figures: file.figures };
}

export function samplesIn(order: Order): number {
  return order.window.columns * order.window.rows * ('detail' in order ? order.detail ** 2 : 1);
}
