import { InputError } from '../errors.js';
import type { Vec3 } from '../vec3.js';
import { meanEdges } from './edge-lengths.js';
import { nextCorner } from './edges.js';
import { boxOf, type Mesh } from './mesh.js';
import { requireEach, SOURCE_EDGE_RULE, WEIGHT_RULE } from './options.js';
import { shareWithCopies, surfaceOf, type Surface, type WeldOptions } from './weld.js';

export interface RingsOptions extends WeldOptions {
  /** Each vertex's edge before subdivision. An octave is then added only as far as the source could not hold it. */
  sourceEdge?: ArrayLike<number>;
  /** One for each vertex, from 0 to 1: the share of the relief that it takes. */
  weights?: ArrayLike<number>;
}

/** A mesh ready for the GPU, as shaders/mesh/rings.wgsl reads it. It is plain data, so a worker can make it. */
export interface Rings {
  readonly points: Uint32Array;
  readonly spans: Uint32Array;
  readonly corners: Uint32Array;
  readonly weights: Float32Array;
  /** Where edges are hard: the faces on each vertex's own side of them, which are all that its normal comes from. */
  readonly sides?: Pick<Rings, 'spans' | 'corners'>;
  /** The triangles, after any welding. */
  readonly indices: Uint32Array;
  /** A position is center + quantum · (index − CENTER_INDEX). */
  readonly center: Vec3;
  readonly quantum: number;
  /** Of a sphere about the centre that holds the mesh. */
  readonly radius: number;
  readonly hasSourceEdge: boolean;
}

export const CENTER_INDEX = 2 ** 30;

const DISTINCT = 2 ** 31;

/** The corners of this many triangles fill a storage binding of the default size. */
export const MOST_GPU_TRIANGLES = Math.floor(2 ** 27 / 24);

/** Lists the faces at each vertex. Copies of a welded vertex share its list, so they compute the same bits. */
export function listRings(surface: Surface): Pick<Rings, 'spans' | 'corners'> {
  const { indices } = surface;
  const count = surface.positions.length / 3;
  const spans = new Uint32Array(2 * count);
  for (const vertex of indices) spans[2 * vertex + 1]++;
  for (let vertex = 0, start = 0; vertex < count; vertex++) {
    const size = spans[2 * vertex + 1];
    spans[2 * vertex] = spans[2 * vertex + 1] = start;
    start += size;
  }
  const corners = new Uint32Array(2 * indices.length);
  indices.forEach((vertex, at) => {
    const slot = 2 * spans[2 * vertex + 1]++;
    corners[slot] = indices[nextCorner(at)];
    corners[slot + 1] = indices[nextCorner(nextCorner(at))];
  });
  // An edge from a vertex to itself counts twice there, as it does on the CPU.
  const lastSeenFrom = new Int32Array(count).fill(-1);
  for (let vertex = 0; vertex < count; vertex++) {
    for (let at = 2 * spans[2 * vertex], loops = 0; at < 2 * spans[2 * vertex + 1]; at++) {
      const other = corners[at];
      if (other === vertex ? loops++ < 2 : lastSeenFrom[other] !== vertex) corners[at] += DISTINCT;
      lastSeenFrom[other] = vertex;
    }
  }
  return { spans: shareWithCopies(surface, spans, 2), corners };
}

export function packRings(mesh: Mesh, { weld, sourceEdge, weights }: RingsOptions = {}): Rings {
  const surface = surfaceOf(mesh, weld);
  const { positions, indices } = surface;
  const count = positions.length / 3;
  requireEach('sourceEdge', sourceEdge, [count], SOURCE_EDGE_RULE);
  requireEach('weights', weights, [count], WEIGHT_RULE);
  if (Math.max(indices.length / 3, count) > MOST_GPU_TRIANGLES) {
    throw new InputError(
      `mesh has over ${MOST_GPU_TRIANGLES} triangles or vertices, too many for the GPU. Displace it on the CPU.`,
    );
  }

  const { spans, corners } = listRings(surface);

  const { low, high, center } = boxOf(positions);
  const quantum = (Math.max(...high.map((each, axis) => each - low[axis])) || 1) / (2 * CENTER_INDEX - 256);
  const points = new Uint32Array(4 * count);
  const floats = new Float32Array(points.buffer);
  const isolated = (vertex: number): boolean => spans[2 * vertex] === spans[2 * vertex + 1];
  let means: Float64Array | undefined;
  let radius = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const offset = positions[3 * vertex + axis] - center[axis];
      points[4 * vertex + axis] = Math.round(offset / quantum) + CENTER_INDEX;
      squared += offset * offset;
    }
    radius = Math.max(radius, Math.sqrt(squared));
    floats[4 * vertex + 3] =
      (isolated(vertex) ? (means ??= meanEdges(surface))[vertex] : (sourceEdge?.[vertex] ?? 0)) / quantum;
  }
  return {
    points: shareWithCopies(surface, points, 4),
    spans,
    corners,
    weights: weights ? shareWithCopies(surface, Float32Array.from(weights), 1) : new Float32Array(count).fill(1),
    indices,
    center,
    quantum,
    radius: radius || 1,
    hasSourceEdge: sourceEdge !== undefined,
  };
}
