import { edgeBetween, findEdges, forEachEdge, nextCorner } from './edges.js';
import { fillFace, innerRows, type FlatFace } from './face-fill.js';
import { distanceBetween, faceVector, type Attribute, type Geometry } from './mesh.js';
import { Refinement, requireFaceCount } from './refinement.js';

const vector = new Float64Array(3);

/** Of the side that starts at this place in `indices`. */
function sideLength({ positions, indices }: Geometry, at: number): number {
  return distanceBetween(positions, indices[at], indices[nextCorner(at)]);
}

/** Halves go to the even count, as in fullseye. */
function segmentsFor(length: number): number {
  const rounded = Math.round(length);
  return Math.max(1, rounded - length === 0.5 ? rounded - (rounded % 2) : rounded);
}

/** A face laid flat in units of the target edge, and the places in `indices` of its corners, from the longest side on. */
function flatten(geometry: Geometry, targetEdge: number, face: number): [FlatFace, number[]] {
  const sideOf = (at: number): number => sideLength(geometry, at) / targetEdge;
  let start = 3 * face;
  for (const at of [start + 1, start + 2]) if (sideOf(at) > sideOf(start)) start = at;
  const corners = [start, nextCorner(start), nextCorner(nextCorner(start))];
  const [base, up, down] = corners.map(sideOf);
  faceVector(geometry, 3 * face, vector);
  const apex = [
    (base ** 2 + down ** 2 - up ** 2) / (2 * base),
    Math.hypot(...vector) / targetEdge ** 2 / base,
  ] as const;
  return [{ base, apex, segments: [segmentsFor(base), segmentsFor(up), segmentsFor(down)] }, corners];
}

interface Plan {
  /** The points around each face. */
  readonly rings: Float64Array;
  /** Counting stops once this passes `maxFaces`. */
  readonly faces: number;
  /** An upper bound, since it counts the points on an edge for each of its faces. */
  readonly newVertices: number;
}

/** A face with n points around it and m inside makes n + 2m − 2 triangles, so the true count is known in advance. */
export function planSplit(geometry: Geometry, targetEdge: number, maxFaces: number): Plan {
  const rings = new Float64Array(geometry.indices.length / 3);
  let [faces, newVertices] = [0, 0];
  for (let face = 0; face < rings.length && faces <= maxFaces; face++) {
    for (let at = 3 * face; at < 3 * face + 3; at++) rings[face] += segmentsFor(sideLength(geometry, at) / targetEdge);
    faces += rings[face] - 2;
    if (rings[face] === 3 || faces > maxFaces) continue;
    const inner = innerRows(flatten(geometry, targetEdge, face)[0]).reduce((sum, [, , count]) => sum + count, 0);
    faces += 2 * inner;
    newVertices += rings[face] - 3 + inner;
  }
  return { rings, faces, newVertices };
}

/** Cuts edges into pieces of about the target length, and fills each face with a hexagonal lattice of that pitch. */
export function splitAdaptive(
  channels: readonly Attribute[],
  indices: Uint32Array,
  targetEdge: number,
  maxFaces: number,
): Refinement {
  const geometry = { positions: channels[0].values, indices };
  const lengthOf = (a: number, b: number): number => distanceBetween(geometry.positions, a, b) / targetEdge;
  const { rings, faces, newVertices } = planSplit(geometry, targetEdge, maxFaces);
  requireFaceCount(faces, maxFaces, 'Give a longer targetEdge');

  const finer = new Refinement(channels, newVertices, faces);
  const edges = findEdges(geometry);
  const firstOnEdge = new Uint32Array(edges.highs.length);
  forEachEdge(edges, (low, high, edge) => {
    firstOnEdge[edge] = finer.vertices;
    finer.divideEdge(low, high, segmentsFor(lengthOf(low, high)));
  });

  rings.forEach((ring, face) => {
    if (ring === 3) return finer.addFace(face, indices[3 * face], indices[3 * face + 1], indices[3 * face + 2]);
    const [flat, corners] = flatten(geometry, targetEdge, face);
    const [a, b, c] = corners.map((at) => indices[at]);
    const vertices: number[] = [];
    corners.forEach((at, side) => {
      const [from, to, count] = [indices[at], indices[nextCorner(at)], flat.segments[side]];
      const first = firstOnEdge[edgeBetween(edges, from, to)];
      vertices.push(from);
      for (let step = 1; step < count; step++) vertices.push(first - 1 + (from < to ? step : count - step));
    });
    const inner: number[] = [];
    for (const [y, firstX, count] of innerRows(flat)) {
      const towardsApex = y / flat.apex[1];
      for (let step = 0; step < count; step++) {
        inner.push(firstX + step, y);
        vertices.push(finer.vertices);
        finer.addVertex(a, b, (firstX + step - towardsApex * flat.apex[0]) / flat.base, c, towardsApex);
      }
    }
    const triangles = fillFace(flat, inner);
    for (let at = 0; at < triangles.length; at += 3)
      finer.addFace(face, vertices[triangles[at]], vertices[triangles[at + 1]], vertices[triangles[at + 2]]);
  });
  return finer;
}
