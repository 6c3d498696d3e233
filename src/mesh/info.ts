// What a mesh is like, and what it can carry. All of it is measured after welding.
import type { Field } from '../field/field.js';
import { layersOf } from '../field/formula.js';
import { bandGate, type Gate } from '../field/gate.js';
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

/** The values at the distinct vertices that a triangle uses. */
function atUsedVertices({ positions, indices }: Surface, values: ArrayLike<number>): Float64Array {
  const used = new Uint8Array(positions.length / 3);
  for (const vertex of indices) used[vertex] = 1;
  return Float64Array.from(values).filter((_, vertex) => used[vertex]);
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

export interface Shares {
  /**
   * Each wave and octave, with the mean over the vertices of the share that is applied, and of the share that is
   * withheld because the source mesh could hold it already.
   */
  octaves: { wavelength: number; amplitude: number; carried: number; inSource: number }[];
  /** The target edge that would keep all that the mesh is too coarse for, if there is any. */
  targetEdge?: number;
  /** With it: the length that a target edge must be under to keep any of that. */
  usefulEdge?: number;
}

/** After subdivision to a target, nearly every vertex's mean edge is within this factor of it. */
const EDGE_SPREAD = 1.25;

const ALL_CARRIED = 0.99;

/** Whether a mesh holds as good as all of a wave or an octave. */
export function isCarried({ amplitude, carried, inSource }: Shares['octaves'][number]): boolean {
  return amplitude === 0 || carried + inSource >= ALL_CARRIED;
}

/** The mean edge at each distinct vertex that a triangle uses, and what it was before subdivision. */
export interface VertexEdges {
  readonly now: Float64Array;
  readonly before?: Float64Array;
}

/** `sourceEdge` is the displacement's option of that name. */
export function vertexEdges(mesh: Mesh, sourceEdge?: ArrayLike<number>): VertexEdges {
  const surface = surfaceOf(mesh, true);
  return {
    now: atUsedVertices(surface, meanEdges(surface)),
    before: sourceEdge && atUsedVertices(surface, sourceEdge),
  };
}

export function carriedShares(mesh: Mesh, field: Field, sourceEdge?: ArrayLike<number>): Shares {
  return sharesOf(vertexEdges(mesh, sourceEdge), field);
}

export function sharesOf({ now: edges, before }: VertexEdges, field: Field): Shares {
  const { gate } = field.recipe;
  const terms = layersOf(field).flatMap((layer) => layer.terms);
  const octaves = terms.map(({ source: { wavelength }, amplitude, band }) => {
    let [carried, inSource] = [0, 0];
    for (let vertex = 0; vertex < edges.length; vertex++) {
      const held = before ? bandGate(band, before[vertex], gate) : 0;
      carried += (1 - held) * bandGate(band, edges[vertex], gate);
      inSource += held;
    }
    return { wavelength, amplitude, carried: carried / edges.length, inSource: inSource / edges.length };
  });
  const dropped = terms.filter((_, index) => !isCarried(octaves[index]));
  if (!gate || dropped.length === 0) return { octaves };
  const bands = dropped.map(({ band }) => band);
  return {
    octaves,
    targetEdge: rounded(Math.min(...bands) / (gate.nyquist + gate.fade) / EDGE_SPREAD, 2),
    usefulEdge: Math.max(...bands) / gate.nyquist,
  };
}

/** The edge of equilateral triangles that cover an area with this many faces, and the reverse. */
const AREA_PER_SQUARED_EDGE = Math.sqrt(3) / 4;

export function edgeForFaces(area: number, faces: number): number {
  return rounded(Math.sqrt(area / faces / AREA_PER_SQUARED_EDGE), 2);
}

export function facesForEdge(area: number, edge: number): number {
  return rounded(area / edge ** 2 / AREA_PER_SQUARED_EDGE, 2);
}
