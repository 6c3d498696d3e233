// PrusaSlicer reads what we write, and we read what it writes.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resultOf, useFolder } from '../support/cli.js';
import { inputPath } from '../support/solids.js';
import { runProgram, usePackages } from './support/programs.js';

usePackages('prusa-slicer');
const inFolder = useFolder();

const RELIEF = '--target-edge 0.5 --wavelengths 4,2 --amplitudes 0.4,0.2 --backend cpu'.split(' ');

test.each(['t-junction/tee.stl', 'flipped/flipped.stl', 'touching/two-parts.stl', 'thin/plate.stl'])(
  '%s, once repaired, is one solid on the bed that needs no mending',
  async (name) => {
    await resultOf('displace', inputPath(name), ...RELIEF, '--repair', '--keep-flat', '-z', '-o', inFolder('a.3mf'));
    const { stdout } = await runProgram('prusa-slicer', ['--info', inFolder('a.3mf')]);
    expect(stdout).toMatch(/min_z = 0\.000000\n[^]*manifold = yes\nnumber_of_parts = +1\n/);
  },
);

test.each(['stl', '3mf'])('a block of land, as %s, is one solid of the size that was asked for', async (format) => {
  const path = inFolder(`block.${format}`);
  await resultOf('bake', 'volcano', ...'--size 65 --solid --print-size 150 --max-error 5 -o'.split(' '), path);
  const { stdout } = await runProgram('prusa-slicer', ['--info', path]);
  expect(stdout).toMatch(/size_x = 150\.0+\nsize_y = 150\.0+\n/);
  expect(stdout).toMatch(/min_z = 0\.000000\n[^]*manifold = yes\nnumber_of_parts = +1\n/);
});

test('its own 3MF keeps its parts through displacement, and slices', async () => {
  const sources = ['flat-base/cube.stl', 'thin/plate.stl'].map(inputPath);
  await runProgram('prusa-slicer', ['--export-3mf', '--merge', '--scale', 0.5, '-o', inFolder('a.3mf'), ...sources]);
  const { parts, unit } = await resultOf('info', inFolder('a.3mf'));
  expect([parts.map(({ name }) => name), unit]).toEqual([['cube.stl', 'plate.stl'], 'millimeter']);
  await resultOf('displace', inFolder('a.3mf'), ...RELIEF, '--repair', '--keep-flat', '-z', '-o', inFolder('b.3mf'));
  await runProgram('prusa-slicer', ['--export-gcode', '-o', inFolder('b.gcode'), inFolder('b.3mf')]);
  expect(readFileSync(inFolder('b.gcode'), 'utf8')).toMatch(/filament used \[mm\] = [1-9]/);
});
