import { expect, test } from 'vitest';
import { pictureDistance, screenshotOf } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const SMALL = '?preset=octaves&size=48';
const [FULL, ROUGHEST] = ['240×150 pixels', '170×107 pixels'];

/** Makes any machine a very slow software adapter, in the viewer's eyes. The real one still does all the work. */
function slowMachine() {
  const info = { vendor: 'a', architecture: 'CPU', device: '', description: '', isFallbackAdapter: true };
  Object.defineProperty(GPUAdapter.prototype, 'info', { value: info });
  const real = performance.now.bind(performance);
  performance.now = () => real() + (globalThis.skipped ?? 0);
  const { onSubmittedWorkDone } = GPUQueue.prototype;
  GPUQueue.prototype.onSubmittedWorkDone = async function () {
    await onSubmittedWorkDone.call(this);
    globalThis.skipped = (globalThis.skipped ?? 0) + 1000;
  };
}

/** Lists the pictures that reach the canvas, and can turn the camera at every frame until some more have. */
function watchPictures() {
  const pictures = (globalThis.pictures = []);
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    const texture = getCurrentTexture.call(this);
    const { computePasses } = globalThis.watched.counts;
    const size = `${texture.width}×${texture.height} pixels`;
    const textOf = (id) => document.getElementById(id).textContent;
    queueMicrotask(() => pictures.push({ size, said: textOf('drawn'), standIn: textOf('stand-in'), computePasses }));
    return texture;
  };
  globalThis.turnFor = async (count) => {
    const first = pictures.length;
    while (pictures.length < first + count) {
      for (const type of ['keydown', 'keyup'])
        dispatchEvent(new KeyboardEvent(type, { key: 'ArrowLeft', code: 'ArrowLeft' }));
      await new Promise(requestAnimationFrame);
    }
    return pictures.slice(first);
  };
  /** Resolves when a picture has been partly drawn. */
  globalThis.midPicture = () =>
    new Promise((resolve) => {
      const progress = document.querySelector('#progress');
      new MutationObserver(() => progress.textContent && resolve()).observe(progress, { childList: true });
    });
}

const openSlow = (address, options) => open(address, { ...options, prepare: [slowMachine, watchPictures] });
const turnFor = (viewer, count) => viewer.page.evaluate((count) => globalThis.turnFor(count), count);

test.each([
  ['grid', '?preset=octaves&size=130'],
  ['flight', `${SMALL}&mode=fly`],
  ['mesh', '?preset=asteroid&edge=0'],
])('a slow %s moves with fewer pixels, and at rest is the picture of full quality', async (_, address) => {
  const viewer = await openSlow(address);
  await viewer.settle();
  const moving = await turnFor(viewer, 4);
  expect(moving.map(({ size, said }) => [size, said])).toEqual(Array(4).fill([ROUGHEST, ROUGHEST]));
  const rested = await viewer.picture();
  expect(await viewer.text('#drawn')).toBe(FULL);
  await viewer.choose('quality', 'high');
  expect(pictureDistance(rested, await viewer.picture())).toBe(0);
});

test('a move does not wait for a sharp picture that is under way', async () => {
  const viewer = await openSlow(SMALL);
  await viewer.settle();
  const [next] = await viewer.page.evaluate(async ({ turnFor, midPicture } = globalThis) => {
    await turnFor(1);
    await midPicture();
    return turnFor(1);
  });
  expect(next.size).toBe(ROUGHEST);
});

test('slow ground moves in sharp pictures, and stands still while the camera turns', async () => {
  const viewer = await openSlow('?preset=additive-waves&size=48', { playing: true });
  const sharpOnes = (count) =>
    viewer.until(
      (count, size) => globalThis.pictures.slice(-count).filter((each) => each.size === size).length === count,
      count,
      FULL,
    );
  await sharpOnes(3);
  const turning = await turnFor(viewer, 5);
  expect(turning.at(-1)).toMatchObject({ size: ROUGHEST, computePasses: turning[1].computePasses });
  await sharpOnes(2);
  expect((await viewer.counts()).computePasses).toBeGreaterThan(turning.at(-1).computePasses);
});

test('alpine has a million vertices, and a small grid stands in at first and after an edit', async () => {
  const viewer = await openSlow('?preset=alpine');
  expect(await viewer.text('#vertices')).toBe('1,048,576');
  expect(await viewer.text('#note')).toMatch(/only shaded: \d wavelengths, from [\d.]+ to 1.24$/);
  await viewer.settle();
  const pictures = await viewer.page.evaluate(() => globalThis.pictures);
  expect([pictures[0], pictures.at(-1)]).toMatchObject([{ standIn: '65,536 of ' }, { standIn: '', size: FULL }]);
  await viewer.type('seed', 5);
  await viewer.until((count) => globalThis.pictures.length > count, pictures.length);
  expect((await viewer.page.evaluate(() => globalThis.pictures))[pictures.length].standIn).toBe('65,536 of ');
  expect(await viewer.text('#messages')).toBe('');
});

test('Verify waits for the real grid while a stand-in shows', async () => {
  const holdStandIn = () => {
    globalThis.turning = setInterval(() => dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft' })));
  };
  const viewer = await open('?preset=additive-waves&size=520', { prepare: [slowMachine, holdStandIn] });
  await viewer.click('Verify');
  await viewer.page.evaluate(() => clearInterval(globalThis.turning));
  await viewer.says('#verify-message', 'PASS');
});

test('a chosen quality holds while the camera moves, and is kept in the address', async () => {
  const viewer = await openSlow(`${SMALL}&quality=low`);
  const search = () => viewer.page.evaluate(() => location.search.replace(/&orbit=.*/, ''));
  const expected = { low: '60×38 pixels', medium: '120×75 pixels', high: FULL, best: `${FULL}, antialiased` };
  for (const [quality, said] of Object.entries(expected)) {
    if (quality !== 'low') await viewer.choose('quality', quality);
    await viewer.settle();
    expect(await viewer.text('#drawn')).toBe(said);
    expect((await turnFor(viewer, 3)).map((each) => each.said)).toEqual([said, said, said]);
    expect(await search()).toBe(`${SMALL}&quality=${quality}`);
  }
  await viewer.choose('preset', 'dunes');
  expect(await search()).toBe('?preset=dunes&size=48&quality=best');
  await viewer.choose('quality', 'auto');
  expect(await search()).toBe('?preset=dunes&size=48');
});

test('a link with an unknown quality lists the known ones, and still opens its terrain', async () => {
  const viewer = await open(`${SMALL}&quality=ultra`);
  expect(await viewer.text('[role=alert]')).toContain('quality is "ultra". Use one of auto, low, medium, high, best.');
  await viewer.says('#vertices', '2,304');
});

test('no pipeline blocks the page, and the old picture can be turned while one compiles', async () => {
  const gatePipelines = () => {
    globalThis.blocking = [];
    for (const method of ['createRenderPipeline', 'createComputePipeline']) {
      const { [method]: blocking, [`${method}Async`]: background } = GPUDevice.prototype;
      GPUDevice.prototype[method] = function (descriptor) {
        globalThis.blocking.push(descriptor.label);
        return blocking.call(this, descriptor);
      };
      GPUDevice.prototype[`${method}Async`] = async function (descriptor) {
        return (await Promise.all([background.call(this, descriptor), globalThis.gate]))[0];
      };
    }
  };
  const viewer = await open('?preset=octaves&size=130&quality=high', { prepare: [gatePipelines, watchPictures] });
  const lit = await viewer.picture();
  await viewer.page.evaluate(() => void (globalThis.gate = new Promise((resolve) => (globalThis.release = resolve))));
  await viewer.choose('view', 'normal');
  await turnFor(viewer, 2);
  await viewer.page.evaluate(() => dispatchEvent(new KeyboardEvent('keydown', { key: 'Home' })));
  await viewer.page.addStyleTag({ content: 'body > :not(#picture) { opacity: 0 !important }' });
  await expect.poll(async () => pictureDistance(lit, await screenshotOf(viewer.page)), { timeout: 60_000 }).toBe(0);
  await viewer.page.evaluate(() => globalThis.release());
  expect(pictureDistance(lit, await viewer.picture())).toBeGreaterThan(3);

  await viewer.choose('view', 'lit');
  await viewer.settle();
  const changes = [
    () => viewer.choose('noise', 'gradient'),
    () => viewer.toggle('shadows'),
    () => viewer.choose('mode', 'fly'),
    () => viewer.choose('noise', 'value'),
    () => viewer.toggle('shadows'),
    () => viewer.choose('preset', 'asteroid'),
    () => viewer.choose('noise', 'value'),
    () => viewer.choose('quality', 'best'),
  ];
  for (const change of changes) {
    const { pipelines } = await viewer.counts();
    await change();
    await viewer.settle();
    expect((await viewer.counts()).pipelines, String(change)).toBeGreaterThan(pipelines);
  }
  expect(await viewer.page.evaluate(() => globalThis.blocking)).toEqual([]);
  expect(await viewer.state()).toBe('ready');
});
