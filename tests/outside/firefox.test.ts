import { expect, inject, test } from 'vitest';
import { graininess, pictureDistance, screenshotOf } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';
import { useFirefox } from './support/firefox.js';

const inChrome = useViewer();
const inFirefox = useFirefox();

const VIEWPORT = { width: 240, height: 150 };
const PATIENCE = { timeout: 120_000, interval: 500 };

async function openReady(url) {
  const page = await inFirefox(url, VIEWPORT);
  const state = () => page.evaluate(() => document.documentElement.dataset.state);
  await expect.poll(state, PATIENCE).toMatch(/ready|error/);
  expect(await state(), await page.evaluate(() => document.querySelector('#messages')?.textContent)).toBe('ready');
  return page;
}

test.each([
  ['a grid', '?preset=alpine&size=128'],
  ['a flight', '?preset=alpine&size=128&mode=fly&eye=300,1200,1500&facing=0,-20'],
  ['a mesh', '?preset=asteroid&edge=0'],
])("the viewer draws %s in Firefox, and the picture is Chrome's", async (_, address) => {
  const expected = await (await inChrome(address, { viewport: VIEWPORT })).picture();
  expect(graininess(expected)).toBeGreaterThan(1);
  const page = await openReady(new URL(address, inject('builtUrl')).href);
  await page.addStyleTag({ content: 'body > :not(#picture) { opacity: 0 !important }' });
  // A first picture may be a rough one.
  await expect.poll(async () => pictureDistance(await screenshotOf(page), expected), PATIENCE).toBeLessThan(0.5);
  expect(await page.evaluate(() => document.documentElement.dataset.state)).toBe('ready');
});

test.each(['webgpu', 'three'])('the %s example draws moving terrain in Firefox', async (name) => {
  const page = await openReady(`${inject('url')}examples/${name}/`);
  await expect.poll(async () => graininess(await screenshotOf(page)), PATIENCE).toBeGreaterThan(1.5);
  const first = await screenshotOf(page);
  await expect.poll(async () => pictureDistance(first, await screenshotOf(page)), PATIENCE).toBeGreaterThan(1);
});
