import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createField, generateGrid, InputError, presets } from '../../src/index.js';
import { bake, bakeHeights, readHeightmap, readMesh, readRecipe } from '../../src/io.js';
import { bakeOutputs } from '../../src/io/bake/request.js';
import { isMeshName } from '../../src/io/mesh/formats.js';
import { largestDifference, triples } from '../support/data.js';
import { readWithThree } from '../support/readers.js';

const grid = { size: [41, 29], extent: 1234.567, center: [100.3, -77.7] };
const field = createField({ ...presets.highlands, grid });
/** With a level pit, and a spike that any filtering would blunt. */
const edited = generateGrid(field).heights.fill(0, 300, 320);
edited[700] = 999.25;
const [low, high] = [Math.min(...edited), 999.25];
const sidecarOf = ({ bytes }) => JSON.parse(Buffer.from(bytes));

test.each(bakeOutputs.filter((format) => !isMeshName(`a.${format}`)))(
  'a .%s gives the heights back',
  async (format) => {
    const { files } = await bakeHeights(edited, `a.${format}`, grid);
    const map = await readHeightmap(files[0].bytes, files[0].name, { sidecar: files[1]?.bytes });
    const hasLevels = ['png', 'r16', 'raw'].includes(format);
    expect([map.columns, map.rows, files.length]).toEqual([41, 29, hasLevels ? 2 : 1]);
    expect(largestDifference(map.samples, edited)).toBeLessThanOrEqual(hasLevels ? (0.51 * (high - low)) / 65535 : 0);
  },
);

test.each(['glb', 'obj', 'ply', 'stl'])('a .%s has them at their places', async (format) => {
  const [own, plain] = await Promise.all([bakeHeights(edited, `a.${format}`, grid), bake(field, `a.${format}`)]);
  const [vertices, places] = await Promise.all(
    [own, plain].map(async ({ files }) => triples((await readWithThree(format, files[0].bytes)).position)),
  );
  const cellOf = (value, axis) =>
    Math.round(((value - grid.center[axis]) * 40) / grid.extent + (grid.size[axis] - 1) / 2);
  expect(vertices).toEqual(places.map(([x, , z]) => [x, edited[cellOf(z, 1) * 41 + cellOf(x, 0)], z]));
});

test('a .3mf has them along z', async () => {
  const { positions } = await readMesh((await bakeHeights(edited, 'a.3mf', grid)).files[0].bytes, 'a.3mf');
  expect(largestDifference(positions.filter((_, at) => at % 3 === 2).sort(), edited.toSorted())).toBeLessThan(1e-4);
});

test("a slope's normals are right on its border too", async () => {
  const slope = Array.from({ length: 20 }, (_, at) => 0.75 * (at % 5));
  const { files } = await bakeHeights(slope, 'a.glb', { size: [5, 4], extent: 4 });
  for (const normal of triples((await readWithThree('glb', files[0].bytes)).normal))
    expect(largestDifference(normal, [-0.6, 0.8, 0])).toBeLessThan(1e-6);
});

test("unedited heights give a bake's own bytes and settings, and a sidecar with no recipe", async () => {
  const options = { engine: 'unity', size: 65, tiles: 2 };
  const own = await bakeHeights(generateGrid(field, { size: 65 }).heights, 'a', { ...options, field });
  const baked = await bake(field, 'a', { ...options, trueRange: true });
  expect(own.settings).toEqual(baked.settings);
  expect([own.files[6], sidecarOf(own.files[7])]).toEqual([
    baked.files[6],
    { ...sidecarOf(baked.files[7]), recipe: undefined },
  ]);
  expect(() => readRecipe(own.files[7].bytes)).toThrow('a sidecar with no recipe');
});

test('an array that is edited again is written as it is then', async () => {
  const heights = new Float64Array(9);
  for (const height of [1, 2]) {
    heights[4] = height;
    const [{ bytes }] = (await bakeHeights(heights, 'a.npy', { size: 3, extent: 2 })).files;
    expect([...(await readHeightmap(bytes, 'a.npy')).samples]).toEqual([...heights]);
  }
});

test("a field's materials are painted on the new heights", async () => {
  const materials = [
    { name: 'grass', color: '#00ff00' },
    { name: 'snow', color: '#ffffff', mask: { height: [900, 9000] } },
  ];
  const { files } = await bakeHeights(edited, 'a.ply', { field: createField({ ...field.recipe, materials }) });
  const { attributes } = await readMesh(files[0].bytes, 'a.ply');
  const reds = attributes.color.values.filter((_, at) => at % attributes.color.size === 0);
  expect([reds[700] > 0.5, reds[100]]).toEqual([true, 0]);
});

test("eroded land gives an engine's whole set, with the edited heights", async () => {
  const layers = [...field.recipe.layers, { kind: 'erosion', cell: 60 }];
  const materials = [
    { name: 'rock', color: '#888888' },
    { name: 'silt', color: '#aa9966', mask: { sediment: [0.1, 999] } },
  ];
  const eroded = createField({ ...field.recipe, layers, materials });
  const { files } = await bakeHeights(edited, 'a.zip', { field: eroded, engine: 'blender', set: true });
  const set = unzipSync(files[0].bytes);
  expect(Object.keys(set)).toContain('a_weights_silt.png');
  expect((await readHeightmap(set['a_height.exr'], 'a.exr')).samples).toEqual(edited);
});

test("a GeoTIFF keeps the place on Earth of its field's height map", async () => {
  const place = {
    first: [500_000, 4_000_000],
    across: [30, 0],
    down: [0, -30],
    geoKeys: { 1024: 1, 1025: 2, 3072: 32633 },
  };
  const rasters = { 'a.tif': { columns: 41, rows: 29, samples: edited, spacing: [30, 30], place } };
  const mapped = createField(
    { version: 1, grid: { size: [41, 29], extent: 1200 }, layers: [{ kind: 'heightmap', source: 'a.tif' }] },
    { rasters },
  );
  const { files } = await bakeHeights(
    edited.map((height) => height + 1),
    'b.tif',
    { field: mapped },
  );
  expect((await readHeightmap(files[0].bytes, 'b.tif')).place).toMatchObject({
    first: place.first,
    geoKeys: { 3072: 32633 },
  });
});

test.each([
  [[1, 2, 3, 4], {}, 'size is missing'],
  [[1, 2, 3, 4], { size: 2 }, 'extent is missing'],
  [[1, 2, 3], { size: 2, extent: 1 }, 'heights has 3 numbers, and a size of 2×2 takes 4'],
  [[1, 2, NaN, 4], { size: 2, extent: 1 }, 'heights[2], in column 0 of row 1, is NaN'],
  [[1, 2, 3, -3.4e38], { size: 2, extent: 1 }, 'is -3.4e+38. Give a number within ±1e+12'],
  [{ heights: edited }, grid, 'heights is an object. Give a flat array'],
  [edited, { field: presets.alpine }, 'field is not a field'],
  [edited, { ...grid, extnet: 3 }, 'Did you mean "extent"?'],
])('bad heights or options are refused (%#)', async (heights, options, words) => {
  const baking = bakeHeights(heights, 'a.png', options);
  await expect(baking).rejects.toThrow(InputError);
  await expect(baking).rejects.toThrow(words);
});
