// Measures of each face of a mesh.
import type { Vec3 } from '../../vec3.js';
import { faceVector, type Geometry } from '../mesh.js';

const vector = new Float64Array(3);

export function faceAreas(geometry: Geometry): Float64Array {
  return new Float64Array(geometry.indices.length / 3).map((_, face) => {
    faceVector(geometry, 3 * face, vector);
    return Math.sqrt(vector[0] ** 2 + vector[1] ** 2 + vector[2] ** 2) / 2;
  });
}

/** x, y, z of each. */
export function faceCentroids({ positions, indices }: Geometry): Float64Array {
  return new Float64Array(indices.length).map((_, at) => {
    const axis = at % 3;
    const part = (corner: number): number => positions[3 * indices[at - axis + corner] + axis];
    return (part(0) + part(1) + part(2)) / 3;
  });
}

/** Of unit length, or zero for a face with no area. */
export function faceNormal(geometry: Geometry, face: number): Vec3 {
  faceVector(geometry, 3 * face, vector);
  const length = Math.hypot(vector[0], vector[1], vector[2]) || 1;
  return [vector[0] / length, vector[1] / length, vector[2] / length];
}

export function sumOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0);
}
