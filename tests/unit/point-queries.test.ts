import { once } from 'node:events';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import * as terrawave from '../../src/index.js';
import { bake, readRasters } from '../../src/io.js';

const { amplitudeBound, createField, presets, raycast, sampleHeight, sampleNormal, samplePoints, sampleSurface } =
  terrawave;

test.each(Object.keys(presets))('samplePoints gives what the point queries give on %s', (name) => {
  const field = createField(presets[name]);
  const points = Array.from({ length: 1400 }, (_, n) => 0.1 * field.recipe.grid.extent * Math.sin(n * n));
  for (const options of [{}, { time: 3, edge: 9, gate: { nyquist: 3 } }]) {
    const { heights, normals } = samplePoints(field, points, { ...options, step: 2, normals: true });
    expect(samplePoints(field, points, options)).toEqual({ heights });
    for (let n = 0; n < 700; n += 9) {
      const [x, z] = points.slice(2 * n);
      expect(Math.abs(heights[n] - sampleHeight(field, x, z, options))).toBeLessThan(1e-12 * amplitudeBound(field));
      expect([...normals.subarray(3 * n, 3 * n + 3)]).toEqual(
        sampleNormal(field, x, z, { ...options, step: 2 }).map((part) => expect.closeTo(part, 9)),
      );
    }
  }
});

const field = createField(presets.highlands);

test('samplePoints takes none, one, and points that are worlds apart', () => {
  expect(samplePoints(field, []).heights).toHaveLength(0);
  expect(samplePoints(field, [5, 6]).heights[0]).toBeCloseTo(sampleHeight(field, 5, 6), 9);
  expect(samplePoints(field, Float32Array.of(5, 6, -1e9, 1e9)).heights[1]).toBeCloseTo(
    sampleHeight(field, -1e9, 1e9),
    6,
  );
});

test.each([
  [[1, 2, 3], {}, 'an x and a z for each'],
  [
    [
      [1, 2],
      [3, 4],
    ],
    {},
    'points[0] is a list of 2. Give a flat list',
  ],
  [[1, NaN], {}, 'points[1] is NaN'],
  [undefined, {}, 'points is missing'],
  [[1, 2], { normal: true }, 'Did you mean "normals"'],
])('samplePoints refuses %j with %j', (points, options, message) =>
  expect(() => samplePoints(field, points, options)).toThrow(message),
);

test("a ray with a distance goes on beyond the grid's border, and no farther than that", () => {
  const [origin, direction] = [
    [400, 900, 0],
    [1, -0.1, 0.3],
  ];
  expect(raycast(field, origin, direction)).toBeUndefined();
  const { point, distance } = raycast(field, origin, direction, { distance: 50_000 });
  expect(point[0]).toBeGreaterThan(5000);
  expect(point[1]).toBeCloseTo(sampleSurface(field, point[0], point[2]), 6);
  expect(raycast(field, origin, direction, { distance: distance - 0.01 })).toBeUndefined();
  expect(() => raycast(field, origin, direction, { distance: Infinity })).toThrow('Give a length from 0 to 1048576');
});

test('a field goes to a worker as its recipe and rasters', async () => {
  const { files } = await bake(field, 'map.png', { size: 33 });
  const input = { version: 1, layers: [{ kind: 'heightmap', source: 'map.png' }] };
  const read = (source) => files.find(({ name }) => name === source)?.bytes;
  const sent = createField(input, { rasters: await readRasters(input, read) });
  const code = `const { parentPort } = require('node:worker_threads');
    parentPort.on('message', async (data) => {
      const { createField, sampleHeight } = await import(${JSON.stringify(resolve('dist/index.js'))});
      parentPort.postMessage(sampleHeight(createField(data.recipe, data), 40, 70));
    });`;
  const worker = new Worker(code, { eval: true });
  onTestFinished(() => worker.terminate());
  worker.postMessage({ recipe: sent.recipe, rasters: sent.rasters });
  expect(await once(worker, 'message')).toEqual([sampleHeight(sent, 40, 70)]);
});
