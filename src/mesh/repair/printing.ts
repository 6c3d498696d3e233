// What the command line and the viewer do for a part that is to be printed, around its subdivision and its displacement.
import { InputError } from '../../errors.js';
import { bouldersWhere, type Boulders } from '../bodies/boulders.js';
import { valuesAt } from '../bodies/seats.js';
import { checkMesh, counting, inPrecisionOf, sourceFacesOf, type Floats, type Mesh } from '../mesh.js';
import { asPart } from '../shading.js';
import type { Cut } from '../subdivide.js';
import { parted } from './contacts.js';
import { eased, type EaseOptions } from './ease.js';
import { facesOf, trianglesOfFaces } from './faces.js';
import { endsOf, keepsAny, keptTriangles, type AxisEnd } from './keep.js';
import { repaired, type Repairs } from './repair.js';
import { shellOf } from './shell.js';

/** What the user asks for. */
export interface Printing {
  readonly repair?: boolean;
  readonly keepFlat?: readonly AxisEnd[];
  readonly keepMaterials?: readonly string[];
  /** Each face, by the number of any of its triangles in the file. */
  readonly keepFaces?: readonly number[];
}

/** What that comes to for one mesh. */
export interface PrintPlan {
  readonly ease: EaseOptions;
  readonly repairs?: Repairs;
  /** Those of the ends to keep flat where no face lies. */
  readonly bareEnds: readonly AxisEnd[];
}

export function asksAnything({ repair, keepFlat, keepMaterials, keepFaces }: Printing = {}): boolean {
  return Boolean(repair || keepFlat?.length || keepMaterials?.length || keepFaces?.length);
}

function trianglesToKeep(mesh: Mesh, faces: readonly number[]): ArrayLike<number> {
  const count = mesh.indices.length / 3;
  const stray = faces.find((triangle) => !(triangle < count));
  if (stray !== undefined)
    throw new InputError(
      `keepFaces names triangle ${stray}, and the mesh has only 0 to ${count - 1}. Pick the faces again in the viewer.`,
    );
  return faces.length > 0 ? trianglesOfFaces(facesOf(mesh), faces) : [];
}

/** The mesh to subdivide. If the result will not keep its parts apart, as only a 3MF does, they are mended as one. */
export function planPrint<Input extends Mesh>(
  given: Input,
  printing: Printing,
  keepsParts: boolean,
): { source: Input; plan: PrintPlan } {
  const { repair, keepFlat = [], keepMaterials, keepFaces = [] } = printing;
  const ease = { repair, keepFlat, keepMaterials, keepTriangles: trianglesToKeep(given, keepFaces) };
  // This refuses an unknown material before any long work.
  keptTriangles(given, { keepMaterials });
  const bareEnds = keepFlat.filter((end) => !keptTriangles(given, { keepFlat: [end] }).includes(1));
  const numbered = { ...asPart(given), sourceFaces: sourceFacesOf(given) ?? counting(given.indices.length / 3) };
  if (!repair) return { source: numbered, plan: { ease, bareEnds } };
  const { mesh, repairs } = repaired({ ...numbered, parts: keepsParts ? given.parts : undefined });
  return { source: { ...numbered, ...mesh }, plan: { ease, repairs, bareEnds } };
}

/** Rounding moves vertices as relief does, so it is eased alike. And new vertices of solids that touch may coincide. */
export function fitToPlan<Input extends Mesh>(cut: Cut<Input>, plan: PrintPlan): { cut: Cut<Input>; plan: PrintPlan } {
  const { ease } = plan;
  let { repairs } = plan;
  let positions: Floats = cut.mesh.positions;
  if (positions !== cut.flat)
    positions = inPrecisionOf(positions, eased({ ...cut.mesh, positions: cut.flat }, positions, ease).positions);
  if (repairs && repairs.patches > 1) {
    const shell = shellOf({ ...cut.mesh, positions });
    const apart = parted(shell);
    const taken = apart.positions.length === positions.length ? apart : shell;
    positions = taken.positions;
    repairs = {
      ...repairs,
      sharedEdges: repairs.sharedEdges + shell.crowded.length - taken.crowded.length,
      nonManifoldEdges: taken.crowded.length,
    };
  }
  return {
    cut: { ...cut, mesh: { ...cut.mesh, positions: positions as Cut<Input>['mesh']['positions'] } },
    plan: { ...plan, repairs },
  };
}

/** Those that lie on no kept face, and reach past no end. `after` holds the ground's final positions. */
export function allowedBoulders(boulders: Boulders, ground: Mesh, after: Floats, { ease }: PrintPlan): Boulders {
  if (!keepsAny(ease)) return boulders;
  const kept = keptTriangles(ground, ease);
  const allowed = Uint8Array.from(boulders.faces, (face) => 1 - kept[face]);
  const seats = valuesAt(boulders.seats, after, 3);
  for (const { axis, depthOf } of endsOf(checkMesh(ground).positions, ease.keepFlat)) {
    boulders.owners.forEach((owner, vertex) => {
      if (depthOf(seats[3 * owner + axis] + boulders.offsets[3 * vertex + axis]) < 0) allowed[owner] = 0;
    });
  }
  return bouldersWhere(boulders, allowed);
}
