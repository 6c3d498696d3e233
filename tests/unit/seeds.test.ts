import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { followsSeed } from '../../src/field/follows-seed.js';
import { createField, presets, sampleHeight } from '../../src/index.js';
import { parseRecipe } from '../../src/recipe/schema.js';
import { appendLayer, layerSeed, rearrangeLayers, reseed } from '../../src/recipe/seeds.js';
import { replaceSeedlessNoises, seedlessNoises } from '../../src/recipe/unseeded.js';
import { useFolder, useInProcess } from '../support/cli.js';

const fbm = (keys = {}) => ({ kind: 'fbm', wavelength: 50, amplitude: 5, octaves: 2, ...keys });
const recipeOf = (...layers) => parseRecipe({ version: 1, seed: 3, layers });
const mixed = () =>
  recipeOf(
    fbm({ warp: { wavelength: 70, amplitude: 9 } }),
    { kind: 'waves', count: 3 },
    fbm({ mask: { wavelength: 80 } }),
  );

/** The height of each layer alone, at one point. */
const shapes = (recipe) =>
  recipe.layers.map((_, kept) => {
    const layers = recipe.layers.map((layer, index) => ({ ...layer, muted: index !== kept }));
    return sampleHeight(createField({ ...recipe, layers }), 12.3, -45.6);
  });

test.each([[[2, 0, 1]], [[1, 2]], [[2]]])('layers put in the order %j keep their shapes, under any seed', (order) => {
  const recipe = mixed();
  rearrangeLayers(recipe, order);
  for (const seed of [3, 99]) {
    const before = shapes({ ...mixed(), seed });
    expect(shapes({ ...recipe, seed })).toEqual(order.map((from) => before[from]));
  }
});

test('moving a layer and moving it back gives the recipe as it was', () => {
  const recipe = mixed();
  rearrangeLayers(recipe, [1, 0, 2]);
  rearrangeLayers(recipe, [1, 0, 2]);
  expect(recipe).toStrictEqual(mixed());
});

test('an added layer repeats no other, though their seeds are variants or are written out', () => {
  const moved = recipeOf(fbm(), fbm(), fbm());
  const written = recipeOf(fbm({ seed: layerSeed(moved, 1) }));
  rearrangeLayers(moved, [1, 2]);
  for (const recipe of [moved, written]) {
    appendLayer(recipe, recipeOf(fbm()).layers[0]);
    expect(new Set(shapes(recipe)).size).toBe(recipe.layers.length);
  }
});

test('a new seed changes every layer, and those that were alike stay alike', () => {
  const recipe = recipeOf(fbm(), fbm({ seed: 2 ** 53 - 1 }), fbm({ seed: 2 ** 53 - 1 }), {
    kind: 'waves',
    waves: [],
    offset: 1,
    mask: { wavelength: 40, seed: 5 },
  });
  const before = shapes(recipe);
  reseed(recipe);
  const after = shapes(recipe);
  expect(after.filter((height, index) => height === before[index])).toEqual([]);
  expect(after[1]).toBe(after[2]);
});

test.each(['octaves', 'plains-and-mountains'])('%s follows the seed once its noise is replaced', (name) => {
  const recipe = parseRecipe(presets[name]);
  expect([seedlessNoises(recipe), followsSeed(recipe)]).toEqual([['perlin2002'], false]);
  replaceSeedlessNoises(recipe);
  expect([seedlessNoises(recipe), followsSeed(recipe)]).toEqual([[], true]);
});

describe('the command line', () => {
  const inFolder = useFolder();
  const run = useInProcess(inFolder);
  const notes = async (recipe, flags) => {
    writeFileSync(inFolder('a.json'), JSON.stringify(recipe));
    const { code, stderr } = await run(`bake a.json --size 9 -o out.npy ${flags}`);
    expect(code).toBe(0);
    return stderr.split('\n').filter((line) => line.startsWith('--seed'));
  };

  test('says what a seed leaves as it is, and how to mend that', async () => {
    expect(await notes(presets['plains-and-mountains'], '--seeds 1..2')).toEqual([
      expect.stringMatching(
        /^--seeds changes nothing.*perlin2002 has no seed.*"gradient" in layers\[0], layers\[0].mask/,
      ),
    ]);
    expect(await notes(recipeOf(fbm(), fbm({ seed: 4 })), '--seed 1')).toEqual([
      expect.stringMatching(/^--seed changes only part.*remove it from layers\[1]/),
    ]);
    expect(await notes(recipeOf({ kind: 'waves', waves: [{ amplitude: 1, frequency: [1, 0] }] }), '--seed 1')).toEqual([
      expect.stringMatching(/No layer draws from the seed/),
    ]);
  });

  test('is silent where the seed changes everything, or is not given', async () => {
    expect(await notes(presets.alpine, '--seeds 1..2')).toEqual([]);
    expect(await notes(presets.octaves, '--time 0')).toEqual([]);
  });
});
