// Solids that touch along an edge share it once they are welded, and a slicer cannot tell which triangles go together.
import { nextCorner } from '../edges.js';
import { counting, faceVector } from '../mesh.js';
import { Refinement } from '../refinement.js';
import { patchesOf } from './patches.js';
import { shellOf, sidesAround, withTriangles, type Shell } from './shell.js';

/** Of the diagonal: clear of welding's reach, and far below what any printer shows. */
const HAIR = 5e-6;

/** The corners of one solid at one vertex, for each that must give way: all but the first solid at a crowded edge. */
function yieldingFans(shell: Shell): number[][] {
  const { indices, crowded } = shell;
  const { patches, patchOf } = patchesOf(shell);
  const fans = new Map<number, number[]>();
  const keyOf = (corner: number): number => indices[corner] * patches.length + patchOf[Math.floor(corner / 3)];
  for (const edge of crowded) {
    const solids = sidesAround(shell, edge).filter((side) => patches[patchOf[Math.floor(side / 3)]].balance === 0);
    const first = solids.reduce((least, side) => Math.min(least, patchOf[Math.floor(side / 3)]), Infinity);
    for (const side of solids)
      if (patchOf[Math.floor(side / 3)] !== first) fans.set(keyOf(side), []).set(keyOf(nextCorner(side)), []);
  }
  for (let corner = 0; corner < indices.length; corner++)
    if (shell.twins[corner] >= 0) fans.get(keyOf(corner))?.push(corner);
  return [...fans.values()];
}

/** Draws such solids a hair apart. Only a vertex that two of them share by its number is copied. They must face outwards. */
export function parted(shell: Shell): Shell {
  const fans = shell.crowded.length > 0 ? yieldingFans(shell) : [];
  if (fans.length === 0) return shell;
  const { mesh, positions, indices, box } = shell;
  const given = shell.given.slice();
  const uses = new Uint32Array(positions.length / 3);
  for (const vertex of given) uses[vertex]++;
  const channels = [{ size: 3, values: positions }, ...Object.values(mesh.attributes ?? {})];
  const grown = new Refinement(channels, fans.flat().length, 0);
  const places = new Map<number, number[]>();
  const vector = new Float64Array(3);

  for (const corners of fans) {
    const normal = [0, 0, 0];
    for (const corner of corners) {
      faceVector(shell, corner - (corner % 3), vector);
      vector.forEach((each, axis) => (normal[axis] += each / (Math.hypot(...vector) || 1)));
    }
    const step = (HAIR * box.diagonal) / (Math.hypot(...normal) || 1);
    const place = normal.map((each, axis) => positions[3 * indices[corners[0]] + axis] - step * each);
    for (const vertex of new Set(corners.map((corner) => given[corner]))) {
      const own = corners.filter((corner) => given[corner] === vertex);
      if ((uses[vertex] -= own.length) > 0) {
        for (const corner of own) given[corner] = grown.vertices;
        grown.addVertex(vertex, vertex, 0);
      }
      places.set(given[own[0]], place);
    }
  }
  for (const [vertex, place] of places) grown.channels[0].values.set(place, 3 * vertex);
  return shellOf(withTriangles(mesh, given, counting(given.length / 3), grown.channels));
}
