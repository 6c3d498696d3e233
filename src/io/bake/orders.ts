// The pieces of a bake that any thread can make: a strip, or the whole file of a small mesh.
import type { GridWindow } from '../../field/grid.js';
import { concatBytes } from '../bytes.js';
import type { Finished } from './finishes.js';
import { makeStrip, type Sampling, type StripOrder } from './strips.js';
import { meshChunks, type MeshRequest } from './terrain-mesh.js';

export interface MeshOrder extends MeshRequest {
  readonly window: GridWindow;
}

export type Order = StripOrder | MeshOrder;

export async function fulfil({ field, time, pace }: Sampling, order: Order): Promise<Finished> {
  if ('finish' in order) return makeStrip({ field, time }, order);
  const chunks: Uint8Array[] = [];
  for await (const chunk of meshChunks(order, { field, time, pace }, order.window)) chunks.push(chunk);
  return { bytes: concatBytes(chunks) };
}

export function samplesIn(order: Order): number {
  return order.window.columns * order.window.rows * ('detail' in order ? order.detail ** 2 : 1);
}
