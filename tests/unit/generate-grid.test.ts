import { expect, onTestFinished, test, vi } from 'vitest';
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

const MOST_TERMS = recipeOf(
  Array.from({ length: 64 }, (_, n) =>
    fbm('gradient', { octaves: 16, lacunarity: 1.1, mask: n % 2 ? { wavelength: 9 + n } : undefined }),
  ),
);

test.each([
  ['is wide', EVERYTHING, 4301],
  ['has as many terms as a recipe may', MOST_TERMS, 230],
])('a grid that %s has no seam between its strips', (_, recipe, columns) => {
  const field = createField(recipe);
  const options = { size: [columns, 2], extent: columns - 1, time: 2, normals: true };
  const whole = generateGrid(field, options);
  const width = Math.ceil(columns / 4);
  for (let column = 0; column < columns; column += width) {
    const window = { column, row: 0, columns: Math.min(width, columns - column), rows: 2 };
    const part = generateGrid(field, { ...options, window });
    expect([...part.heights]).toEqual(cropped(whole.heights, columns, window));
    expect([...part.normals]).toEqual(cropped(whole.normals, columns, window, 3));
  }
  const last = sampleHeight(field, (columns - 1) / 2, 0.5, { time: 2 });
  expect(Math.abs(whole.heights.at(-1) - last)).toBeLessThan(1e-5 * amplitudeBound(field));
});

test('where WebAssembly is forbidden, JavaScript gives the same bits', async () => {
  onTestFinished(() => vi.restoreAllMocks());
  const recipes = [EVERYTHING, SHAPELY, ...NOISES.map((noise) => recipeOf([fbm(noise, SHAPES.damped)]))];
  const computedAfresh = async () => {
    vi.resetModules();
    const fresh = await import('../../src/index.js');
    return recipes.map((recipe) => fresh.generateGrid(fresh.createField(recipe), { time: 3, center: [2e7, 5] }));
  };
  const { Instance } = WebAssembly;
  const instances = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (module, imports) {
    return new Instance(module, imports);
  });
  const simd = await computedAfresh();
  expect(instances.mock.results.map(({ type }) => type)).toEqual(Array(3).fill('return'));
  const compile = vi.spyOn(WebAssembly, 'Module').mockImplementation(function () {
    throw new WebAssembly.CompileError('Refused by the Content Security Policy');
  });
  expect(await computedAfresh()).toEqual(simd);
  expect(compile).toHaveBeenCalledTimes(3);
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
