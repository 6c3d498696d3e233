import { edgeBetween, findEdges, forEachEdge, nextCorner } from './edges.js';
import type { Attribute } from './mesh.js';
import { Refinement } from './refinement.js';

/** Cuts every face in four at its edges' midpoints. The order of vertices and faces is fullseye's. */
export function splitUniform(channels: readonly Attribute[], indices: Uint32Array): Refinement {
  const edges = findEdges({ positions: channels[0].values, indices });
  const faces = indices.length / 3;
  const finer = new Refinement(channels, edges.highs.length, 4 * faces);
  const first = finer.vertices;
  forEachEdge(edges, (low, high) => finer.divideEdge(low, high, 2));
  const midpoints = indices.map((vertex, at) => first + edgeBetween(edges, vertex, indices[nextCorner(at)]));
  for (let corner = 0; corner < 3; corner++) {
    for (let face = 0, at = corner; face < faces; face++, at += 3) {
      finer.addFace(face, indices[at], midpoints[at], midpoints[nextCorner(nextCorner(at))]);
    }
  }
  for (let face = 0; face < faces; face++)
    finer.addFace(face, midpoints[3 * face], midpoints[3 * face + 1], midpoints[3 * face + 2]);
  return finer;
}
