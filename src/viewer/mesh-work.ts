// What the worker does with meshes. It takes the same steps as `terrawave displace`, and so makes the same files.
import dracoWasmUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url';
import { blaming, InputError } from '../errors.js';
import { createField } from '../field/field.js';
import { formatCount } from '../format.js';
import { fixedOriginOf, keepsParts, readMesh, writeMesh } from '../io/mesh/formats.js';
import { requireMeshSize } from '../io/mesh/limits.js';
import type { Model, NamedFile } from '../io/mesh/model.js';
import { drawable } from '../mesh/drawable.js';
import { areaOf } from '../mesh/info.js';
import { checkMesh, type Floats, type Geometry } from '../mesh/mesh.js';
import {
  asPlanned,
  displaceSurface,
  finished,
  prepareSurface,
  relieved,
  type PreparedSurface,
  type Relieved,
} from '../mesh/prepare.js';
import { meshFaults } from '../mesh/repair/faults.js';
import { reportOn, type PrintReport } from '../mesh/repair/report.js';
import { describeFaults } from '../mesh/repair/words.js';
import { MOST_GPU_TRIANGLES, type Rings } from '../mesh/rings.js';
import { cutAtHardEdges } from '../mesh/shading.js';
import { vertexEdges, type VertexEdges } from '../mesh/shares.js';
import { DEFAULT_MAX_FACES } from '../mesh/subdivide.js';
import { facesWithin, finestEdge, weldedGeometry } from '../mesh/target-edge.js';
import { normalsOf } from '../mesh/vertex-normals.js';
import { surfaceOf } from '../mesh/weld.js';
import type { Recipe, RecipeInput } from '../recipe/schema.js';
import type { MeshExtras } from '../render/mesh/scene.js';
import { skinOf } from './mesh-skin.js';
import type { MeshChoice } from './state.js';

/** A mesh that is cut to its target edge, and ready to draw. */
export interface Subdivided extends MeshExtras {
  readonly rings: Rings;
  /** After welding, as `terrawave info` counts them. */
  readonly vertices: number;
  readonly area: number;
  /** Those of an even sample of the vertices, which tell what the mesh can carry. */
  readonly edges: VertexEdges;
  /** What the picture lacks of the mesh's own looks. */
  readonly skinNote?: string;
  /** What was mended, and what is wrong with it as a part to print. */
  readonly report: Pick<PrintReport, 'done' | 'warnings'>;
}

/** Enough to tell a share to a percent, and few enough to go through at every move of a slider. */
const SAMPLED_VERTICES = 4096;

/** What the panel calls `--repair`. */
const CURE = '"repair", under Printing,';

/** `others` came with the file. `used` names those that are its materials, buffers or textures. */
export async function readDropped(file: File, others: File[]): Promise<{ model: Model; used: string[] }> {
  const used: string[] = [];
  const readFile = async (path: string): Promise<Uint8Array | undefined> => {
    const other = others.find(({ name }) => name === path.split('/').at(-1));
    if (other) used.push(other.name);
    return other && new Uint8Array(await other.arrayBuffer());
  };
  blaming(file.name, () => requireMeshSize(file.size));
  const model = await readMesh(new Uint8Array(await file.arrayBuffer()), file.name, { readFile, dracoWasmUrl });
  return { model, used };
}

function prepared(
  { model, targetEdge, onlyMissing, shaping, printing }: MeshChoice,
  keepsParts = false,
): PreparedSurface<Model> {
  const { body, seed } = shaping ?? {};
  return prepareSurface(model, { targetEdge: targetEdge || undefined, onlyMissing, body, seed, printing, keepsParts });
}

function withRelief(
  surface: PreparedSurface<Model>,
  recipe: RecipeInput,
  time: number,
  origin?: number[],
): Relieved<Model> {
  return relieved(surface, displaceSurface(surface, createField(recipe), time), origin);
}

/** Refuses what the viewer cannot draw, and names a target edge that it can. */
function requireRoom({ name, model, targetEdge }: MeshChoice): void {
  if (Math.max(model.indices.length, model.positions.length) / 3 > MOST_GPU_TRIANGLES) {
    throw new InputError(
      `${name} has over ${formatCount(MOST_GPU_TRIANGLES)} triangles or vertices, which is more than the viewer draws. ` +
        'Decimate it, or use terrawave displace on the command line.',
    );
  }
  if (!targetEdge) return;
  const [geometry, cap] = [weldedGeometry(model), { faces: DEFAULT_MAX_FACES, vertices: MOST_GPU_TRIANGLES }];
  if (facesWithin(geometry, targetEdge, cap)) return;
  const finest = finestEdge(geometry, cap);
  throw new InputError(
    `A target edge of ${targetEdge} would give ${name} more than the ${formatCount(cap.faces)} triangles that the viewer makes. ` +
      (finest ? `Choose ${finest} or longer.` : 'It can only be shown as it is.'),
  );
}

export async function subdivided(choice: MeshChoice): Promise<Subdivided> {
  requireRoom(choice);
  const surface = prepared(choice, true);
  const { model: fine, sourceEdge } = surface;
  const result = choice.shaping?.relief && withRelief(surface, choice.shaping.relief, 0);
  const planned = result ? asPlanned(surface, result) : surface;
  const { model: drawn, rings } = drawable(planned);
  const { skin, note: skinNote } = await skinOf(drawn);
  const { now, before } = vertexEdges(fine, sourceEdge);
  const stride = Math.ceil(now.length / SAMPLED_VERTICES);
  const sampled = (values: Float64Array): Float64Array => values.filter((_, vertex) => vertex % stride === 0);
  return {
    rings,
    report: result
      ? reportOn(choice.model, result, CURE)
      : { done: [], warnings: describeFaults(meshFaults(choice.model), CURE) },
    boulders: planned.boulders,
    skin,
    skinNote,
    vertices: now.length,
    area: areaOf(checkMesh(choice.model)),
    edges: { now: sampled(now), before: before && sampled(before) },
  };
}

export function displacedFiles(choice: MeshChoice, recipe: Recipe, time: number, name: string): Promise<NamedFile[]> {
  const result = withRelief(prepared(choice, keepsParts(name)), recipe, time, fixedOriginOf(name));
  const { warnings } = reportOn(choice.model, result, CURE);
  return writeMesh(finished(result), name).then(([first, ...others]) => [
    { ...first, warnings: [...warnings, ...(first.warnings ?? [])] },
    ...others,
  ]);
}

export interface Shape extends Geometry {
  readonly normals: Floats;
}

/** The triangles to draw where there is no GPU. With no recipe, they are those of the mesh before its relief. */
export function displacedShape(choice: MeshChoice, recipe: Recipe | undefined, time: number): Shape {
  const mesh = recipe ? finished(withRelief(prepared(choice, true), recipe, time)) : choice.model;
  const welded = surfaceOf(mesh, true);
  const surface = cutAtHardEdges(mesh, welded) ?? welded;
  return { positions: surface.positions, indices: surface.given, normals: normalsOf(surface) };
}
