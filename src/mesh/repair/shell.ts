// How a mesh's triangles are joined: after welding, and with each part on its own.
import { boxOf, sourceFacesOf, type Attribute, type Box, type Mesh } from '../mesh.js';
import { trianglesByPart } from '../parts.js';
import { twinsOf } from '../twins.js';
import { surfaceOf, type Surface } from '../weld.js';

export interface Shell extends Surface {
  readonly mesh: Mesh;
  readonly box: Box;
  /** The rings of sides that `twinsOf` gives. */
  readonly twins: Int32Array;
  /** The side on each edge with one triangle, and one of the sides on each edge with three or more. */
  readonly open: readonly number[];
  readonly crowded: readonly number[];
}

/** Where parts touch, each takes one of its own vertices in place of the owner. */
function keptApart(mesh: Mesh, { indices, given, positions }: Surface): Uint32Array {
  if ((mesh.parts?.length ?? 0) < 2) return indices;
  const apart = new Uint32Array(indices.length);
  const [lastPart, standIns] = [new Int32Array(positions.length / 3).fill(-1), new Uint32Array(positions.length / 3)];
  trianglesByPart(mesh).forEach((triangles, part) => {
    for (const triangle of triangles) {
      for (let at = 3 * triangle; at < 3 * triangle + 3; at++) {
        if (lastPart[indices[at]] !== part) standIns[indices[at]] = given[at];
        lastPart[indices[at]] = part;
        apart[at] = standIns[indices[at]];
      }
    }
  });
  return apart;
}

export function shellOf(mesh: Mesh, welded = surfaceOf(mesh, true)): Shell {
  const surface = { ...welded, indices: keptApart(mesh, welded) };
  const twins = twinsOf(surface);
  const [open, crowded]: number[][] = [[], []];
  for (let side = 0; side < twins.length; side++) {
    const twin = twins[side];
    // A ring rises, so it turns back just once.
    if (twin === side) open.push(side);
    else if (twin >= 0 && twin < side && twins[twin] !== side) crowded.push(side);
  }
  return { ...surface, mesh, box: boxOf(surface.positions), twins, open, crowded };
}

/** The sides on one edge. */
export function sidesAround({ twins }: Shell, side: number): number[] {
  const sides = [side];
  for (let twin = twins[side]; twin !== side; twin = twins[twin]) sides.push(twin);
  return sides;
}

/** A mesh with other triangles, each of which takes after its parent. `channels` are new positions and attributes. */
export function withTriangles(
  mesh: Mesh,
  indices: Uint32Array,
  parents: Uint32Array,
  channels?: readonly Attribute[],
): Mesh {
  const { materialIndices, attributes } = mesh;
  const sources = sourceFacesOf(mesh);
  return {
    ...mesh,
    indices,
    sourceFaces: sources ? parents.map((parent) => sources[parent]) : parents,
    ...(materialIndices && { materialIndices: parents.map((parent) => materialIndices[parent]) }),
    ...(channels && { positions: channels[0].values }),
    ...(channels &&
      attributes && {
        attributes: Object.fromEntries(Object.keys(attributes).map((name, at) => [name, channels[at + 1]])),
      }),
  };
}

/** Without the triangles that are marked 1, unless that is none of them, or all. */
export function without(shell: Shell, dropped: Uint8Array): Shell {
  if (!dropped.includes(1) || !dropped.includes(0)) return shell;
  const kept = (_: number, at: number): boolean => !dropped[Math.floor(at / 3)];
  const parents = new Uint32Array(dropped.length).map((_, at) => at).filter((triangle) => !dropped[triangle]);
  const { positions, owners } = shell;
  const given = shell.given.filter(kept);
  return shellOf(withTriangles(shell.mesh, given, parents), {
    positions,
    owners,
    given,
    indices: given.map((vertex) => owners?.[vertex] ?? vertex),
  });
}
