// Just past a limit, the refusal comes before the work.
import { readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isInput } from '../../src/cli/input-files.js';
import { createField, presets } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { estimateTriangles } from '../../src/io/bake/mesh/triangle-limit.js';
import { useFolder, useInProcess } from '../support/cli.js';
import { fbm, recipeOf } from '../support/recipes.js';

const inFolder = useFolder();
const run = useInProcess(inFolder);

const NPY = "\x93NUMPY\x01\x00\x76\x00{'descr': '<f4', 'fortran_order': False, 'shape': (16386, 16386), }";

test.each([
  ['a.npy', NPY.padEnd(128), 128 + 4 * 16386 ** 2, 'it has 16386×16386 samples'],
  ['a.asc', 'ncols 16386\nnrows 16386\n0 ', 4e8, 'it has 16386×16386 samples'],
  ['a.asc', 'ncols 9000\nnrows 9000\n0 ', 500 * 2 ** 20 + 1, 'over the limit of 524288000'],
  ['a.r16', '', 2 * 16386 ** 2, 'over the limit of 536936450'],
])('%s is refused without being read: %#', async (name, header, length, message) => {
  writeFileSync(inFolder(name), header, 'latin1');
  truncateSync(inFolder(name), length);
  expect(await run(`info ${name}`)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(isInput(inFolder(name))).toBe(false);
});

test('a max-error that takes too many triangles is refused before the grid is computed', async () => {
  const shares = [];
  const baking = bake(createField(presets.alpine), 'a.glb', {
    size: 4097,
    maxError: 0,
    onProgress: (done) => shares.push(done),
  });
  await expect(baking).rejects.toThrow(/takes about 3\d.\d million triangles in one file, and the limit is 10 million/);
  expect(Math.max(0, ...shares)).toBe(0);
});

test.each([
  ['alpine', 2],
  ['islands', 0.3],
])('the triangles of %s within %d are estimated to a tenth', async (name, maxError) => {
  const field = createField({ ...presets[name], grid: { ...presets[name].grid, size: 513 } });
  const [{ triangles }] = (await bake(field, 'a.stl', { maxError })).meshes;
  const window = { column: 0, row: 0, columns: 513, rows: 513 };
  const estimate = await estimateTriangles({ field, time: 0, pace: async () => {} }, { window, maxError });
  expect(Math.abs(estimate / triangles - 1)).toBeLessThan(0.1);
});

const EROSION = [fbm('gradient', { wavelength: 1200 }), { kind: 'erosion' }];
const pointsOf = (count) => Array.from({ length: count }, (_, at) => [at, at % 2]);

test.each([
  ['1024', { layers: [{ kind: 'path', width: 1, points: pointsOf(1025).map(([x, z]) => [x, 0, z]) }] }],
  ['1024', { layers: [{ kind: 'level', height: 1, mask: { polygon: pointsOf(1025) } }] }],
  ['500', { layers: Array(501).fill({ kind: 'stamp', radius: 1, height: 1 }) }],
  ['16', { layers: [EROSION[0], ...Array(9).fill(EROSION[1])] }],
])('a recipe past the limit of %s is refused: %#', async (limit, { layers }) => {
  writeFileSync(inFolder('land.json'), JSON.stringify(recipeOf(layers)));
  expect(await run('bake land.json -o a.npy')).toMatchObject({ code: 2, stderr: expect.stringContaining(limit) });
  expect(readdirSync(inFolder(''))).toEqual(['land.json']);
});

test.each(['--size 16257 --tiles 2', '--size 12801 --tiles 100 --for godot'])(
  'a zip of %s is refused',
  async (flags) => {
    const { code, stderr } = await run(`bake alpine --for unreal --set ${flags} -o a.zip`);
    expect([code, stderr]).toEqual([2, expect.stringContaining('Leave out .zip')]);
  },
);
