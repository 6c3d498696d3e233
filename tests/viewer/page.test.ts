import { expect, test } from 'vitest';
import { graininess, pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const SMALL = '?preset=octaves&size=48';

test('a million vertices animate, and their frames create nothing', async () => {
  const viewer = await open('?preset=highlands&size=1024&quality=high', { playing: true });
  expect(await viewer.state()).toBe('ready');
  expect(await viewer.text('#vertices')).toBe('1,048,576');
  expect(await viewer.page.$('#adapter-message')).toBeNull();
  const before = await viewer.counts();
  await viewer.until((passes) => globalThis.watched.counts.computePasses >= passes + 2, before.computePasses);
  expect(await viewer.counts()).toMatchObject({ pipelines: before.pipelines, buffers: before.buffers });
  await viewer.says('#draw', 'ms');
  expect(await viewer.text('#hud')).toMatch(/compute [\d.]+ ms\s+draw [\d.]+ ms\s+\w+/);
});

test('a still scene computes nothing while time runs, and draws only when the camera moves', async () => {
  const viewer = await open(`${SMALL}&quality=high`, { playing: true });
  await viewer.settle();
  const { computePasses, renderPasses } = await viewer.counts();
  // One pass for the heights, and one for the light.
  expect(computePasses).toBe(2);
  await viewer.page.keyboard.press('ArrowLeft');
  await viewer.settle();
  expect(await viewer.counts()).toMatchObject({ computePasses, renderPasses: 2 * renderPasses });
});

test('mouse, touch and keys each orbit, pan and zoom', async () => {
  const viewer = await open(SMALL, { viewport: { width: 320, height: 200, hasTouch: true } });
  const { mouse, keyboard, touchscreen } = viewer.page;
  await viewer.page.addStyleTag({ content: '#panel { display: none }' });
  const drag = async (button) => {
    await mouse.move(150, 60);
    await mouse.down({ button });
    await mouse.move(190, 70);
    await mouse.up({ button });
  };
  const touch = async (...paths) => {
    const fingers = [];
    for (const [from] of paths) fingers.push(await touchscreen.touchStart(from, 60));
    for (const [index, [, to]] of paths.entries()) await fingers[index].move(to, 60);
    for (const finger of fingers) await finger.end();
  };
  const moves = [
    () => drag('left'),
    () => drag('right'),
    () => mouse.wheel({ deltaY: -200 }),
    () => touch([150, 200]),
    () => touch([100, 140], [200, 240]),
    () => touch([130, 90], [190, 230]),
    ...['ArrowUp', 'd', '+'].map((key) => () => keyboard.press(key)),
  ];
  const home = await viewer.picture();
  for (const move of moves) {
    await move();
    expect(pictureDistance(home, await viewer.picture()), String(move)).toBeGreaterThan(3);
    await keyboard.press('Home');
  }
  expect(pictureDistance(home, await viewer.picture())).toBe(0);
});

test('the canvas follows the window and the pixel ratio', async () => {
  const viewer = await open(SMALL);
  await viewer.page.setViewport({ width: 360, height: 500, deviceScaleFactor: 2 });
  await viewer.until(() => {
    const { width, height, clientHeight } = document.querySelector('#picture');
    return width === 720 && height === 2 * clientHeight && clientHeight > 300;
  });
});

test('each view differs, and Verify reports the error, its place and the tolerance', async () => {
  const viewer = await open(SMALL);
  await viewer.click('Verify');
  await viewer.says('#verify-message', 'PASS');
  expect(await viewer.text('#verify-message')).toMatch(
    /Height: largest error \S+, tolerance 1.03e-3, at vertex \(\d+, \d+\)/,
  );
  const pictures = [await viewer.picture()];
  for (const mode of ['wireframe', 'normal', 'slope', 'error']) {
    await viewer.choose('view', mode);
    const picture = await viewer.picture();
    for (const other of pictures) expect(pictureDistance(picture, other), mode).toBeGreaterThan(3);
    pictures.push(picture);
  }
});

test("an adapter that calls itself hardware gets antialiasing and the GPU's own clock", async () => {
  // Only the adapter's description changes. All the work is still done by the real one.
  const prepare = () => {
    const info = { vendor: 'a', architecture: 'card', device: '', description: '', isFallbackAdapter: false };
    Object.defineProperty(GPUAdapter.prototype, 'info', { value: info });
  };
  const viewer = await open(SMALL, { prepare });
  await viewer.until(() => /draw [\d.]*[1-9]/.test(document.querySelector('#draw').textContent));
  expect([await viewer.state(), await viewer.text('#adapter')]).toEqual(['ready', 'a card']);
  await viewer.settle();
  expect(await viewer.text('#drawn')).toBe('240×150 pixels, antialiased');
  expect(
    await viewer.page.evaluate(() => [...globalThis.watched.live].some(({ sampleCount }) => sampleCount === 4)),
  ).toBe(true);

  await viewer.choose('mode', 'fly');
  await viewer.says('#vertices', '75,088');
  expect(graininess(await viewer.picture())).toBeGreaterThan(1);
  expect(await viewer.state()).toBe('ready');
});

test('a device lost in the middle of an animated frame is replaced', async () => {
  const viewer = await open('?preset=additive-waves', { playing: true });
  await viewer.page.evaluate(() => {
    const [device] = globalThis.watched.devices;
    device.queue.submit = (work) => (GPUQueue.prototype.submit.call(device.queue, work), device.destroy());
  });
  await viewer.until(
    () => globalThis.watched.devices.length === 2 && document.documentElement.dataset.state === 'ready',
  );
  expect(await viewer.page.$('[role=alert]')).toBeNull();
});

test.each([
  ['has no WebGPU', () => delete Navigator.prototype.gpu],
  ['gave no adapter', () => (navigator.gpu.requestAdapter = async () => null)],
])('a browser that %s is told so, and gets a hillshade that follows the panel', async (reason, prepare) => {
  const viewer = await open('?preset=highlands', { prepare });
  expect(await viewer.state()).toBe('error');
  expect(await viewer.text('[role=alert]')).toContain(reason);
  const first = await viewer.picture();
  expect(graininess(first)).toBeGreaterThan(2);
  await viewer.type('seed', 99);
  expect(pictureDistance(first, await viewer.picture())).toBeGreaterThan(3);
});

test('Benchmark times this adapter, and its figures can be copied', async () => {
  const viewer = await open(SMALL, { viewport: { width: 700, height: 150 } });
  await viewer.page
    .browserContext()
    .overridePermissions(new URL(viewer.page.url()).origin, ['clipboard-read', 'clipboard-sanitized-write']);
  await viewer.click('Benchmark');
  await (await viewer.page.waitForSelector('#benchmark-message .buttons button', { timeout: 150_000 })).click();
  await viewer.says('#benchmark-message', 'Copied');
  const copied = await viewer.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain(`Adapter: ${await viewer.text('#adapter')}`);
  expect(copied).toMatch(/ours is [\d.]+× as fast/);
  expect(await viewer.page.$('progress')).toBeNull();
});
