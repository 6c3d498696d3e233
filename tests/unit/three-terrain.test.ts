// `Terrain` as a part of a scene. tests/gpu/three.test.ts draws it.
import * as THREE from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { createField, presets } from '../../src/index.js';
import { Terrain } from '../../src/three.js';

const field = createField({
  ...presets.highlands,
  scatter: [
    { name: 'pine', spacing: 10 },
    { name: 'rock', spacing: 10 },
    { name: 'gone', spacing: 10, muted: true },
  ],
});

async function loaded(options, place = (terrain) => terrain) {
  const terrain = place(new Terrain(field, { distance: 500, ...options }));
  onTestFinished(() => terrain.dispose());
  const camera = new THREE.PerspectiveCamera();
  new THREE.Scene().add(terrain, camera);
  await terrain.load(camera);
  return { terrain, camera };
}

const down = (x, z) => new THREE.Raycaster(new THREE.Vector3(x, 999, z), new THREE.Vector3(0, -1, 0));

test('a ray finds what three.js finds in plain meshes, in a terrain that is moved, turned and scaled', async () => {
  const { terrain } = await loaded({}, (terrain) => {
    terrain.position.set(-3000, 5, 700);
    terrain.scale.setScalar(0.5);
    return terrain.rotateY(1);
  });
  const plain = terrain.ground.children.map(({ geometry, matrixWorld }) => {
    const mesh = new THREE.Mesh(geometry.clone());
    mesh.geometry.setDrawRange(0, 6 * 64 * 64);
    return Object.assign(mesh, { matrixWorld });
  });
  for (let n = 0; n < 20; n++) {
    const ray = new THREE.Raycaster(
      new THREE.Vector3(n, 150, 3),
      new THREE.Vector3(Math.cos(n), -1, Math.sin(n)).normalize(),
    );
    const [ours, theirs] = [ray.intersectObject(terrain.ground), ray.intersectObjects(plain)];
    expect(ours.length).toBeGreaterThan(0);
    expect(ours.map(({ distance, faceIndex, uv }) => [distance, faceIndex, uv])).toEqual(
      theirs.map(({ distance, faceIndex, uv }) => [distance, faceIndex, uv]),
    );
  }
});

test("objects are instances of the user's model, part by part and level by level, and stand on the ground", async () => {
  const [bark, leaves] = [0, 1].map(() => new THREE.MeshBasicMaterial());
  const crown = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), leaves).translateY(6);
  const tree = new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry(1, 1, 1), bark), crown);
  const lod = new THREE.LOD().addLevel(tree, 0).addLevel(crown.clone(), 80).addLevel(new THREE.Group(), 9000);
  lod.scale.setScalar(2);
  const { terrain } = await loaded({ models: { pine: lod, rock: null, gone: tree }, objectDistance: 300 });
  const parts = terrain.objects.children;
  expect(parts.map(({ name, material, isInstancedMesh }) => [name, material, isInstancedMesh])).toEqual(
    [bark, leaves, leaves].map((material) => ['pine', material, true]),
  );
  parts[1].geometry.computeBoundingBox();
  expect(parts[1].geometry.boundingBox.max.toArray()).toEqual([2, 14, 2]);
  expect(crown.geometry.attributes.position.getY(0)).toBe(1);
  for (const part of parts) {
    expect(part.count).toBeGreaterThan(50);
    for (let n = 0; n < part.count; n += 41) {
      const matrix = new THREE.Matrix4();
      part.getMatrixAt(n, matrix);
      const { x, y, z } = new THREE.Vector3().setFromMatrixPosition(matrix.premultiply(part.matrixWorld));
      expect(down(x, z).intersectObject(terrain.ground)[0].point.y).toBeCloseTo(y, 3);
      expect(down(x, z).intersectObject(terrain)[0].object.name).toBe('pine');
    }
  }
});

test('an LOD with no levels is a plain group', async () => {
  const { terrain } = await loaded({ models: { pine: new THREE.LOD().add(new THREE.Mesh(new THREE.BoxGeometry())) } });
  expect(terrain.objects.getObjectByName('pine').count).toBeGreaterThan(50);
});

test('with no options it shows the recipe, and its parts follow its material, shadows and layers', async () => {
  const { terrain, camera } = await loaded();
  expect(new Set(terrain.objects.children.map(({ name }) => name))).toEqual(new Set(['pine', 'rock']));
  const [chunk] = terrain.ground.children;
  expect(Object.keys(chunk.geometry.attributes)).toEqual(expect.arrayContaining(['color', 'uv', 'normal', 'weights0']));
  expect(chunk).toMatchObject({ castShadow: true, receiveShadow: true, material: { vertexColors: true } });
  const material = new THREE.MeshNormalMaterial();
  Object.assign(terrain, { material, castShadow: false }).layers.set(3);
  terrain.update(camera);
  expect(chunk).toMatchObject({ castShadow: false, material, layers: { mask: 8 } });
});

test('a second object gets the finest ground too', async () => {
  const near = [];
  const { terrain, camera } = await loaded({ onNearChunk: ({ x }) => near.push(x) });
  await terrain.load(camera, new THREE.Object3D().translateX(64_000));
  expect(near).toEqual(expect.arrayContaining([0, 64_000]));
  expect(
    [terrain.heightAt(0, 0), terrain.heightAt(64_000, 0), terrain.heightAt(32_000, 0)].map(Number.isFinite),
  ).toEqual([true, true, false]);
});

test('a scene that holds it can be cloned', async () => {
  const { terrain, camera } = await loaded({}, (terrain) => terrain.translateY(9));
  const [copy] = terrain.parent.clone().children;
  onTestFinished(() => copy.dispose());
  await copy.load(camera);
  expect([copy.position.y, copy.children.length, copy.heightAt(3, 4)]).toEqual([9, 2, terrain.heightAt(3, 4)]);
});

test('disposing of it during a load ends the load', async () => {
  const terrain = new Terrain(field);
  const loading = terrain.load(new THREE.PerspectiveCamera());
  terrain.dispose();
  await loading;
  expect(terrain.ground.children).toEqual([]);
});

test.each([
  [{ materal: 1 }, 'Did you mean "material"'],
  [{ material: {} }, 'Give a material'],
  [{ models: { pin: null } }, 'Did you mean "pine"'],
  [{ models: { pine: { scene: {} } } }, "a loaded glTF's scene"],
  [{ models: { pine: undefined } }, 'or null for none'],
  [{ objectDistance: 1e6 }, 'Give at most 5000'],
])('%j is refused', (options, message) => expect(() => new Terrain(field, options)).toThrow(message));
