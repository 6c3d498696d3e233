import { readdirSync, readFileSync } from 'node:fs';
import { spawn } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { createField, presets } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { CLI, finish, useFolder, useInProcess } from '../support/cli.js';

const inFolder = useFolder();
const terrawave = useInProcess(inFolder);
const field = createField(presets.islands);
const differing = (files) =>
  files.filter(({ name, bytes }) => !readFileSync(inFolder(name)).equals(bytes)).map(({ name }) => name);

async function filesOf(flags) {
  const { code, stdout, stderr } = await terrawave(`bake islands --size 49 ${flags} --json`);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout).files;
}

test.each([
  ['a.glb', '--max-error 5 --meshopt --detail 2', { maxError: 5, meshopt: true, detail: 2 }],
  ['a.ply', '--max-triangles 200 --up z', { maxTriangles: 200, up: 'z' }],
  [
    'a.stl',
    '--solid --print-size 80 --exaggeration 3 --base 1.5',
    { solid: true, printSize: 80, exaggeration: 3, base: 1.5 },
  ],
])("shards of %s %s give the library's tiles and figures", async (name, flags, options) => {
  const said = [];
  for (const shard of [1, 2, 3, 4]) said.push(...(await filesOf(`${flags} --tiles 2 --shard ${shard}/4 -o ${name}`)));
  const { files, meshes } = await bake(field, name, { ...options, size: 49, tiles: 2 });
  expect(differing(files)).toEqual([]);
  expect(said).toMatchObject(meshes);
});

test("threads give the library's simplified blocks", async () => {
  // So many seeds start the threads at once. The first is enough.
  const flags = 'islands --size 257 --tiles 2 --solid --max-error 9 --seeds 0..1023 --threads 2'.split(' ');
  const counting = `data:text/javascript,process.on('worker', () => console.error('A thread started.'))`;
  const child = spawn(process.execPath, ['--import', counting, CLI, 'bake', ...flags, '-o', inFolder('a.stl')]);
  const ended = finish(child);
  const seeded = createField({ ...presets.islands, seed: 0 });
  const { files } = await bake(seeded, 'a_seed0.stl', { size: 257, tiles: 2, solid: true, maxError: 9 });
  await vi
    .waitUntil(() => files.every(({ name }) => readdirSync(inFolder('')).includes(name)), 60_000)
    .finally(() => child.kill());
  expect((await ended).stderr).toContain('A thread started.');
  expect(differing(files)).toEqual([]);
});

test.each([
  ['a.glb', '--max-error 5', '--max-error 9'],
  ['a.glb', '--max-triangles 50', '--max-triangles 90'],
  ['a.glb', '--max-error 5', '--max-error 5 --meshopt'],
  ['a.stl', '--up z', '--solid'],
  ['a.stl', '--solid', '--solid --up y'],
  ['a.stl', '--solid', '--solid --print-size 90'],
  ['a.stl', '--solid', '--solid --exaggeration 2'],
  ['a.stl', '--solid', '--solid --base 2'],
])('--resume skips %s for %s, and makes it again for %s', async (name, first, second) => {
  const skipped = async (flags) => (await filesOf(`${flags} --resume -o ${name}`))[0].skipped;
  expect([await skipped(first), await skipped(first), await skipped(second)]).toEqual([false, true, false]);
});

test('it says what a mesh came to, and what a block lacks', async () => {
  const budget = await terrawave('bake islands --size 49 --max-triangles 300 --max-error 1 -o a.glb');
  const [{ triangles, error }] = (await bake(field, 'a.glb', { size: 49, maxTriangles: 300 })).meshes;
  const said = Number(new RegExp(`${triangles} triangles, within (\\S+) of every height`).exec(budget.stdout)[1]);
  expect(said).toBeGreaterThanOrEqual(error);
  expect(said).toBeLessThan(1.01 * error);
  expect(budget.stderr).toContain(`300 triangles are too few for an error of 1, and reach ${said}.`);

  const sized = await terrawave('bake islands --size 49x25 --solid --print-size 120 -o a.stl');
  expect(sized.stdout).toMatch(/The block is 120 × 60 mm, and [\d.]+ mm tall/);
  expect(sized.stderr).not.toContain('--print-size');
  const bare = await terrawave('bake islands --size 49 --center 5,7 --recenter --solid -o a.stl');
  expect(bare.stderr).toMatch(/add 5, -7, 0 to put it back.*add --print-size/s);
  expect((await terrawave('bake islands --size 49 -o a.3mf')).stderr).toContain('For a block, add --solid.');
});

test.each([
  ['--max-error -1 -o a.glb', '--max-error is -1. Give a number of at least 0.'],
  ['--max-error 0,5 -o a.glb', 'decimal comma'],
  ['--max-triangles 10.5 -o a.glb', '--max-triangles is 10.5. Give a whole number.'],
  ['--solid --print-size 10cm -o a.stl', '--print-size is "10cm"'],
  ['--solid -o a.png', 'solid applies to a mesh'],
  ['--solid --base 1e-9 --tiles 2 -o a.stl', "which a file's rounding could lose"],
])('%s is refused, and writes nothing', async (flags, words) => {
  expect(await terrawave(`bake islands --size 49 ${flags}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(words),
  });
  expect(readdirSync(inFolder(''))).toEqual([]);
});
