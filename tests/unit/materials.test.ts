import { describe, expect, test } from 'vitest';
import { paintRows } from '../../src/cpu/paint/paint.js';
import { resolveGrid } from '../../src/field/grid.js';
import { materialNames } from '../../src/field/materials.js';
import { createField, generateGrid, presets } from '../../src/index.js';
import { palettes } from '../../src/recipe/palettes.js';
import { parseRecipe } from '../../src/recipe/schema.js';
import { sourcesOf } from '../../src/recipe/sources.js';
import { largestDifference } from '../support/data.js';
import { MATERIALS, paintedHills } from '../support/painted.js';
import { RASTERS } from '../support/rasters.js';
import { recipeOf } from '../support/recipes.js';

function paint(recipe) {
  const field = createField(recipe, { rasters: RASTERS });
  const data = generateGrid(field, { normals: true });
  const weights = materialNames(field.recipe).map(() => []);
  paintRows(field, { ...data, grid: resolveGrid(field), time: 0 }, (row) =>
    row.weights.forEach((values, index) => weights[index].push(...values)),
  );
  return { ...data, weights };
}

const material = (name, mask) => ({ name, color: '#808080', mask });

test.each([
  ['materials', { materials: MATERIALS }],
  ['a palette', { look: { palette: { ...palettes.alpine, cliffSlope: 25 } } }],
])('the weights of %s sum to 1, and each shows somewhere', (_, keys) => {
  const { weights, heights } = paint(paintedHills(keys));
  const sums = heights.map((_, at) => weights.reduce((sum, each) => sum + each[at], 0));
  expect(largestDifference(sums, heights.fill(1))).toBeLessThan(1e-6);
  for (const each of weights) expect([Math.min(...each), Math.max(...each) > 0.3]).toEqual([0, true]);
});

test('a later material covers those before it, by a weight that is held within 0 to 1', () => {
  const part = (name, share) => material(name, { radius: 1, range: [share, share] });
  const middle = (materials) => paint(paintedHills({ materials })).weights.map(([first]) => +first.toFixed(6));
  expect(middle([part('a', 0), part('b', 0.5), part('c', 0.2)])).toEqual([0.4, 0.4, 0.2]);
  expect(middle([material('a'), part('b', 3), part('c', -1)])).toEqual([0, 1, 0]);
});

test('a mask reads the finished ground, and a band of heights has an edge of one cell', () => {
  const curve = {
    points: [
      [-20, 80],
      [20, 120],
    ],
  };
  const materials = [material('low'), material('high', { height: [102, 900] })];
  const { weights, heights } = paint(paintedHills({ curve, materials }));
  const where = (keep) => new Set(weights[1].filter((_, at) => keep(heights[at])));
  expect([where((height) => height < 101.4), where((height) => height > 102.6)]).toEqual([new Set([0]), new Set([1])]);
});

test('level ground at the end of a band lies within it', () => {
  const materials = [material('a'), material('b', { height: [50, 60] })];
  const { weights } = paint(recipeOf([{ kind: 'level', height: 50 }], { grid: { size: 3 }, materials }));
  expect(weights[1]).toEqual(Array(9).fill(1));
});

test('materials change no height', () => {
  const flow = material('wet', { flow: [30, 1e9], length: 2 });
  const [plain, painted] = [{}, { materials: [...MATERIALS, flow] }].map((keys) => paint(paintedHills(keys)));
  expect(painted.heights).toEqual(plain.heights);
  expect(Math.max(...painted.weights.at(-1))).toBeGreaterThan(0.5);
});

test("a palette's materials are named for what they look like", () => {
  const namesOf = (recipe) => materialNames(parseRecipe(recipe));
  expect(namesOf(presets.alpine)).toEqual(['grass', 'scree', 'snow', 'rock']);
  expect(namesOf(presets.islands)).toEqual(['sand', 'grass', 'rock']);
  expect(namesOf(recipeOf([], { materials: [] }))).toEqual(['band1', 'band2', 'band3', 'band4']);
});

test("a material's image is one of the recipe's sources", () => {
  expect(sourcesOf(parseRecipe(paintedHills({ materials: MATERIALS })))).toEqual([
    { source: 'grey', path: 'materials[7].mask.source' },
  ]);
});

describe('a refusal names the place and the mend', () => {
  const slopes = Array.from({ length: 6 }, () => ({ slope: [10, 20] }));
  test.each([
    [[material('Rock'), material('rock')], /materials\[1\]\.name .*materials\[0\].*Give each its own/],
    [[material('../up')], /materials\[0\]\.name .*file's name/],
    [[material('a\u0007')], /materials\[0\]\.name .*cannot be printed/],
    [[{ name: 'a', color: 'green' }], /materials\[0\]\.color .*#rrggbb/],
    [[material('a'), material('b', { water: [0, 1] })], /materials\[1\]\.mask.*erosion/],
    [['a', 'b', 'c', 'd'].map((name) => material(name, slopes)), /layers and materials have 18 masks/],
  ])('%#', (materials, message) => expect(() => createField(paintedHills({ materials }))).toThrow(message));
});
