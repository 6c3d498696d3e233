import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createField, generateGrid, presets } from '../../dist/index.js';
import { resultOf, useFolder } from '../support/cli.js';
import { largestDifference } from '../support/data.js';
import { bufferOf } from '../support/readers.js';
import { runProgram, usePackages } from './support/programs.js';

usePackages('gdal-bin');
const inFolder = useFolder();

const heightsOf = (options) => generateGrid(createField(presets.alpine), options).heights;

/** A raster's first band, as GDAL reads it. */
async function readBand(path, ...flags) {
  const { stderr } = await runProgram('gdal_translate', [
    '-of',
    'ENVI',
    '-ot',
    'Float32',
    '-b',
    1,
    ...flags,
    path,
    inFolder('band'),
  ]);
  expect(stderr).toBe('');
  return new Float32Array(bufferOf(readFileSync(inFolder('band'))));
}

test('GeoTIFF tiles join into the whole grid, with each height at its place', async () => {
  const [size, center] = [
    [81, 61],
    [3000, -500],
  ];
  const { files } = await resultOf(
    'bake',
    'alpine',
    '--size',
    '81x61',
    '--center',
    center,
    '--tiles',
    '2x3',
    '-o',
    inFolder('a.tif'),
  );
  await runProgram('gdalbuildvrt', [inFolder('a.vrt'), ...files.map(({ file }) => file)]);
  const heights = heightsOf({ size, center });
  expect(await readBand(inFolder('a.vrt'))).toEqual(heights);
  // Vertices are 100 apart, and northing is −z. A pixel reaches 50 each way from its vertex.
  for (const [east, north] of [
    [-49, -49],
    [49, 49],
  ]) {
    const place = [3000 - 4000 + 100 * 70 + east, 500 + 3000 - 100 * 7 + north];
    const { stdout } = await runProgram('gdallocationinfo', ['-valonly', '-geoloc', inFolder('a.vrt'), ...place]);
    expect(Math.fround(stdout)).toBe(heights[7 * 81 + 70]);
  }
});

test('a PNG of several strips gives the heights, through the range in its sidecar', async () => {
  await resultOf('bake', 'alpine', '--size', '4100x515', '-o', inFolder('a.png'));
  const { range } = JSON.parse(readFileSync(inFolder('a.png.json')));
  const read = await readBand(inFolder('a.png'), '-scale', 0, 65535, ...range);
  expect(largestDifference(read, heightsOf({ size: [4100, 515] }))).toBeLessThan(
    (0.51 * (range[1] - range[0])) / 65535,
  );
});
