import { faceVector, type Geometry } from '../mesh.js';
import { SHARP_COSINE } from '../shading.js';
import type { Room } from './room.js';

/** Normals that all lie within half of the sharp angle of one of them cannot differ by the whole of it. */
const HALF_COSINE = Math.sqrt((1 + SHARP_COSINE) / 2);

/** A triangle with no area gets NaN, which is at no angle to anything. */
export function unitNormals(geometry: Geometry): Float32Array {
  const [normals, vector] = [new Float32Array(geometry.indices.length), new Float64Array(3)];
  for (let at = 0; at < normals.length; at += 3) {
    faceVector(geometry, at, vector);
    const scale = 1 / Math.sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    normals[at] = scale * vector[0];
    normals[at + 1] = scale * vector[1];
    normals[at + 2] = scale * vector[2];
  }
  return normals;
}

export function cosineBetween(normals: Float32Array, one: number, other: number): number {
  return (
    normals[3 * one] * normals[3 * other] +
    normals[3 * one + 1] * normals[3 * other + 1] +
    normals[3 * one + 2] * normals[3 * other + 2]
  );
}

/** Leaves no room at either end of an edge whose triangles meet at a sharp angle. */
export function pinSharpEdges({ indices }: Geometry, normals: Float32Array, room: Room): void {
  const { starts, triangles } = room.fans;
  // For each neighbour, the place in `triangles` where it was last met, plus 1.
  const metAt = new Int32Array(starts.length);
  for (let vertex = 0; vertex < starts.length - 1; vertex++) {
    const start = starts[vertex];
    const end = starts[vertex + 1];
    let nth = start + 1;
    while (nth < end && cosineBetween(normals, triangles[start], triangles[nth]) > HALF_COSINE) nth++;
    if (nth >= end) continue;
    for (nth = start; nth < end; nth++) {
      for (let at = 3 * triangles[nth]; at < 3 * triangles[nth] + 3; at++) {
        const other = indices[at];
        if (other === vertex) continue;
        if (metAt[other] > start && cosineBetween(normals, triangles[metAt[other] - 1], triangles[nth]) < SHARP_COSINE)
          room.limit(vertex, 0);
        metAt[other] = nth + 1;
      }
    }
  }
}
