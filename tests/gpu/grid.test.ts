import { expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { cropped, largestDifference } from '../support/data.js';
import { SHAPELY, SHAPES, EVERYTHING, fbm, recipeOf } from '../support/recipes.js';

const run = useGpu();

test.each([
  [2, 2],
  [3, 2],
  [6, 7],
  [8, 9],
  [257, 5],
  [2, 4097],
  [4097, 2],
])('a grid of %i×%i is right', async (...size) => {
  const options = { size, extent: size[0] - 1, time: 1 };
  const comparison = await run((kit, recipe, options) => kit.check(recipe, options), EVERYTHING, options);
  expect(comparison).toMatchObject({ ok: true, vertices: size[0] * size[1] });
});

test("4097² fits default limits, in its own buffers and the caller's", async () => {
  const recipe = recipeOf([fbm('value', { wavelength: 300, octaves: 3 })], { grid: { size: 4097, extent: 4096 } });
  const result = await run(async ({ device, ...kit }, recipe) => {
    const field = kit.createField(recipe);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
    const [positions, normals] = [0, 1].map(() => device.createBuffer({ size: 12 * 4097 ** 2, usage }));
    const grid = await kit.createGpuGrid(device, field, { output: { positions, normals } });
    kit.submit(device, (encoder) => grid.encode(encoder));
    const heights = new Float32Array(await kit.readBuffer(device, grid.heights));
    const points = new Float32Array(await kit.readBuffer(device, positions));
    const expected = kit.generateGrid(field).heights;
    const error = heights.reduce(
      (most, height, at) => Math.max(most, Math.abs(height - expected[at]), Math.abs(points[3 * at + 1] - height)),
      0,
    );
    for (const each of [grid, positions, normals]) each.destroy();
    const limit = device.limits.maxStorageBufferBindingSize;
    return {
      limit,
      error: error / kit.amplitudeBound(field),
      last: [...points.slice(-3)],
      height: kit.sampleHeight(field, 2048, 2048),
    };
  }, recipe);
  expect(result.limit).toBe(128 * 2 ** 20);
  expect(result.error).toBeLessThan(1e-5);
  expect(largestDifference(result.last, [2048, result.height, 2048])).toBeLessThan(1e-5);
});

test('a field whose tables outgrow the working memory is computed in tiles', async () => {
  const layer = {
    kind: 'spectrum',
    noise: 'gradient',
    wavelengths: Array(32).fill(1.51),
    amplitudes: Array(32).fill(1),
  };
  const recipe = recipeOf([layer], { gate: false, grid: { size: 681, extent: 680 } });
  const error = await run(async (kit, recipe) => {
    const expected = kit.generateGrid(kit.createField(recipe)).heights;
    return (await kit.compute(recipe)).heights.reduce(
      (most, height, at) => Math.max(most, Math.abs(height - expected[at])),
      0,
    );
  }, recipe);
  expect(error).toBeLessThan(1e-5 * 32);
});

test.each([
  ['plain', {}, EVERYTHING],
  ['plain', { kernel: 'pointwise' }, EVERYTHING],
  ['shaped', {}, SHAPELY],
])('with %s layers and %j, a window has the bits of the whole', async (_, kernels, recipe) => {
  const compute = (window) =>
    run(
      async (kit, recipe, options) => {
        const { heights, normals } = await kit.compute(recipe, options);
        return { heights: [...heights], normals: [...normals] };
      },
      recipe,
      { ...kernels, window, time: 4, center: [2e7, 7.3] },
    );
  const whole = await compute();
  for (const window of [
    { column: 13, row: 9, columns: 28, rows: 11 },
    { column: 0, row: 34, columns: 1, rows: 1 },
  ]) {
    expect(await compute(window)).toEqual({
      heights: cropped(whole.heights, 41, window),
      normals: cropped(whole.normals, 41, window, 3),
    });
  }
});

test("positions and normals go into the caller's buffers", async () => {
  const result = await run(async ({ device, ...kit }, recipe) => {
    const window = { column: 30, row: 2, columns: 5, rows: 3 };
    const [positions, normals] = [0, 1].map(() =>
      device.createBuffer({ size: 12 * 15, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC }),
    );
    const grid = await kit.ComputedGrid.create(device, kit.createField(recipe), {
      window,
      output: { positions, normals },
    });
    kit.submit(device, (encoder) => grid.encode(encoder, { center: [500, 0] }));
    grid.destroy();
    const [points, vectors] = await Promise.all(
      [positions, normals].map(async (buffer) => new Float32Array(await kit.readBuffer(device, buffer))),
    );
    const heights = points.filter((_, at) => at % 3 === 1);
    const { ok } = await kit.compare(recipe, { window, center: [500, 0] }, { heights, normals: vectors });
    return { ok, corners: [points[0], points[2], points[42], points[44]] };
  }, EVERYTHING);
  expect(result).toEqual({ ok: true, corners: [10, -15, 14, -13] });
});

test('a frame creates and reads nothing, and new numbers compile nothing', async () => {
  const before = recipeOf([fbm('gradient', { octaves: 2 }), { kind: 'waves', count: 1 }]);
  const after = recipeOf(
    [
      fbm('gradient', { octaves: 9, amplitude: 2, offset: 1, rotation: 20, damping: 1, ...SHAPES.warped }),
      { kind: 'waves', count: 5 },
    ],
    { seed: 8, gate: false },
  );
  const result = await run(
    async (kit, before, after) => {
      // A device of its own, on which nothing has been compiled yet.
      const { device } = await kit.open();
      const live = kit.calls.live.size;
      const grid = await kit.createGpuGrid(device, kit.createField(before));
      const during = (work) => {
        const start = { ...kit.calls.counts };
        work();
        return Object.fromEntries(Object.entries(kit.calls.counts).map(([name, count]) => [name, count - start[name]]));
      };
      const change = during(() => grid.setField(kit.createField(after)));
      const frames = during(() =>
        [1, 2, 3].forEach((time) => kit.submit(device, (encoder) => grid.encode(encoder, { time, center: [time, 0] }))),
      );
      const { ok } = await kit.compare(after, { time: 3, center: [3, 0] }, await grid.read());
      const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_SRC;
      const buffers = [grid.heights, grid.normals].map((buffer) => [buffer.size, buffer.usage === usage]);
      grid.destroy();
      device.destroy();
      return { change, frames, ok, buffers, leaked: kit.calls.live.size - live };
    },
    before,
    after,
  );
  expect(result).toMatchObject({
    change: { pipelines: 0 },
    frames: { pipelines: 0, buffers: 0, readbacks: 0, computePasses: 3 },
    ok: true,
    buffers: Array(2).fill([4 * 41 * 35, true]),
    leaked: 0,
  });
});

test('misuse and a lost device get clear errors', async () => {
  const messages = await run(async (kit, recipe) => {
    const { device } = await kit.open();
    const field = kit.createField(recipe);
    const small = () => device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE });
    const grid = await kit.createGpuGrid(device, field);
    const steps = [
      () => kit.createGpuGrid(device, field, { size: 20_000 }),
      () => kit.createGpuGrid(device, field, { output: { positions: small(), normals: small() } }),
      () => grid.read(),
      () => kit.submit(device, (encoder) => grid.encode(encoder, { time: NaN })),
      () => kit.submit(device, (encoder) => grid.encode(encoder, { center: [1e14, 0] })),
      () => (kit.submit(device, (encoder) => grid.encode(encoder)), device.destroy(), grid.read()),
      () => (grid.destroy(), grid.setField(field)),
    ];
    const messages = [];
    for (const step of steps) messages.push(await Promise.try(step).catch((error) => error.message));
    return messages;
  }, EVERYTHING);
  const expected = [
    'in windows',
    'output.positions cannot hold',
    'holds nothing yet',
    'time is NaN',
    'too far out',
    'may have been lost',
    'was destroyed',
  ];
  expect(messages).toEqual(expected.map((text) => expect.stringContaining(text)));
});
