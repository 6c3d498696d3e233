import { describe, expect, test } from 'vitest';
import { createField, generateGrid, sampleHeight } from '../../src/index.js';
import { recipeForRaster } from '../../src/recipe/layers/heightmap.js';
import { rasterOf } from '../support/rasters.js';

const CELL = 30.92;
const rolling = (i, j) => 1500 + 90 * Math.sin(i / 4) * Math.cos(j / 5) + 8 * i;
const ROUGH = rasterOf(41, 30, (i, j) => (i === 7 ? 0 : rolling(i, j) + ((i * 7 + j * 13) % 5)), {
  spacing: [CELL, CELL],
});

const fieldOf = (map, keys) => createField(recipeForRaster('map', map, keys), { rasters: { map } });
const at = (field, column, row, { columns, rows } = ROUGH) =>
  sampleHeight(field, (column - (columns - 1) / 2) * CELL, (row - (rows - 1) / 2) * CELL);

test.each([
  {},
  { beyond: 'mirror' },
  { beyond: 'repeat' },
  { falloff: 0 },
  { amplify: 1 },
  { center: [12345.6, -777] },
])('its own grid gives its samples exactly, with %j', (keys) =>
  expect(generateGrid(fieldOf(ROUGH, keys)).heights).toEqual(ROUGH.samples),
);

test('a grid twice as fine has them too, and the slope is continuous across one', () => {
  const field = fieldOf(ROUGH);
  const { heights } = generateGrid(field, { size: [81, 59] });
  expect(ROUGH.samples.map((_, n) => heights[2 * 81 * Math.floor(n / 41) + 2 * (n % 41)])).toEqual(ROUGH.samples);
  const slope = (from) => (at(field, from + 1e-5, 9.3) - at(field, from, 9.3)) / 1e-5;
  expect(slope(20 - 1e-5)).toBeCloseTo(slope(20), 2);
});

test.each([1.5, 2, 3, 5, 8])('a grid %d times as coarse keeps the hills, and shows no alias of stripes', (times) => {
  const hills = (i) => 100 * Math.sin(i / 40);
  const map = rasterOf(241, 9, (i) => hills(i) + 10 * Math.cos((2 * Math.PI * i) / 2.2), { spacing: [1, 1] });
  const { heights } = generateGrid(fieldOf(map), { size: [240 / times + 1, 2] });
  const inner = [...heights.subarray(0, 240 / times + 1)].map((height, n) => height - hills(n * times)).slice(4, -4);
  expect(Math.max(...inner.map(Math.abs))).toBeLessThan(0.7);
});

test('the user chooses what lies beyond its edge', () => {
  const beyond = (way) => at(fieldOf(ROUGH, { beyond: way }), 50, 4);
  const sample = (column) => expect.closeTo(ROUGH.samples[4 * 41 + column], 6);
  expect(['fade', 'extend', 'mirror', 'repeat'].map(beyond)).toEqual([0, sample(40), sample(30), sample(9)]);
});

test('a plain image takes its extent and range, and turns about its middle', () => {
  const image = rasterOf(5, 3, (i) => i / 4, { plain: true });
  const field = fieldOf(image, { extent: 400, range: [-100, 300], center: [1000, 0], rotation: 90 });
  expect([-200, 0, 100].map((z) => sampleHeight(field, 1000, z))).toEqual(
    [-100, 100, 200].map((y) => expect.closeTo(y, 6)),
  );
});

test.each([
  [{ ...ROUGH, samples: ROUGH.samples.map((each, n) => (n === 50 ? NaN : each)) }, 'not finite'],
  [{ ...ROUGH, rows: 31 }, 'a Float32Array of 1271'],
])('a faulty raster is refused', (map, message) =>
  expect(() =>
    createField({ version: 1, layers: [{ kind: 'heightmap', source: 'map' }] }, { rasters: { map } }),
  ).toThrow(message),
);

describe('amplifying', () => {
  const FINE = 16;
  /** A lake, a gentle slope and a steep one, each 12 cells wide. */
  const map = rasterOf(37, 20, (i) => Math.max(0, i - 12) * 2 + Math.max(0, i - 24) * 30, { spacing: [CELL, CELL] });
  const columns = 36 * FINE + 1;
  const [plain, amplified] = [0, 1].map(
    (amplify) => generateGrid(fieldOf(map, { amplify }), { size: [columns, 19 * FINE + 1] }).heights,
  );
  const added = amplified.map((height, n) => height - plain[n]);
  const rms = (values) => Math.sqrt(values.reduce((sum, each) => sum + each * each, 0) / values.length);
  const between = (from, to) => added.filter((_, n) => n % columns >= from * FINE && n % columns <= to * FINE);

  test('adds nothing on a lake, and most on steep ground', () => {
    expect(rms(between(0, 12))).toBe(0);
    expect(rms(between(15, 22))).toBeGreaterThan(0.05);
    expect(rms(between(27, 34))).toBeGreaterThan(5 * rms(between(15, 22)));
  });

  test("adds what averages out over each of the map's cells, within the manual's bound", () => {
    const means = Array.from({ length: 11 * 19 }, (_, cell) => {
      const corner = Math.floor(cell / 11) * FINE * columns + (25 + (cell % 11)) * FINE;
      return (
        added
          .subarray(0, FINE ** 2)
          .reduce((sum, _, n) => sum + added[corner + Math.floor(n / FINE) * columns + (n % FINE)], 0) /
        FINE ** 2
      );
    });
    expect(rms(means)).toBeLessThan(0.02 * CELL);
    expect(Math.max(...means.map(Math.abs))).toBeLessThan(0.07 * CELL);
  });
});
