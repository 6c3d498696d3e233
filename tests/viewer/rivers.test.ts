import { expect, test } from 'vitest';
import { recipeToFragment } from '../../src/io/recipe-link.js';
import { parseRecipe } from '../../src/recipe/schema.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();

const recipe = parseRecipe({
  version: 1,
  seed: 2,
  grid: { size: 65, extent: 1280 },
  layers: [
    { kind: 'fbm', noise: 'gradient', wavelength: 1200, amplitude: 90, octaves: 4 },
    { kind: 'erosion', cell: 20, rivers: 0.8 },
  ],
});

test('time runs for a land whose only motion is its rivers, and computes nothing', async () => {
  const viewer = await open(`?quality=high${recipeToFragment(recipe)}`, { playing: true });
  const after = async (passes) => {
    const { renderPasses } = await viewer.counts();
    await viewer.until((wanted) => globalThis.watched.counts.renderPasses >= wanted, renderPasses + passes);
    return viewer.counts();
  };
  await viewer.until(() => !document.querySelector('#picture[aria-busy=true]'));
  const [first, last] = [await after(4), await after(12)];
  expect(last.computePasses).toBe(first.computePasses);

  const pictureAt = async (time) => {
    await viewer.type('time', time);
    return viewer.picture();
  };
  expect(pictureDistance(await pictureAt(1), await pictureAt(1.5))).toBeGreaterThan(0);
});

test('an empty address shows the ground of mountains while it is eroded, with time running', async () => {
  const viewer = await open('', { playing: true });
  expect(await viewer.state()).toBe('ready');
  expect(await viewer.page.evaluate(() => location.search)).toBe('?preset=mountains');
  expect(await viewer.text('#refining')).toBe('Eroding…');
  expect(await (await viewer.row('playing')).evaluate((row) => row.querySelector('input').checked)).toBe(true);
});
