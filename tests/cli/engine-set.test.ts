import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { createField, sampleSurface, scatter } from '../../src/index.js';
import { bake, writeScatter } from '../../src/io.js';
import { useFolder, useInProcess } from '../support/cli.js';
import { fbm, recipeOf } from '../support/recipes.js';

const inFolder = useFolder();
const run = useInProcess(inFolder);

/** It moves, so that a file of another moment would differ. */
const recipe = recipeOf([fbm('gradient', { wavelength: 60, amplitude: 20, octaves: 2, speed: 0.2 })], {
  grid: { size: 127, extent: 128, center: [500, -300] },
  materials: [
    { name: 'grass', color: '#447733' },
    { name: 'névé', color: '#ffffff', mask: { height: [2, 900] } },
    { name: 'north field', color: '#aa8833', mask: { radius: 20, center: [460, -340], feather: 10 } },
  ],
  scatter: [{ name: 'pine', spacing: 12 }],
  look: { water: { level: -5 } },
});
const field = createField(recipe);

const byName = (files) => Object.fromEntries(files.map(({ name, bytes }) => [name, Buffer.from(bytes)]));
const written = () =>
  readdirSync(inFolder('.'))
    .filter((name) => name.startsWith('a_'))
    .map((name) => ({ name, bytes: readFileSync(inFolder(name)) }));

function runOnRecipe(flags, given = recipe) {
  writeFileSync(inFolder('land.json'), JSON.stringify(given));
  return run(`bake land.json ${flags}`);
}

test("Unreal's set holds each export of that moment, and says what they are", async () => {
  const options = { engine: 'unreal', time: 3 };
  const { code, stdout } = await runOnRecipe('--for unreal --set --time 3 -o a.png');
  const { 'a_import.json': manifest, ...files } = byName(written());
  const alone = await Promise.all(
    ['height', 'weights', 'color', 'normal'].map((map) => bake(field, `a_${map}.png`, { ...options, map })),
  );
  const objects = await writeScatter(scatter(field, { time: 3 }), 'a_objects.csv');
  expect(files).toEqual(byName([...alone.flatMap((each) => each.files), objects]));
  expect(files['a_color.png']).not.toEqual(byName((await bake(field, 'c.png', { map: 'color' })).files)['c.png']);

  expect(JSON.parse(manifest)).toMatchObject({
    ...options,
    materials: ['grass', 'névé', 'north field'],
    files: { weights: ['a_weights_grass.png', 'a_weights_névé.png', 'a_weights_north field.png'] },
    settings: { ...alone[0].settings, 'Sea Level (m)': -5, 'Object Position': expect.stringContaining('(z + 300)') },
  });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/a_objects\.csv.*Import into unreal.*Additive/s)]);
});

test("by Unity's settings, objects stand on its terrain, and its splat spans that from edge to edge", async () => {
  const { files, settings } = await bake(field, 'a', { engine: 'unity', set: true, size: 65, time: 3 });
  const { 'a_height.raw': raw, 'a_splat.png': splat, 'a_objects.csv': csv } = byName(files);
  const levels = new Uint16Array(new Uint8Array(raw).buffer);
  const [, west, south] = /^X = x - (\S+), Y = y, Z = (\S+) - z,/.exec(settings['Object Position']).map(Number);
  const rows = String(csv).trim().split(/\r?\n/).slice(1);
  expect(rows.length).toBeGreaterThan(50);
  for (const row of rows) {
    const [, x, y, z] = row.split(',').map(Number);
    const [across, up] = [x - west, south - z].map((length) => Math.round((64 * length) / settings['Terrain Size X']));
    const height = settings['Position Y'] + (levels[65 * up + across] / 65536) * settings['Terrain Size Y'];
    const ground = (x, z) => sampleSurface(field, x, z, { size: 65, time: 3 });
    expect(height).toBeCloseTo(ground(west + 2 * across, south - 2 * up), 2);
    expect(y).toBeCloseTo(ground(x, z), 2);
  }

  const { width, height, data } = PNG.sync.read(splat);
  expect([width, height, settings['Control Texture Resolution']]).toEqual([64, 64, 64]);
  const blues = Array.from({ length: 64 * 64 }, (_, at) => (at % 64 < 24 && at < 24 * 64 ? data[4 * at + 2] : 0));
  const disc = blues.flatMap((level, at) => (level === 255 ? [[at % 64, at >> 6]] : []));
  // The disc's middle is 24 from the west and north edges, and pixels are 128 / 63 apart.
  for (const axis of [0, 1])
    expect(disc.reduce((sum, place) => sum + place[axis], 0) / disc.length).toBeCloseTo((24 * 63) / 128, 1);
});

test('a zip holds the files of a tiled set, and --resume skips them all', async () => {
  const flags = '--for unity --set --size 65 --tiles 2x2';
  await runOnRecipe(`${flags} -o a.raw`);
  await runOnRecipe(`${flags} -o a.zip`);
  const zipped = Object.entries(unzipSync(readFileSync(inFolder('a.zip')))).map(([name, bytes]) => ({ name, bytes }));
  expect(byName(zipped)).toEqual(byName(written()));
  expect(zipped).toHaveLength(5 * 4 + 2);
  const { files } = JSON.parse((await runOnRecipe(`${flags} --resume --json -o a.raw`)).stdout);
  expect(files.filter(({ skipped }) => skipped)).toHaveLength(4 * 4);
});

test("--resume knows a material's files, whatever its name", async () => {
  const flags = '--map weights --size 9 --tiles 2x1 --json -o a.png';
  await runOnRecipe(flags);
  const { stdout, stderr } = await runOnRecipe(`--resume ${flags}`);
  expect(JSON.parse(stdout).files.map(({ skipped }) => skipped)).toEqual(Array(6).fill(true));
  expect(stderr).not.toContain('also holds');
});

test('eroded land adds its water', async () => {
  const layers = [fbm('gradient', { wavelength: 1200, amplitude: 90, octaves: 3 }), { kind: 'erosion', cell: 40 }];
  const eroded = createField(recipeOf(layers, { grid: { size: 33, extent: 1280 } }));
  const { files, settings } = await bake(eroded, 'a', { engine: 'godot', set: true });
  expect(files.map(({ name }) => name).join(' ')).toBe(
    'a_height.exr a_splat.png a_color.png a_normal.png a_water.png a_import.json',
  );
  expect(settings['Water Depth at White (m)']).toBeGreaterThan(0);
});

test.each([
  ['--set -o a.zip', 'Add --for and one of: unity, unreal'],
  ['--set --for unreal --map color -o a.zip', 'a set holds all its maps'],
  ['--set --for unreal -o a.glb', 'End its name in .png, .r16, .zip'],
  ['--set --for unreal --size 100 -o a.png', 'The nearest size that does is 127'],
  ['--set --for unreal --seeds 0..3 -o a.png', 'cannot be used with'],
  ['--set --for unreal --resume -o a.zip', 'a zip is made whole'],
  ['--set --for unreal --extent 1e6 -o a.png', 'million places'],
])('%s is refused, and writes nothing', async (flags, message) => {
  expect(await runOnRecipe(flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(readdirSync(inFolder('.'))).toEqual(['land.json']);
});
