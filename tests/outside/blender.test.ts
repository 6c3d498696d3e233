// Blender is given a baked file and the settings that were printed with it, and nothing else.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { createField, generateGrid, presets } from '../../dist/index.js';
import { resultOf, useFolder } from '../support/cli.js';
import { bufferOf } from '../support/readers.js';
import { runProgram, usePackages } from './support/programs.js';

usePackages('blender');
const inFolder = useFolder();

function runBlender(script, argument) {
  const path = fileURLToPath(new URL(`support/${script}`, import.meta.url));
  const flags = ['--background', '--factory-startup', '--python-exit-code', 1, '--python', path];
  return runProgram('blender', [...flags, '--', JSON.stringify(argument)]);
}

/** How far Blender's vertices lie from the grid's, in height and in cells sideways, and how many of them it has. */
async function importErrors({ files, spacing }, size) {
  await runBlender('displace.py', files);
  const { heights } = generateGrid(createField(presets.alpine), { size });
  const [errors, met] = [{ height: 0, sideways: 0 }, new Uint8Array(heights.length)];
  for (const { file } of files) {
    const vertices = new Float32Array(bufferOf(readFileSync(`${file}.vertices`)));
    for (let at = 0; at < vertices.length; at += 3) {
      // Blender's y is north, and its z is up.
      const place = [vertices[at] / spacing + (size[0] - 1) / 2, (size[1] - 1) / 2 - vertices[at + 1] / spacing];
      const [column, row] = place.map(Math.round);
      errors.sideways = Math.max(errors.sideways, Math.hypot(place[0] - column, place[1] - row));
      errors.height = Math.max(errors.height, Math.abs(vertices[at + 2] - heights[row * size[0] + column]));
      met[row * size[0] + column] = 1;
    }
  }
  return { ...errors, isWhole: met.every(Boolean) };
}

const baked = (name, size, ...flags) =>
  resultOf('bake', 'alpine', '--for', 'blender', '--size', size.join('x'), ...flags, '-o', inFolder(name));

/** In metres. Half a 16-bit level of alpine's true range is 0.01. */
test.each([
  ['a.exr', [257, 257], [], 1e-3],
  ['a.png', [257, 257], [], 0.011],
  ['a.png', [1025, 300], [], 0.011],
  ['a.exr', [4000, 9], [], 1e-3],
  ['a.png', [129, 97], ['--tiles', '2x3', '--true-range'], 0.011],
])('%s at %j %j gives the heights', async (name, size, flags, tolerance) => {
  const errors = await importErrors(await baked(name, size, ...flags), size);
  expect(errors.height).toBeLessThan(tolerance);
  expect(errors.sideways).toBeLessThan(0.01);
  expect(errors.isWhole).toBe(true);
});

test("with Blender's default of Interpolation on, they are tens of metres out", async () => {
  const result = await baked('a.exr', [257, 257]);
  result.files[0].settings['Texture Interpolation'] = 'on';
  expect((await importErrors(result, [257, 257])).height).toBeGreaterThan(10);
});

test('an STL or a PLY with z up stands upright with north along +y, and a solid is closed', async () => {
  const cases = [
    ['a.stl', '--up', 'z'],
    ['a.ply', '--up', 'z'],
    ['side.stl'],
    ['block.stl', '--solid', '--print-size', 100, '--max-error', 20],
  ];
  const files = [];
  for (const [name, ...flags] of cases)
    files.push(
      ...(await resultOf('bake', 'alpine', '--size', 65, '--extent', 6400, ...flags, '-o', inFolder(name))).files,
    );
  const { stdout } = await runBlender(
    'opened.py',
    files.map(({ file }) => file),
  );
  const [stl, ply, onItsSide, block] = JSON.parse(/^FOUND (.*)/m.exec(stdout)[1]);

  const { heights } = generateGrid(createField(presets.alpine), { size: 65, extent: 6400 });
  const at = heights.indexOf(Math.max(...heights));
  const [x, z] = presets.alpine.grid.center ?? [0, 0];
  const peak = [x + 100 * ((at % 65) - 32), 100 * (32 - Math.floor(at / 65)) - z, heights[at]];
  for (const sheet of [stl, ply]) expect(sheet).toMatchObject({ peak, facesUp: true, closed: false });
  expect(onItsSide.facesUp).toBe(false);
  expect(block).toMatchObject({ bottom: 0, closed: true });
  expect(block.peak[2]).toBeCloseTo(files[3].size[2], 4);
  expect(block.volume).toBeGreaterThan(100 * 100 * 2);
});
