// Moves the vertices of a flat subdivision onto a smooth surface through those of its source.
import { sharesIn } from './barycentric.js';
import { loopSurface } from './loop.js';
import type { Floats, Geometry } from './mesh.js';
import { normalsOf } from './vertex-normals.js';
import { shareWithCopies, surfaceOf, type Surface } from './weld.js';

/** Curved triangles fill in between the points of Loop's surface, so more levels than this would not show. */
const MOST_LEVELS = 4;

/** Follows a place down through `splitUniform`. Gives its triangle there, and rewrites its shares. */
function descend(face: number, faces: number, levels: number, shares: Float64Array): number {
  for (let level = 0; level < levels; level++, faces *= 4) {
    const corner = shares[0] > 0.5 ? 0 : shares[1] > 0.5 ? 1 : shares[2] > 0.5 ? 2 : 3;
    const next = 2 * shares[(corner + 1) % 3];
    const previous = 2 * shares[(corner + 2) % 3];
    shares[1] = corner < 3 ? next : 1 - 2 * shares[0];
    shares[2] = corner < 3 ? previous : 1 - next;
    shares[0] = 1 - shares[1] - shares[2];
    face += corner * faces;
  }
  return face;
}

/** Alex Vlachos and others, "Curved PN Triangles", 2001. Its cubic is the flat triangle, less a bulge from each side. */
function curvedPoint(
  { positions, indices }: Geometry,
  normals: Float64Array,
  face: number,
  shares: Float64Array,
  dst: Float64Array,
): void {
  dst.fill(0);
  const inner = (shares[0] * shares[1] * shares[2]) / 2;
  for (let corner = 0; corner < 3; corner++) {
    const from = 3 * indices[3 * face + corner];
    let drop = 0;
    for (let other = 0; other < 3; other++) {
      const to = 3 * indices[3 * face + other];
      let rise = 0;
      for (let axis = 0; axis < 3; axis++)
        rise += (positions[to + axis] - positions[from + axis]) * normals[from + axis];
      drop += rise * (shares[corner] ** 2 * shares[other] + inner);
    }
    for (let axis = 0; axis < 3; axis++)
      dst[axis] += shares[corner] * positions[from + axis] - drop * normals[from + axis];
  }
}

/** The positions of `flat`, rounded. `parents` holds the source's triangle of each of its own. */
export function roundedPositions(source: Surface, flat: Geometry, parents: Uint32Array): Floats {
  const [faces, oldVertices] = [source.indices.length / 3, source.positions.length / 3];
  const positions = flat.positions.slice();
  if (positions.length === source.positions.length) return positions;
  const levels = Math.min(MOST_LEVELS, Math.floor(Math.log2(parents.length / faces) / 2));
  const smooth = loopSurface(source, levels);
  const normals = normalsOf({ ...smooth, given: smooth.indices });
  const done = new Uint8Array(positions.length / 3).fill(1, 0, oldVertices);
  const [shares, point] = [new Float64Array(3), new Float64Array(3)];
  flat.indices.forEach((vertex, at) => {
    const parent = parents[Math.floor(at / 3)];
    if (done[vertex] || !sharesIn(source, parent, flat.positions, vertex, shares)) return;
    curvedPoint(smooth, normals, descend(parent, faces, levels, shares), shares, point);
    positions.set(point, 3 * vertex);
    done[vertex] = 1;
  });
  if (!source.owners?.some((owner, vertex) => owner !== vertex)) return positions;
  // The two sides of a seam were worked out from different triangles, and must agree to the bit.
  const welded = surfaceOf(flat, true);
  for (let vertex = 0; vertex < done.length; vertex++) {
    const owner = welded.owners?.[vertex] ?? vertex;
    if (done[owner] || !done[vertex]) continue;
    positions.copyWithin(3 * owner, 3 * vertex, 3 * vertex + 3);
    done[owner] = 1;
  }
  return shareWithCopies(welded, positions, 3);
}
