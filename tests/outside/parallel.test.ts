// The manual's line for GNU parallel, as it stands but for a smaller size.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { createField, generateGrid, presets } from '../../dist/index.js';
import { CLI, useFolder } from '../support/cli.js';
import { cropped, largestDifference } from '../support/data.js';
import { runProgram, usePackages } from './support/programs.js';

usePackages('parallel');
const inFolder = useFolder();

const LINE = /^parallel terrawave .*/m
  .exec(readFileSync('docs/large-worlds.md', 'utf8'))[0]
  .replace(/--size \d+/, '--size 1009');

test('shards make one world, and a second run makes only what is missing', async () => {
  writeFileSync(inFolder('world.json'), JSON.stringify(presets.alpine));
  writeFileSync(inFolder('terrawave'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: `${inFolder('')}:${process.env.PATH}`, HOME: inFolder('') };
  const run = () => runProgram('sh', ['-c', LINE], { cwd: inFolder(''), env });

  const { stdout, stderr } = await run();
  expect(stderr).not.toMatch(/Replaced|also holds/);
  const [scale, location] = ['Scale Z', 'Location Z'].map((field) => {
    const printed = Array.from(stdout.matchAll(new RegExp(`${field} +(.+)`, 'g')), ([, value]) => Number(value));
    expect(printed).toEqual(Array(8).fill(printed[0]));
    return printed[0];
  });

  rmSync(inFolder('world_x3_y5.png'));
  expect((await run()).stdout.match(/^Wrote [^:]+/gm)).toEqual(['Wrote world_x3_y5.png']);
  expect(readdirSync(inFolder('')).filter((name) => name.endsWith('.partial'))).toEqual([]);

  const { heights } = generateGrid(createField(presets.alpine), { size: 1009 });
  for (let tile = 0; tile < 64; tile++) {
    const [x, y] = [tile % 8, tile >> 3];
    const { data } = PNG.sync.read(readFileSync(inFolder(`world_x${x}_y${y}.png`)), { skipRescale: true });
    const metres = Array.from(
      { length: 127 ** 2 },
      (_, at) => (location + ((data[4 * at] - 32768) / 128) * scale) / 100,
    );
    const expected = cropped(heights, 1009, { column: 126 * x, row: 126 * y, columns: 127, rows: 127 });
    expect(largestDifference(metres, expected)).toBeLessThan((0.51 * scale) / 128 / 100);
  }
});
