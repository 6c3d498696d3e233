import { execFileSync } from 'node:child_process';
import { BufferAttribute, BufferGeometry, Mesh, Raycaster, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { amplitudeBound, createField, gridIndices } from '../../src/index.js';
import { useGpu } from '../support/browser.js';
import { largestDifference } from '../support/data.js';
import { graininess, pictureDistance, screenshotOf } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const run = useGpu();

test.each(['webgpu', 'three'])('the %s example draws lit, moving terrain with no readback', async (name) => {
  const example = await open(`examples/${name}/`);
  const first = await screenshotOf(example.page);
  expect(graininess(first)).toBeGreaterThan(1.5);
  await expect
    .poll(async () => pictureDistance(first, await screenshotOf(example.page)), { timeout: 60_000 })
    .toBeGreaterThan(1);
  expect((await example.counts()).readbacks).toBe(0);
});

test("placed objects rest on the GPU's triangles, as three.js's ray caster finds them", async () => {
  const { recipe, trees, stone } = JSON.parse(execFileSync(process.execPath, ['examples/place-objects.js']));
  const heights = await run(async (kit, recipe) => [...(await kit.compute(recipe)).heights], recipe);
  const positions = heights.flatMap((height, at) => [
    ((at % 257) - 128) * 15.625,
    height,
    (Math.floor(at / 257) - 128) * 15.625,
  ]);
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3));
  const ground = new Mesh(geometry.setIndex(new BufferAttribute(gridIndices(257, 257), 1)));
  const cast = (from, along) => [
    ...new Raycaster(new Vector3(...from), new Vector3(...along).normalize()).intersectObject(ground)[0].point,
  ];
  const tolerance = 1e-5 * amplitudeBound(createField(recipe));
  expect(trees).toHaveLength(20);
  for (const [x, y, z] of trees) expect(Math.abs(cast([x, 9999, z], [0, -1, 0])[1] - y)).toBeLessThan(tolerance);
  expect(largestDifference(cast([-1500, 1800, 300], [1, -1, -0.2]), stone)).toBeLessThan(tolerance);
});
