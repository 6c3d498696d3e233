// Long work, and a device that is lost or a user who changes their mind in the middle of it.
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { createField } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { useFolder } from '../support/cli.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';
import { holdWorkers, release } from '../support/workers.js';

const open = useViewer();
const inFolder = useFolder();

const recipeWith = (amplitude) => ({
  version: 1,
  seed: 2,
  grid: { size: 66, extent: 4000 },
  layers: [
    { kind: 'fbm', wavelength: 2000, amplitude, octaves: 3 },
    { kind: 'erosion', cell: 60 },
  ],
});
const linkTo = (recipe, query = '') =>
  `?quality=high${query}#recipe=${Buffer.from(JSON.stringify(recipe)).toString('base64url')}`;

/** Runs in the page. The viewer erodes on the GPU only if the adapter's name is not that of a software one. */
function hideAdapterName() {
  const unnamed = { vendor: '', architecture: '', device: '', description: '', isFallbackAdapter: false };
  Object.defineProperty(GPUDevice.prototype, 'adapterInfo', { get: () => unnamed });
}

/** Lets the coarse levels of the next erosion through, and waits until the worker is asked for the finest. */
async function stallErosionAfter(viewer, action) {
  await viewer.page.evaluate(() => {
    globalThis.stalled = false;
    globalThis.holds = (order) => order.level === 0 && (globalThis.stalled = true);
  });
  await action();
  await viewer.until(() => globalThis.stalled);
  expect(await viewer.text('#refining')).toBe('Eroding…');
}

async function expectAtRest(viewer) {
  await viewer.settle();
  expect([await viewer.state(), await viewer.text('#refining'), await viewer.text('#messages')]).toEqual([
    'ready',
    '',
    '',
  ]);
}

test('an erosion that is undone halfway is dropped, and one that loses its device goes on', async () => {
  const link = linkTo(recipeWith(300), '&orbit=145,30,5000');
  const viewer = await open(link, { prepare: holdWorkers });
  const first = await viewer.picture();
  await stallErosionAfter(viewer, () => viewer.type('amplitude', 420));
  await viewer.click('Undo');
  // This does not wait for the order that the worker still has.
  await expectAtRest(viewer);
  expect(pictureDistance(first, await viewer.picture())).toBe(0);

  await viewer.click('Redo');
  await viewer.loseDevice();
  expect(await viewer.text('#refining')).toBe('Eroding…');
  await release(viewer);
  await expectAtRest(viewer);
  expect((await viewer.recipe()).layers[0].amplitude).toBe(420);
  const edited = await viewer.picture();
  expect(pictureDistance(first, edited)).toBeGreaterThan(0.5);
  await viewer.click('Undo');
  expect(pictureDistance(first, await viewer.picture())).toBe(0);

  // Here the GPU itself erodes, and is lost as its second run of tiles is read.
  const other = await open(link, { prepare: [holdWorkers, hideAdapterName] });
  await other.settle();
  await other.page.evaluate(() => {
    const real = GPUBuffer.prototype.mapAsync;
    let readbacks = 0;
    globalThis.asked = [];
    GPUBuffer.prototype.mapAsync = function (...values) {
      const mapping = real.apply(this, values);
      if (++readbacks === 2) globalThis.watched.devices[0].destroy();
      return mapping;
    };
  });
  await other.type('amplitude', 420);
  await other.recovered(2);
  await expectAtRest(other);
  expect(await other.page.evaluate(() => globalThis.asked.length)).toBeGreaterThan(0);
  expect(pictureDistance(edited, await other.picture())).toBe(0);
});

test("a flight that loses its device in the middle of an erosion keeps its place, and frees the old device's scene", async () => {
  const link = linkTo(recipeWith(300), '&mode=fly&size=64&eye=0,500,0&facing=30,-30');
  const viewer = await open(link, { prepare: holdWorkers });
  await viewer.settle();
  const { live } = await viewer.counts();
  await stallErosionAfter(viewer, () => viewer.type('amplitude', 320));
  const address = viewer.page.url();
  await viewer.loseDevice();
  await release(viewer);
  await expectAtRest(viewer);
  expect(viewer.page.url()).toBe(address);
  // The scene is what keeps eroded ground in memory, and orders more.
  expect((await viewer.counts()).live).toBeLessThan(1.5 * live);
  await viewer.click('Verify');
  await viewer.says('#verify-message', 'PASS');
});

test('where the GPU does not come back, the page says so and the CPU shows the edit with its erosion', async () => {
  const viewer = await open(linkTo(recipeWith(300)), { prepare: holdWorkers });
  await viewer.settle();
  await stallErosionAfter(viewer, () => viewer.type('amplitude', 420));
  await viewer.page.evaluate(() => {
    GPU.prototype.requestAdapter = async () => null;
    globalThis.watched.devices[0].destroy();
  });
  await viewer.says('[data-state=loading] #loading', 'The GPU stopped');
  await viewer.says('#gpu-message', 'did not come back');
  expect(await (await viewer.page.$('#hud')).isVisible()).toBe(false);
  expect(await viewer.text('#refining')).toBe('Eroding…');
  await release(viewer);
  const mapOf = async ({ page, until }) => {
    await until(() => document.querySelector('#picture.hillshade[aria-busy=false]'));
    return page.$eval('#picture', (canvas) => canvas.toDataURL());
  };
  const map = await mapOf(viewer);
  expect(await mapOf(await open(linkTo(recipeWith(420)), { prepare: () => delete Navigator.prototype.gpu }))).toBe(map);
});

/** Runs in the page. It holds back all that an export says after its first report of progress, until `resume()`. */
function stallExports() {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
  Object.defineProperty(Worker.prototype, 'onmessage', {
    set(listener) {
      let resumed;
      set.call(this, async (event) => {
        await resumed;
        listener(event);
        if ('done' in event.data) resumed ??= new Promise((resolve) => (globalThis.resume = resolve));
      });
    },
  });
}

test('a whole set that is cancelled halfway saves nothing, and one that loses its device is saved whole', async () => {
  const recipe = recipeWith(300);
  const viewer = await open(linkTo(recipe), { prepare: stallExports });
  const [picture, address] = [await viewer.picture(), viewer.page.url()];
  const path = inFolder('terrain-unity.zip');
  await viewer.saveIn(dirname(path));
  await viewer.toggle('whole set');
  await viewer.choose('for', 'unity');
  await viewer.type('export size', 513);
  const plan = await viewer.text('#export-plan');
  const startExport = async () => {
    await viewer.click('Download');
    await viewer.until(() => document.querySelector('#export-message progress[value]'));
    expect(await viewer.page.$eval('#export-message progress', ({ value }) => value)).toBeLessThan(1);
  };

  const workers = viewer.page.workers().length;
  await startExport();
  await viewer.page.$eval('#export-message [aria-label=Cancel]', (button) => button.click());
  await viewer.page.evaluate(() => globalThis.resume());
  await expect.poll(() => viewer.page.workers().length, { timeout: 60_000 }).toBe(workers);
  await expectAtRest(viewer);
  expect([readdirSync(dirname(path)), viewer.page.url(), await viewer.text('#export-plan')]).toEqual([
    [],
    address,
    plan,
  ]);

  await startExport();
  await viewer.loseDevice();
  expect(await viewer.text('#export-message')).toContain('Exporting terrain-unity.zip');
  await viewer.page.evaluate(() => globalThis.resume());
  const { files } = await bake(createField(recipe), 'terrain-unity.zip', { engine: 'unity', set: true, size: 513 });
  expect((await viewer.saved(path)).equals(files[0].bytes)).toBe(true);
  await viewer.says('#export-message', 'Saved terrain-unity.zip');
  expect(pictureDistance(picture, await viewer.picture())).toBe(0);
});
