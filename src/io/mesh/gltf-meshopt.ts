// A GLB with EXT_meshopt_compression. Positions keep every bit, so that a mesh's error and its seams stay as they are.
import { Accessor, type GLTF } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { bytesOf } from '../bytes.js';
import { INDEX_TARGET, padding, VERTEX_TARGET, type Layout, type StoredArray } from './gltf-layout.js';
import { writeGlb } from './gltf-write.js';
import type { Channel, LazyFile, LazyMesh } from './lazy-mesh.js';

const { BYTE, UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT, FLOAT } = Accessor.ComponentType;
const MESHOPT = 'EXT_meshopt_compression';

/** How an attribute is stored. */
interface Packing {
  readonly componentType: GLTF.AccessorComponentType;
  /** The numbers that a vertex has room for, which fill a multiple of four bytes. */
  readonly slots: number;
  readonly filter?: string;
  pack(values: Float32Array): ArrayBufferView;
}

/** A unit vector, as two 8-bit coordinates on an octahedron. */
const DIRECTION: Packing = {
  componentType: BYTE,
  slots: 4,
  filter: 'OCTAHEDRAL',
  pack: (values) => MeshoptEncoder.encodeFilterOct(values, values.length / 4, 4, 8),
};

/** A terrain's attributes. Its UVs lie between 0 and 1. */
const PACKINGS: Record<string, Packing> = {
  POSITION: { componentType: FLOAT, slots: 3, pack: (values) => values },
  NORMAL: DIRECTION,
  TANGENT: DIRECTION,
  TEXCOORD_0: {
    componentType: UNSIGNED_SHORT,
    slots: 2,
    pack: (values) => new Uint16Array(values.map((value) => 65535 * value + 0.5)),
  },
  COLOR_0: {
    componentType: UNSIGNED_BYTE,
    slots: 4,
    pack: (values) => new Uint8Array(values.map((value) => 255 * value + 0.5)),
  },
};

/** Triangles and vertices in the order that compresses best, and that a GPU's caches like. `places` has each vertex's new number. */
function reordered({ triangles, corners }: LazyMesh): { indices: Uint32Array; places: Uint32Array } {
  const [indices, vertices] = [new Uint32Array(3 * triangles), new Float64Array(3)];
  for (let triangle = 0; triangle < triangles; triangle++) {
    corners.read(triangle, vertices);
    for (let corner = 0; corner < 3; corner++) indices[3 * triangle + corner] = vertices[corner];
  }
  const [places] = MeshoptEncoder.reorderMesh(indices, true, true);
  return { indices, places };
}

function valuesOf({ size, read }: Channel, places: Uint32Array, slots: number): Float32Array {
  const [all, values] = [new Float32Array(slots * places.length), new Float64Array(4)];
  for (let vertex = 0; vertex < places.length; vertex++) {
    read(vertex, values);
    for (let part = 0; part < size; part++) all[slots * places[vertex] + part] = values[part];
  }
  return all;
}

/** The views lie in a second buffer, which holds nothing until a reader has decoded the first. */
const meshoptLayout: Layout = (mesh, channels, start) => {
  const chunks: Uint8Array[] = [];
  let [end, decodedEnd] = [start, 0];
  const store = (accessor: StoredArray['accessor'], data: ArrayBufferView, filter?: string): StoredArray => {
    const [{ count, type }, { byteLength }] = [accessor, data];
    const [byteStride, mode] = [byteLength / count, type === 'SCALAR' ? 'TRIANGLES' : 'ATTRIBUTES'];
    const bytes = MeshoptEncoder.encodeGltfBuffer(bytesOf(data), count, byteStride, mode);
    const encoded = { buffer: 0, byteOffset: end, byteLength: bytes.length, byteStride, count, mode, filter };
    const use = type === 'SCALAR' ? { target: INDEX_TARGET } : { target: VERTEX_TARGET, byteStride };
    const view = { buffer: 1, byteOffset: decodedEnd, byteLength, ...use, extensions: { [MESHOPT]: encoded } };
    chunks.push(bytes, new Uint8Array(padding(bytes.length)));
    end += bytes.length + padding(bytes.length);
    decodedEnd += byteLength + padding(byteLength);
    return { accessor, view };
  };

  const { indices, places } = reordered(mesh);
  const arrays = Array.from(channels, ([name, channel]) => {
    const packing = PACKINGS[name];
    const { componentType, slots, filter } = packing;
    const type = `VEC${channel.size}` as GLTF.AccessorType;
    const accessor = {
      count: mesh.vertices,
      componentType,
      type,
      ...(componentType !== FLOAT && { normalized: true }),
    };
    return store(accessor, packing.pack(valuesOf(channel, places, slots)), filter);
  });
  // glTF keeps the highest index for restarting a strip.
  const [componentType, data] =
    mesh.vertices < 2 ** 16 ? [UNSIGNED_SHORT, new Uint16Array(indices)] : [UNSIGNED_INT, indices];
  arrays.push(store({ count: indices.length, componentType, type: 'SCALAR' }, data));
  return {
    arrays,
    buffers: [{ byteLength: end }, { byteLength: decodedEnd, extensions: { [MESHOPT]: { fallback: true } } }],
    extensions: [MESHOPT, ...(channels.has('NORMAL') ? ['KHR_mesh_quantization'] : [])],
    chunks,
  };
};

/** For a mesh of one material, whose triangles use every vertex. */
export async function writeMeshoptGlb(mesh: LazyMesh, name: string): Promise<LazyFile[]> {
  await MeshoptEncoder.ready;
  return writeGlb(mesh, name, meshoptLayout);
}
