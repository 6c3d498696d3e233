// `Terrain` as built, with its workers, in both of three.js's renderers.
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { useBrowser } from '../support/browser.js';

const browser = useBrowser();

const RECIPE = {
  version: 1,
  period: 2048,
  layers: [{ kind: 'fbm', noise: 'gradient', wavelength: 256, amplitude: 70, octaves: 7 }],
  look: { palette: { stops: [{ at: 0, color: '#88aa66' }] } },
  scatter: [{ name: 'pine', spacing: 16, size: 6 }],
};

/** Calls `work(kit, recipe, ...values)` in a new page, where nothing may be warned of unless it is expected. */
async function open() {
  const page = await browser().newPage();
  onTestFinished(() => page.close());
  const warnings = [];
  page.on('pageerror', ({ message }) => warnings.push(message));
  page.on('console', (message) => /THREE|terrawave|WebGL:/.test(message.text()) && warnings.push(message.text()));
  await page.goto(`${inject('url')}tests/support/blank.html`);
  const run = (work, ...values) =>
    page.evaluate(`import('./three-kit.js').then((kit) => (${work})(kit, ...${JSON.stringify([RECIPE, ...values])}))`);
  return { page, run, warnings };
}

describe.each(['WebGL', 'WebGPU'])('with %s', (kind) => {
  test("it takes the scene's lights, shadows and fog, and the user's material; and dispose frees it all", async () => {
    const { page, run, warnings } = await open();
    const result = await run(async ({ THREE, Terrain, createField, createStudio, shareChanged }, recipe, kind) => {
      const { renderer, scene, camera, draw } = await createStudio(kind);
      const sun = new THREE.DirectionalLight(0xffffff, 6);
      sun.position.set(-300, 60, 0);
      Object.assign(sun.shadow.camera, { left: -200, right: 200, top: 200, bottom: -200, far: 900 });
      sun.shadow.normalBias = 1;
      renderer.shadowMap.enabled = sun.castShadow = true;
      scene.add(sun, new THREE.AmbientLight(0xffffff, 0.5));
      camera.position.set(0, 110, 90);
      camera.lookAt(0, 0, 0);
      const terrain = new Terrain(createField(recipe), { distance: 400, objectDistance: 200, workers: 2 });
      await terrain.load(camera);
      scene.add(terrain);
      const changes = {};
      let last = await draw();
      const steps = {
        nothing: () => {},
        trees: () => (terrain.objects.visible = false),
        shadows: () => (terrain.castShadow = false),
        fog: () => (scene.fog = new THREE.Fog(0x0000ff, 0, 400)),
        material: () => (terrain.material = new THREE.MeshBasicMaterial({ color: 0x00ff00, fog: false })),
      };
      for (const [name, step] of Object.entries(steps)) {
        step();
        terrain.update(camera);
        changes[name] = shareChanged(last, (last = await draw()));
      }
      const used = { ...renderer.info.memory };
      terrain.dispose();
      return { changes, middle: last[12_000], used, left: { ...renderer.info.memory }, parent: terrain.parent };
    }, kind);
    expect(result.changes.nothing).toBe(0);
    expect(result.changes.trees).toBeGreaterThan(0.02);
    expect(result.changes.shadows).toBeGreaterThan(0.02);
    expect(result.changes.fog).toBeGreaterThan(0.9);
    expect(result.middle).toEqual([0, 255, 0]);
    expect(result.used.geometries).toBeGreaterThan(15);
    // WebGPURenderer keeps a triangle of its own, for its last pass.
    expect(result.left.geometries).toBeLessThanOrEqual(kind === 'WebGL' ? 0 : 1);
    expect(result.left.textures).toBe(result.used.textures - 1);
    expect(result.parent).toBe(null);
    await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(0);
    expect(warnings).toEqual([]);
  });

  test('land that repeats looks the same 10⁸ units out, and shows no background while it streams', async () => {
    const { run, warnings } = await open();
    const result = await run(async ({ THREE, Terrain, createField, createStudio, shareChanged }, recipe, kind) => {
      const { renderer, scene, camera, draw } = await createStudio(kind);
      renderer.highPrecision = true;
      scene.add(new THREE.HemisphereLight(0xffffff, 0, 4));
      const terrain = new Terrain(createField(recipe), { distance: 1000, objectDistance: 150 });
      scene.add(terrain);
      const pictures = [];
      for (const [far, moved] of [
        [0, 0],
        [50_000, 0],
        [50_000, 1],
        [-50_000, 0],
      ]) {
        terrain.position.x = -2048 * far * moved;
        camera.position.set(2048 * far + terrain.position.x + 20.3, 45, 7.7);
        camera.rotation.set(-0.75, 0, 0);
        await terrain.load(camera);
        pictures.push(await draw());
      }
      let [holes, busy] = [0, 0];
      for (let frame = 0; frame < 24; frame++) {
        camera.position.z -= 13;
        terrain.update(camera);
        busy += terrain.refining;
        holes += (await draw()).filter(([red, green, blue]) => red > 200 && blue > 200 && green < 50).length;
      }
      const [near, ...far] = pictures;
      return {
        changed: far.map((each) => shareChanged(near, each)),
        moved: shareChanged(near, await draw()),
        holes,
        busy,
      };
    }, kind);
    expect(Math.max(...result.changed)).toBeLessThan(0.002);
    expect(result.moved).toBeGreaterThan(0.1);
    expect(result.busy).toBeGreaterThan(5);
    expect(result.holes).toBe(0);
    expect(warnings).toEqual([]);
  });
});

test('height maps and erosion reach the workers', async () => {
  const { run } = await open();
  const { drawn, exact } = await run(async ({ THREE, Terrain, createField, sampleHeight }) => {
    const samples = Float32Array.from({ length: 400 }, (_, at) => 60 + 30 * Math.sin(at / 3));
    const rasters = { map: { columns: 20, rows: 20, samples, spacing: [16, 16] } };
    const field = createField(
      { version: 1, layers: [{ kind: 'heightmap', source: 'map' }, { kind: 'erosion' }] },
      { rasters },
    );
    const terrain = new Terrain(field, { distance: 100 });
    await terrain.load(new THREE.Object3D().translateY(60));
    return { drawn: terrain.heightAt(5, 6), exact: sampleHeight(field, 5, 6, { edge: (4 + 2 * Math.SQRT2) / 6 }) };
  });
  expect(drawn).toBeCloseTo(exact, 3);
});

test('where a page may start no worker, it says so and still makes the ground', async () => {
  const { page, run, warnings } = await open();
  await page.evaluate(() =>
    document.head.append(
      Object.assign(document.createElement('meta'), {
        httpEquiv: 'Content-Security-Policy',
        content: "worker-src 'none'",
      }),
    ),
  );
  const chunks = await run(async ({ THREE, Terrain, createField }, recipe) => {
    const terrain = new Terrain(createField(recipe), { distance: 100, workers: 1 });
    await terrain.load(new THREE.Object3D());
    return terrain.ground.children.length;
  });
  expect(chunks).toBe(16);
  expect(warnings).toEqual([expect.stringContaining('worker-src blob:')]);
});
