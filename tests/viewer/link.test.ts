import { expect, test } from 'vitest';
import { useFolder } from '../support/cli.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const inFolder = useFolder();

/** A link holds angles to a thousandth of a degree, which moves a picture by less than this many levels of 255. */
const SAME = 0.2;

async function moveCamera({ page }) {
  for (const key of ['ArrowLeft', 'ArrowUp', '+', 'd']) await page.keyboard.press(key);
}

const queryOf = async ({ page }) => Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.search)));

test('a reload keeps the camera, the view and the time, also after an edit that moves the opening view', async () => {
  const viewer = await open('?preset=highlands&size=48', { playing: true });
  await viewer.type('time', 12.5);
  const reloaded = async () => {
    const before = await viewer.picture();
    await viewer.page.keyboard.press('Shift');
    await viewer.page.reload();
    await viewer.until(() => document.documentElement.dataset.state === 'ready');
    expect(pictureDistance(before, await viewer.picture())).toBeLessThan(SAME);
    return before;
  };
  await viewer.type('amplitude', 400);
  const home = await reloaded();
  await moveCamera(viewer);
  await viewer.choose('view', 'slope');
  expect(pictureDistance(home, await reloaded())).toBeGreaterThan(3);
  expect(await queryOf(viewer)).toMatchObject({ view: 'slope', time: '12.5', orbit: expect.any(String) });
});

test('Home takes the camera out of the link at once', async () => {
  const viewer = await open('?preset=octaves&size=32');
  await moveCamera(viewer);
  const links = await (
    await viewer.button('Home')
  ).evaluate((home) => [location.search, home.click(), location.search]);
  expect(links[0]).toContain('orbit=');
  expect(links[2]).not.toContain('orbit=');
});

test('Back and Forward step through presets, and Back and Undo each return to the camera that was left', async () => {
  const viewer = await open('?preset=octaves&size=32');
  await moveCamera(viewer);
  const left = await viewer.picture();
  await viewer.choose('preset', 'dunes');
  await viewer.settle();
  await viewer.click('Undo');
  expect(pictureDistance(left, await viewer.picture())).toBe(0);
  await viewer.click('Redo');
  await viewer.choose('preset', 'highlands');
  await viewer.type('seed', 3);

  await viewer.page.goBack();
  expect(await queryOf(viewer)).toEqual({ preset: 'dunes', size: '32' });
  await viewer.page.goBack();
  expect(pictureDistance(left, await viewer.picture())).toBeLessThan(SAME);
  await viewer.page.goForward();
  await viewer.page.goForward();
  expect(JSON.parse(await viewer.download('Save', inFolder('terrain.json'))).seed).toBe(3);
});

test.each(['?preset=octaves&size=32&center=900,-40', '?preset=asteroid&edge=0'])(
  'a camera that is saved in the recipe of %s is its opening view',
  async (address) => {
    const viewer = await open(address);
    // The second time, the recipe has a camera already.
    for (let times = 0; times < 2; times++) {
      await moveCamera(viewer);
      const chosen = await viewer.picture();
      await viewer.click('Save camera');
      await viewer.page.keyboard.press('ArrowRight');
      await viewer.click('Home');
      expect(pictureDistance(chosen, await viewer.picture())).toBeLessThan(SAME);
    }
    expect(await queryOf(viewer)).not.toHaveProperty('orbit');
    expect((await viewer.recipe()).look.camera.target).toHaveLength(3);
  },
);

test('a curve point that is dragged past the next leaves its last good value on screen and in the link', async () => {
  const viewer = await open('?preset=islands&size=32', { viewport: { width: 720, height: 400 } });
  const { mouse } = viewer.page;
  const { points } = (await viewer.recipe()).curve;
  await viewer.click('Height curve');
  const grip = await (await viewer.row('from', 1)).$('.grip');
  await grip.scrollIntoView();
  const { x, y, width, height } = await grip.boundingBox();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + 3000, y, { steps: 150 });
  await mouse.up();

  const [from] = (await viewer.recipe()).curve.points[1];
  expect(from).toBeGreaterThan(points[1][0]);
  expect(from).toBeLessThan(points[2][0]);
  expect(JSON.parse(await viewer.download('Save', inFolder('terrain.json')))).toEqual(await viewer.recipe());
});
