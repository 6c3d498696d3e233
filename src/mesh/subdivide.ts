import * as z from 'zod';
import { validate } from '../recipe/validate.js';
import { meanEdges } from './edge-lengths.js';
import type { Attribute, Floats, Mesh, Reshaped } from './mesh.js';
import { positive, weldKey } from './options.js';
import { requireFaceCount, type Refinement } from './refinement.js';
import { splitAdaptive } from './split-adaptive.js';
import { splitUniform } from './split-uniform.js';
import { shareWithCopies, surfaceOf, type WeldOptions } from './weld.js';

export interface SubdivideOptions extends WeldOptions {
  /** How often to cut every face in four. Default 1. It is not used with `targetEdge`. */
  levels?: number;
  /** Cut to edges of about this length. Shorter ones stay as they are. */
  targetEdge?: number | null;
  /** Refuse to make more faces than this. Default 4,000,000. */
  maxFaces?: number;
  /** Whether to give each vertex's mean edge before subdivision too, for the displacements' option of this name. */
  sourceEdge?: boolean;
}

export const DEFAULT_MAX_FACES = 4_000_000;

const optionsSchema = z.strictObject({
  levels: z.int().min(0).default(1),
  targetEdge: positive.nullish(),
  maxFaces: z.int().min(1).default(DEFAULT_MAX_FACES),
  sourceEdge: z.boolean().default(false),
  ...weldKey,
});

/**
 * Cuts a mesh finer without changing its shape. Old vertices keep their numbers, and no crack opens.
 *
 * @example
 * const fine = subdivide(mesh, { targetEdge: 0.004, weld: true });
 */
export function subdivide<Input extends Mesh>(
  mesh: Input,
  options: SubdivideOptions = {},
): Reshaped<Input> & { sourceEdge?: Floats } {
  const { levels, targetEdge, maxFaces, sourceEdge, weld } = validate(optionsSchema, options, 'the options');
  const surface = surfaceOf(mesh, weld);
  const names = Object.keys(mesh.attributes ?? {});
  let { materialIndices } = mesh;
  let indices: Uint32Array = surface.given.slice();
  // Once copies share their owner's position exactly, both sides of a seam are cut alike.
  let channels: Attribute[] = [
    { size: 3, values: shareWithCopies(surface, surface.positions.slice(), 3) },
    ...Object.values(mesh.attributes ?? {}),
    ...(sourceEdge ? [{ size: 1, values: meanEdges(surface) }] : []),
  ];
  const adopt = (finer: Refinement): void => {
    const inherited = materialIndices;
    ({ channels } = finer);
    indices = finer.indices.subarray(0, 3 * finer.faces);
    materialIndices = inherited && finer.parents.subarray(0, finer.faces).map((parent) => inherited[parent]);
  };
  if (targetEdge) adopt(splitAdaptive(channels, indices, targetEdge, maxFaces));
  else if (levels > 0) {
    requireFaceCount((indices.length / 3) * 4 ** Math.min(levels, 32), maxFaces, 'Give fewer levels');
    for (let level = 0; level < levels; level++) adopt(splitUniform(channels, indices));
  }
  return {
    ...mesh,
    positions: channels[0].values as Reshaped<Input>['positions'],
    indices,
    ...(mesh.attributes && { attributes: Object.fromEntries(names.map((name, index) => [name, channels[index + 1]])) }),
    ...(materialIndices && { materialIndices }),
    ...(sourceEdge && { sourceEdge: channels[channels.length - 1].values }),
  };
}
