import { expect, test } from 'vitest';
import { resolveGrid } from '../../src/field/grid.js';
import { amplitudeBound, createField, generateGrid, presets, sampleHeight } from '../../src/index.js';
import { compareGrid } from '../../src/verify/compare.js';
import { cropped } from '../support/data.js';
import { SHAPELY, SHAPES, EVERYTHING, fbm, NOISES, randomScenes, recipeOf } from '../support/recipes.js';

async function expectAgreement(recipe, options) {
  const field = createField(recipe);
  const data = generateGrid(field, { ...options, normals: true });
  const comparison = await compareGrid({ field, grid: resolveGrid(field, options), time: options.time }, data);
  expect(comparison, JSON.stringify(recipe)).toMatchObject({ ok: true });
  expect(Math.max(...data.heights.map(Math.abs))).toBeLessThanOrEqual(amplitudeBound(field) * (1 + 1e-6));
}

test.each(NOISES)('%s matches the reference, gated or not, near and far', async (noise) => {
  for (const gate of [undefined, false]) {
    await expectAgreement(recipeOf([fbm(noise, { octaves: 9 })]), { gate, time: 0 });
    await expectAgreement(recipeOf([fbm(noise, { octaves: 9 })]), { gate, time: 1e6, center: [2e7, -2e7] });
  }
});

test.each(Object.keys(presets))('the preset %s matches the reference', (name) =>
  expectAgreement(presets[name], { size: 65, time: 3 }),
);

test.each(Object.keys(SHAPES))('%s octaves match the reference, near and far', async (name) => {
  for (const noise of NOISES)
    await expectAgreement(recipeOf([fbm(noise, SHAPES[name])]), { time: 1e6, center: [2e7, -2e7] });
  await expectAgreement(recipeOf([fbm('gradient', SHAPES[name])]), { time: 1 });
});

test('random recipes match the reference, and stay within their bound', async () => {
  for (const { recipe, time } of randomScenes(150)) await expectAgreement(recipe, { time });
});

test('vertex (i, j) lies where the contract says', () => {
  const field = createField(EVERYTHING);
  const { heights, normals } = generateGrid(field, { size: [5, 3], extent: 8, center: [100, -50], gate: false });
  expect(normals).toBeUndefined();
  expect(heights).toHaveLength(15);
  expect(heights[2 * 5 + 1]).toBeCloseTo(sampleHeight(field, 98, -48, { edge: 0 }), 5);
});

test.each([EVERYTHING, SHAPELY])('a window has the bits of the whole (%#)', (recipe) => {
  const field = createField(recipe);
  const options = { time: 4, center: [12345.6, 7], normals: true };
  const whole = generateGrid(field, options);
  const window = { column: 13, row: 9, columns: 28, rows: 11 };
  const part = generateGrid(field, { ...options, window });
  expect([...part.heights]).toEqual(cropped(whole.heights, 41, window));
  expect([...part.normals]).toEqual(cropped(whole.normals, 41, window, 3));
});

test.each([
  [{ size: 1 }, 'size is 1. Give a number of at least 2.'],
  [{ size: [8, 2.5] }, 'size[1] is 2.5. Give a whole number.'],
  [{ extent: 0 }, 'extent is 0. Give a number above 0.'],
  [{ time: Infinity }, 'time is Infinity.'],
  [{ window: { column: 40, row: 0, columns: 2, rows: 1 } }, 'outside the 41×35 grid'],
  [{ size: 100_000 }, 'in windows'],
  [{ center: [1e12, 0] }, 'too far out for float64'],
])('refuses %j', (options, message) => {
  expect(() => generateGrid(createField(EVERYTHING), options)).toThrow(message);
});
