import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { parse as parseNpy } from 'npyjs';
import { expect, test, vi } from 'vitest';
import { withGpu } from '../../src/cli/dawn.js';
import { createField, presets } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { CLI, finish, resultOf, start, terrawave, useFolder } from '../support/cli.js';
import { cropped } from '../support/data.js';
import { bufferOf } from '../support/readers.js';
import { recipeOf } from '../support/recipes.js';

const inFolder = useFolder();
const listing = () =>
  readdirSync(inFolder(''))
    .filter((name) => !name.endsWith('.resume'))
    .sort();
const npy = (name) => parseNpy(bufferOf(readFileSync(inFolder(name)))).data;

test("--for sets the format and prints the importer's numbers, and the bytes are the library's", async () => {
  const { stdout } = await terrawave('bake', 'octaves', '--for', 'unreal', '--size', 127, '-o', inFolder('hills'));
  const { files, settings } = await bake(createField(presets.octaves), 'hills', { engine: 'unreal', size: 127 });
  expect(stdout).toMatch(new RegExp(`Scale Z +${settings['Scale Z']}`));
  expect(listing()).toEqual(['hills.png', 'hills.png.json']);
  for (const { name, bytes } of files) expect(readFileSync(inFolder(name)).equals(bytes)).toBe(true);

  await resultOf('bake', inFolder('hills.png.json'), '-o', inFolder('again.png'));
  expect(readFileSync(inFolder('again.png')).equals(files[0].bytes)).toBe(true);
});

// One device serves all four exports, so the shaders are compiled once.
test('on the GPU, height and slope tiles have the bits of the single export', () =>
  withGpu(async ({ device }) => {
    for (const map of ['height', 'slope']) {
      const exported = async (tiles) => {
        const { files } = await bake(createField(presets.alpine), 'a.npy', { size: 65, map, device, tiles });
        return new Map(files.map(({ name, bytes }) => [name, parseNpy(bufferOf(bytes)).data]));
      };
      const [whole, tiles] = [(await exported()).get('a.npy'), await exported([2, 4])];
      for (let tile = 0; tile < 8; tile++) {
        const [x, y] = [tile % 2, tile >> 1];
        expect([...tiles.get(`a_x${x}_y${y}.npy`)]).toEqual(
          cropped(whole, 65, { column: 32 * x, row: 16 * y, columns: 33, rows: 17 }),
        );
      }
    }
  }));

test('shards split seeds and tiles with no overlap and no gap', async () => {
  const common = ['bake', 'highlands', '--size', 33, '--tiles', '2x1', '--seeds', '4..6,9', '-o', inFolder('a.npy')];
  const shards = await Promise.all([1, 2, 3].map((shard) => resultOf(...common, '--shard', `${shard}/3`)));
  expect(shards.map(({ files }) => files.length)).toEqual([3, 3, 2]);
  expect(listing()).toEqual([4, 5, 6, 9].flatMap((seed) => [0, 1].map((x) => `a_seed${seed}_x${x}_y0.npy`)));
  await resultOf('bake', 'highlands', '--size', 33, '--tiles', '2x1', '--seed', 5, '-o', inFolder('b.npy'));
  expect(npy('a_seed5_x1_y0.npy')).toEqual(npy('b_x1_y0.npy'));
  expect(npy('a_seed4_x1_y0.npy')).not.toEqual(npy('b_x1_y0.npy'));
});

test('--resume finishes a killed run, keeps what was done, and redoes what other settings made', async () => {
  const common = ['bake', 'alpine', '--size', 1201, '--tiles', '3x3', '-o', inFolder('a.r16')];
  const child = start(...common);
  await vi.waitUntil(() => listing().includes('a_x0_y0.r16.json'), { timeout: 60_000, interval: 5 });
  child.kill('SIGKILL');
  await once(child, 'close');
  const before = statSync(inFolder('a_x0_y0.r16')).mtimeMs;
  const { files } = await resultOf(...common, '--resume');
  expect([files[0].skipped, files[8].skipped]).toEqual([true, false]);
  expect(statSync(inFolder('a_x0_y0.r16')).mtimeMs).toBe(before);
  expect(listing()).toHaveLength(18);

  rmSync(inFolder('a_x1_y0.r16'));
  expect((await resultOf(...common, '--resume')).files.filter(({ skipped }) => !skipped)).toHaveLength(1);
  expect((await resultOf(...common, '--resume', '--seed', 8, '--shard', '1/9')).files).toMatchObject([
    { skipped: false },
  ]);
});

test.skipIf(process.platform === 'win32')(
  'a write that runs out of room exits 1, and leaves the old files',
  async () => {
    for (const name of ['a.r16', 'a.r16.json']) writeFileSync(inFolder(name), 'old');
    const limited = spawn('sh', [
      '-c',
      'ulimit -f 64; exec "$@"',
      'sh',
      process.execPath,
      CLI,
      'bake',
      'octaves',
      '-o',
      inFolder('a.r16'),
    ]);
    expect(await finish(limited)).toMatchObject({ code: 1, stderr: expect.stringContaining('Cannot write') });
    expect(listing().map((name) => readFileSync(inFolder(name), 'utf8'))).toEqual(['old', 'old']);
  },
);

test('heights outside --range are reported', async () => {
  const { code, stderr } = await terrawave('bake', 'octaves', '--size', 20, '--range', '-1,1', '-o', inFolder('a.png'));
  expect([code, stderr]).toEqual([0, expect.stringMatching(/\d+ heights lay outside --range/)]);
});

test('a wavelength of 1.5 cells adds nothing, the user is told, and the size that is advised keeps it', async () => {
  const layers = [{ kind: 'spectrum', wavelengths: [1.5, 2.5, 40], amplitudes: [1, 0, 0] }];
  writeFileSync(inFolder('fine.json'), JSON.stringify(recipeOf(layers, { grid: { size: 41, extent: 40 } })));
  const common = ['bake', inFolder('fine.json'), '-o', inFolder('a.npy'), '--json'];
  const { stdout, stderr } = await terrawave(...common);
  expect(npy('a.npy').every((height) => height === 0)).toBe(true);
  expect(stderr).toMatch(/the gate leaves out the wavelength 1\.5\. A --size of 93 or more/);
  expect(JSON.parse(stdout)).toMatchObject({ gated: [{ wavelength: 1.5, kept: 0 }], suggestedSize: 93 });

  const again = await terrawave(...common, '--size', 93);
  expect([again.stderr, JSON.parse(again.stdout)]).toMatchObject(['', { gated: [], suggestedSize: null }]);
  expect(Math.max(...npy('a.npy'))).toBeGreaterThan(0.9);
});

test.each([
  ['a.png', '--for unreal --size 127', 253],
  ['a.raw', '--for unity --size 65 --tiles 2', 257],
  ['a.npy', '--size 49 --tiles 4x3', [165, 166]],
  ['a.npy', '--size 48 --tiles 4 --no-shared-edges', 164],
])('for %s with %s, the size that is advised is taken, and keeps every wavelength', async (name, flags, size) => {
  // The gate keeps this wavelength whole from 163 cells.
  const layers = [{ kind: 'spectrum', wavelengths: [0.84, 40], amplitudes: [1, 1] }];
  writeFileSync(inFolder('fine.json'), JSON.stringify(recipeOf(layers, { grid: { size: 41, extent: 40 } })));
  const common = ['bake', inFolder('fine.json'), ...flags.split(' '), '-o', inFolder(name)];
  const { stdout, stderr } = await terrawave(...common, '--json');
  const [, advised] = /A --size of (\w+) keeps/.exec(stderr);
  expect([JSON.parse(stdout).suggestedSize, advised]).toEqual([size, [size].flat().join('x')]);
  expect(await resultOf(...common, '--size', advised)).toMatchObject({ gated: [] });
});

test('no size is advised where the format could not hold it', async () => {
  const { stdout, stderr } = await terrawave('bake', 'alpine', '--size', 9, '-o', inFolder('a.png'), '--json');
  expect([JSON.parse(stdout).suggestedSize, stderr]).toEqual([null, expect.stringContaining('in more --tiles')]);
});

test("tiles that waste their levels point to --true-range, which gives every shard the single file's range", async () => {
  const common = ['bake', 'alpine', '--size', 65, '-o', inFolder('a.r16')];
  const rangeOf = (name) => JSON.parse(readFileSync(inFolder(`${name}.r16.json`))).range;
  expect((await terrawave(...common, '--tiles', '2x1')).stderr).toMatch(/use 12% of the 16-bit levels.*--true-range/);
  const tiled = (shard) => terrawave(...common, '--tiles', '2x1', '--true-range', '--shard', shard);
  const runs = await Promise.all([tiled('1/2'), tiled('2/2'), terrawave(...common)]);
  expect(runs.map(({ stderr }) => stderr).join()).not.toContain('16-bit');
  expect([rangeOf('a_x0_y0'), rangeOf('a_x1_y0')]).toEqual([rangeOf('a'), rangeOf('a')]);
});

test("a recipe that Unreal would take for an r16's size is named, and so is the rest that would go wrong", async () => {
  writeFileSync(inFolder('hills.json'), JSON.stringify(presets.octaves));
  const common = ['--for', 'unreal', '--size', '127x253', '-o', inFolder('hills.r16')];
  const { stderr } = await terrawave('bake', inFolder('hills.json'), ...common);
  expect(stderr).toMatch(/Unreal will look for the height map's size in .*hills\.json/);
  writeFileSync(inFolder('hills.json'), /\{"width": 127, "height": 253, "bpp": 16\}/.exec(stderr)[0]);
  expect((await terrawave('bake', 'octaves', ...common)).stderr).not.toContain('will look');
});
