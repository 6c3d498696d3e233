/** Towards the light of maps: from the north-west, 45° up. North is −z. */
const LIGHT = [-0.5, Math.SQRT1_2, -0.5];

/** The light, from 0 to 1, on the vertex whose unit normal starts at `normals[3 · vertex]`. */
export function hillshadeAt(normals: Float32Array, vertex: number): number {
  return Math.max(
    0,
    normals[3 * vertex] * LIGHT[0] + normals[3 * vertex + 1] * LIGHT[1] + normals[3 * vertex + 2] * LIGHT[2],
  );
}
