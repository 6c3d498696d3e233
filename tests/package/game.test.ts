// The example game, in a fresh Vite app that has installed the package.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { presets } from '../../src/index.js';
import { mean } from '../support/data.js';
import { useInstalled } from '../support/installed.js';
import { pixelAt, screenshotOf } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const packages = ['three', '@types/three', '@dimforge/rapier3d-compat'];
const { app, serve } = useInstalled(
  ['--omit=optional', ...packages.map((name) => `${name}@${manifest.devDependencies[name]}`)],
  'game',
);

/** In the page: plays for a while without drawing, and compares the collider with the drawn ground around the player. */
async function play(frames) {
  const { RAPIER, THREE, world, terrain, camera, player } = globalThis.game;
  const found = { rays: 0, apart: 0, sunk: 0 };
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((resolve) => setTimeout(resolve, 8));
    player.move(0.05);
    player.aim(camera, terrain);
    terrain.update(camera);
    const place = player.figure.position;
    found.sunk = Math.max(found.sunk, terrain.heightAt(place.x, place.z) + 0.9 - place.y);
    if (frame % 25 > 0) continue;
    // The game's clock runs ahead of the real one here, so the ground is given time to catch up.
    while (terrain.refining) {
      await new Promise((resolve) => setTimeout(resolve, 16));
      terrain.update(camera);
    }
    for (let n = 0; n < 20; n++, found.rays++) {
      const from = new THREE.Vector3(n * Math.cos(n), 100, n * Math.sin(n)).add(place);
      const down = new THREE.Vector3(0, -1, 0);
      const [drawn] = new THREE.Raycaster(from, down).intersectObject(terrain.ground);
      const solid = world.castRay(new RAPIER.Ray(from, down), 999, true, undefined, undefined, player.collider);
      found.apart = Math.max(found.apart, Math.abs(drawn.distance - solid.timeOfImpact));
    }
  }
  return { ...found, place: player.figure.position.toArray() };
}

/** In the page: draws the bare ground on magenta, and counts that colour above and below the skyline. */
async function findBackground() {
  const { THREE, renderer, scene, camera, terrain } = globalThis.game;
  Object.assign(scene, { background: new THREE.Color(0xff00ff), fog: null });
  for (const each of [terrain.objects, ...scene.children.filter(({ isMesh }) => isMesh)]) each.visible = false;
  const { width, height } = renderer.domElement;
  const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  const found = { sky: 0, holes: 0 };
  for (let quarter = 0; quarter < 4; quarter++) {
    camera.rotation.set(0, (quarter * Math.PI) / 2, 0);
    await new Promise(requestAnimationFrame);
    renderer.render(scene, camera);
    copy.drawImage(renderer.domElement, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    for (let x = 0; x < width; x++)
      for (let y = 0, ground = 0; y < height; y++) {
        const [red, green, blue] = data.subarray(4 * (y * width + x));
        if (Math.min(red, blue) - green < 40) ground++;
        else found[ground > 0 ? 'holes' : 'sky']++;
      }
  }
  return found;
}

test.each([
  ['served', '', 'WebGLRenderer'],
  ['built', '?webgpu', 'WebGPURenderer'],
])('%s by Vite, the player runs on the ground that is drawn, which is whole', async (how, query, renderer) => {
  const { page } = await open(`${await serve(how)}${query}`);
  await page.evaluate(() => globalThis.game.renderer.setAnimationLoop(null));
  expect(await page.evaluate((name) => globalThis.game.renderer[`is${name}`], renderer)).toBe(true);
  expect(page.workers().length).toBeGreaterThan(0);
  expect(
    await page.evaluate(() => globalThis.game.terrain.objects.children.filter(({ count }) => count).length),
  ).toBeGreaterThan(3);
  const start = await page.evaluate(play, 20);
  await page.keyboard.down('ShiftLeft');
  await page.keyboard.down('KeyW');
  const { place, rays, apart, sunk } = await page.evaluate(play, 420);
  expect(Math.hypot(place[0] - start.place[0], place[2] - start.place[2])).toBeGreaterThan(150);
  expect(rays).toBeGreaterThan(300);
  // Rapier works in float32, a thousand units out.
  expect(apart).toBeLessThan(1e-3);
  expect(sunk).toBeLessThan(0.05);
  const { sky, holes } = await page.evaluate(findBackground);
  expect(sky).toBeGreaterThan(1000);
  expect(holes).toBe(0);
});

test("the manual's fifteen lines draw land and give it colliders", async () => {
  const [, code] = /^```js\n([^]*?)^```/m.exec(readFileSync('docs/three.md', 'utf8'));
  const report = `scene.onAfterRender = () => {
    renderer.setAnimationLoop(null);
    document.title = world.colliders.len();
    document.documentElement.dataset.state = 'ready';
  };`;
  writeFileSync(join(app, 'manual.html'), `<body style="margin: 0"><script type="module">${code}${report}</script>`);
  const { page } = await open(`${await serve('served')}manual.html`, { viewport: { width: 120, height: 80 } });
  expect(Number(await page.title())).toBeGreaterThanOrEqual(4);
  const picture = await screenshotOf(page);
  const greenOf = (y) => mean(Array.from({ length: 120 }, (_, x) => pixelAt(picture, x, y)[1]));
  expect([greenOf(0), greenOf(45) > 30, greenOf(78) > 30]).toEqual([0, true, true]);
});

const PROGRAM = `
import { createField, samplePoints, type RecipeInput, type RecipeLayer, type RecipeMask, type RecipeMaterial } from 'terrawave';
import { ChunkStream } from 'terrawave/chunks';
import { readRasters, writeRecipe } from 'terrawave/io';
import { rapierHeightfield, Terrain } from 'terrawave/three';
import RAPIER from '@dimforge/rapier3d-compat';
import { MeshNormalMaterial, PerspectiveCamera, Scene } from 'three';
import recipe from './recipe.json' with { type: 'json' };

const field = createField(recipe, { rasters: await readRasters(recipe, () => undefined) });
writeRecipe(recipe);
const terrain = new Terrain(field, {
  material: new MeshNormalMaterial(),
  onNearChunk: (chunk) => void RAPIER.ColliderDesc.heightfield(...rapierHeightfield(chunk).args),
});
new Scene().add(terrain);
terrain.update(new PerspectiveCamera());
new ChunkStream(field).update([0, 0, 0]).meshes[0].positions.fill(samplePoints(field, [], { normals: true }).normals[0]);

const mask: RecipeMask = { slope: [0, 30] };
const hills: RecipeLayer<'fbm'> = { kind: 'fbm', wavelength: 9, amplitude: 1, octaves: 3, mask: [mask] };
const grass: RecipeMaterial = { name: 'grass', color: '#447733', mask };
createField({ version: 1, layers: [hills], materials: [grass] } satisfies RecipeInput);
// @ts-expect-error A recipe in the code is still checked.
createField({ version: 1, layers: [{ kind: 'fbn' }] });
// @ts-expect-error
const wrong: RecipeMask = { slop: [0, 30] };
`;

test("the game's types check, with a recipe imported from JSON", () => {
  writeFileSync(join(app, 'program.ts'), PROGRAM);
  writeFileSync(join(app, 'recipe.json'), JSON.stringify(presets['volcanic-island']));
  const flags = '--strict --module esnext --moduleResolution bundler --target es2022 --skipLibCheck --noEmit';
  const command = [resolve('node_modules/typescript/bin/tsc'), ...flags.split(' '), 'program.ts'];
  expect(spawnSync(process.execPath, command, { cwd: app, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});
