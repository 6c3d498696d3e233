// Runs in Chrome, since three.js reads a 3MF with the browser's DOMParser.
import { Box3 } from 'three';
import { ThreeMFLoader } from 'three/addons/loaders/3MFLoader.js';

/** Each mesh that three.js makes of a file: its triangles, its box, and its colours as hex. */
export function meshesIn(bytes) {
  const meshes = [];
  const scene = new ThreeMFLoader().parse(Uint8Array.from(bytes).buffer);
  scene.updateMatrixWorld();
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    const { min, max } = new Box3().setFromObject(mesh, true);
    const colors = Array.from({ length: attributes.color?.count ?? 1 }, (_, at) =>
      (attributes.color
        ? mesh.material.color.clone().fromBufferAttribute(attributes.color, at)
        : mesh.material.color
      ).getHexString(),
    );
    meshes.push({
      triangles: (index ?? attributes.position).count / 3,
      box: [...min, ...max],
      colors: [...new Set(colors)].sort(),
    });
  });
  return meshes;
}
