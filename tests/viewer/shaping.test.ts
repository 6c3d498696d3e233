// The tools and handles on the picture, worked by the real mouse, fingers and keyboard.
import { expect, test } from 'vitest';
import { createField, sampleHeight } from '../../src/index.js';
import { recipeToFragment } from '../../src/io/recipe-link.js';
import { pictureDistance, pixelAt } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();

/** The picture is about 440 by 400, with the panel open beside it. */
const WINDOW = { viewport: { width: 720, height: 440 } };
const HILLS = { kind: 'fbm', noise: 'gradient', wavelength: 500, amplitude: 30, octaves: 2 };
const HILL = { kind: 'stamp', name: 'knoll', center: [0, 0], radius: 150, height: 80 };

function linkTo(layers, query = '', elevation = 50) {
  const camera = { azimuth: 180, elevation, zoom: 1.6, target: [0, 0, 0] };
  const { recipe } = createField({ version: 1, grid: { size: 64, extent: 1000 }, layers, look: { camera } });
  return `?quality=low&view=normal${query}${recipeToFragment(recipe)}`;
}

const handle = (label) => `[data-handle="${label}"]`;
const layersOf = async (viewer) => (await viewer.recipe()).layers;
const lastLayer = async (viewer) => (await layersOf(viewer)).at(-1);
const cameraOf = ({ page }) => page.evaluate(() => new URLSearchParams(location.search).get('orbit'));
const focused = ({ page }) => page.evaluate(() => document.activeElement.dataset.handle);
const selectedInPanel = ({ page }) => page.evaluate(() => document.querySelector('#panel [aria-current]')?.ariaLabel);

async function middleOf({ page }, selector) {
  const { x, y, width, height } = await (await page.$(selector)).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(viewer, from, [right, down], beforeRelease) {
  const { mouse } = viewer.page;
  const [x, y] = typeof from === 'string' ? await middleOf(viewer, handle(from)) : from;
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + right, y + down, { steps: 2 });
  await beforeRelease?.();
  await mouse.up();
  return [x + right, y + down];
}

async function draw({ page }, tool, pixels) {
  await page.click(`#shaping [aria-label=${tool}]`);
  for (const pixel of pixels) await page.mouse.click(...pixel);
}

/** The x and z that the probe reads at a pixel. It casts its own ray. */
async function probe(viewer, pixel) {
  await viewer.settle();
  await viewer.page.mouse.move(600, 5);
  await viewer.until(() => document.querySelector('#probe').textContent === '');
  await viewer.page.mouse.move(...pixel);
  await viewer.says('#probe', 'height');
  return /x (\S+) +z (\S+)/
    .exec(await viewer.text('#probe'))
    .slice(1)
    .map(Number);
}

function expectNear(actual, expected, within) {
  expect(Math.hypot(actual[0] - expected[0], actual[1] - expected[1]), `${actual} and ${expected}`).toBeLessThan(
    within,
  );
}

test('a stamp lands under the pointer, and each drag of a handle is one step that compiles nothing', async () => {
  const viewer = await open(linkTo([HILLS]), WINDOW);
  const { keyboard } = viewer.page;
  const clicked = await probe(viewer, [200, 260]);
  await draw(viewer, 'mesa', [[200, 260]]);
  const placed = await lastLayer(viewer);
  expect(placed).toMatchObject({ kind: 'stamp', shape: 'mesa', name: 'mesa' });
  expectNear(placed.center, clicked, 3);
  expect(await selectedInPanel(viewer)).toBe('2. mesa');
  const before = { picture: await viewer.picture(), ...(await viewer.counts()), camera: await cameraOf(viewer) };

  const released = await drag(viewer, 'centre', [50, 30]);
  expectNear(await middleOf(viewer, handle('centre')), released, 2);
  await drag(viewer, 'radius', [30, 0]);
  await drag(viewer, 'height', [0, -20]);
  const shaped = await lastLayer(viewer);
  expect(shaped.radius).toBeGreaterThan(1.3 * placed.radius);
  expect(shaped.height).toBeGreaterThan(1.3 * placed.height);
  expect(pictureDistance(before.picture, await viewer.picture())).toBeGreaterThan(0.5);
  expect([(await viewer.counts()).pipelines, await cameraOf(viewer)]).toEqual([before.pipelines, before.camera]);
  await drag(viewer, 'centre', [-60, 0], () => keyboard.press('Escape'));
  expect(await lastLayer(viewer)).toEqual(shaped);

  // A drag elsewhere turns the camera, and the handle stays on its place.
  await drag(viewer, [60, 330], [70, 10]);
  await viewer.settle();
  expect(await cameraOf(viewer)).not.toBe(before.camera);
  expectNear(await probe(viewer, await middleOf(viewer, handle('centre'))), shaped.center, 5);

  for (let step = 0; step < 3; step++) await viewer.click('Undo');
  expect(await lastLayer(viewer)).toEqual(placed);

  await viewer.page.click('#shaping input');
  await keyboard.type('table wadi\n');
  expect(await selectedInPanel(viewer)).toBe('2. table wadi');
  await keyboard.press('Escape');
  expect([await selectedInPanel(viewer), await viewer.page.$(handle('centre'))]).toEqual([undefined, null]);
  await viewer.page.mouse.click(...(await middleOf(viewer, '.markers .mark')));
  expect(await selectedInPanel(viewer)).toBe('2. table wadi');
  await viewer.click('1. fbm');
  expect(await viewer.text('#shaping .guide')).toContain('It lies everywhere');
});

test('paths and polygons are drawn, and their points are moved, raised, inserted and removed', async () => {
  const viewer = await open(linkTo([HILLS]), WINDOW);
  const { keyboard, mouse } = viewer.page;
  const corners = [
    [120, 220],
    [220, 280],
    [330, 220],
  ];
  await draw(viewer, 'road', corners.slice(0, 1));
  await keyboard.press('Enter');
  expect(await viewer.text('#shaping .guide')).toContain('The road needs 2 points');
  await keyboard.press('Escape');
  await mouse.click(...corners[1]);
  expect(await layersOf(viewer)).toHaveLength(1);

  await draw(viewer, 'road', corners.slice(0, 2));
  await mouse.click(...corners[2], { count: 2 });
  const heights = async () => (await lastLayer(viewer)).points.map(([, y]) => y);
  expect(await heights()).toEqual([null, null, null]);
  await drag(viewer, 'new point after 1', [-10, 50]);
  await drag(viewer, 'point 2 height', [0, -20]);
  expect(await heights()).toEqual([null, expect.any(Number), null, null]);
  const [x, y, z] = (await lastLayer(viewer)).points[1];
  expect(y).toBeGreaterThan(sampleHeight(createField({ version: 1, layers: [HILLS] }), x, z) + 20);
  await viewer.page.click('#shaping ::-p-text(Follow the ground)');
  await mouse.click(...(await middleOf(viewer, handle('point 3'))), { count: 2 });
  expect(await heights()).toEqual([null, null, null]);
  for (let step = 0; step < 4; step++) await viewer.click('Undo');
  expectNear(await middleOf(viewer, handle('point 2')), corners[1], 2);
  expect(await heights()).toHaveLength(3);

  // A polygon closes at its first corner.
  await draw(viewer, 'site', [...corners, corners[0]]);
  expect(await lastLayer(viewer)).toMatchObject({ kind: 'level', blend: 'replace', mask: { polygon: { length: 3 } } });
  await mouse.click(...(await middleOf(viewer, handle('mask corner 2'))));
  await keyboard.press('Delete');
  expect(await viewer.text('#shaping .guide')).toContain('no point to spare');
  await viewer.click('1. fbm');
  await draw(viewer, 'outline', corners);
  await keyboard.press('Enter');
  expect(await layersOf(viewer)).toMatchObject([{ mask: { polygon: { length: 3 } } }, {}, {}]);
});

test('the keyboard alone selects a layer and nudges its handles', async () => {
  const viewer = await open(linkTo([HILLS, HILL]), WINDOW);
  const press = async (...keys) => {
    for (const key of keys) await viewer.page.keyboard.press(key);
  };
  await press('Tab', 'Tab', 'Tab', 'Enter');
  expect([await focused(viewer), await selectedInPanel(viewer)]).toEqual(['centre', '2. knoll']);
  await press('ArrowRight', 'ArrowUp', 'Tab', 'ArrowDown', 'Tab', 'ArrowUp');
  expect(await focused(viewer)).toBe('radius');
  const { center, height, radius } = await lastLayer(viewer);
  // The camera looks north.
  expect([...center, height - HILL.height, radius - HILL.radius].map(Math.sign)).toEqual([1, -1, -1, 1]);
  expect(await cameraOf(viewer)).toBeNull();
  await press('Delete');
  expect(await layersOf(viewer)).toHaveLength(1);
  expect(await viewer.page.evaluate(() => document.activeElement.id)).toBe('picture');
});

test('fingers draw and drag in flight without steering it, and a mesh has no tools', async () => {
  const viewport = { width: 390, height: 500, hasTouch: true };
  const viewer = await open(linkTo([HILLS], '&mode=fly&size=128&eye=0,400,500&facing=0,-40'), { viewport });
  const { page } = viewer;
  const pose = () => page.evaluate(() => [...new URLSearchParams(location.search)].join());
  await viewer.settle();
  const before = await pose();
  await page.tap('#shaping [aria-label=valley]');
  await page.touchscreen.tap(100, 250);
  await page.tap('#shaping ::-p-text(Cancel)');
  await page.tap('#shaping [aria-label=valley]');
  await page.touchscreen.tap(100, 300);
  await page.touchscreen.tap(290, 340);
  await page.tap('#shaping ::-p-text(Finish)');
  const drawn = await lastLayer(viewer);
  expect(drawn).toMatchObject({ name: 'valley', blend: 'min', descend: true, points: { length: 2 } });

  // A finger need not hit the handle exactly.
  const [x, y] = await middleOf(viewer, handle('point 1'));
  const finger = await page.touchscreen.touchStart(x + 12, y + 12);
  await finger.move(x + 12, y + 40);
  await finger.move(x + 12, y + 72);
  await finger.end();
  expect((await lastLayer(viewer)).points[0][2]).toBeGreaterThan(drawn.points[0][2] + 30);
  await viewer.settle();
  expect(await pose()).toBe(before);
  await viewer.click('Undo');
  expect(await lastLayer(viewer)).toEqual(drawn);

  await viewer.choose('preset', 'asteroid');
  await viewer.until(() => document.querySelector('#shaping').childElementCount === 0);
});

test('the mask is tinted on the ground, and a hill in front hides it', async () => {
  const patch = { kind: 'level', height: 0, blend: 'replace', mask: { radius: 120, center: [0, -300] } };
  const hill = { ...HILL, height: 200, center: [0, -50], radius: 120 };
  const viewer = await open(linkTo([patch, hill], '', 20), WINDOW);
  const plain = await viewer.picture();
  await viewer.click('1. level');
  const [x, y] = await middleOf(viewer, handle('mask centre'));
  const [rim] = await middleOf(viewer, handle('mask radius'));
  await viewer.page.click('#shaping [aria-label=mask]');
  const tinted = await viewer.picture();
  const greenLost = (across) => pixelAt(plain, across, y)[1] - pixelAt(tinted, across, y)[1];
  expect(greenLost(x + 0.8 * (rim - x))).toBeGreaterThan(60);
  expect([greenLost(x), greenLost(x + 1.6 * (rim - x))]).toEqual([0, 0]);
  await viewer.page.click('#shaping [aria-label=mask]');
  expect(pictureDistance(plain, await viewer.picture())).toBe(0);
});

test('the panel edits names, blends, lists of masks and points, and a long list draws only its open layers', async () => {
  const points = [-200, 200].map((x) => [x, 5, 0]);
  const viewer = await open(linkTo([{ kind: 'path', points, width: 40 }]));
  await viewer.type('name', 'dyke');
  await viewer.choose('blend', 'max');
  await viewer.type('y', '');
  await viewer.toggle('mask');
  await viewer.choose('by', 'slope');
  await viewer.click('Add mask');
  expect(await lastLayer(viewer)).toMatchObject({
    name: 'dyke',
    blend: 'max',
    points: [[-200, null, 0], points[1]],
    mask: [{ slope: [25, 90] }, { wavelength: 333 }],
  });
  await viewer.click('Remove mask 1');
  expect((await lastLayer(viewer)).mask).toMatchObject({ wavelength: 333 });
  await expect(viewer.button('+ heightmap')).rejects.toThrow('0 buttons');

  const many = Array.from({ length: 200 }, (_, at) => ({ ...HILL, name: `hill ${at + 1}`, center: [4 * at - 400, 0] }));
  await viewer.drop('many.json', JSON.stringify({ version: 1, grid: { size: 16 }, layers: many }));
  await viewer.says('#panel', '200. hill 200');
  await viewer.click('150. hill 150');
  await viewer.type('radius', 77, -1);
  expect((await layersOf(viewer))[149].radius).toBe(77);
  expect((await viewer.labels()).filter((label) => label === 'radius').length).toBeLessThan(3);
});
