// Real height maps, against the figures that GDAL gives for them.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readHeightmap } from '../../src/io.js';
import { companionsOf } from '../../src/io/heightmap/formats.js';
import { mean } from '../support/data.js';
import { sampleDem } from '../support/heightmaps.js';

const MACKAY = [400, 300, [30, 30], 1800.26, 3561.66, 2135.5, 0];

test.for([
  ['mackay.tif', 738, 919, [30, 30], 1732.61, 3645.33, 2258.54, 0],
  ['big_butte_small.tif', 245, 270, [30.92, 30.92], 1527, 2301, 1646.7, 0],
  ['palouse_hires.tif', 194, 222, [2, 2], 785.8, 817.58, 797.55, 0],
  ['N42E001.hgt.zip', 1201, 1201, [68.5, 92.57], 349, 3100, 1372.52, 7652],
  ['front-range-srtm.asc', 240, 144, [71, 92.53], 1943, 3286, 2547.08, 0],
  ['alps-montblanc.png', 647, 647, undefined, 0, 65535, 21897.47, 0],
  ['terrarium.png', 256, 256, undefined, 715.17, 2488.95, 1478.97, 0],
  ['converted/f32-cog-deflate-pred3.tif', ...MACKAY],
  ['converted/f32-lzw-pred2-bigtiff.tif', ...MACKAY],
  ['converted/f64-zstd.tif', ...MACKAY],
  ['converted/mackay.asc', ...MACKAY],
  ['converted/i16-lzw-pred2-bigendian-degrees.tif', 400, 300, [68.5, 92.57], 455, 3095, 1468.47, 1594],
  ['converted/mackay-terrain-rgb.png', 512, 512, undefined, 1748.8, 3561.7, 2158.1, 0],
  ['converted/mackay-513.r16', 513, 513, undefined, 0, 65535, undefined, 0],
])('%s', async ([name, columns, rows, spacing, min, max, average, voids], { skip }) => {
  const path = sampleDem(name, skip);
  const { prj } = companionsOf(path);
  const map = await readHeightmap(readFileSync(path), path, prj && existsSync(prj) ? { prj: readFileSync(prj) } : {});
  const top = map.plain ? map.levels.top : 1;
  expect(map).toMatchObject({ columns, rows, voids });
  expect([map.min * top, map.max * top]).toEqual([min, max].map((each) => expect.closeTo(each, 1.99)));
  expect(map.spacing).toEqual(spacing?.map((each) => expect.closeTo(each, each > 60 ? 0 : 2)));
  // GDAL's mean leaves out the voids, whose filling lies within the range.
  const slack = 0.006 + (voids / (columns * rows)) * (max - min);
  if (average) expect(Math.abs(mean(map.samples) * top - average)).toBeLessThan(slack);
});
