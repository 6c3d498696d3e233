// The parts of a mesh are separate solids, even where they touch.
import { FACETED, sourceFacesOf, type Mesh, type Part } from './mesh.js';
import { surfaceOf } from './weld.js';

/** One part, with one vertex at each of its positions. */
export interface Solid extends Omit<Part, 'triangles'> {
  /** By their numbers in the mesh, as are the triangles. */
  readonly vertices: readonly number[];
  readonly triangles: readonly number[];
  /** For each triangle, three places in `vertices`. */
  readonly corners: readonly number[];
}

/** The triangles of each part. Any that lie past the last part belong to it. */
export function trianglesByPart(mesh: Mesh): number[][] {
  const { indices } = mesh;
  const sources = sourceFacesOf(mesh);
  const parts = (mesh.sourceFaces && !sources ? undefined : mesh.parts) ?? [];
  const lists = Array.from({ length: parts.length || 1 }, (): number[] => []);
  const partOf = new Uint32Array(parts.reduce((sum, { triangles }) => sum + triangles, 0));
  parts.reduce((first, { triangles }, part) => (partOf.fill(part, first, first + triangles), first + triangles), 0);
  for (let triangle = 0; triangle < indices.length / 3; triangle++)
    lists[partOf[(sources?.[triangle] ?? triangle) % FACETED] ?? lists.length - 1].push(triangle);
  return lists;
}

/** Welds each part on its own. A triangle that welding leaves with two corners has no area, and is dropped. */
export function solidsOf(mesh: Mesh): Solid[] {
  const { positions, indices } = surfaceOf(mesh, true);
  const places = new Int32Array(positions.length / 3).fill(-1);
  return trianglesByPart(mesh).flatMap((all, part) => {
    const [vertices, corners]: number[][] = [[], []];
    const triangles = all.filter((triangle) => {
      const [a, b, c] = [indices[3 * triangle], indices[3 * triangle + 1], indices[3 * triangle + 2]];
      if (a === b || b === c || c === a) return false;
      for (const vertex of [a, b, c]) {
        if (places[vertex] < 0) places[vertex] = vertices.push(vertex) - 1;
        corners.push(places[vertex]);
      }
      return true;
    });
    for (const vertex of vertices) places[vertex] = -1;
    const { name = '', assembly } = mesh.parts?.[part] ?? {};
    return triangles.length > 0 ? { name, assembly, vertices, triangles, corners } : [];
  });
}
