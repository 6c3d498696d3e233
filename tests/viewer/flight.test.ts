import { parse as parseNpy } from 'npyjs';
import { expect, test } from 'vitest';
import { silhouetteOf } from '../../src/gpu/clipmap/silhouette.js';
import { createField, generateGrid, presets, sampleSurface } from '../../src/index.js';
import { recipeToFragment } from '../../src/io/recipe-link.js';
import { useFolder } from '../support/cli.js';
import { graininess } from '../support/pictures.js';
import { bufferOf } from '../support/readers.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const inFolder = useFolder();
const field = createField(presets.octaves);
const FLIGHT = '?preset=octaves&size=64&mode=fly';

/** The eye and the facing in the address, once the picture has come to rest and the address has followed. */
async function poseOf(viewer) {
  await viewer.settle();
  // On the page's own clock, so that its next turn at writing the address comes first.
  await viewer.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 450)));
  const { searchParams } = new URL(await viewer.page.evaluate(() => location.href));
  const [x, y, z, azimuth, elevation] = ['eye', 'facing'].flatMap((name) =>
    searchParams.get(name).split(',').map(Number),
  );
  return { x, y, z, azimuth, elevation };
}

test('a link opens a flight far out; keys, mouse and touch fly it; and this area is exported', async () => {
  const viewer = await open(`${FLIGHT}&eye=10000000,300,-10000000&facing=90,0`, {
    viewport: { width: 160, height: 100, hasTouch: true },
  });
  const { mouse, keyboard, touchscreen } = viewer.page;
  expect(await viewer.state()).toBe('ready');
  expect(graininess(await viewer.picture())).toBeGreaterThan(0.5);
  await viewer.page.addStyleTag({ content: '#panel, #hud { display: none }' });
  let pose = await poseOf(viewer);
  expect(pose).toEqual({ x: 1e7, y: 300, z: -1e7, azimuth: 90, elevation: 0 });

  /** The sign of the change in each part of the pose. */
  const signsAfter = async (action) => {
    await action();
    const before = pose;
    pose = await poseOf(viewer);
    const signs = Object.entries(pose).map(([name, value]) => [name, Math.sign(value - before[name])]);
    return Object.fromEntries(signs.filter(([, sign]) => sign !== 0));
  };
  const pinch = async () => {
    const fingers = [await touchscreen.touchStart(70, 50), await touchscreen.touchStart(90, 50)];
    await fingers[1].move(110, 50);
    for (const finger of fingers) await finger.end();
  };
  const drag = async () => {
    await mouse.move(80, 50);
    await mouse.down();
    await mouse.move(60, 30);
    await mouse.up();
  };
  const type = (...keys) => Promise.all(keys.map((key) => keyboard.press(key)));
  expect(await signsAfter(() => type('w', 'd', 'e'))).toEqual({ x: 1, y: 1, z: 1 });
  // The fingers part, which flies on, and their middle moves right, which slides left.
  expect(await signsAfter(pinch)).toEqual({ x: 1, z: -1 });
  expect(await signsAfter(drag)).toEqual({ azimuth: 1, elevation: -1 });

  await mouse.click(80, 50, { count: 2 });
  await viewer.until((x) => new URLSearchParams(location.search).get('eye').split(',')[0] > x, pose.x);
  await keyboard.press('c');
  pose = await poseOf(viewer);

  await viewer.choose('format', 'npy');
  const { data } = parseNpy(bufferOf(await viewer.download('Export this area', inFolder('octaves.npy'))));
  const { heights } = generateGrid(field, { size: 64, center: [pose.x, pose.z] });
  // The address holds the position to a thousandth.
  expect(Math.max(...heights.map((height, n) => Math.abs(height - data[n])))).toBeLessThan(0.01);
});

test('the eye stays above the ground, speed follows altitude, and an orbit and back keeps the place', async () => {
  const viewer = await open(`${FLIGHT}&eye=40,-500,7&facing=0,0`, { viewport: { width: 160, height: 100 } });
  await viewer.page.addStyleTag({ content: '#panel { display: none }' });
  const spacing = 0.75;
  const ground = sampleSurface(silhouetteOf(field), 40, 7, { size: 3, extent: 2 * spacing });
  const low = await poseOf(viewer);
  expect(low.y).toBeCloseTo(ground + 3 * spacing, 2);

  const distanceOfOneNotch = async (from) => {
    await viewer.page.mouse.move(80, 20);
    await viewer.page.mouse.wheel({ deltaY: -100 });
    return from.z - (await poseOf(viewer)).z;
  };
  const slow = await distanceOfOneNotch(low);
  await viewer.page.evaluate(() => {
    history.replaceState(null, '', location.href.replace(/eye=[^&]*/, 'eye=40,1000,7'));
    dispatchEvent(new Event('popstate'));
  });
  expect(slow).toBeGreaterThan(0);
  expect((await distanceOfOneNotch(await poseOf(viewer))) / slow).toBeGreaterThan(100);

  const high = await poseOf(viewer);
  await viewer.choose('mode', 'orbit');
  await viewer.says('#vertices', '4,096');
  await viewer.choose('mode', 'fly');
  await viewer.says('#vertices', '75,088');
  expect(await poseOf(viewer)).toEqual(high);
});

test('a pilot who has left a bounded land is told, and can go back', async () => {
  const { recipe } = createField({
    version: 1,
    grid: { size: 64, extent: 100 },
    layers: [{ kind: 'fbm', wavelength: 30, amplitude: 9, octaves: 2, mask: { radius: 40 } }],
  });
  const viewer = await open(`?mode=fly&size=64&eye=900,30,0${recipeToFragment(recipe)}`);
  expect(await viewer.text('#lost-message')).toContain('You have left the land behind');
  await viewer.page.$eval('#lost-message button', (button) => button.click());
  expect(Math.abs((await poseOf(viewer)).x)).toBeLessThan(100);
  expect(await viewer.text('#messages')).toBe('');

  await viewer.page.goto(new URL(`${FLIGHT}&eye=9e5,300,0`, viewer.page.url()).href, { timeout: 0 });
  expect(await viewer.text('#messages')).toBe('');
});

test('a walk keeps the eye 1.7 above the ground wherever it looks, and is in the link', async () => {
  const viewer = await open(`${FLIGHT}&eye=40,500,7&facing=0,60`, { viewport: { width: 160, height: 100 } });
  await viewer.page.addStyleTag({ content: '#panel { display: none }' });
  const eyeHeightAt = ({ x, y, z }) => y - sampleSurface(silhouetteOf(field), x, z, { size: 3, extent: 1.5 });
  await viewer.page.keyboard.press('g');
  const start = await poseOf(viewer);
  expect(viewer.page.url()).toContain('walk=1');
  expect(eyeHeightAt(start)).toBeCloseTo(1.7, 2);

  await viewer.page.mouse.move(80, 20);
  await viewer.page.mouse.wheel({ deltaY: -1000 });
  const end = await poseOf(viewer);
  expect(end.z).toBeLessThan(start.z - 0.5);
  expect(eyeHeightAt(end)).toBeCloseTo(1.7, 2);

  await viewer.toggle('walk');
  await viewer.page.mouse.wheel({ deltaY: -1000 });
  expect(eyeHeightAt(await poseOf(viewer))).toBeGreaterThan(3);
});
