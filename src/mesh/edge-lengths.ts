import * as z from 'zod';
import { validate } from '../recipe/validate.js';
import { findEdges, forEachEdge, nextCorner, type Edges } from './edges.js';
import { distanceBetween, inPrecisionOf, type FloatsFor, type Geometry, type Mesh } from './mesh.js';
import { weldKey } from './options.js';
import { shareWithCopies, surfaceOf, type Surface, type WeldOptions } from './weld.js';

export interface EdgeLengthsOptions extends WeldOptions {
  /** The mean at each `vertex` (the default), the mean of each `face`, or each distinct `edge` by (low, high) vertex. */
  per?: 'vertex' | 'face' | 'edge';
}

const optionsSchema = z.strictObject({ per: z.enum(['vertex', 'face', 'edge']).default('vertex'), ...weldKey });

export function lengthOfEach({ positions }: Geometry, edges: Edges): Float64Array {
  const lengths = new Float64Array(edges.highs.length);
  forEachEdge(edges, (low, high, edge) => (lengths[edge] = distanceBetween(positions, low, high)));
  return lengths;
}

/** The mean of the distinct edges at each vertex. A vertex with none gets the mean of all. */
export function meanEdges(surface: Surface): Float64Array {
  const { starts, highs } = findEdges(surface);
  const { positions } = surface;
  const means = new Float64Array(positions.length / 3);
  const counts = new Uint32Array(means.length);
  let total = 0;
  for (let low = 0; low < means.length; low++) {
    for (let edge = starts[low]; edge < starts[low + 1]; edge++) {
      const high = highs[edge];
      const length = distanceBetween(positions, low, high);
      means[low] += length;
      means[high] += length;
      counts[low]++;
      counts[high]++;
      total += length;
    }
  }
  for (let vertex = 0; vertex < means.length; vertex++) {
    means[vertex] = counts[vertex] > 0 ? means[vertex] / counts[vertex] : total / highs.length;
  }
  return shareWithCopies(surface, means, 1);
}

function faceMeans({ positions, indices }: Geometry): Float64Array {
  const side = (at: number): number => distanceBetween(positions, indices[at], indices[nextCorner(at)]);
  return new Float64Array(indices.length / 3).map(
    (_, face) => (side(3 * face) + side(3 * face + 1) + side(3 * face + 2)) / 3,
  );
}

/** A mesh's edge lengths, which decide the shortest wavelength that each part of it can carry. */
export function edgeLengths<Positions extends ArrayLike<number>>(
  mesh: Mesh<Positions>,
  options: EdgeLengthsOptions = {},
): FloatsFor<Positions> {
  const { per, weld } = validate(optionsSchema, options, 'the options');
  const surface = surfaceOf(mesh, weld);
  const lengths =
    per === 'vertex'
      ? meanEdges(surface)
      : per === 'face'
        ? faceMeans(surface)
        : lengthOfEach(surface, findEdges(surface));
  return inPrecisionOf(mesh.positions, lengths);
}
