import { InputError } from '../errors.js';
import type { Chunk } from './chunk.js';

type Xyz = Record<'x' | 'y' | 'z', number>;

export interface RapierHeightfield {
  /** For `ColliderDesc.heightfield`: the cells along z and along x, the heights column by column, and the size. */
  readonly args: [rows: number, columns: number, heights: Float32Array, scale: Xyz];
  /** For `setTranslation`. */
  readonly center: [x: number, y: number, z: number];
}

/**
 * A chunk as Rapier wants it. The collider has the same triangles as the chunk.
 *
 * @example
 * const { args, center } = rapierHeightfield(chunk);
 * world.createCollider(RAPIER.ColliderDesc.heightfield(...args).setTranslation(...center));
 */
export function rapierHeightfield(chunk: Pick<Chunk, 'x' | 'z' | 'size' | 'spacing' | 'heights'>): RapierHeightfield {
  const { x, z, size, spacing, heights } = { ...chunk };
  if (![x, z, spacing].every(Number.isFinite) || !(size >= 2) || heights?.length !== size * size)
    throw new InputError('chunk is not a chunk. Give { x, z, size, spacing, heights }, with size × size heights.');
  const byColumn = new Float32Array(heights.length);
  for (let j = 0; j < size; j++) for (let i = 0; i < size; i++) byColumn[i * size + j] = heights[j * size + i];
  const width = (size - 1) * spacing;
  return {
    args: [size - 1, size - 1, byColumn, { x: width, y: 1, z: width }],
    center: [x + width / 2, 0, z + width / 2],
  };
}
