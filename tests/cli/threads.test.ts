import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { createField, presets } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { CLI, finish, start, useFolder } from '../support/cli.js';
import { fbm, recipeOf } from '../support/recipes.js';

const inFolder = useFolder();

const COUNT_THREADS = `data:text/javascript,process.on('worker', () => console.error('A thread started.'))`;

async function bakeCounting(...args) {
  const result = await finish(spawn(process.execPath, ['--import', COUNT_THREADS, CLI, 'bake', ...args.map(String)]));
  return { ...result, threads: result.stderr.split('A thread started.').length - 1 };
}

/** Threads start at once for 2²⁶ samples, however fast the machine is. This is the cheapest land to have so many of. */
const LIGHT = recipeOf([fbm('value', { wavelength: 3000, octaves: 1 })], { grid: { size: 8193, extent: 8192 } });

test.each([
  ['a.r16', ['--size', 5801], { size: 5801 }],
  ['a.raw', ['--for', 'unity', '--tiles', 16], { engine: 'unity', tiles: 16 }],
])('%s %j, baked on three threads, has the bytes that the library gives on one', async (name, flags, options) => {
  writeFileSync(inFolder('light.json'), JSON.stringify(LIGHT));
  const baking = bakeCounting(inFolder('light.json'), ...flags, '--time', 2, '--threads', 3, '-o', inFolder(name));
  const { files } = await bake(createField(LIGHT), name, { ...options, time: 2 });
  expect(await baking).toMatchObject({ code: 0, threads: 3 });
  expect(files.filter(({ name, bytes }) => !readFileSync(inFolder(name)).equals(bytes))).toHaveLength(0);
});

test("small meshes are made on threads, with the library's bytes", async () => {
  // So many start the threads at once. The first few files are enough.
  const flags = [
    'octaves',
    '--size',
    257,
    '--center',
    '9,9',
    '--recenter',
    '--seeds',
    '0..1023',
    '--threads',
    2,
    '-o',
    inFolder('a.glb'),
  ];
  const child = spawn(process.execPath, ['--import', COUNT_THREADS, CLI, 'bake', ...flags.map(String)]);
  await vi.waitUntil(() => existsSync(inFolder('a_seed1.glb')), { timeout: 60_000 });
  child.kill();
  expect((await finish(child)).stderr).toContain('A thread started.');
  const { files } = await bake(createField({ ...presets.octaves, seed: 1 }), 'a.glb', {
    size: 257,
    center: [9, 9],
    recenter: true,
  });
  expect(readFileSync(inFolder('a_seed1.glb')).equals(files[0].bytes)).toBe(true);
});

test('a small bake starts no thread', async () => {
  expect(await bakeCounting('octaves', '--size', 65, '--tiles', 2, '-o', inFolder('a.png'))).toMatchObject({
    code: 0,
    threads: 0,
  });
});

test('bad input that a thread finds exits 2, and leaves no file', async () => {
  const far = ['octaves', '--size', 8193, '--center', '1e12,0', '--tiles', 4, '--threads', 2];
  expect(await bakeCounting(...far, '-o', inFolder('a.npy'))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('too far out for float64'),
  });
  expect(readdirSync(inFolder(''))).toEqual([]);
});

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  '%s ends a bake on threads, and leaves no partial file',
  async (signal) => {
    const child = start('bake', 'octaves', '--size', 65537, '--tiles', 2, '--threads', 2, '-o', inFolder('a.r16'));
    const sizes = () => readdirSync(inFolder('')).map((name) => statSync(inFolder(name)).size);
    await vi.waitUntil(() => sizes().length === 2 && sizes().some((size) => size > 0), { timeout: 60_000 });
    child.kill(signal);
    await finish(child);
    expect([child.signalCode, readdirSync(inFolder(''))]).toEqual([signal, []]);
  },
);
