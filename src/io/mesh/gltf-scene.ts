// What a glTF's default scene draws, and where.
import {
  Primitive,
  type Accessor,
  type Document,
  type Mesh,
  type Node,
  MathUtils,
  type mat4,
  type vec3,
  type vec4,
} from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { mat4d } from 'wgpu-matrix';
import { InputError } from '../../errors.js';
import { meshLimits, requireCount, requireTriangles } from './limits.js';
import type { ReadContext } from './model.js';

export interface Triangles {
  /** Its path in the file, for a message. */
  readonly place: string;
  readonly primitive: Primitive;
  readonly count: number;
}

/** The primitives of a mesh that share all their vertices. They are read once, however many materials there are. */
export interface VertexSet {
  readonly points: Accessor;
  readonly primitives: Triangles[];
}

/** One vertex set at one place in the world. */
export interface Instance extends VertexSet {
  readonly matrix: mat4;
  /** Multiplies the vertices' colours. */
  readonly tint?: number[];
}

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

function vertexSetsOf(
  mesh: Mesh,
  meshNumber: number,
  numbers: Map<Accessor, number>,
  { warn }: ReadContext,
): VertexSet[] {
  const sets = new Map<string, VertexSet>();
  mesh.listPrimitives().forEach((primitive, index) => {
    const [points, mode] = [primitive.getAttribute('POSITION'), primitive.getMode()];
    if (!points || ![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode))
      return warn('Points and lines are left out.');
    if (primitive.listTargets().length > 0) warn('Morph targets are left out.');
    if (primitive.getExtension('KHR_materials_variants')) warn('Variants of its materials are left out.');
    if (primitive.getAttribute('COLOR_1')) warn('Of its sets of vertex colours, all but the first are left out.');
    const place = `meshes[${meshNumber}].primitives[${index}]`;
    const corners = (primitive.getIndices() ?? points).getCount();
    if (mode === TRIANGLES && corners % 3 !== 0)
      throw new InputError(`${place} has ${corners} corners, which is no multiple of 3. Export it again.`);
    if (corners < 3) return;
    const key = [...primitive.listSemantics(), ...primitive.listAttributes().map((each) => numbers.get(each))].join();
    const set = sets.get(key) ?? { points, primitives: [] };
    set.primitives.push({ place, primitive, count: mode === TRIANGLES ? corners / 3 : corners - 2 });
    sets.set(key, set);
  });
  return [...sets.values()];
}

export function countTriangles({ primitives }: VertexSet): number {
  return primitives.reduce((sum, { count }) => sum + count, 0);
}

/** The copies of a node's mesh, of which EXT_mesh_gpu_instancing makes many. */
function copiesOf(node: Node): { count: number; copy(index: number): Pick<Instance, 'matrix' | 'tint'> } {
  const world = node.getWorldMatrix();
  const batch = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const counts = new Set(batch?.listAttributes().map((accessor) => accessor.getCount()));
  if (!batch || counts.size === 0) return { count: 1, copy: () => ({ matrix: world }) };
  if (counts.size > 1) throw new InputError("the lists of a node's instances differ in length. Export it again.");
  return {
    count: [...counts][0],
    copy(index) {
      const valueOf = (semantic: string): number[] | undefined => batch.getAttribute(semantic)?.getElement(index, []);
      const local = MathUtils.compose(
        (valueOf('TRANSLATION') ?? [0, 0, 0]) as vec3,
        (valueOf('ROTATION') ?? [0, 0, 0, 1]) as vec4,
        (valueOf('SCALE') ?? [1, 1, 1]) as vec3,
        [...world],
      );
      // three.js's exporter writes an InstancedMesh's colours as _COLOR_0.
      return { matrix: [...mat4d.multiply(world, local)] as mat4, tint: valueOf('_COLOR_0') };
    },
  };
}

/** The limits are checked on the way, since a small file can ask for any number of copies. */
export function listInstances(document: Document, context: ReadContext): Instance[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const nodes = scene ? [] : root.listNodes();
  scene?.traverse((node) => nodes.push(node));
  if (root.listAnimations().length > 0) context.warn('Animations are left out.');
  const accessorNumbers = new Map(root.listAccessors().map((accessor, index) => [accessor, index]));
  const meshNumbers = new Map(root.listMeshes().map((mesh, index) => [mesh, index]));
  const known = new Map<Mesh, VertexSet[]>();
  let [triangles, vertices] = [0, 0];
  const drawn = nodes.flatMap((node) => {
    const mesh = node.getMesh();
    if (!mesh) return [];
    if (node.getSkin()) context.warn('Skins are left out, so it is read in its bind pose.');
    const sets = known.get(mesh) ?? vertexSetsOf(mesh, meshNumbers.get(mesh) ?? 0, accessorNumbers, context);
    known.set(mesh, sets);
    const copies = copiesOf(node);
    for (const set of sets) {
      requireTriangles((triangles += copies.count * countTriangles(set)));
      requireCount((vertices += copies.count * set.points.getCount()), 'vertices', meshLimits.vertices);
    }
    return sets.length > 0 ? { sets, copies } : [];
  });
  return drawn.flatMap(({ sets, copies }) =>
    Array.from({ length: copies.count }, (_, index) => copies.copy(index)).flatMap((copy) =>
      sets.map((set) => ({ ...set, ...copy })),
    ),
  );
}
