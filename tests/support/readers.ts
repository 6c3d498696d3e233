// Readers that we did not write.
import { validateBytes } from 'gltf-validator';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect } from 'vitest';

export const bufferOf = (bytes) => new Uint8Array(bytes).buffer;

export async function expectValidGlb(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes));
  expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
}

const LOADERS = {
  stl: (bytes) => new STLLoader().parse(bufferOf(bytes)),
  ply: (bytes) => new PLYLoader().parse(bufferOf(bytes)),
  obj: (bytes) => new OBJLoader().parse(Buffer.from(bytes).toString()).children[0].geometry,
  glb: async (bytes) => {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    const [mesh] = (await loader.parseAsync(bufferOf(bytes), '')).scene.children;
    return mesh.geometry.translate(...mesh.position);
  },
};

/** A file's attributes as three.js reads them, with three vertices a triangle. */
export async function readWithThree(format, bytes) {
  const geometry = await LOADERS[format](bytes);
  const { attributes } = geometry.index ? geometry.toNonIndexed() : geometry;
  return Object.fromEntries(Object.entries(attributes).map(([name, { array }]) => [name, array]));
}
