// What a mesh is like, and what it can carry. All of it is measured after welding.
import type { Field } from '../field/field.js';
import { bandGate, type Gate } from '../field/gate.js';
import type { Term } from '../field/terms.js';
import { rounded } from '../format.js';
import { lengthOfEach, meanEdges } from './edge-lengths.js';
import { edgeBetween, findEdges, nextCorner } from './edges.js';
import { boxOf, faceVector, type Geometry, type Mesh } from './mesh.js';
import { surfaceOf, type Surface } from './weld.js';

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

/** The mean edge at each distinct vertex that a triangle uses. */
function usedEdges(surface: Surface): Float64Array {
  const used = new Uint8Array(surface.positions.length / 3);
  for (const vertex of surface.indices) used[vertex] = 1;
  return meanEdges(surface).filter((_, vertex) => used[vertex]);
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
  const means = usedEdges(surface).sort();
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

export interface Shares {
  /** Each wave and octave, with the mean of its gate over the vertices. */
  octaves: { wavelength: number; amplitude: number; carried: number }[];
  /** The target edge that would keep them all, where any is dropped. */
  targetEdge?: number;
}

/** After subdivision to a target, nearly every vertex's mean edge is within this factor of it. */
const EDGE_SPREAD = 1.25;

const ALL_CARRIED = 0.99;

export function carriedShares(mesh: Mesh, { layers, recipe: { gate } }: Field): Shares {
  const edges = usedEdges(surfaceOf(mesh, true));
  const shareOf = ({ band }: Term): number =>
    edges.reduce((sum, edge) => sum + bandGate(band, edge, gate), 0) / edges.length;
  const terms = layers.flatMap((layer) => layer.terms);
  const octaves = terms.map((term) => ({
    wavelength: term.wavelength,
    amplitude: term.amplitude,
    carried: shareOf(term),
  }));
  const dropped = terms.filter(({ amplitude }, index) => amplitude !== 0 && octaves[index].carried < ALL_CARRIED);
  if (!gate || dropped.length === 0) return { octaves };
  const shortest = Math.min(...dropped.map(({ band }) => band));
  return { octaves, targetEdge: rounded(shortest / (gate.nyquist + gate.fade) / EDGE_SPREAD, 2) };
}

/** The edge of equilateral triangles that cover an area with this many faces, and the reverse. */
const AREA_PER_SQUARED_EDGE = Math.sqrt(3) / 4;

export function edgeForFaces(area: number, faces: number): number {
  return rounded(Math.sqrt(area / faces / AREA_PER_SQUARED_EDGE), 2);
}

export function facesForEdge(area: number, edge: number): number {
  return rounded(area / edge ** 2 / AREA_PER_SQUARED_EDGE, 2);
}
