// The chunk stream in Babylon.js. Drag to look around, and fly with the arrow keys.
import * as BABYLON from '@babylonjs/core';
import { createField, presets } from 'terrawave';
import { ChunkStream } from 'terrawave/chunks';

const engine = new BABYLON.Engine(document.querySelector('canvas'), true);
const scene = new BABYLON.Scene(engine);
// terrawave is right-handed, as glTF is.
scene.useRightHandedSystem = true;
Object.assign(scene, { fogMode: BABYLON.Scene.FOGMODE_LINEAR, fogStart: 1500, fogEnd: 16000 });
scene.fogColor = BABYLON.Color3.FromHexString('#b4cbe0');
scene.clearColor = scene.fogColor.toColor4();
new BABYLON.HemisphericLight('sky', BABYLON.Vector3.Up()).intensity = 0.5;
new BABYLON.DirectionalLight('sun', new BABYLON.Vector3(1, -0.7, 0.2)).intensity = 4;
const camera = Object.assign(new BABYLON.FreeCamera('eye', new BABYLON.Vector3(1000, 420, 900)), { speed: 20 });
camera.maxZ = scene.fogEnd;
camera.setTarget(new BABYLON.Vector3(0, 400, 4000));
camera.attachControl();

const material = Object.assign(new BABYLON.PBRMaterial('ground'), { metallic: 0, roughness: 1 });
material.sideOrientation = BABYLON.Material.CounterClockWiseSideOrientation;
const stream = new ChunkStream(createField(presets.mountains));
const meshes = new Map();

function show(source) {
  const { chunk, visible, positions, normals, colors } = source;
  if (!meshes.has(source)) {
    const mesh = Object.assign(new BABYLON.Mesh('chunk'), { material });
    for (const kind of ['position', 'normal', 'color']) mesh.setVerticesData(kind, positions, true, 3);
    meshes.set(source, mesh.setIndices(stream.indices));
  }
  const mesh = meshes.get(source);
  mesh.setEnabled(visible);
  if (!visible) return;
  mesh.position.set(chunk.x, 0, chunk.z);
  mesh.updateVerticesData('position', positions, true);
  mesh.updateVerticesData('normal', normals);
  mesh.updateVerticesData('color', colors);
}

await stream.load(camera.position.asArray());
engine.runRenderLoop(() => {
  stream.update(camera.position.asArray()).meshes.forEach(show);
  scene.render();
  if (scene.isReady()) document.documentElement.dataset.state = 'ready';
});
addEventListener('resize', () => engine.resize());
