// A disc that a mesh cannot carry fades to what lies outside it, and moves no far ground.
import { expect, test } from 'vitest';
import { createField, displaceField, generateGrid, gridIndices, sampleHeight } from '../../src/index.js';
import { useGpu } from '../support/browser.js';

const run = useGpu();
const pit = (size, range) => ({
  version: 1,
  grid: { size, extent: 4000 },
  layers: [{ kind: 'waves', waves: [], offset: -160, mask: { radius: 90, center: [700, -700], softness: 0.7, range } }],
});

/** The grid's own vertices and triangles. */
function flatMesh(size) {
  const along = (index) => (4000 * index) / (size - 1) - 2000;
  const positions = Array.from({ length: size ** 2 }, (_, n) => [along(n % size), 0, along(Math.floor(n / size))]);
  return { positions: positions.flat(), indices: [...gridIndices(size, size)] };
}

// The gate keeps all of the disc, half of it, and none.
test.each([
  [257, undefined, 0, -160],
  [129, undefined, 0, -85],
  [65, undefined, 0, 0],
  [129, [0.5, 0], -80, -38],
])('at size %i and range %j, a far corner is %d on every evaluator', async (size, range, outside, middle) => {
  const recipe = pit(size, range);
  const field = createField(recipe);
  const mesh = flatMesh(size);
  const far = (size - 1) * size + 1 - size;
  const onGpu = await run(
    async ({ device, ...kit }, recipe, mesh, far) => {
      const displaced = await kit.createGpuMesh(device, mesh, kit.createField(recipe));
      kit.submit(device, (encoder) => displaced.encode(encoder));
      const { positions } = await displaced.read();
      displaced.destroy();
      const grids = [await kit.compute(recipe), await kit.compute(recipe, { kernel: 'pointwise' })];
      return {
        ok: (await kit.compare(recipe, {}, grids[0])).ok,
        heights: [positions[3 * far + 1], ...grids.map(({ heights }) => heights[far])],
      };
    },
    recipe,
    mesh,
    far,
  );
  const onCpu = [
    sampleHeight(field, -2000, 2000),
    generateGrid(field).heights[far],
    displaceField(mesh, field).positions[3 * far + 1],
  ];
  for (const height of [...onCpu, ...onGpu.heights]) expect(height).toBeCloseTo(outside, 3);
  expect(onGpu.ok).toBe(true);
  expect(sampleHeight(field, 700, -700)).toBeCloseTo(middle, 0);
});

test('in flight, far ground lies level on every level, and shading shows the pit that the geometry has lost', async () => {
  const { depths, slopes } = await run(async ({ flight }, recipe) => {
    const scene = await flight.create(recipe, { size: 256 });
    const look = async (x, altitude, width, mode) => {
      const camera = {
        eye: [x, altitude, -700],
        yaw: 0,
        pitch: Math.PI / 2,
        fieldOfView: 2 * Math.atan(width / altitude),
        near: 1,
      };
      flight.moveWith(scene, camera, 1, 0);
      return flight.look(scene, camera, 33, 33, mode);
    };
    const depths = [];
    for (let altitude = 10; altitude < 1e5; altitude *= 2)
      depths.push((await look(-3000, altitude, 5)).depths[544] / altitude);
    const { data } = await look(700, 20_000, 300, 'normal');
    scene.destroy();
    // Along the middle row: far outside, on the pit's two sides, and far outside again.
    return {
      depths,
      slopes: [0, 11, 21, 32].map((column) => Math.round((data[4 * (16 * 33 + column)] - 127.5) / 127.5) + 0),
    };
  }, pit(1024));
  for (const depth of depths) expect(depth).toBeCloseTo(1, 5);
  expect(slopes).toEqual([0, 1, -1, 0]);
});
