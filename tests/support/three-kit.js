// What the tests of `Terrain` can use inside Chrome.
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';

export { THREE };
export { createField, sampleHeight } from '/dist/index.js';
export { Terrain } from '/dist/three.js';

const [WIDTH, HEIGHT] = [192, 128];

/** A scene on a magenta background. `draw` gives its pixels, as lists of red, green and blue. */
export async function createStudio(kind) {
  const renderer = kind === 'WebGL' ? new THREE.WebGLRenderer() : await new WebGPURenderer().init();
  if (kind !== 'WebGL' && !renderer.backend.isWebGPUBackend) throw new Error('three.js fell back on WebGL.');
  renderer.setSize(WIDTH, HEIGHT);
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0xff00ff);
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.5, 5000);
  const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });
  async function draw() {
    // WebGPURenderer draws shadows once in each frame of the browser's.
    await new Promise(requestAnimationFrame);
    renderer.render(scene, camera);
    copy.drawImage(renderer.domElement, 0, 0);
    const { data } = copy.getImageData(0, 0, WIDTH, HEIGHT);
    return Array.from({ length: WIDTH * HEIGHT }, (_, pixel) => [...data.subarray(4 * pixel, 4 * pixel + 3)]);
  }
  return { renderer, scene, camera, draw };
}

/** The share of the pixels that differ by more than a few levels. */
export function shareChanged(a, b) {
  return (
    a.filter((pixel, at) => pixel.some((value, channel) => Math.abs(value - b[at][channel]) > 6)).length / a.length
  );
}
