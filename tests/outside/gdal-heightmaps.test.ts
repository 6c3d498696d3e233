// Height maps that GDAL writes are read, and GDAL finds what is baked from them in the right place.
import { readFileSync, writeFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { readHeightmap } from '../../dist/io.js';
import { resultOf, useFolder } from '../support/cli.js';
import { largestDifference } from '../support/data.js';
import { ascOf, hillAt, tabulate } from '../support/heightmaps.js';
import { runProgram, usePackages } from './support/programs.js';

usePackages('gdal-bin');
const inFolder = useFolder();

const [COLUMNS, ROWS] = [161, 121];
const wholeAt = (column, row) => Math.round(hillAt(column, row) + 9 * Math.sin(column * row));
const HEIGHTS = tabulate(COLUMNS, ROWS, wholeAt);

beforeEach(() => writeFileSync(inFolder('in.asc'), ascOf(COLUMNS, ROWS, wholeAt)));

/** Runs one of GDAL's programs, whose last two words are files in the folder, and gives the path of the second. */
async function gdal(line) {
  const [program, ...words] = line.split(' ').filter(Boolean);
  const files = words.splice(-2).map(inFolder);
  await runProgram(program, [...words, ...files]);
  return files[1];
}

const readFile = (path, options) => readHeightmap(readFileSync(path), path, options);
const converted = async (flags, name = 'a.tif') => readFile(await gdal(`gdal_translate ${flags} in.asc ${name}`));
const UTM = '-a_srs EPSG:32612';

test.each([
  '-ot Int16 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG',
  '-ot UInt16 -co COMPRESS=PACKBITS',
  '-ot UInt32 -co COMPRESS=DEFLATE -co PREDICTOR=2 -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=48',
  '-ot Int32 -co ENDIANNESS=BIG -co BLOCKYSIZE=1',
  '-ot Float32 -co COMPRESS=LZW -co BLOCKYSIZE=121',
  '-ot Float32 -co COMPRESS=ZSTD -co PREDICTOR=3 -co BIGTIFF=YES',
  '-ot Float32 -co NBITS=16',
  '-ot Float32 -co COMPRESS=LERC',
  '-ot Float32 -co COMPRESS=LERC_ZSTD -co TILED=YES',
  '-ot Float64 -co COMPRESS=LZW -co PREDICTOR=2 -co ENDIANNESS=BIG',
  '-ot Float64 -co COMPRESS=DEFLATE -co PREDICTOR=3',
  '-ot Float32 -b 1 -b mask -co INTERLEAVE=BAND',
  '-ot Float32 -b 1 -b mask -b mask -co COMPRESS=LZW -co PREDICTOR=3',
  '-of COG -co BLOCKSIZE=64',
])('a GeoTIFF made with %s gives its heights', async (flags) => {
  const map = await converted(`${UTM} ${flags}`);
  expect(map).toMatchObject({ columns: COLUMNS, rows: ROWS, spacing: [30, 30], voids: 0 });
  // Above 2048, float16 holds only even numbers.
  expect(largestDifference(map.samples, HEIGHTS)).toBeLessThanOrEqual(flags.includes('NBITS') ? 1 : 0);
});

test.each([
  ['a scale and an offset', `${UTM} -a_scale 0.5 -a_offset -100`, 30, (height) => height / 2 - 100],
  ['a scale and a vertical system', '-a_srs EPSG:32612+5773 -a_scale 0.5 -a_offset 7', 30, (height) => height / 2 + 7],
  ['feet', '-a_srs EPSG:2222', 9.144, (height) => 0.3048 * height],
  ['survey feet each way', '-a_srs EPSG:2241+6360', 9.144018, (height) => 0.3048006 * height],
  ['feet across and metres up', '-a_srs EPSG:2241+5703', 9.144018, (height) => height],
  ['metres across and feet up', '-a_srs EPSG:26912+8228', 30, (height) => 0.3048 * height],
])('a GeoTIFF with %s gives metres, and again once it is baked', async (_, flags, cell, inMetres) => {
  const map = await converted(flags);
  expect(map.spacing).toEqual([expect.closeTo(cell, 5), expect.closeTo(cell, 5)]);
  expect(largestDifference(map.samples, HEIGHTS.map(inMetres))).toBeLessThan(1e-3);
  await resultOf('bake', inFolder('a.tif'), '-o', inFolder('b.tif'));
  expect(await readFile(inFolder('b.tif'))).toMatchObject({ samples: map.samples, spacing: map.spacing });
});

test('a GeoTIFF that is stored south-up, or east first, is turned round', async () => {
  const [west, east, south, north] = [282000, 282000 + 30 * COLUMNS, 4866000, 4866000 + 30 * ROWS];
  const map = await converted(`${UTM} -a_ullr ${east} ${south} ${west} ${north}`);
  expect(map.samples).toEqual(HEIGHTS.toReversed());
  expect(map.place).toMatchObject({ first: [west + 15, north - 15], across: [30, 0], down: [0, -30] });
});

test.each([
  '-dstnodata nan -ot Float32',
  '-dstnodata -32767 -ot Int16 -co SPARSE_OK=YES -co TILED=YES',
  '-dstalpha -ot Float32',
])('the margin that gdalwarp %s adds is voids', async (flags) => {
  await converted(UTM);
  const extent = `-te 282000 4866000 ${282000 + 30 * 600} ${4866000 + 30 * ROWS} -tr 30 30`;
  const map = await readFile(await gdal(`gdalwarp ${extent} ${flags} a.tif b.tif`));
  expect(map).toMatchObject({ voids: (600 - COLUMNS) * ROWS, min: Math.min(...HEIGHTS), max: Math.max(...HEIGHTS) });
});

test.each([
  ['-of PNG -ot UInt16', 'a.png'],
  ['-ot UInt16 -co PROFILE=BASELINE', 'a.tif'],
])('an image made with %s gives its levels', async (flags, name) => {
  const map = await converted(flags, name);
  expect(map.plain).toBe(true);
  expect(map.samples.map((sample) => Math.round(65535 * sample))).toEqual(HEIGHTS);
});

async function placeOf(path) {
  const { stdout, stderr } = await runProgram('gdalinfo', ['-json', '-proj4', path]);
  expect(stderr).toBe('');
  const { coordinateSystem, geoTransform, size } = JSON.parse(stdout);
  return { crs: coordinateSystem?.proj4, geoTransform, size };
}

test.each([
  [UTM, 'a.tif'],
  [`${UTM} -mo AREA_OR_POINT=Point`, 'a.tif'],
  ['-a_srs EPSG:32612+5773', 'a.tif'],
  ['-a_srs EPSG:2241', 'a.tif'],
  ['-a_srs EPSG:3857', 'a.tif'],
  ['-a_srs ESRI:102013', 'a.tif'],
  ['', 'a.tif'],
  [`${UTM} -of AAIGrid`, 'a.asc'],
  ['-a_srs EPSG:2241 -of AAIGrid', 'a.asc'],
])('a map made with "%s" is baked back to the same coordinate system and transform', async (flags, name) => {
  const source = await gdal(`gdal_translate ${flags} in.asc ${name}`);
  await resultOf('bake', source, '-o', inFolder('b.tif'));
  const before = await placeOf(source);
  expect(before.crs === undefined).toBe(flags === '');
  expect(await placeOf(inFolder('b.tif'))).toEqual(before);
});

/** Bakes a plane, and has GDAL resample the result onto the source's own cells, where it must be that plane. */
async function expectSameGround(source, input, flags) {
  const { files } = await resultOf('bake', input, ...flags, '-o', inFolder('b.tif'));
  if (files.length > 1) await runProgram('gdalbuildvrt', [inFolder('b.vrt'), ...files.map(({ file }) => file)]);
  const baked = files.length > 1 ? 'b.vrt' : 'b.tif';
  const {
    crs,
    geoTransform: [west, width, , north, , height],
  } = await placeOf(source);
  expect((await placeOf(inFolder(baked))).crs).toBe(crs);
  const [left, top] = [75, 55];
  const box = [west + left * width, north + (top + 10) * height, west + (left + 10) * width, north + top * height];
  const { samples } = await readFile(
    await gdal(`gdalwarp -r bilinear -et 0 -wo XSCALE=1 -wo YSCALE=1 -te ${box.join(' ')} -ts 10 10 ${baked} c.tif`),
  );
  // The plane rises by 3 a column, so this is a hundredth of a cell.
  expect(
    largestDifference(
      samples,
      tabulate(10, 10, (column, row) => planeAt(left + column, top + row)),
    ),
  ).toBeLessThan(0.03);
}

const planeAt = (column, row) => 1000 + 3 * column + 5 * row;
const DEGREES = '-a_srs EPSG:4326 -a_ullr 7 61.121 7.161 61';

test.each([
  [UTM, '--size 33 --extent 700 --center 40,-25'],
  [UTM, '--size 81x61'],
  [UTM, '--size 321x241 --tiles 2x2'],
  [DEGREES, ''],
  [DEGREES, '--size 65 --extent 3000 --center -100,200 --tiles 2x2'],
  [`${DEGREES} -of AAIGrid`, ''],
])('a map made with "%s" and baked with "%s" has each height at its place', async (made, flags) => {
  writeFileSync(inFolder('in.asc'), ascOf(COLUMNS, ROWS, planeAt));
  const source = await gdal(`gdal_translate ${made} in.asc ${made.includes('AAIGrid') ? 'a.asc' : 'a.tif'}`);
  await expectSameGround(source, source, flags.split(' ').filter(Boolean));
});

test('so does one that a recipe has moved, turned and scaled', async () => {
  writeFileSync(inFolder('in.asc'), ascOf(COLUMNS, ROWS, planeAt));
  const source = await gdal(`gdal_translate ${UTM} in.asc a.tif`);
  const layer = { kind: 'heightmap', source: 'a.tif', center: [500, -200], rotation: 25, extent: 1000 };
  const grid = { size: 65, extent: 300, center: [490, -190] };
  writeFileSync(inFolder('land.json'), JSON.stringify({ version: 1, grid, layers: [layer] }));
  await expectSameGround(source, inFolder('land.json'), []);
});
