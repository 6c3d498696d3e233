// What the writers read. It gives one vertex or triangle at a time, so a terrain need never be in memory as a mesh.
import { boxOf, checkMesh, inPrecisionOf, type Attribute, type Box } from '../../mesh/mesh.js';
import { solidsOf, type Solid } from '../../mesh/parts.js';
import { cutAtHardEdges, warrantsCopies } from '../../mesh/shading.js';
import { normalsOf } from '../../mesh/vertex-normals.js';
import { surfaceOf } from '../../mesh/weld.js';
import { NO_MATERIAL, trianglesByMaterial, type FullMaterial, type Model, type Unit } from './model.js';

/** `size` numbers for each vertex or triangle. */
export interface Channel {
  readonly size: number;
  read(this: void, index: number, dst: Float64Array): void;
}

/** The triangles of one material. */
export interface Group {
  readonly material: number;
  readonly count: number;
  /** The number of the group's nth triangle. */
  triangle(this: void, nth: number): number;
}

export interface LazyMesh {
  readonly vertices: number;
  readonly triangles: number;
  readonly box: Box;
  readonly position: Channel;
  readonly normal: Channel;
  /** Whether its file leaves the normals out, so that each face is shaded by its own. */
  readonly faceted?: boolean;
  /** A model's other attributes, by the same names. */
  readonly attributes: Readonly<Partial<Record<string, Channel>>>;
  /** The three vertices of each triangle. */
  readonly corners: Channel;
  readonly groups: readonly Group[];
  materialOf(this: void, triangle: number): number;
  readonly materials: readonly FullMaterial[];
  readonly gltf?: object;
  /** The last vertices may differ from earlier ones only in their normals. These are the earlier ones. */
  readonly copies?: ArrayLike<number>;
  readonly unit?: Unit;
  /** For a format that joins triangles only by their vertices' numbers. Without it, the mesh is one solid as it is. */
  readonly solids?: () => Solid[];
}

/** A file that is made as its chunks are read. */
export interface LazyFile {
  readonly name: string;
  readonly chunks: Iterable<Uint8Array>;
}

export function channelOf(size: number, values: ArrayLike<number>): Channel {
  return {
    size,
    read(index, dst) {
      for (let part = 0; part < size; part++) dst[part] = values[size * index + part];
    },
  };
}

/** A channel over vertices of which some are copies. */
function throughCopies(channel: Channel, originals?: Uint32Array): Channel {
  return originals ? { size: channel.size, read: (vertex, dst) => channel.read(originals[vertex], dst) } : channel;
}

/** Where a format holds normals: not at all, on its vertices, or in a list of their own. */
export type NormalsPlace = 'none' | 'vertices' | 'apart';

/** Its normals are the model's `normal` attribute, or else smooth ones across seams, but not across hard edges. */
export function lazyMeshOf(model: Model, normals: NormalsPlace): LazyMesh {
  const { positions, indices } = checkMesh(model);
  const { normal: given, ...others }: Partial<Record<string, Attribute>> = model.attributes ?? {};
  const surface = surfaceOf(model, normals !== 'none' && !given);
  const wanted = surface.owners && cutAtHardEdges(model, surface);
  const addsVertices = normals === 'vertices' && wanted && wanted.positions.length > positions.length;
  const cut = addsVertices && !warrantsCopies(model) ? undefined : wanted;
  let normal: Channel | undefined;
  return {
    vertices: (cut ?? surface).positions.length / 3,
    triangles: indices.length / 3,
    box: boxOf(positions),
    position: channelOf(3, cut?.positions ?? positions),
    get normal() {
      return (normal ??= channelOf(3, given?.values ?? inPrecisionOf(positions, normalsOf(cut ?? surface))));
    },
    attributes: Object.fromEntries(
      Object.entries(others).map(([name, each]) => [
        name,
        each && throughCopies(channelOf(each.size, each.values), cut?.originals),
      ]),
    ),
    corners: channelOf(3, cut?.given ?? indices),
    copies: cut?.originals.subarray(positions.length / 3),
    groups: Array.from(trianglesByMaterial(model), ([material, triangles]) => ({
      material,
      count: triangles.length,
      triangle: (nth) => triangles[nth],
    })),
    materialOf: (triangle) => model.materialIndices?.[triangle] ?? NO_MATERIAL,
    materials: model.materials ?? [],
    gltf: model.gltf,
    unit: model.unit ?? (model.gltf && 'meter'),
    solids: () => solidsOf(model),
  };
}

export function lazyFileOf({ name, bytes }: { name: string; bytes: Uint8Array }): LazyFile {
  return { name, chunks: [bytes] };
}
