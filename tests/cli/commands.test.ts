import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parse as parseNpy } from 'npyjs';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { amplitudeBound, createField, generateGrid, presets } from '../../src/index.js';
import { resultOf, start, terrawave, useFolder } from '../support/cli.js';
import { largestDifference } from '../support/data.js';
import { graininess } from '../support/pictures.js';
import { EVERYTHING } from '../support/recipes.js';
import { useViewer } from '../support/viewer.js';

const inFolder = useFolder();
const open = useViewer();

function recipeFile(recipe = EVERYTHING) {
  writeFileSync(inFolder('hills.json'), JSON.stringify(recipe));
  return inFolder('hills.json');
}

test.each([
  [[], 'cpu', 0],
  [['--backend', 'gpu'], 'gpu', 1e-5],
])('bake %j writes a .npy that another reader opens', async (flags, backend, share) => {
  const overrides = ['--size', '33x20', '--extent', 50, '--center', '-1e3,250', '--seed', 9, '--time', 2.5];
  expect(await resultOf('bake', recipeFile(), '-o', inFolder('out.NPY'), ...overrides, ...flags)).toMatchObject({
    backend,
  });
  const array = parseNpy(new Uint8Array(readFileSync(inFolder('out.NPY'))).buffer);
  const field = createField({ ...EVERYTHING, seed: 9 });
  const { heights } = generateGrid(field, { size: [33, 20], extent: 50, center: [-1000, 250], time: 2.5 });
  expect(array).toMatchObject({ shape: [20, 33], dtype: 'f4', fortranOrder: false });
  expect(largestDifference(array.data, heights)).toBeLessThanOrEqual(share * amplitudeBound(field));
});

test('an interrupted bake leaves the old output, and nothing else', async () => {
  writeFileSync(inFolder('out.npy'), 'old');
  const child = start('bake', 'octaves', '--size', 30_000, '-o', inFolder('out.npy'));
  await vi.waitUntil(() => readdirSync(inFolder('')).length > 1, 60_000);
  child.kill('SIGINT');
  await once(child, 'close');
  expect(readdirSync(inFolder(''))).toEqual(['out.npy']);
  expect(readFileSync(inFolder('out.npy'), 'utf8')).toBe('old');
});

test('verify reports the largest error, its place and the tolerance', async () => {
  const result = await resultOf('verify', recipeFile(), '--center', '2e7,2e7', '--time', 1e6);
  expect(result).toMatchObject({
    ok: true,
    vertices: 41 * 35,
    height: { tolerance: 1e-5 * amplitudeBound(createField(EVERYTHING)) },
  });
  expect(result.height.error).toBeGreaterThan(0);
  expect(result.height.x).toBe(2e7 + result.height.column - 20);
  expect((await terrawave('verify', '--size', 32)).stdout).toMatch(/^PASS.*\nHeight: .*\nNormal: .*\nAdapter: \w/);
});

test('render writes a picture of the terrain', async () => {
  await resultOf('render', 'octaves', '--size', 64, '--width', 150, '--height', 90, '-o', inFolder('out.png'));
  const picture = PNG.sync.read(readFileSync(inFolder('out.png')));
  expect(picture).toMatchObject({ width: 150, height: 90 });
  expect(graininess(picture)).toBeGreaterThan(2);
});

test('bench reports each timing, with the adapter', async () => {
  const timing = { median: expect.any(Number), p95: expect.any(Number) };
  const result = await resultOf('bench', '--size', 32, '--rounds', 1);
  expect(result).toMatchObject({
    adapter: expect.stringMatching(/\w/),
    sizes: [{ size: 32, generation: timing, draw: timing, frame: timing }],
  });
  expect(result.standard.speedup).toBe(result.standard.baseline.median / result.standard.separable.median);
});

test('view serves the built viewer on loopback, with the recipe', async () => {
  const child = start('view', recipeFile());
  onTestFinished(() => child.kill());
  const url = String((await once(child.stdout, 'data'))[0]).trim();
  expect(new URL(url).hostname).toBe('127.0.0.1');
  const viewer = await open(url);
  expect(await viewer.state()).toBe('ready');
  expect(await viewer.recipe()).toEqual(createField(EVERYTHING).recipe);
  expect((await fetch(new URL('/cli.js', url))).status).toBe(404);
});

test.each([
  [['bake', 'octavs'], 'octavs is neither a file nor a preset. Did you mean "octaves"?'],
  [['bake', 'BAD'], 'hills.json: layers[0].octaves is 2.5. Give a whole number.'],
  [['bake', 'octaves', '--size', '1'], 'grid.size is 1. Give a number of at least 2.'],
  [['bake', 'octaves', '--time', 'noon'], '--time is "noon"'],
  [['bake', 'octaves', '--size', '9', '--time', '1e999'], '--time is "1e999"'],
  [['bake', 'octaves', '--backend', 'tpu'], 'cpu, gpu'],
  [['bake', 'octaves', '--sise', '9'], '--size'],
  [['render', 'octaves'], 'End its name in .png.'],
])('%j exits 2 with no stack trace, and touches no output', async (args, message) => {
  const bad = recipeFile({ ...presets.octaves, layers: [{ ...presets.octaves.layers[0], octaves: 2.5 }] });
  writeFileSync(inFolder('out.npy'), 'old');
  const result = await terrawave(...args.map((each) => (each === 'BAD' ? bad : each)), '-o', inFolder('out.npy'));
  expect(result).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/\n\s+at /);
  expect(readFileSync(inFolder('out.npy'), 'utf8')).toBe('old');
});
