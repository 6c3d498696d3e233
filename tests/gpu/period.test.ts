import { describe, expect, test } from 'vitest';
import { useGpu } from '../support/browser.js';
import { PERIODIC, periodicRecipe, REMOTE, seamOf } from '../support/periodic.js';
import { fbm } from '../support/recipes.js';
import { shadingError } from '../support/shading-error.js';

const run = useGpu();

async function expectTiling(recipe, options) {
  const { comparison, heights } = await run(
    async (kit, recipe, options) => {
      const data = await kit.compute(recipe, options);
      return { comparison: await kit.compare(recipe, options, data), heights: [...data.heights] };
    },
    recipe,
    options,
  );
  expect(comparison, JSON.stringify({ recipe, options, comparison })).toMatchObject({ ok: true });
  expect(seamOf(heights)).toBeLessThan(comparison.height.tolerance);
}

describe.each(['planned', 'pointwise'])('the %s kernel matches the reference, and so do opposite edges', (kernel) => {
  test('for every noise and waves, near and far', async () => {
    for (const place of [{}, { time: 1e6, center: [2e7 + 0.3, -2e7] }, { size: 161, extent: 160 }])
      await expectTiling(PERIODIC, { kernel, ...place });
  });

  // The silent layers keep the kinds of the first test, so nothing more is compiled.
  const silent = PERIODIC.layers.map((layer) => ({ ...layer, [layer.count ? 'amplitudeScale' : 'amplitude']: 0 }));
  const alone = (keys, rest) => periodicRecipe([...silent, fbm('value', keys)], rest);

  test.each([0, 45, 77, -160])('for lattices of few and of very many cells, turned by %i°', async (rotation) => {
    for (const wavelength of [100, 11, 40 / 31_999, 1e-5])
      for (const stretch of [1, 100])
        await expectTiling(alone({ wavelength, octaves: 1, rotation, stretch }, { gate: false }), { kernel });
  });
});

test('a lattice wraps more than 2³² cells from the origin', () => expectTiling(REMOTE, {}));

test.each(['grid', 'flight'])("shading on a %s gives the reference's slopes", async (kind) => {
  const layers = [
    fbm('gradient', { wavelength: 6, amplitude: 1, octaves: 1, rotation: 20 }),
    fbm('cellular', { wavelength: 7, amplitude: 1, octaves: 1 }),
  ];
  const errorFrom = await shadingError(run, kind, { layers, period: 19 });
  expect(errorFrom({ layers, period: 19 })).toBeLessThan(2);
  expect(errorFrom({ layers })).toBeGreaterThan(20);
});

test('every level of a flight matches the reference', async () => {
  const recipe = periodicRecipe(
    [fbm('cellular', { wavelength: 200, rotation: 50 }), fbm('gradient', { wavelength: 200 })],
    { period: 900 },
  );
  const result = await run(async ({ flight, verifyClipmap }, recipe) => {
    const scene = await flight.create(recipe, { size: 64 });
    flight.moveTo(scene, [3e6, 20, -5e6]);
    const found = await verifyClipmap(scene);
    scene.destroy();
    return found;
  }, recipe);
  expect(result.levels).toBeGreaterThan(3);
  expect(result).toMatchObject({ ok: true });
});
