// Which target edges a mesh can be subdivided to, within a cap on its faces.
import { rounded } from '../format.js';
import { areaOf } from './info.js';
import { boxOf, type Geometry, type Mesh } from './mesh.js';
import { planSplit } from './split-adaptive.js';
import { shareWithCopies, surfaceOf } from './weld.js';

/** What a mesh may hold after subdivision. */
export interface Cap {
  readonly faces: number;
  readonly vertices: number;
}

const AREA_PER_SQUARED_EDGE = Math.sqrt(3) / 4;

/** The edge of equilateral triangles that cover an area with this many faces. */
export function edgeForFaces(area: number, faces: number): number {
  return rounded(Math.sqrt(area / faces / AREA_PER_SQUARED_EDGE), 2);
}

export function facesForEdge(area: number, edge: number): number {
  return rounded(area / edge ** 2 / AREA_PER_SQUARED_EDGE, 2);
}

/** The geometry that `subdivide` cuts when it welds. Counts on it are exactly the ones that it checks. */
export function weldedGeometry(mesh: Mesh): Geometry {
  const surface = surfaceOf(mesh, true);
  return { positions: shareWithCopies(surface, surface.positions.slice(), 3), indices: surface.given };
}

/** The faces that a target edge gives, or undefined if the result would pass the cap. */
export function facesWithin(geometry: Geometry, targetEdge: number, cap: Cap): number | undefined {
  const { faces, newVertices } = planSplit(geometry, targetEdge, cap.faces);
  return faces <= cap.faces && geometry.positions.length / 3 + newVertices <= cap.vertices ? faces : undefined;
}

/**
 * About the shortest target edge of two digits that keeps within the cap, or undefined if the mesh is past it already.
 * The area alone cannot tell, since a sliver has little and yet splits into many faces.
 */
export function finestEdge(geometry: Geometry, cap: Cap): number | undefined {
  const { diagonal } = boxOf(geometry.positions);
  let fits = rounded(diagonal, 2);
  if (!facesWithin(geometry, fits, cap)) return undefined;
  let tooShort = Math.max(edgeForFaces(areaOf(geometry), 4 * cap.faces), diagonal / cap.faces / 4);
  for (;;) {
    const between = rounded(Math.sqrt(fits * tooShort), 2);
    if (between <= tooShort || between >= fits) return fits;
    if (facesWithin(geometry, between, cap)) fits = between;
    else tooShort = between;
  }
}
