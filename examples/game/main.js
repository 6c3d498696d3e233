// A character walks an endless, eroded, forested world. Add ?webgpu to the address for three.js's other renderer.
import RAPIER from '@dimforge/rapier3d-compat';
import { createField, presets } from 'terrawave';
import { rapierHeightfield, Terrain } from 'terrawave/three';
import * as THREE from 'three';
import { createPlayer } from './player.js';
import { createStage } from './stage.js';

await RAPIER.init();
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const { renderer, scene, camera, follow } = await createStage(location.search.includes('webgpu'));

// All that the land needs is from here to the blank line after `load`, and one `update` a frame.
const rock = new THREE.Mesh(
  new THREE.DodecahedronGeometry(1).scale(1, 0.7, 0.8),
  new THREE.MeshStandardMaterial({ color: 0x77736c }),
);
const terrain = new Terrain(createField(presets.mountains), {
  models: { boulder: rock },
  onNearChunk(chunk) {
    const { args, center } = rapierHeightfield(chunk);
    const collider = world.createCollider(RAPIER.ColliderDesc.heightfield(...args).setTranslation(...center));
    return () => world.removeCollider(collider, false);
  },
});
scene.add(terrain);
camera.position.set(990, 100, 870);
await terrain.load(camera);

const player = createPlayer(world, [990, terrain.heightAt(990, 870), 870], renderer.domElement);
scene.add(player.figure);
document.querySelector('p').textContent = 'W A S D walk · Shift runs · Space jumps · drag or the arrows look around';

function frame(seconds) {
  player.move(seconds);
  player.aim(camera, terrain);
  follow(player.figure.position);
  terrain.update(camera);
  renderer.render(scene, camera);
}

let last = performance.now();
renderer.setAnimationLoop(() => {
  const now = performance.now();
  frame(Math.min(0.05, (now - last) / 1000));
  last = now;
  document.documentElement.dataset.state = 'ready';
});
// For the browser's console, the tests and the benchmark.
globalThis.game = { RAPIER, THREE, world, renderer, scene, camera, terrain, player, frame };
