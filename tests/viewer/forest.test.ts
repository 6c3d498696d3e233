import { expect, test } from 'vitest';
import { recipeToFragment } from '../../src/io/recipe-link.js';
import { createField } from '../../src/index.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();

const LAND = {
  version: 1,
  grid: { size: 33, extent: 400 },
  layers: [{ kind: 'fbm', wavelength: 400, amplitude: 20, octaves: 1 }],
  look: { palette: 'grey' },
};

const addressOf = (recipe, query = '') =>
  `?quality=high${query}${recipeToFragment(createField(recipe).recipe).replace(/^#?/, '#')}`;

test('a rule that is added in the panel is drawn, follows its edits, and can be turned off', async () => {
  const viewer = await open(addressOf(LAND));
  const bare = await viewer.picture();
  expect(await viewer.labels()).not.toContain('bare');
  await viewer.click('Add rule');
  const conifers = await viewer.picture();
  expect((await viewer.recipe()).scatter).toMatchObject([{ name: 'conifer', spacing: 8 }]);
  expect(pictureDistance(conifers, bare)).toBeGreaterThan(5);

  await viewer.type('spacing', 30, -1);
  expect(pictureDistance(await viewer.picture(), conifers)).toBeGreaterThan(3);
  await viewer.click('Undo');
  expect(pictureDistance(await viewer.picture(), conifers)).toBe(0);
  await viewer.toggle('bare');
  expect(pictureDistance(await viewer.picture(), bare)).toBe(0);
  await viewer.click('Remove rule 1');
  expect(await viewer.recipe()).not.toHaveProperty('scatter');
});

test('a flight far from the grid has its forest', async () => {
  const recipe = { ...LAND, scatter: [{ name: 'oak', spacing: 25 }] };
  const viewer = await open(addressOf(recipe, '&mode=fly&size=64&eye=5e6,90,0&facing=0,-20'));
  const planted = await viewer.picture();
  await viewer.toggle('bare');
  expect(pictureDistance(await viewer.picture(), planted)).toBeGreaterThan(10);
});
