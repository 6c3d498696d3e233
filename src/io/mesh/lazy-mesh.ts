// What the writers read. It gives one vertex or triangle at a time, so a terrain need never be in memory as a mesh.
import { boxOf, checkMesh, type Attribute, type Box } from '../../mesh/mesh.js';
import { vertexNormals } from '../../mesh/vertex-normals.js';
import { NO_MATERIAL, trianglesByMaterial, type FullMaterial, type Model } from './model.js';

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

/** Its normals are the model's `normal` attribute, or else smooth ones across seams. */
export function lazyMeshOf(model: Model): LazyMesh {
  const { positions, indices } = checkMesh(model);
  const { normal: given, ...others }: Partial<Record<string, Attribute>> = model.attributes ?? {};
  let normal: Channel | undefined;
  return {
    vertices: positions.length / 3,
    triangles: indices.length / 3,
    box: boxOf(positions),
    position: channelOf(3, positions),
    get normal() {
      return (normal ??= channelOf(3, given?.values ?? vertexNormals(model, { weld: true })));
    },
    attributes: Object.fromEntries(
      Object.entries(others).map(([name, each]) => [name, each && channelOf(each.size, each.values)]),
    ),
    corners: channelOf(3, indices),
    groups: Array.from(trianglesByMaterial(model), ([material, triangles]) => ({
      material,
      count: triangles.length,
      triangle: (nth) => triangles[nth],
    })),
    materialOf: (triangle) => model.materialIndices?.[triangle] ?? NO_MATERIAL,
    materials: model.materials ?? [],
    gltf: model.gltf,
  };
}

export function lazyFileOf({ name, bytes }: { name: string; bytes: Uint8Array }): LazyFile {
  return { name, chunks: [bytes] };
}
