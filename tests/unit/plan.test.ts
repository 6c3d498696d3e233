import { expect, test } from 'vitest';
import { checkpointsOf, detailOf, inShadingOrder } from '../../src/field/detail.js';
import { resolveGrid } from '../../src/field/grid.js';
import { planField } from '../../src/field/plan.js';
import { GPU_CAPACITY } from '../../src/gpu/grid/tiles.js';
import { createField, presets } from '../../src/index.js';
import { fbm, recipeOf } from '../support/recipes.js';

const planOf = (field, options, capacity = GPU_CAPACITY) => planField(field, resolveGrid(field, options), capacity);

/** Each step as its method, whether it moves, and its layers' numbers of terms. */
const stepsOf = (recipe, ...rest) =>
  planOf(createField(recipe), ...rest)
    .stages.flatMap(({ steps }) => steps)
    .map(
      ({ method, moving, layers }) =>
        `${moving ? 'moving' : 'still'} ${method} ${layers.map(({ terms }) => terms.length)}`,
    );

test("alpine's ridges are tabled and still, and its two moving terms are one separable sum", () => {
  expect(stepsOf(presets.alpine)).toEqual(['still tabled 6', 'moving separable 2']);
});

test.each(Object.keys(presets))('no layer of %s is evaluated point by point, up to 4097²', (name) => {
  for (const size of [129, 1024, 4097]) expect(stepsOf(presets[name], { size }).join()).not.toContain('pointwise');
});

test('octaves that are too short to share cells go point by point, and a shaped layer goes with them', () => {
  const recipe = recipeOf([fbm('value'), fbm('value', { damping: 1, speed: 0 })], { gate: false });
  expect(stepsOf(recipe)).toEqual(['still pointwise 6', 'moving separable 5', 'moving pointwise 1']);
});

test('a warp whose tables the GPU has no room for goes point by point there alone', () => {
  const recipe = recipeOf([
    fbm('value', { wavelength: 9, octaves: 1, offset: 50, warp: { wavelength: 40_000, amplitude: 4000 } }),
  ]);
  expect(stepsOf(recipe)).toEqual(['moving pointwise 2']);
  expect(stepsOf(recipe, {}, { ...GPU_CAPACITY, mostTableCells: Infinity })).toEqual(['moving tabled 2']);
});

test("a pixel passes over alpine's carried terms, unless there is no room for checkpoints", () => {
  const field = createField(presets.alpine);
  const needed = (room) =>
    detailOf(inShadingOrder(field), planOf(field), checkpointsOf(field, room))
      .needs.filter(({ band }) => band > 0)
      .map(({ layer, skipped }) => [layer, skipped]);
  expect(needed(3)).toEqual([[1, 6]]);
  expect(needed(2)).toEqual([[1, 0]]);
  expect(needed(0)).toEqual([
    [0, 0],
    [1, 0],
  ]);
});
