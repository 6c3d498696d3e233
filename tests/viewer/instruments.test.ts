import { expect, test } from 'vitest';
import { createField, presets, sampleHeight, sampleSurface } from '../../src/index.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const SMALL = '?preset=highlands&size=48&quality=low';
const WINDOW = { viewport: { width: 700, height: 640 } };

const figuresIn = (text) => text.match(/-?[\d.]+/g).map(Number);

/** Puts the mouse at shares of an element's width and height. */
async function pointAt({ page }, selector, across, down = 0.5) {
  const { x, y, width, height } = await (await page.waitForSelector(selector, { visible: true })).boundingBox();
  await page.mouse.move(x + across * width, y + down * height);
}

/** A chart's legend as pairs of label and value, once it has values. */
async function legendOf(viewer) {
  await viewer.until(() => /\d/.test(document.querySelector('#legend .u-value')?.textContent));
  return viewer.page.$$eval('#legend tr', (rows) =>
    rows.map(({ cells }) => [...cells].map(({ textContent }) => textContent)),
  );
}

test('the pointer reads out the ground under it', async () => {
  const viewer = await open(SMALL);
  await viewer.page.mouse.move(150, 70);
  await viewer.says('#probe', 'slope');
  const [x, z, height] = figuresIn(await viewer.text('#probe'));
  expect(Math.abs(height - sampleSurface(createField(presets.highlands), x, z, { size: 48 }))).toBeLessThan(1);
});

test('under the pointer, a section gives each octave, their sum, and the height after the curve', async () => {
  const viewer = await open('?preset=alpine&size=128&quality=low&instrument=section', WINDOW);
  await pointAt(viewer, '#plot .u-over', 0.3);
  const legend = await legendOf(viewer);
  const [distance, ...octaves] = legend.map(([, value]) => Number(value));
  const [sum, height] = octaves.splice(-2);
  expect(legend.slice(-2).map(([label]) => label)).toEqual(['sum', 'height after the curve']);
  expect(Math.abs(distance - 0.3 * 8000)).toBeLessThan(40);
  expect(Math.abs(sum - octaves.reduce((total, each) => total + each))).toBeLessThan(0.2);
  const ground = sampleHeight(createField(await viewer.recipe()), distance - 4000, 0);
  expect(Math.abs(height - ground)).toBeLessThan(0.2);
  expect(Math.abs(height - sum)).toBeGreaterThan(10);
  expect(await viewer.text('#instrument-note')).toContain('Too fine for the grid');
});

test('the section moves in time, and the keys move along it and along the measured spectrum', async () => {
  const viewer = await open(`${SMALL}&instrument=section`, WINDOW);
  const stepAlong = async () => {
    await viewer.page.focus('#plot');
    for (let steps = 0; steps < 9; steps++) await viewer.page.keyboard.press('ArrowRight');
    return Object.fromEntries(await legendOf(viewer));
  };
  await viewer.says('#legend', 'λ 150');
  expect(Number((await stepAlong()).distance)).toBeGreaterThan(0);
  const before = await viewer.text('#legend');
  await viewer.type('time', 30);
  await viewer.until((before) => document.querySelector('#legend').textContent !== before, before);

  await viewer.choose('instrument', 'spectrum');
  await viewer.says('#legend', 'measured by FFT');
  expect((await stepAlong())['measured by FFT']).toMatch(/^[\d.]+ at λ [\d.]+$/);
  expect(viewer.page.url()).not.toContain('orbit=');
});

test('the map has a true scale, a key that spans its heights, and a reading under the pointer', async () => {
  const viewer = await open(`${SMALL}&instrument=map`, WINDOW);
  const field = createField(presets.highlands);
  const { extent } = field.recipe.grid;
  await viewer.says('#key-heights', 'height');
  const widthOf = (selector) => viewer.page.$eval(selector, (found) => found.getBoundingClientRect().width);
  const share = (await widthOf('#map-scale')) / (await widthOf('#map-frame'));
  expect(Number(await viewer.text('#map-scale')) / extent).toBeCloseTo(share, 2);

  await pointAt(viewer, '#map-frame', 0.75, 0.25);
  await viewer.says('#map-reading', 'slope');
  const [x, z, height] = figuresIn(await viewer.text('#map-reading'));
  expect([x / extent, z / extent]).toEqual([expect.closeTo(0.25, 1), expect.closeTo(-0.25, 1)]);
  expect(Math.abs(height - sampleSurface(field, x, z, { size: 48 }))).toBeLessThan(1);
  const [low, , high] = await viewer.page.$$eval('#key-heights span', (all) => all.map((each) => each.textContent));
  expect(figuresIn(low)[0]).toBeLessThan(height);
  expect(Number(high)).toBeGreaterThan(height);

  await viewer.choose('map style', 'fire');
  await viewer.until(() => {
    const [red, green, blue] = document.querySelector('#map').getContext('2d').getImageData(9, 9, 1, 1).data;
    return red > 2 * green && green > 0 && blue === 0;
  });
});

test.each([
  ['orbit', 'highlands: 48×48, at time 0 s'],
  ['fly', 'highlands: the ground around the eye, at time 0 s'],
])('in %s mode Verify names its land, and its verdict goes when the land changes', async (mode, title) => {
  const viewer = await open(`${SMALL}&mode=${mode}`);
  for (const change of [() => viewer.type('time', 5), () => viewer.type('seed', 2)]) {
    await viewer.click('Verify');
    await viewer.says('#verify-message', 'PASS');
    expect(await viewer.text('#verify-message')).toMatch(new RegExp(`^${title.replace('0 s', '[05] s')}.*Copy`, 's'));
    await change();
    expect(await viewer.page.$('#verify-message')).toBeNull();
    await viewer.settle();
  }
});
