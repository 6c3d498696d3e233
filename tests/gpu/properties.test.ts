// This reaches the GPU through Dawn, which is quicker to start than Chrome.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withGpu } from '../../src/cli/dawn.js';
import { resolveGrid } from '../../src/field/grid.js';
import { submit } from '../../src/gpu/adapter.js';
import { createGpuGrid } from '../../src/gpu.js';
import { amplitudeBound, createField, generateGrid } from '../../src/index.js';
import { compareGrid } from '../../src/verify/compare.js';
import { anyRecipe } from '../support/arbitraries.js';
import { fbm, NOISES } from '../support/recipes.js';
import { RASTERS } from '../support/rasters.js';
import { anyShapedRecipe, SILENT_SHAPES } from '../support/shaped.js';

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

async function expectAgreement(device, recipe, time, silent = EVERY_KIND) {
  const field = createField({ ...recipe, layers: [...recipe.layers, ...silent] }, { rasters: RASTERS });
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

test('so do random recipes of blends, masks, stamps, paths and height maps, also far out and under a period', () =>
  withGpu(({ device }) =>
    fc.assert(
      fc.asyncProperty(anyShapedRecipe, (recipe) => {
        const map = recipe.period ? [] : [{ kind: 'heightmap', source: 'grey', range: [0, 0] }];
        return expectAgreement(device, recipe, 1.5, [...EVERY_KIND, ...SILENT_SHAPES, ...map]);
      }),
      { seed: 1, numRuns: 40, endOnFailure: true },
    ),
  ));
