// How a GLB's geometry lies in its buffer.
import { Accessor, type GLTF } from '@gltf-transform/core';
import { records } from './chunks.js';
import type { Channel, LazyMesh } from './lazy-mesh.js';

const { FLOAT, UNSIGNED_INT } = Accessor.ComponentType;
export const [VERTEX_TARGET, INDEX_TARGET] = [34962, 34963];

export const padding = (length: number): number => -length & 3;

/** An accessor, and the view that it alone reads. */
export interface StoredArray {
  readonly accessor: Omit<GLTF.IAccessor, 'bufferView'>;
  readonly view: GLTF.IBufferView;
}

export interface LaidOut {
  /** One for each channel, and then one for each group's indices. */
  readonly arrays: readonly StoredArray[];
  /** The first is the GLB's own. */
  readonly buffers: GLTF.IBuffer[];
  /** Those that a reader must know. */
  readonly extensions?: readonly string[];
  readonly chunks: Iterable<Uint8Array>;
}

/** `channels` are by glTF's names, and `start` is the first free byte of the GLB's buffer. */
export type Layout = (mesh: LazyMesh, channels: ReadonlyMap<string, Channel>, start: number) => LaidOut;

function* geometryChunks({ vertices, groups, corners }: LazyMesh, channels: Iterable<Channel>): Iterable<Uint8Array> {
  const values = new Float64Array(4);
  for (const { size, read } of channels) {
    yield* records(vertices, 4 * size, (vertex, chunk) => {
      read(vertex, values);
      for (let part = 0; part < size; part++) chunk.float32(values[part]);
    });
  }
  for (const { count, triangle } of groups) {
    yield* records(count, 12, (nth, chunk) => {
      corners.read(triangle(nth), values);
      for (let corner = 0; corner < 3; corner++) chunk.int32(values[corner]);
    });
  }
}

/** Four bytes for every number, made as the file is read. */
export const plainLayout: Layout = (mesh, channels, start) => {
  let end = start;
  const store = (count: number, size: number, target: number): StoredArray => {
    const view = { buffer: 0, byteOffset: end, byteLength: 4 * size * count, target };
    const [componentType, type] = target === INDEX_TARGET ? [UNSIGNED_INT, 'SCALAR'] : [FLOAT, `VEC${size}`];
    end += view.byteLength;
    return { view, accessor: { count, componentType, type: type as GLTF.AccessorType } };
  };
  const arrays = [
    ...Array.from(channels.values(), ({ size }) => store(mesh.vertices, size, VERTEX_TARGET)),
    ...mesh.groups.map(({ count }) => store(3 * count, 1, INDEX_TARGET)),
  ];
  return { arrays, buffers: [{ byteLength: end }], chunks: geometryChunks(mesh, channels.values()) };
};
