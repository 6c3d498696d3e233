import { describe, expect, test } from 'vitest';
import { resolveGrid } from '../../src/field/grid.js';
import { planField } from '../../src/field/plan.js';
import { amplitudeBound, createField, generateGrid, presets } from '../../src/index.js';
import { useGpu } from '../support/browser.js';
import { CURVE, SHAPELY, SHAPES, EVERYTHING, fbm, NOISES, randomScenes, recipeOf } from '../support/recipes.js';

const run = useGpu();
const PLACES = [{ time: 0 }, { time: 1e6, center: [2e7, -2e7] }];

async function expectAgreement(recipe, options) {
  const comparison = await run((kit, recipe, options) => kit.check(recipe, options), recipe, options);
  expect(comparison, JSON.stringify({ recipe, options, comparison })).toMatchObject({ ok: true });
  return comparison;
}

describe.each(['planned', 'pointwise'])('the %s kernel matches the reference', (kernel) => {
  test.each(NOISES)('for each octave of %s alone, near and far', async (noise) => {
    const wavelengths = [900, 70.3, 9, 3.1, 1.502, 1.01, 0.3];
    for (const alone of wavelengths) {
      const layer = {
        kind: 'spectrum',
        noise,
        wavelengths,
        amplitudes: wavelengths.map((each) => Number(each === alone)),
        speed: 0.37,
      };
      for (const place of PLACES) await expectAgreement(recipeOf([layer], { gate: false }), { kernel, ...place });
    }
  });

  test('for each wave alone, near and far', async () => {
    for (const frequency of [
      [0, 0],
      [1e-4, 0],
      [0.013, -0.021],
      [-0.25, 0.25],
      [3.7, -1.2],
    ]) {
      const layer = { kind: 'waves', waves: [{ amplitude: 1, frequency, phase: -4, speed: 0.61 }] };
      for (const place of PLACES) await expectAgreement(recipeOf([layer], { gate: false }), { kernel, ...place });
    }
  });

  test('for masks and every kind of layer together', async () => {
    for (const gate of [undefined, false])
      for (const place of PLACES) await expectAgreement(EVERYTHING, { kernel, gate, ...place });
  });

  test.each(Object.keys(presets))('for the preset %s', (name) =>
    expectAgreement(presets[name], { kernel, size: 129, time: 12.5 }),
  );

  test('for random recipes', async () => {
    for (const { recipe, time } of randomScenes(40)) await expectAgreement(recipe, { kernel, time });
  });

  test('at the far end of the widest grid', () => {
    const side = 2 ** 20 + 1;
    const window = { column: side - 30, row: side - 20, columns: 30, rows: 20 };
    return expectAgreement(recipeOf([fbm('value', { wavelength: 3.7, octaves: 1 })]), {
      kernel,
      size: side,
      extent: side - 1,
      window,
    });
  });
});

describe('a shape matches the reference, within 1e-4 of the bound, near and far', () => {
  const expectShape = async (recipe) => {
    for (const place of PLACES) {
      const { height } = await expectAgreement(recipe, place);
      const field = createField(recipe);
      // Recipes are accepted up to a derived error of four times the promise, so this is what keeps the promise.
      expect(4 * height.error).toBeLessThan(planField(field, resolveGrid(field)).roundingError);
      expect(height.tolerance).toBeLessThanOrEqual(1e-4 * amplitudeBound(createField(recipe)));
    }
  };
  test.each(Object.keys(SHAPES))('%s', async (name) => {
    for (const noise of NOISES) await expectShape(recipeOf([fbm(noise, SHAPES[name])]));
  });
  test('a curve with terraces', () => expectShape(recipeOf([fbm('value')], { curve: CURVE })));
  test('at the most that is accepted', async () => {
    const magnified = (amplitude) =>
      recipeOf([fbm('value', { gain: 0.8, damping: 2, warp: { wavelength: 3000, amplitude } })], {
        grid: { size: 129, extent: 128 },
      });
    let amplitude = 1;
    const accepted = (each) =>
      Promise.resolve(each)
        .then((next) =>
          generateGrid(createField(magnified(next)), { window: { column: 0, row: 0, columns: 1, rows: 1 } }),
        )
        .then(
          () => true,
          () => false,
        );
    while (await accepted(1.1 * amplitude)) amplitude *= 1.1;
    expect(amplitude).toBeGreaterThan(50);
    await expectShape(magnified(amplitude));
  });
  test('all together', () => expectShape(SHAPELY));
});

test.each([1e-6, 1e9])('a terrain scaled by %d matches the reference', (scale) =>
  expectAgreement(recipeOf([fbm('gradient', { wavelength: 37 * scale, amplitude: 5 * scale })]), {
    extent: 40 * scale,
  }),
);

test('at t = 10⁶ s each 1/60 s moves the surface, and matches', async () => {
  const steps = await run(async (kit, recipe) => {
    const times = [0, 1, 2].map((frame) => 1e6 + frame / 60);
    const frames = await Promise.all(times.map((time) => kit.compute(recipe, { time })));
    return Promise.all(
      [1, 2].map(async (frame) => ({
        now: (await kit.compare(recipe, { time: times[frame] }, frames[frame])).ok,
        stale: (await kit.compare(recipe, { time: times[frame] }, frames[frame - 1])).ok,
      })),
    );
  }, EVERYTHING);
  expect(steps).toEqual(Array(2).fill({ now: true, stale: false }));
});

describe('the comparison fails', () => {
  const recipe = recipeOf([fbm('gradient', { wavelength: 512, octaves: 8 })], { grid: { size: 33, extent: 32 } });
  const against = (computed) =>
    run(async (kit, recipe, computed) => kit.compare(recipe, {}, await kit.compute(computed)), recipe, computed);

  test('for a wrong seed', async () => expect((await against({ ...recipe, seed: 4 })).ok).toBe(false));

  test('for a dropped octave, even the finest', async () => {
    const { ok, height } = await against({ ...recipe, layers: [{ ...recipe.layers[0], octaves: 7 }] });
    expect(ok).toBe(false);
    expect(height.error).toBeGreaterThan(height.tolerance);
  });

  test('for a transposed grid, a NaN, one wrong height and flipped normals, and says where', async () => {
    const results = await run(async (kit, recipe) => {
      const { heights, normals } = await kit.compute(recipe);
      const spoilt = [
        {},
        { heights: heights.map((_, at) => heights[(at % 33) * 33 + Math.floor(at / 33)]) },
        { heights: heights.with(40, NaN) },
        { heights: heights.with(5 * 33 + 7, heights[5 * 33 + 7] + 2e-4) },
        { normals: normals.map((each, at) => (at % 3 === 2 ? -each : each)) },
      ];
      return Promise.all(spoilt.map((change) => kit.compare(recipe, {}, { heights, normals, ...change })));
    }, recipe);
    expect(results.map(({ ok }) => ok)).toEqual([true, false, false, false, false]);
    expect(results[3].height).toMatchObject({ column: 7, row: 5, x: -9, z: -11 });
  });
});
