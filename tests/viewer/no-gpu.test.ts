import { expect, test } from 'vitest';
import { useFolder } from '../support/cli.js';
import { useCommandCheck } from '../support/downloads.js';
import { pictureDistance, pixelAt } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const expectSameAsCommand = useCommandCheck(useFolder());
const openWithout = (address, options) => open(address, { ...options, prepare: () => delete Navigator.prototype.gpu });

/** The map's own pixels, before the browser scales them. */
async function mapOf(viewer) {
  await viewer.settle();
  return viewer.page.$eval('#picture', (canvas) => canvas.toDataURL());
}

/** Returns a function that makes a change, and checks that the picture is like none before it. */
async function watchChanges(viewer) {
  const pictures = [await viewer.picture()];
  return async (change) => {
    await change();
    const picture = await viewer.picture();
    for (const other of pictures) expect(pictureDistance(picture, other), String(change)).toBeGreaterThan(0.5);
    pictures.push(picture);
  };
}

test('with no GPU the map follows the view, the time and the place, and that area is exported', async () => {
  const viewer = await openWithout('?preset=highlands&size=48&mode=fly&eye=5000,300,-7000');
  const { command } = await expectSameAsCommand(viewer, 'Export this area', ['highlands.png', 'highlands.png.json']);
  expect(command).toContain('--center 5000,-7000 ');
  const flown = await mapOf(viewer);
  expect(await mapOf(await openWithout('?preset=highlands&size=48&center=5000,-7000'))).toBe(flown);
  await viewer.page.bringToFront();

  const expectChange = await watchChanges(viewer);
  await expectChange(() => viewer.page.keyboard.press('d'));
  expect(Number(new URL(viewer.page.url()).searchParams.get('eye').split(',')[0])).toBeGreaterThan(5000);
  await expectChange(() => viewer.type('time', 60));
  await expectChange(() => viewer.choose('view', 'slope'));
  await expectChange(() => viewer.choose('view', 'normal'));

  await viewer.page.$eval('#gpu-message .close', (button) => button.click());
  expect(await viewer.state()).toBe('ready');
  expect(await viewer.page.$eval('#loading', (words) => words.checkVisibility())).toBe(false);
});

test('with no GPU time runs', async () => {
  const viewer = await openWithout('?preset=additive-waves', { playing: true });
  await viewer.until(() => document.querySelector('#picture.hillshade'));
  const first = await viewer.page.$eval('#picture', (canvas) => canvas.toDataURL());
  await expect
    .poll(() => viewer.page.$eval('#picture', (canvas) => canvas.toDataURL()), { timeout: 60_000 })
    .not.toBe(first);
});

test('with no GPU a mesh has the outline that the GPU gives it, and can be turned', async () => {
  const address = '?preset=asteroid&edge=0&view=normal&orbit=100,30,4';
  const covered = (picture) =>
    Array.from({ length: picture.width * picture.height }, (_, at) => {
      const [red, green, blue] = pixelAt(picture, at % picture.width, at / picture.width);
      return red + green + blue > 120;
    });
  const expected = covered(await (await open(address)).picture());
  const viewer = await openWithout(address);
  const drawn = covered(await viewer.picture());
  const area = expected.filter(Boolean).length;
  expect(area).toBeGreaterThan(3000);
  expect(drawn.filter((each, at) => each !== expected[at]).length).toBeLessThan(area / 50);

  const expectChange = await watchChanges(viewer);
  await expectChange(() => viewer.page.keyboard.press('ArrowLeft'));
  await expectChange(() => viewer.choose('view', 'lit'));
  await expectChange(() => viewer.choose('view', 'before'));
  await expectSameAsCommand(viewer, 'Download', ['asteroid-displaced.glb']);
});
