// The maps of materials, curvature and occlusion, read back by another decoder.
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { createField } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { parseColor } from '../../src/recipe/palettes.js';
import { largestDifference } from '../support/data.js';
import { MATERIALS, paintedHills } from '../support/painted.js';
import { RASTERS } from '../support/rasters.js';
import { recipeOf } from '../support/recipes.js';

const SIDE = 65;
const painted = paintedHills({ materials: MATERIALS.slice(0, 7) });

/** By name: each file's header, and its pixels as RGBA. */
async function picturesOf(recipe, map, options = {}) {
  const { files } = await bake(createField(recipe, { rasters: RASTERS }), 'a.png', { map, ...options });
  return Object.fromEntries(
    files.map(({ name, bytes }) => [name, PNG.sync.read(Buffer.from(bytes), { skipRescale: true })]),
  );
}

async function floatsOf(recipe, map) {
  const [{ bytes }] = (await bake(createField(recipe), 'a.npy', { map })).files;
  return new Float32Array(bytes.slice(-4 * SIDE ** 2).buffer);
}

const channelOf = ({ data }, channel) => Array.from({ length: data.length / 4 }, (_, at) => data[4 * at + channel]);

test('weights are an 8-bit grey file for each material, and sum to 255', async () => {
  const pictures = await picturesOf(painted, 'weights');
  expect(Object.keys(pictures)).toEqual(painted.materials.map(({ name }) => `a_${name}.png`));
  for (const picture of Object.values(pictures)) expect(picture).toMatchObject({ depth: 8, colorType: 0, width: SIDE });
  const levels = Object.values(pictures).map((picture) => channelOf(picture, 0));
  expect(new Set(levels[0].map((_, at) => levels.reduce((sum, each) => sum + each[at], 0)))).toEqual(new Set([255]));
  // The disc's middle, in the north-west.
  expect(levels[5][17 * SIDE + 17]).toBe(204);
});

test('a splat packs the same levels, and the colour is their weighted mean', async () => {
  const levels = Object.values(await picturesOf(painted, 'weights')).map((picture) => channelOf(picture, 0));
  const splats = await picturesOf(painted, 'splat');
  expect(Object.keys(splats)).toEqual(['a.png', 'a_1.png']);
  const channels = Object.values(splats).flatMap((picture) => [0, 1, 2, 3].map((each) => channelOf(picture, each)));
  expect(channels).toEqual([...levels, Array(SIDE ** 2).fill(0)]);

  const { 'a.png': color } = await picturesOf(painted, 'color');
  const colors = painted.materials.map((material) => parseColor(material.color));
  for (const channel of [0, 1, 2]) {
    const mixed = levels[0].map((_, at) => levels.reduce((sum, each, n) => sum + each[at] * colors[n][channel], 0));
    // Half a level for each border between materials, and for the colour.
    expect(largestDifference(channelOf(color, channel), mixed)).toBeLessThanOrEqual(3.5);
  }
});

describe('on a wave', () => {
  const [amplitude, wavelength] = [3, 32];
  const grid = { size: SIDE, extent: 128 };
  const wave = recipeOf([{ kind: 'waves', waves: [{ amplitude, frequency: [1 / wavelength, 0] }] }], { grid });

  test('curvature is the negative second difference, at the border too, and 16 bits span ±1 / spacing', async () => {
    const [heights, curvature] = [await floatsOf(wave, 'height'), await floatsOf(wave, 'curvature')];
    const factor = (2 - 2 * Math.cos((2 * Math.PI * 2) / wavelength)) / 2 ** 2;
    const expected = heights.map((height) => factor * height);
    expect(largestDifference(curvature, expected)).toBeLessThan(1e-6);
    const decoded = channelOf((await picturesOf(wave, 'curvature'))['a.png'], 0).map((level) => level / 65535 - 0.5);
    expect(largestDifference(decoded, expected)).toBeLessThan(1e-5);
  });

  test('occlusion is 1 on crests and planes, and lower in troughs', async () => {
    const [heights, open] = [await floatsOf(wave, 'height'), await floatsOf(wave, 'occlusion')];
    expect(new Set(open.filter((_, at) => heights[at] > 1))).toEqual(new Set([1]));
    expect(Math.max(...open.filter((_, at) => heights[at] < -2.9))).toBeLessThan(0.8);
    expect(new Set(await floatsOf(recipeOf([{ kind: 'level', height: 7 }], { grid }), 'occlusion'))).toEqual(
      new Set([1]),
    );
  });
});

test.each([
  ['color', painted],
  ['splat', painted],
  ['color', paintedHills({ look: { palette: 'sandstone' } })],
  ['weights', paintedHills({ look: { palette: 'sandstone' } })],
  ['curvature', painted],
  ['occlusion', painted],
])('tiles of %s equal their part of the whole', async (map, recipe) => {
  const [wholes, tiles] = [await picturesOf(recipe, map), await picturesOf(recipe, map, { tiles: 2 })];
  expect(Object.keys(tiles)).toHaveLength(4 * Object.keys(wholes).length);
  for (const [name, tile] of Object.entries(tiles)) {
    const [, stem, x, y] = /^(.*)_x(\d)_y(\d)\.png$/.exec(name);
    const part = Array.from({ length: 33 }, (_, row) => {
      const first = (32 * y + row) * SIDE + 32 * x;
      return [...wholes[`${stem}.png`].data.subarray(4 * first, 4 * (first + 33))];
    });
    expect(largestDifference(tile.data, part.flat())).toBe(0);
  }
});

test('a map of 8 bits is refused in any format but PNG', async () => {
  await expect(bake(createField(painted), 'a.exr', { map: 'weights' })).rejects.toThrow('End its name in .png.');
});
