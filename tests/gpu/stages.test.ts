// Ordered stages, still ground that is kept, and the tables of shaped layers.
import { expect, test } from 'vitest';
import { resolveGrid } from '../../src/field/grid.js';
import { amplitudeBound, displaceField, generateGrid, sampleHeight } from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { compareGrid } from '../../src/verify/compare.js';
import { useGpu } from '../support/browser.js';
import { largestDifference } from '../support/data.js';
import { asLists } from '../support/meshes.js';
import { CURVE, fbm, recipeOf, SHAPES } from '../support/recipes.js';
import { stackedField } from '../support/stacked.js';

const run = useGpu();
const line = (rate) => ({
  points: [
    [0, 0],
    [1, rate],
  ],
});
const level = (offset) => ({ kind: 'waves', waves: [], offset });
const RIDGES = fbm('gradient', { ...SHAPES['damped ridges'], ...SHAPES.warped, speed: 0 });

/** Still and moving layers of every method, with an operation between and after them, and a stage with no layers. */
const STACK = [
  recipeOf([RIDGES, fbm('gradient', { speed: 0, mask: { noise: 'gradient', wavelength: 23 } })], { curve: line(0.5) }),
  recipeOf([], { curve: line(-1) }),
  recipeOf([fbm('gradient', SHAPES.ridged), fbm('gradient', { octaves: 2 }), level(1)], { seed: 8, curve: CURVE }),
];

test('stages apply in order, each to the ground beneath it', () => {
  const [first, second] = [recipeOf([level(3)], { curve: line(2) }), recipeOf([level(1)], { curve: line(-5) })];
  const fields = [stackedField([first, second]), stackedField([second, first])];
  expect(fields.map((field) => sampleHeight(field, 0, 0))).toEqual([-35, -4]);
  expect(fields.map((field) => generateGrid(field).heights[0])).toEqual([-35, -4]);
  expect(fields.map(amplitudeBound)).toEqual([35, 16]);
});

test('stages match the reference on the CPU, on the GPU and on a mesh', async () => {
  const field = stackedField(STACK);
  const mesh = sphere(3);
  const onCpu = generateGrid(field, { time: 2, normals: true });
  expect((await compareGrid({ field, grid: resolveGrid(field), time: 2 }, onCpu)).ok).toBe(true);
  const { ok, positions } = await run(
    async ({ device, ...kit }, recipes, mesh) => {
      const field = kit.stackedField(recipes);
      const [grid, displaced] = [await kit.createGpuGrid(device, field), await kit.createGpuMesh(device, mesh, field)];
      for (const time of [1, 2])
        kit.submit(device, (encoder) => [grid, displaced].forEach((each) => each.encode(encoder, { time })));
      const result = { ok: (await kit.verifyGrid(grid)).ok, positions: [...(await displaced.read()).positions] };
      for (const each of [grid, displaced]) each.destroy();
      return result;
    },
    STACK,
    asLists(mesh),
  );
  expect(ok).toBe(true);
  expect(largestDifference(positions, displaceField(mesh, field, { time: 2 }).positions)).toBeLessThan(
    1e-4 * amplitudeBound(field),
  );
});

test('still layers are kept while only the time changes, with the bits of a fresh grid', async () => {
  const recipe = recipeOf([fbm('gradient', { octaves: 1 }), RIDGES], { curve: CURVE });
  const frames = await run(async ({ device, ...kit }, recipe) => {
    const grid = await kit.createGpuGrid(device, kit.createField(recipe));
    const frames = [];
    // The sizes of the kept dispatches are uploaded only for a frame that is to run them.
    const { writeBuffer } = GPUQueue.prototype;
    let redone;
    GPUQueue.prototype.writeBuffer = function (buffer, ...rest) {
      redone ||= buffer.label.endsWith('kept work');
      writeBuffer.call(this, buffer, ...rest);
    };
    const frame = async (options, shown = recipe) => {
      redone = false;
      kit.submit(device, (encoder) => grid.encode(encoder, options));
      const result = { redone };
      const [{ heights }, fresh] = [await grid.read(), await kit.compute(shown, options)];
      frames.push({ ...result, same: heights.every((height, at) => height === fresh.heights[at]) });
    };
    await frame({ time: 1 });
    await frame({ time: 2 });
    await frame({ time: 2, center: [3, 0] });
    // This frame is never submitted, so the next one has its work to do.
    grid.encode(device.createCommandEncoder(), { time: 3, center: [9, 9] });
    await frame({ time: 4, center: [9, 9] });
    const other = { ...recipe, seed: 5 };
    grid.setField(kit.createField(other));
    await frame({ time: 4, center: [9, 9] }, other);
    GPUQueue.prototype.writeBuffer = writeBuffer;
    grid.destroy();
    return frames;
  }, recipe);
  expect(frames).toEqual([true, false, true, false, true].map((redone) => ({ redone, same: true })));
});

test.each([
  [
    'at the far end of the widest grid',
    {},
    { size: 2 ** 20 + 1, extent: 2 ** 20, window: { column: 2 ** 20 - 40, row: 2 ** 20 - 20, columns: 41, rows: 21 } },
  ],
  ['under a warp that reaches far', { wavelength: 9, warp: { wavelength: 4000, amplitude: 900 } }, {}],
  [
    'under one that reaches too far for tables',
    { wavelength: 9, octaves: 1, warp: { wavelength: 40_000, amplitude: 4000 }, damping: 0, offset: 50 },
    {},
  ],
  ['turned and squeezed', { rotation: -140, stretch: 0.4 }, { size: [150, 70], extent: 149 }],
])('shaped layers are right %s', async (_, shape, options) => {
  const recipe = recipeOf([{ ...RIDGES, octaves: 2, ...shape }]);
  const field = stackedField([recipe]);
  const onCpu = await compareGrid(
    { field, grid: resolveGrid(field, options), time: 0 },
    generateGrid(field, { ...options, normals: true }),
  );
  const onGpu = await run((kit, recipe, options) => kit.check(recipe, options), recipe, options);
  expect([onCpu.ok, onGpu.ok]).toEqual([true, true]);
  expect(Math.min(onCpu.height.error, onGpu.height.error)).toBeGreaterThan(0);
});

test('tables that outgrow the working memory are computed in tiles, with the bits of a window', async () => {
  const layer = {
    kind: 'spectrum',
    noise: 'gradient',
    wavelengths: Array(12).fill(1.6),
    amplitudes: Array(12).fill(1),
    rotation: 45,
  };
  const recipe = recipeOf([layer], { gate: false, grid: { size: 400, extent: 399 } });
  const window = { column: 150, row: 195, columns: 100, rows: 10 };
  const result = await run(
    async (kit, recipe, window) => {
      const grid = await kit.createGpuGrid(kit.device, kit.createField(recipe));
      const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
      let dispatches = 0;
      GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
        dispatches++;
        dispatchWorkgroups.apply(this, counts);
      };
      kit.submit(kit.device, (encoder) => grid.encode(encoder));
      GPUComputePassEncoder.prototype.dispatchWorkgroups = dispatchWorkgroups;
      const [{ heights }, part] = [await grid.read(), await kit.compute(recipe, { window })];
      grid.destroy();
      const same = part.heights.every(
        (height, n) => height === heights[(window.row + Math.floor(n / 100)) * 400 + window.column + (n % 100)],
      );
      return { dispatches, same, ok: (await kit.compare(recipe, { window }, part)).ok };
    },
    recipe,
    window,
  );
  // Three for each of four tiles.
  expect(result).toEqual({ dispatches: 12, same: true, ok: true });
});
