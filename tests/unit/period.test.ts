import { describe, expect, test } from 'vitest';
import { layersOf } from '../../src/field/formula.js';
import { resolveGrid } from '../../src/field/grid.js';
import { amplitudeBound, createField, generateGrid, sampleHeight } from '../../src/index.js';
import { LONGEST_REPEAT } from '../../src/noise/wrap.js';
import { fitToPeriod } from '../../src/sources/octave/placement.js';
import { compareGrid } from '../../src/verify/compare.js';
import { largestDifference } from '../support/data.js';
import {
  ALL_NOISES,
  PERIOD,
  PERIODIC_SHAPES,
  PERIODIC_WAVES,
  periodicRecipe,
  REMOTE,
  seamOf,
} from '../support/periodic.js';
import { fbm, recipeOf } from '../support/recipes.js';

const termsOf = (layer, rest) => layersOf(createField(periodicRecipe([layer], rest)))[0].terms;
const spanOf = (values) => Math.max(...values) - Math.min(...values);

/** On a grid of one period, which must also match the reference. */
async function expectTiling(recipe, options) {
  const field = createField(recipe);
  const data = generateGrid(field, { ...options, normals: true });
  const comparison = await compareGrid({ field, grid: resolveGrid(field, options), time: options.time }, data);
  expect(comparison, JSON.stringify(recipe)).toMatchObject({ ok: true });
  expect(spanOf(data.heights)).toBeGreaterThan(0.02 * amplitudeBound(field));
  expect(seamOf(data.heights)).toBeLessThan(comparison.height.tolerance);
  expect(seamOf(data.normals, 3)).toBeLessThan(comparison.normal.tolerance);
}

const PLACES = [{ time: 2 }, { time: 1e6, center: [2e7 + 0.3, -2e7] }];

describe.each(ALL_NOISES)('%s noise', (noise) => {
  test.each(Object.keys(PERIODIC_SHAPES))('tiles when it is %s, gated or not, near and far', async (name) => {
    for (const gate of [undefined, false])
      for (const place of PLACES)
        await expectTiling(periodicRecipe([fbm(noise, PERIODIC_SHAPES[name])], { gate }), place);
  });

  test('has no step where it wraps', () => {
    const field = createField(periodicRecipe([fbm(noise, { wavelength: 9, amplitude: 1, octaves: 1, rotation: 33 })]));
    const line = Array.from({ length: 8000 }, (_, n) => sampleHeight(field, 0.008 * n, 7 - 0.006 * n));
    expect(largestDifference(line.slice(1), line.slice(0, -1))).toBeLessThan((0.01 * 3.75) / 9);
  });

  test('keeps its land around the origin where its wavelengths already fit', () => {
    // The offsets of value256 lie outside the period.
    const layer = fbm(noise, { wavelength: noise === 'value256' ? 0.1 : 4, octaves: 1 });
    const [periodic, plain] = [periodicRecipe, recipeOf].map(
      (recipe) => generateGrid(createField(recipe([layer], { gate: false })), { size: 9, extent: 16 }).heights,
    );
    expect(largestDifference(periodic, plain)).toBeLessThan(1e-6);
  });
});

test('waves tile, near and far', async () => {
  for (const place of PLACES) await expectTiling(periodicRecipe([PERIODIC_WAVES]), place);
});

test('a lattice wraps more than 2³² cells from the origin', () => expectTiling(REMOTE, { time: 0 }));

test.each([
  [9, 10],
  [7.5, 8],
  [0.1, 0.1],
  [PERIOD, PERIOD / 2],
  [1e6, PERIOD / 2],
])('a wavelength of %d becomes %d, and the gate judges it by that', (wavelength, fitted) => {
  const [{ source, band }] = termsOf(fbm('value', { wavelength, octaves: 1 }));
  expect([source.wavelength, band]).toEqual([fitted, fitted]);
});

test.each([1e-3, 1e-6, 1e-8])('a wavelength of %d hardly moves, and repeats', (wavelength) => {
  const [{ source }] = termsOf(fbm('gradient', { wavelength, octaves: 1, rotation: 10 }));
  expect(source.wavelength / wavelength).toBeCloseTo(1, 4);
  const along = (x, z) => [0.3, 1.7, 5.2].map((cells) => source.at(x + cells * wavelength, 0, z, 0));
  expect(spanOf(along(0, 0))).toBeGreaterThan(0.01);
  for (const [x, z] of [
    [PERIOD, 0],
    [0, -PERIOD],
  ])
    expect(largestDifference(along(x, z), along(0, 0))).toBeLessThan(1e-5);
});

test('rotation and stretch move to whole cells, and the band is the shortest wavelength that results', () => {
  const cellsOf = ({ source }) => source.rates.map((rate) => Math.round(1e9 * PERIOD * rate) / 1e9);
  const [turned] = termsOf(fbm('value', { wavelength: 8.3, octaves: 1, rotation: 35 }));
  expect(cellsOf(turned)).toEqual([4, 3, -3, 4]);
  expect(turned.band).toBeCloseTo(8, 9);
  const [narrowed] = termsOf(fbm('value', { wavelength: 9, octaves: 1, stretch: 0.55 }));
  expect(cellsOf(narrowed).map(Math.abs)).toEqual([8, 0, 0, 4]);
  expect(narrowed.band).toBeCloseTo(5, 9);
});

test.each([
  [[0.11, -0.06], {}, [4, -2]],
  [[0.11, 0], { rotation: 90, stretch: 2 }, [0, 2]],
  [[0.002, -0.005], {}, [0, -1]],
  [[0, 0], {}, [0, 0]],
])('a wave of %j with %j makes %j turns in a period, and its harmonics follow', (frequency, keys, turns) => {
  const terms = termsOf({ kind: 'waves', waves: [{ amplitude: 1, frequency }], sharpness: 1, ...keys });
  expect(terms).toHaveLength(5);
  terms.forEach(({ source: { rates }, band }, above) => {
    const found = [rates[0], rates[3]].map((rate) => (rate * PERIOD) / (above + 1));
    expect(largestDifference(found, turns)).toBeLessThan(1e-12);
    expect(PERIOD / band).toBeCloseTo((above + 1) * Math.hypot(...turns), 9);
  });
});

test('every repeat is one that the shaders can wrap by', () => {
  const repeats = [0.01, 0.3, 0.8, 1, 1.3, 4, 100].flatMap((stretch) =>
    [0.01, 2, 2.3, 2.6, 3.1, 5, 17, 31_999, 1e9].flatMap((cells) =>
      Array.from({ length: 120 }, (_, step) => {
        const [cos, sin] = [Math.cos((step * Math.PI) / 60), Math.sin((step * Math.PI) / 60)];
        const transform = [cos / stretch, sin / stretch, -sin, cos];
        return fitToPeriod({ wavelength: 1, transform }, cells).repeat;
      }),
    ),
  );
  // Its entries fit, it holds more than one cell, and a step to a diagonal neighbour crosses no more than one repeat.
  const isSound = ([a, b, c, d]) =>
    Math.max(Math.hypot(a, b), Math.hypot(c, d)) < LONGEST_REPEAT + 1 &&
    a * d - b * c >= Math.max(2, Math.abs(a) + Math.abs(c), Math.abs(b) + Math.abs(d));
  expect(repeats.filter((repeat) => !isSound(repeat))).toEqual([]);
});
