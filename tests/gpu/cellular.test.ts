import { describe, expect, test } from 'vitest';
import { resolveGrid } from '../../src/field/grid.js';
import { planField } from '../../src/field/plan.js';
import { amplitudeBound, createField, displaceField } from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { useGpu } from '../support/browser.js';
import { cropped, largestDifference } from '../support/data.js';
import { asLists } from '../support/meshes.js';
import { fbm, recipeOf, SHAPES } from '../support/recipes.js';
import { shadingError } from '../support/shading-error.js';

const run = useGpu();
const PLACES = [{ time: 0 }, { time: 1e6, center: [2e7, -2e7] }];

/** Cellular noise as a layer, as its warp and as its mask. */
const EVERYWHERE = recipeOf([
  fbm('cellular', {
    damping: 1,
    rotation: 20,
    warp: { noise: 'cellular', wavelength: 30, amplitude: 3 },
    mask: { noise: 'cellular', wavelength: 21, threshold: -0.1, softness: 0.4 },
  }),
]);

async function expectAgreement(recipe, options) {
  const comparison = await run((kit, recipe, options) => kit.check(recipe, options), recipe, options);
  expect(comparison, JSON.stringify({ recipe, options, comparison })).toMatchObject({ ok: true });
  return comparison;
}

describe.each(['planned', 'pointwise'])('the %s kernel matches the reference, near and far', (kernel) => {
  test('for each octave alone', async () => {
    for (const wavelength of [900, 70.3, 9, 3.01, 1.01, 0.3]) {
      const recipe = recipeOf([fbm('cellular', { wavelength, octaves: 1 })], { gate: false });
      for (const place of PLACES) await expectAgreement(recipe, { kernel, ...place });
    }
  });

  test('for each shape', async () => {
    for (const recipe of [...Object.values(SHAPES).map((shape) => recipeOf([fbm('cellular', shape)])), EVERYWHERE]) {
      const field = createField(recipe);
      for (const place of PLACES) {
        const { height } = await expectAgreement(recipe, { kernel, ...place });
        // Recipes are accepted up to a derived error of four times the promise, so this is what keeps the promise.
        expect(4 * height.error).toBeLessThan(planField(field, resolveGrid(field)).roundingError);
      }
    }
  });
});

test('a window has the bits of the whole', async () => {
  const window = { column: 13, row: 9, columns: 28, rows: 11 };
  const heightsOf = (options) =>
    run(async (kit, recipe, options) => [...(await kit.compute(recipe, options)).heights], EVERYWHERE, options);
  expect(await heightsOf({ window })).toEqual(cropped(await heightsOf({}), 41, window));
});

test('a mesh is displaced as on the CPU', async () => {
  const { positions, indices } = sphere(4);
  const mesh = { positions: positions.map((value) => 15 * value), indices };
  const recipe = { ...EVERYWHERE, layers: [...EVERYWHERE.layers, fbm('cellular', { shape: 'ridged' })] };
  const actual = await run(
    async (kit, mesh, recipe) => {
      const displaced = await kit.createGpuMesh(kit.device, mesh, kit.createField(recipe));
      kit.submit(kit.device, (encoder) => displaced.encode(encoder, { time: 1e6 }));
      const { positions } = await displaced.read();
      displaced.destroy();
      return [...positions];
    },
    asLists(mesh),
    recipe,
  );
  const field = createField(recipe);
  const expected = displaceField(mesh, field, { time: 1e6 }).positions;
  expect(largestDifference(expected, mesh.positions)).toBeGreaterThan(1);
  expect(largestDifference(actual, expected)).toBeLessThan(1e-5 * amplitudeBound(field));
});

test.each(['grid', 'flight'])("shading gives the reference's slopes to cells that a %s cannot carry", async (kind) => {
  const layers = (seed) => [fbm('cellular', { wavelength: 9, amplitude: 2, octaves: 1, rotation: 20, seed })];
  const errorFrom = await shadingError(run, kind, { layers: layers(1) });
  expect(errorFrom({ layers: layers(1) })).toBeLessThan(2);
  expect(errorFrom({ layers: layers(2) })).toBeGreaterThan(20);
});
