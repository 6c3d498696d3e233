import { parse as parseNpy } from 'npyjs';
import { expect, test } from 'vitest';
import { createField, generateGrid, presets } from '../../src/index.js';
import { useFolder } from '../support/cli.js';
import { largestDifference } from '../support/data.js';
import { pictureDistance } from '../support/pictures.js';
import { bufferOf } from '../support/readers.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const inFolder = useFolder();
const SMALL = '?preset=octaves&size=64';

test('the terrain and camera come back after a device is lost at rest, in a readback or in an export', async () => {
  const viewer = await open(SMALL);
  await viewer.page.keyboard.press('ArrowLeft');
  const before = await viewer.picture();
  await viewer.loseDevice();
  expect(pictureDistance(before, await viewer.picture())).toBe(0);

  await viewer.page.evaluate(() => {
    const real = GPUBuffer.prototype.mapAsync;
    GPUBuffer.prototype.mapAsync = function (...values) {
      GPUBuffer.prototype.mapAsync = real;
      const mapping = real.apply(this, values);
      globalThis.watched.devices.at(-1).destroy();
      return mapping;
    };
  });
  await viewer.click('Verify');
  await viewer.says('#verify-message', 'may have been lost');
  await viewer.recovered(3);

  await viewer.choose('format', 'npy');
  await viewer.page.evaluate(() => {
    const real = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...values) {
      real.apply(this, values);
      globalThis.watched.devices.at(-1).destroy();
    };
  });
  const saved = await viewer.download('Download', inFolder('octaves.npy'));
  const { heights } = generateGrid(createField(presets.octaves), { size: 64 });
  expect(largestDifference(parseNpy(bufferOf(saved)).data, heights)).toBe(0);
  await viewer.recovered(4);
  expect(pictureDistance(before, await viewer.picture())).toBe(0);
});

test('a canvas of no size, and then the GPU out of memory, each pass without harm', async () => {
  const viewer = await open(SMALL);
  const before = await viewer.picture();
  const collapse = await viewer.page.addStyleTag({ content: '#picture { height: 0 }' });
  await viewer.type('amplitude', 8);
  await viewer.click('Undo');
  await viewer.settle();
  await collapse.evaluate((style) => style.remove());
  expect(pictureDistance(before, await viewer.picture())).toBe(0);
  expect(await viewer.state()).toBe('ready');

  // A new scene that does not fit is refused, and the old one stays.
  const { live } = await viewer.counts();
  await viewer.page.evaluate(() => globalThis.watched.exhaustAt('createBuffer', 1));
  await viewer.choose('size', '128');
  await viewer.says('#input-message', 'ran out of memory');
  expect(pictureDistance(before, await viewer.picture())).toBe(0);
  expect((await viewer.counts()).live).toBe(live);
  expect(await viewer.recipe()).toMatchObject({ grid: { size: 64 } });
  await viewer.page.$eval('#input-message .close', (button) => button.click());
  await viewer.recovered(1);

  // In the middle of a frame, the viewer frees everything and starts again.
  await viewer.page.evaluate(() => globalThis.watched.exhaustAt('createTexture', 1));
  await viewer.page.setViewport({ width: 200, height: 150 });
  await viewer.recovered(2);
  await viewer.page.setViewport({ width: 240, height: 150 });
  expect(pictureDistance(before, await viewer.picture())).toBe(0);
});

test('500 rapid edits, resizes and mode switches leak nothing, and the last one is what shows', async () => {
  const viewer = await open(SMALL, { viewport: { width: 160, height: 100 } });
  const before = { picture: await viewer.picture(), live: (await viewer.counts()).live };
  await viewer.page.evaluate(async (amplitude) => {
    const canvas = document.querySelector('#picture');
    const set = (label, value) => {
      const control = document.querySelector(`[data-label=${label}] :is(select, [type=text])`);
      control.value = value;
      control.dispatchEvent(new Event('change'));
    };
    const shownAt = { 220: '16,384', 330: '75,088' };
    for (let n = 1; n <= 500; n++) {
      if (n % 25 === 0) set('mode', n % 50 === 0 ? 'orbit' : 'fly');
      else if (n % 25 === 12) set('size', n % 50 === 12 ? '128' : '64');
      else if (n % 3 === 0) canvas.style.width = `${40 + (n % 61)}%`;
      else set('amplitude', n);
      // Mostly several to a frame, and twice a pause until the scene of that moment shows.
      if (n % 7 === 0) await new Promise(requestAnimationFrame);
      else await null;
      while (n in shownAt && document.querySelector('#vertices').textContent !== shownAt[n])
        await new Promise(requestAnimationFrame);
    }
    canvas.style.width = '';
    set('amplitude', amplitude);
  }, presets.octaves.layers[0].amplitude);
  await viewer.settle();
  await viewer.click('Home');
  expect(pictureDistance(before.picture, await viewer.picture())).toBe(0);
  expect((await viewer.counts()).live).toBe(before.live);
  expect(await viewer.state()).toBe('ready');
});
