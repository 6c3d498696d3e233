// three.js r188 draws terrawave's buffers as they are: no vertex ever passes through the CPU.
import { amplitudeBound, createField, gridIndices, presets } from 'terrawave';
import { createGpuGrid } from 'terrawave/gpu';
import * as THREE from 'three/webgpu';

const size = 256;
const field = createField(presets.highlands);
const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const renderer = new THREE.WebGPURenderer({ device, canvas: document.querySelector('canvas') });
renderer.setSize(innerWidth, innerHeight);
await renderer.init();

const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(gridIndices(size, size), 1));
const [positions, normals] = ['position', 'normal'].map((name) => {
  const attribute = new THREE.BufferAttribute(new Float32Array(3 * size * size), 3);
  const buffer = device.createBuffer({
    size: attribute.array.byteLength,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX,
  });
  geometry.setAttribute(name, attribute);
  // This is internal to three.js, so pin its version. geometry.dispose() destroys the buffer.
  renderer.backend.get(attribute).buffer = buffer;
  return buffer;
});
geometry.boundingSphere = new THREE.Sphere(undefined, field.recipe.grid.extent + amplitudeBound(field));
const grid = await createGpuGrid(device, field, { size, output: { positions, normals } });

const sun = new THREE.DirectionalLight(0xfff2dd, 3);
sun.position.set(-1, 0.7, 0.4);
const ground = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: 0x8fa876 }));
const scene = new THREE.Scene().add(ground, sun, new THREE.HemisphereLight(0x9db8e0, 0x30281c, 0.6));
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight, 1, 5000);
camera.position.set(0, 480, 900);
camera.lookAt(0, -80, 0);

let lastFrameDone;

async function frame(milliseconds) {
  const encoder = device.createCommandEncoder();
  grid.encode(encoder, { time: milliseconds / 1000 });
  device.queue.submit([encoder.finish()]);
  renderer.render(scene, camera);
  // Two frames are in flight: more would pile up on a slow GPU, and with one Firefox draws only ten a second.
  const frameBeforeDone = lastFrameDone;
  lastFrameDone = device.queue.onSubmittedWorkDone().then(() => (document.documentElement.dataset.state = 'ready'));
  await frameBeforeDone;
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
