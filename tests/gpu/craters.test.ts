import { expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { recipeOf } from '../support/recipes.js';
import { shadingError } from '../support/shading-error.js';

const run = useGpu();
const craters = (keys) => ({ kind: 'craters', sizes: [8, 40], density: 1, ...keys });

test('craters match the reference, near and far, alone, shaped and repeated', async () => {
  const recipes = [
    recipeOf([craters()]),
    recipeOf([craters({ sizes: [0.5, 0.7], exponent: 10, rim: 1 })], { gate: false }),
    recipeOf([craters({ rotation: 30, stretch: 2, exponent: 3, warp: { wavelength: 30, amplitude: 2 } })]),
    recipeOf([craters({ rotation: 30, density: 0.6 })], { period: 70 }),
  ];
  for (const recipe of recipes) {
    for (const center of [
      [0, 0],
      [2e7, -2e7],
    ]) {
      const comparison = await run((kit, recipe, options) => kit.check(recipe, options), recipe, { center });
      expect(comparison, JSON.stringify({ recipe, comparison })).toMatchObject({ ok: true });
    }
  }
});

test.each(['grid', 'flight'])(
  "shading gives the reference's slopes to craters that a %s cannot carry",
  async (kind) => {
    const layers = (seed) => [craters({ sizes: [7, 14], seed })];
    const errorFrom = await shadingError(run, kind, { layers: layers(1) });
    expect(errorFrom({ layers: layers(1) })).toBeLessThan(2);
    expect(errorFrom({ layers: layers(2) })).toBeGreaterThan(20);
  },
);
