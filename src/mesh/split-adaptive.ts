import { edgeBetween, findEdges, forEachEdge, nextCorner } from './edges.js';
import { fillFace, innerRows, type FlatFace } from './face-fill.js';
import { distanceBetween, faceVector, type Attribute } from './mesh.js';
import { Refinement, requireFaceCount } from './refinement.js';

const MEND = 'Give a longer targetEdge';

/** Halves go to the even count, as in fullseye. */
function segmentsFor(length: number): number {
  const rounded = Math.round(length);
  return Math.max(1, rounded - length === 0.5 ? rounded - (rounded % 2) : rounded);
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
  const sideOf = (at: number): number => lengthOf(indices[at], indices[nextCorner(at)]);
  const vector = new Float64Array(3);

  /** A face laid flat, and the places in `indices` of its corners, starting with the longest side. */
  const flatten = (face: number): [FlatFace, number[]] => {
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
  };

  // A face with n points around it and m inside makes n + 2m − 2 triangles, so the true count is known in advance.
  let [faces, newVertices] = [0, 0];
  const rings = new Float64Array(indices.length / 3).map((_, face) =>
    [0, 1, 2].reduce((sum, side) => sum + segmentsFor(sideOf(3 * face + side)), 0),
  );
  rings.forEach((ring, face) => {
    requireFaceCount((faces += ring - 2), maxFaces, MEND);
    const inner = ring === 3 ? 0 : innerRows(flatten(face)[0]).reduce((sum, [, , count]) => sum + count, 0);
    requireFaceCount((faces += 2 * inner), maxFaces, MEND);
    newVertices += ring - 3 + inner;
  });

  const finer = new Refinement(channels, newVertices, faces);
  const edges = findEdges(geometry);
  const firstOnEdge = new Uint32Array(edges.highs.length);
  forEachEdge(edges, (low, high, edge) => {
    firstOnEdge[edge] = finer.vertices;
    finer.divideEdge(low, high, segmentsFor(lengthOf(low, high)));
  });

  rings.forEach((ring, face) => {
    if (ring === 3) return finer.addFace(face, indices[3 * face], indices[3 * face + 1], indices[3 * face + 2]);
    const [flat, corners] = flatten(face);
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
