import * as z from 'zod';
import { validate } from '../recipe/validate.js';
import { meanEdges } from './edge-lengths.js';
import { counting, sourceFacesOf, type Attribute, type Floats, type Mesh, type Reshaped } from './mesh.js';
import { positive, weldKey } from './options.js';
import { requireFaceCount, type Refinement } from './refinement.js';
import { roundedPositions } from './round.js';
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
  /** Whether to put the new vertices on a smooth surface through the old ones, so that no facets show. Default false. */
  round?: boolean;
}

export const DEFAULT_MAX_FACES = 4_000_000;

const optionsSchema = z.strictObject({
  levels: z.int().min(0).default(1),
  targetEdge: positive.nullish(),
  maxFaces: z.int().min(1).default(DEFAULT_MAX_FACES),
  sourceEdge: z.boolean().default(false),
  round: z.boolean().default(false),
  ...weldKey,
});

/** A subdivided mesh, with what ties it to its source. */
export interface Cut<Input extends Mesh> {
  readonly mesh: Reshaped<Input>;
  /** Its positions before any rounding, which lie on the source's faces. */
  readonly flat: Floats;
  /** The source's triangle of each of its own. */
  readonly parents: Uint32Array;
  readonly sourceEdge?: Floats;
}

export function cutMesh<Input extends Mesh>(mesh: Input, options: SubdivideOptions): Cut<Input> {
  const { levels, targetEdge, maxFaces, sourceEdge, round, weld } = validate(optionsSchema, options, 'the options');
  const surface = surfaceOf(mesh, weld);
  const names = Object.keys(mesh.attributes ?? {});
  let indices: Uint32Array = surface.given.slice();
  let parents: Uint32Array = counting(indices.length / 3);
  // Once copies share their owner's position exactly, both sides of a seam are cut alike.
  let channels: Attribute[] = [
    { size: 3, values: shareWithCopies(surface, surface.positions.slice(), 3) },
    ...Object.values(mesh.attributes ?? {}),
    ...(sourceEdge ? [{ size: 1, values: meanEdges(surface) }] : []),
  ];
  const adopt = (finer: Refinement): void => {
    const inherited = parents;
    ({ channels } = finer);
    indices = finer.indices.subarray(0, 3 * finer.faces);
    parents = finer.parents.subarray(0, finer.faces).map((parent) => inherited[parent]);
  };
  if (targetEdge) adopt(splitAdaptive(channels, indices, targetEdge, maxFaces));
  else if (levels > 0) {
    requireFaceCount((indices.length / 3) * 4 ** Math.min(levels, 32), maxFaces, 'Give fewer levels');
    for (let level = 0; level < levels; level++) adopt(splitUniform(channels, indices));
  }
  const flat = channels[0].values;
  const positions = round ? roundedPositions(surface, { positions: flat, indices }, parents) : flat;
  const { attributes, materialIndices } = mesh;
  const sourceFaces = sourceFacesOf(mesh);
  const isCut = Boolean(targetEdge) || levels > 0;
  return {
    mesh: {
      ...mesh,
      positions: positions as Reshaped<Input>['positions'],
      indices,
      ...(attributes && { attributes: Object.fromEntries(names.map((name, index) => [name, channels[index + 1]])) }),
      ...(materialIndices && isCut && { materialIndices: parents.map((parent) => materialIndices[parent]) }),
      ...(mesh.sourceFaces && { sourceFaces: sourceFaces && parents.map((parent) => sourceFaces[parent]) }),
      // Rounding leaves no edge hard.
      ...(round && isCut && mesh.shading && { shading: undefined }),
    },
    flat,
    parents,
    sourceEdge: sourceEdge ? channels[channels.length - 1].values : undefined,
  };
}

/**
 * Cuts a mesh finer. Its shape changes only with `round`. Old vertices keep their numbers, and no crack opens.
 *
 * @example
 * const fine = subdivide(mesh, { targetEdge: 0.004, weld: true });
 */
export function subdivide<Input extends Mesh>(
  mesh: Input,
  options: SubdivideOptions = {},
): Reshaped<Input> & { sourceEdge?: Floats } {
  const { mesh: fine, sourceEdge } = cutMesh(mesh, options);
  return { ...fine, ...(sourceEdge && { sourceEdge }) };
}
