// What a mesh is like, as `terrawave info` tells it. All of it is measured after welding.
import type { Gate } from '../field/gate.js';
import { lengthOfEach, meanEdges } from './edge-lengths.js';
import { edgeBetween, findEdges, nextCorner } from './edges.js';
import { boxOf, faceVector, type Geometry, type Mesh } from './mesh.js';
import { atUsedVertices, surfaceOf } from './weld.js';

export interface MeshInfo {
  triangles: number;
  vertices: number;
  /** Edges with one triangle. A closed mesh has none. */
  openEdges: number;
  area: number;
  size: number[];
  center: number[];
  diagonal: number;
  edgeLengths: Record<'min' | 'p5' | 'median' | 'p95' | 'max', number>;
  /** Half of the vertices carry some of a wavelength above `partly`, and 95% carry all of one above `fully`. */
  shortestWavelength: { partly: number; fully: number };
}

export function areaOf(geometry: Geometry): number {
  const vector = new Float64Array(3);
  let area = 0;
  for (let at = 0; at < geometry.indices.length; at += 3) {
    faceVector(geometry, at, vector);
    area += Math.hypot(vector[0], vector[1], vector[2]) / 2;
  }
  return area;
}

function percentile(sorted: Float64Array, percent: number): number {
  return sorted[Math.round(((sorted.length - 1) * percent) / 100)];
}

export function meshInfo(mesh: Mesh, { nyquist, fade }: Gate = { nyquist: 2, fade: 1 }): MeshInfo {
  const surface = surfaceOf(mesh, true);
  const { positions, indices } = surface;
  const edges = findEdges(surface);
  const uses = new Uint32Array(edges.highs.length);
  indices.forEach((vertex, at) => {
    const next = indices[nextCorner(at)];
    if (next !== vertex) uses[edgeBetween(edges, vertex, next)]++;
  });
  const lengths = lengthOfEach(surface, edges).sort();
  const means = atUsedVertices(surface, meanEdges(surface)).sort();
  const { low, high, center, diagonal } = boxOf(positions);
  const [min, p5, median, p95, max] = [0, 5, 50, 95, 100].map((percent) => percentile(lengths, percent));
  return {
    triangles: indices.length / 3,
    vertices: means.length,
    openEdges: uses.filter((count) => count === 1).length,
    area: areaOf(surface),
    size: high.map((each, axis) => each - low[axis]),
    center: [...center],
    diagonal,
    edgeLengths: { min, p5, median, p95, max },
    shortestWavelength: { partly: nyquist * percentile(means, 50), fully: (nyquist + fade) * percentile(means, 95) },
  };
}
