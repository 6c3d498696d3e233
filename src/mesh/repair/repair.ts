// Mends how a mesh's triangles are joined and wound.
import { checkMesh, counting, countOnes, faceVector, sourceFacesOf, type Mesh, type Reshaped } from '../mesh.js';
import { asPart, turnedOver, type Shading } from '../shading.js';
import { parted } from './contacts.js';
import { findDoubles } from './doubles.js';
import { patchesOf } from './patches.js';
import { shellOf, without, type Shell } from './shell.js';
import { closeJunctions, countJunctions, findJunctions } from './t-junctions.js';
import { findReversed } from './winding.js';

/** What was mended, and what is left. */
export interface Repairs {
  readonly tJunctions: number;
  readonly reversedFacets: number;
  readonly doubledFacets: number;
  /** Those between solids that were drawn apart. */
  readonly sharedEdges: number;
  /** How many connected surfaces it has. With only one, no solids can touch each other. */
  readonly patches: number;
  readonly openEdges: number;
  readonly nonManifoldEdges: number;
}

/** A triangle lower than both of these shares, of the diagonal and of its shortest side, has its corners in a line. */
const [OF_DIAGONAL, OF_SIDE] = [1e-6, 1e-3];

/** 1 for each triangle that has no area. Some exporters close T-junctions with them, and any movement folds them. */
function findFlat(shell: Shell): Uint8Array {
  const { positions, indices, box } = shell;
  const [flat, vector] = [new Uint8Array(indices.length / 3), new Float64Array(3)];
  const squaredSide = (from: number, to: number): number => {
    const x = positions[3 * indices[from]] - positions[3 * indices[to]];
    const y = positions[3 * indices[from] + 1] - positions[3 * indices[to] + 1];
    const z = positions[3 * indices[from] + 2] - positions[3 * indices[to] + 2];
    return x * x + y * y + z * z;
  };
  for (let at = 0; at < indices.length; at += 3) {
    faceVector(shell, at, vector);
    const squared = vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
    const ab = squaredSide(at, at + 1);
    const ca = squaredSide(at + 2, at);
    // Most triangles are told from flat ones by one angle.
    if (squared > (2 * OF_SIDE) ** 2 * ab * ca) continue;
    const bc = squaredSide(at + 1, at + 2);
    const height = Math.min((OF_DIAGONAL * box.diagonal) ** 2, OF_SIDE ** 2 * Math.min(ab, bc, ca));
    flat[at / 3] = +(squared <= height * Math.max(ab, bc, ca));
  }
  return flat;
}

/** Closes the T-junctions. Dropping a flat triangle leaves one more, and if that makes the mesh less sound, they stay. */
function closed(shell: Shell): { shell: Shell; tJunctions: number } {
  const junctions = findJunctions(shell);
  const tJunctions = countJunctions(junctions);
  const flat = findFlat(shell);
  if (!flat.includes(1)) return { shell: closeJunctions(shell, junctions), tJunctions };

  // Those that repeat a vertex go either way.
  const collapsed = flat.map((_, triangle) => +(shell.twins[3 * triangle] < 0));
  const [withFlat, withoutFlat] = [collapsed, flat].map((dropped) => closeJunctions(without(shell, dropped)));
  const unsound = ({ open, crowded }: Shell): number => open.length + crowded.length;
  return { shell: unsound(withoutFlat) <= unsound(withFlat) ? withoutFlat : withFlat, tJunctions };
}

function turned(shell: Shell, reversed: Uint8Array): Shell {
  if (!reversed.includes(1)) return shell;
  const { mesh, positions, owners } = shell;
  const [given, sources] = [shell.given.slice(), sourceFacesOf(mesh)];
  const triangles = counting(reversed.length).filter((triangle) => reversed[triangle]);
  for (const triangle of triangles) given.subarray(3 * triangle, 3 * triangle + 3).reverse();
  const shading =
    mesh.shading &&
    sources &&
    turnedOver(mesh.shading as Shading, new Set(triangles.map((triangle) => sources[triangle])));
  const indices = given.map((vertex) => owners?.[vertex] ?? vertex);
  return shellOf({ ...mesh, indices: given, ...(shading && { shading }) }, { positions, owners, given, indices });
}

export function repaired<Input extends Mesh>(input: Input): { mesh: Reshaped<Input>; repairs: Repairs } {
  // Triangles keep the numbers that they came with, whether or not any is cut or dropped.
  const sourceFaces = input.sourceFaces ?? counting(checkMesh(input).indices.length / 3);
  const { shell: whole, tJunctions } = closed(shellOf({ ...asPart(input), sourceFaces }));
  const single = without(whole, findDoubles(whole));
  const patches = patchesOf(single);
  const reversed = findReversed(single, patches);
  const { mesh, positions, given, open, crowded } = parted(turned(single, reversed));
  return {
    mesh: { ...mesh, positions: positions.slice(), indices: given.slice() } as unknown as Reshaped<Input>,
    repairs: {
      tJunctions,
      reversedFacets: countOnes(reversed),
      doubledFacets: (whole.indices.length - single.indices.length) / 3,
      sharedEdges: single.crowded.length - crowded.length,
      patches: patches.patches.length,
      openEdges: open.length,
      nonManifoldEdges: crowded.length,
    },
  };
}

/**
 * Closes T-junctions, drops doubled facets and the walls between solids, winds the facets alike and outward, and draws
 * solids that share an edge a hair apart. Do it before subdividing. It fills no holes and parts no surfaces that cross:
 * `meshFaults` counts what is left.
 */
export function repairMesh<Input extends Mesh>(mesh: Input): Reshaped<Input> {
  return repaired(mesh).mesh;
}
