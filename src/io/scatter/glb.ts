// Objects as a glTF with one node for each rule, which EXT_mesh_gpu_instancing repeats.
import { Document, type Accessor, type GLTF } from '@gltf-transform/core';
import { EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { rangeOf } from '../../cpu/range.js';
import { paintedModel } from '../../scatter/models/registry.js';
import type { Scattered } from '../../scatter/scatter.js';
import { createIo } from '../mesh/gltf-io.js';

/** Few viewers have levels of detail, so the model is a light one. */
const DETAIL = 1;

/** Float32 holds a place within this many model sizes of its node to a thousandth of that size. */
const MOST_SIZES_OUT = 2 ** 14;

/** Where the node stands: at the origin, unless the objects are too far from that. */
function originOf({ positions, size }: Scattered): [number, number, number] {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const [low, high] = rangeOf(positions, axis, 3);
    return Math.max(-low, high) > MOST_SIZES_OUT * size ? (low + high) / 2 : 0;
  });
  return [x, y, z];
}

function turnsOf({ rotations, count }: Scattered): Float32Array<ArrayBuffer> {
  const quaternions = new Float32Array(4 * count);
  for (let n = 0; n < count; n++) {
    // Clockwise from above is backwards about +y.
    const half = (-rotations[n] * Math.PI) / 360;
    quaternions[4 * n + 1] = Math.sin(half);
    quaternions[4 * n + 3] = Math.cos(half);
  }
  return quaternions;
}

export async function writeInstances(all: readonly Scattered[]): Promise<Uint8Array[]> {
  const document = new Document();
  const scene = document.createScene('scatter');
  document.getRoot().setDefaultScene(scene).getAsset().generator = 'terrawave';
  const filled = all.filter(({ count }) => count > 0);
  // The format allows no empty buffer, and no scene with an empty list of nodes.
  if (filled.length === 0) scene.addChild(document.createNode('scatter'));
  const buffer = filled.length > 0 ? document.createBuffer() : null;
  const accessor = (type: GLTF.AccessorType, array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>): Accessor =>
    document.createAccessor('', buffer).setType(type).setArray(array);
  const vectors = (list: number[]): Accessor => accessor('VEC3', Float32Array.from(list));

  for (const objects of filled) {
    const { name, count, positions, scales } = objects;
    const model = paintedModel(objects, DETAIL);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', vectors(model.positions))
      .setAttribute('NORMAL', vectors(model.normals))
      .setAttribute('COLOR_0', vectors(model.colors))
      .setIndices(accessor('SCALAR', Uint16Array.from(model.indices)))
      .setMaterial(document.createMaterial(name).setMetallicFactor(0).setDoubleSided(true));
    const origin = originOf(objects);
    const triples = (read: (at: number) => number): Accessor =>
      accessor(
        'VEC3',
        new Float32Array(3 * count).map((_, at) => read(at)),
      );
    const instances = document
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute(
        'TRANSLATION',
        triples((at) => positions[at] - origin[at % 3]),
      )
      .setAttribute('ROTATION', accessor('VEC4', turnsOf(objects)))
      .setAttribute(
        'SCALE',
        triples((at) => scales[Math.floor(at / 3)]),
      );
    const node = document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive));
    scene.addChild(node.setTranslation(origin).setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, instances));
  }
  return [await createIo().writeBinary(document)];
}
