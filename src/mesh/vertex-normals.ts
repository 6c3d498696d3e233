import { warnOfMistakes } from '../recipe/mistaken-options.js';
import { boxOf, inPrecisionOf, type FloatsFor, type Geometry, type Mesh } from './mesh.js';
import { shareWithCopies, surfaceOf, type Surface, type WeldOptions } from './weld.js';

/** A sum shorter than this share of the squared diagonal is rounding. Being relative, it spares tiny meshes. */
const NEGLIGIBLE = 1e-15;

/** Adds each triangle's `faceVector` to its corners. Written out here, it takes a quarter less time than the call. */
function sumFaces({ positions, indices }: Geometry, sums: Float64Array): void {
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    sums[a] += x;
    sums[a + 1] += y;
    sums[a + 2] += z;
    sums[b] += x;
    sums[b + 1] += y;
    sums[b + 2] += z;
    sums[c] += x;
    sums[c + 1] += y;
    sums[c + 2] += z;
  }
}

function normalize(normals: Float64Array, least: number): void {
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(
      normals[at] * normals[at] + normals[at + 1] * normals[at + 1] + normals[at + 2] * normals[at + 2],
    );
    const scale = length > least ? 1 / length : 0;
    normals[at] *= scale;
    normals[at + 1] *= scale;
    normals[at + 2] = scale > 0 ? normals[at + 2] * scale : 1;
  }
}

export function normalsOf(surface: Surface): Float64Array {
  const normals = new Float64Array(surface.positions.length);
  sumFaces(surface, normals);
  normalize(normals, NEGLIGIBLE * boxOf(surface.positions).diagonal ** 2);
  return shareWithCopies(surface, normals, 3);
}

/** Area-weighted unit normals, as x, y, z. A vertex with no area around it gets (0, 0, 1). */
export function vertexNormals<Positions extends ArrayLike<number>>(
  mesh: Mesh<Positions>,
  { weld }?: WeldOptions,
): FloatsFor<Positions>;
export function vertexNormals<Positions extends ArrayLike<number>>(
  mesh: Mesh<Positions>,
  options: WeldOptions = {},
): FloatsFor<Positions> {
  warnOfMistakes('vertexNormals', options);
  return inPrecisionOf(mesh.positions, normalsOf(surfaceOf(mesh, options.weld)));
}
