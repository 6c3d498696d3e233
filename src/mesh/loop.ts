// Charles Loop, "Smooth Subdivision Surfaces Based on Triangles", 1987. Open edges, and those of over two faces, stay put.
import { edgeBetween, findEdges, forEachEdge, nextCorner, type Edges } from './edges.js';
import type { Geometry } from './mesh.js';
import { splitUniform } from './split-uniform.js';

/** Each round takes at least a fifth off the error of the fit. */
const FITTING_ROUNDS = 60;

interface Topology {
  readonly edges: Edges;
  /** The edge of each side of each triangle, and how many sides each edge is. */
  readonly sides: Uint32Array;
  readonly uses: Uint32Array;
  /** Each vertex's count of edges, or 0 if it stays put. */
  readonly valences: Uint32Array;
}

function topologyOf(geometry: Geometry): Topology {
  const { positions, indices } = geometry;
  const edges = findEdges(geometry);
  const sides = indices.map((vertex, at) => edgeBetween(edges, vertex, indices[nextCorner(at)]));
  const uses = new Uint32Array(edges.highs.length);
  for (const edge of sides) uses[edge]++;
  const valences = new Uint32Array(positions.length / 3);
  forEachEdge(edges, (low, high) => (valences[low]++, valences[high]++));
  forEachEdge(edges, (low, high, edge) => {
    if (uses[edge] !== 2) valences[low] = valences[high] = 0;
  });
  return { edges, sides, uses, valences };
}

/** How far one step, and endlessly many, take a vertex with this many neighbours towards their mean. */
const stepShare = (valence: number): number => 5 / 8 - (3 / 8 + Math.cos((2 * Math.PI) / valence) / 4) ** 2;
const limitShare = (valence: number): number => stepShare(valence) / (3 / 8 + stepShare(valence));

/** Returns a function that moves points towards the mean of their neighbours. */
function relaxer({ edges, valences }: Topology, shareFor: typeof stepShare): (points: Float64Array) => Float64Array {
  const weights = Float64Array.from(valences).map((valence) => valence && shareFor(valence) / valence);
  return (points) => {
    const moved = points.slice();
    forEachEdge(edges, (low, high) => {
      for (let axis = 0; axis < 3; axis++) {
        const step = points[3 * high + axis] - points[3 * low + axis];
        moved[3 * low + axis] += weights[low] * step;
        moved[3 * high + axis] -= weights[high] * step;
      }
    });
    return moved;
  };
}

function step(points: Float64Array, indices: Uint32Array, topology: Topology): [Float64Array, Uint32Array] {
  const finer = splitUniform([{ size: 3, values: points }], indices);
  const moved = Float64Array.from(finer.channels[0].values);
  moved.set(relaxer(topology, stepShare)(points));
  topology.sides.forEach((edge, at) => {
    if (topology.uses[edge] !== 2) return;
    const [a, b, across] = [indices[at], indices[nextCorner(at)], indices[nextCorner(nextCorner(at))]];
    for (let axis = 0; axis < 3; axis++) {
      const middle = (points[3 * a + axis] + points[3 * b + axis]) / 2;
      moved[points.length + 3 * edge + axis] += (points[3 * across + axis] - middle) / 8;
    }
  });
  return [moved, finer.indices];
}

/**
 * Points of the smooth surface that passes through a mesh's vertices, with faces in the order of `splitUniform`. Loop's
 * surface lies inside its control points, so those are first moved out until it fits.
 */
export function loopSurface(geometry: Geometry, levels: number): Geometry {
  let topology = topologyOf(geometry);
  let [points, indices]: [Float64Array, Uint32Array] = [Float64Array.from(geometry.positions), geometry.indices];
  const toLimit = relaxer(topology, limitShare);
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const limit = toLimit(points);
    for (let at = 0; at < points.length; at++) points[at] += geometry.positions[at] - limit[at];
  }
  for (let level = 0; level < levels; level++) {
    [points, indices] = step(points, indices, topology);
    topology = topologyOf({ positions: points, indices });
  }
  return { positions: relaxer(topology, limitShare)(points), indices };
}
