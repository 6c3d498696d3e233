// This reaches the GPU through Dawn, which is quicker to start than Chrome.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withGpu } from '../../src/cli/dawn.js';
import { resolveGrid } from '../../src/field/grid.js';
import { planField } from '../../src/field/plan.js';
import { submit } from '../../src/gpu/adapter.js';
import { createGpuGrid } from '../../src/gpu.js';
import { amplitudeBound, createField, generateGrid } from '../../src/index.js';
import { compareGrid } from '../../src/verify/compare.js';
import { anyRecipe } from '../support/arbitraries.js';
import { fbm, NOISES } from '../support/recipes.js';
import { RASTERS } from '../support/rasters.js';
import { anyErodedRecipe, anyShapedRecipe, SILENT_SHAPES } from '../support/shaped.js';

/** Shaders vary by the kinds that a recipe has, silent or not, and by its curve. With all of them there, few are made. */
const EVERY_KIND = [
  ...NOISES.map((noise) => fbm(noise, { amplitude: 0, mask: { wavelength: 9 } })),
  { kind: 'waves', count: 1, amplitudeScale: 0, mask: { radius: 9 } },
];

async function onGpu(device, field, time) {
  const grid = await createGpuGrid(device, field);
  submit(device, (encoder) => grid.encode(encoder, { time }));
  return grid.read().finally(() => grid.destroy());
}

/** A recipe that magnifies rounding beyond the tolerance is rightly refused, and another is drawn in its place. */
function fieldOf(recipe) {
  const field = createField(recipe, { rasters: RASTERS });
  try {
    planField(field, resolveGrid(field));
  } catch (error) {
    fc.pre(!error.message.includes("magnify float32's rounding"));
    throw error;
  }
  return field;
}

async function expectAgreement(device, recipe, time, silent = EVERY_KIND) {
  const field = fieldOf({ ...recipe, layers: [...recipe.layers, ...silent] });
  const bound = amplitudeBound(field);
  for (const data of [generateGrid(field, { time, normals: true }), await onGpu(device, field, time)]) {
    const comparison = await compareGrid({ field, grid: resolveGrid(field), time }, data);
    expect(comparison.ok, JSON.stringify(comparison)).toBe(true);
    expect(comparison.height.tolerance).toBeLessThanOrEqual(1e-4 * bound);
    expect(Math.max(...data.heights.map(Math.abs))).toBeLessThanOrEqual(bound * (1 + 1e-6));
  }
}

test('random recipes agree on the reference, the CPU grid and the GPU, and stay within their bound', () =>
  withGpu(({ device }) =>
    fc.assert(
      fc.asyncProperty(anyRecipe, fc.integer({ min: -1000, max: 1000 }), (recipe, tenths) =>
        expectAgreement(device, recipe, tenths / 10),
      ),
      { seed: 1, numRuns: 50 },
    ),
  ));

test('so do random recipes of blends, masks, stamps, paths, craters and height maps, also far out and under a period', () =>
  withGpu(({ device }) =>
    fc.assert(
      fc.asyncProperty(anyShapedRecipe, (recipe) => {
        const map = recipe.period ? [] : [{ kind: 'heightmap', source: 'grey', range: [0, 0] }];
        return expectAgreement(device, recipe, 1.5, [...EVERY_KIND, ...SILENT_SHAPES, ...map]);
      }),
      { seed: 1, numRuns: 40, maxSkipsPerRun: 0.25, endOnFailure: true },
    ),
  ));

test('so do random erosions, with masks by their flow, sediment and water', () =>
  withGpu(({ device }) =>
    fc.assert(
      fc.asyncProperty(anyErodedRecipe, (recipe) => expectAgreement(device, recipe, 0, [])),
      { seed: 1, numRuns: 6, endOnFailure: true },
    ),
  ));
