import { boxOf, faceVector, inPrecisionOf, type FloatsFor, type Mesh } from './mesh.js';
import { shareWithCopies, surfaceOf, type Surface, type WeldOptions } from './weld.js';

/** A sum shorter than this share of the squared diagonal is rounding. Being relative, it spares tiny meshes. */
const NEGLIGIBLE = 1e-15;

export function normalsOf(surface: Surface): Float64Array {
  const { positions, indices } = surface;
  const normals = new Float64Array(positions.length);
  const face = new Float64Array(3);
  for (let at = 0; at < indices.length; at += 3) {
    faceVector(surface, at, face);
    for (let corner = at; corner < at + 3; corner++) {
      const start = 3 * indices[corner];
      normals[start] += face[0];
      normals[start + 1] += face[1];
      normals[start + 2] += face[2];
    }
  }
  const least = NEGLIGIBLE * boxOf(positions).diagonal ** 2;
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(
      normals[at] * normals[at] + normals[at + 1] * normals[at + 1] + normals[at + 2] * normals[at + 2],
    );
    const scale = length > least ? 1 / length : 0;
    normals[at] *= scale;
    normals[at + 1] *= scale;
    normals[at + 2] = scale > 0 ? normals[at + 2] * scale : 1;
  }
  return shareWithCopies(surface, normals, 3);
}

/** Area-weighted unit normals, as x, y, z. A vertex with no area around it gets (0, 0, 1). */
export function vertexNormals<Positions extends ArrayLike<number>>(
  mesh: Mesh<Positions>,
  { weld }: WeldOptions = {},
): FloatsFor<Positions> {
  return inPrecisionOf(mesh.positions, normalsOf(surfaceOf(mesh, weld)));
}
