import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createField, generateGrid, presets } from '../../src/index.js';
import { useFolder } from '../support/cli.js';
import { pictureDistance } from '../support/pictures.js';
import { EVERYTHING } from '../support/recipes.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const inFolder = useFolder();
const SMALL = '?preset=highlands&size=48';

test('dragging a slider redraws, compiles nothing, and is one step to undo', async () => {
  const viewer = await open(SMALL, { viewport: { width: 720, height: 320 } });
  const { mouse, keyboard } = viewer.page;
  const before = { picture: await viewer.picture(), ...(await viewer.counts()) };
  await viewer.click('Layers');
  const slider = await (await viewer.row('gain')).$('[type=range]');
  await slider.scrollIntoView();
  const { x, y, width, height } = await slider.boundingBox();
  await mouse.move(x + 0.5 * width, y + height / 2);
  await mouse.down();
  await mouse.move(x + 0.7 * width, y + height / 2, { steps: 4 });
  await mouse.up();
  expect(pictureDistance(before.picture, await viewer.picture())).toBeGreaterThan(1);
  expect((await viewer.counts()).pipelines).toBe(before.pipelines);
  const { gain } = (await viewer.recipe()).layers[0];
  expect(gain).toBeCloseTo(0.7, 1);

  await keyboard.down('Control');
  await keyboard.press('z');
  expect(pictureDistance(before.picture, await viewer.picture())).toBe(0);
  await keyboard.press('y');
  expect((await viewer.recipe()).layers[0].gain).toBe(gain);
});

test('layers and waves are added, muted and removed, and the link reopens the result', async () => {
  const viewer = await open(SMALL);
  await viewer.click('+ waves');
  await viewer.click('Add wave', -1);
  await viewer.toggle('muted', -1);
  await viewer.click('Remove wave 1');
  await viewer.toggle('muted', 0);
  await viewer.click('Add octave');
  await viewer.toggle('mask', -1);
  const { layers } = await viewer.recipe();
  expect(layers).toMatchObject([
    { muted: true },
    { wavelengths: { length: 3 } },
    { waves: { length: 1 } },
    { waves: [{}, { muted: true }], mask: {} },
  ]);
  await viewer.settle();
  await viewer.click('Home');
  const edited = await viewer.picture();
  const reopened = await open(await viewer.page.evaluate(() => location.href));
  expect(pictureDistance(edited, await reopened.picture())).toBe(0);
});

test('removing or moving a layer, or listing drawn waves, leaves the rest their shape', async () => {
  const viewer = await open('?preset=additive-waves&size=32');
  const heights = async () => generateGrid(createField(await viewer.recipe())).heights;
  const whole = await heights();
  await viewer.click('Move layer 2 up');
  await viewer.click('Edit each wave');
  expect((await viewer.recipe()).layers).toMatchObject([{ kind: 'fbm' }, { waves: { length: 4 } }]);
  expect(await heights()).toEqual(whole);

  await viewer.choose('preset', 'highlands');
  await viewer.toggle('muted', 0);
  const muted = await heights();
  await viewer.click('Remove layer 1');
  expect((await viewer.recipe()).layers).toHaveLength(2);
  expect(await heights()).toEqual(muted);
});

test('the panel sets the size, the gate and the time', async () => {
  const viewer = await open(SMALL);
  await viewer.choose('size', '64');
  await viewer.says('#vertices', '4,096');
  await viewer.type('nyquist', 4);
  expect(await viewer.recipe()).toMatchObject({ grid: { size: 64 }, gate: { nyquist: 4 } });
  const before = await viewer.picture();
  await viewer.type('time', 60);
  expect(pictureDistance(before, await viewer.picture())).toBeGreaterThan(1);
});

test('shapes, the curve and the look are edited in the panel, and their sliders compile nothing', async () => {
  const viewer = await open(SMALL);
  let last = await viewer.picture();
  const change = async (action, compiles) => {
    const { pipelines } = await viewer.counts();
    await action();
    const picture = await viewer.picture();
    expect(pictureDistance(picture, last), String(action)).toBeGreaterThan(0.1);
    if (!compiles) expect((await viewer.counts()).pipelines, String(action)).toBe(pipelines);
    last = picture;
  };
  await change(() => viewer.type('damping', 2));
  await change(() => viewer.type('rotation', 40));
  await change(() => viewer.choose('shape', 'ridged'));
  await change(() => viewer.toggle('warp'));
  await change(() => viewer.choose('by', 'disc'), true);
  await change(() => viewer.type('sun azimuth', 60));
  await change(() => viewer.toggle('terraces'), true);
  await change(() => viewer.toggle('water'), true);
  await change(() => viewer.click('Edit palette').then(() => viewer.type('color', '#ff0000', 2)), true);
  await viewer.toggle('points');
  expect(await viewer.recipe()).toMatchObject({
    layers: [{ damping: 2, rotation: 40, shape: 'ridged', warp: {}, mask: { radius: 520 } }, {}, {}],
    curve: { terraces: {}, points: { length: 3 } },
    look: { sunAzimuth: 60, water: {}, palette: { stops: [{}, {}, { color: '#ff0000' }, {}] } },
  });
});

test('a recipe is saved, opened and dropped as a file', async () => {
  const viewer = await open('?preset=additive-waves');
  const saved = await viewer.download('Save', inFolder('additive-waves.json'));
  expect(JSON.parse(saved)).toEqual(createField(presets['additive-waves']).recipe);

  writeFileSync(inFolder('mine.json'), JSON.stringify(EVERYTHING));
  await (await viewer.page.$('#file')).uploadFile(inFolder('mine.json'));
  await viewer.says('#vertices', '1,435');
  expect(await viewer.recipe()).toEqual(createField(EVERYTHING).recipe);
  await viewer.drop('back.json', saved);
  await viewer.says('#vertices', '9,216');
});

test('a bad recipe shows its error as text, and keeps the last good terrain and link', async () => {
  const viewer = await open(SMALL);
  const before = { picture: await viewer.picture(), recipe: await viewer.recipe() };
  await viewer.drop(
    '<b>bad.json',
    JSON.stringify({ version: 1, layers: [{ kind: 'fbm', wavelength: -1, amplitude: 1, octaves: 1 }] }),
  );
  await viewer.says('#input-message', '<b>bad.json: layers[0].wavelength is -1. Give a number above 0.');
  expect(await viewer.state()).toBe('error');
  await viewer.type('amplitude', 1e30);
  await viewer.says('#panel [role=alert]', 'amplitude is 1e+30');
  expect(pictureDistance(before.picture, await viewer.picture())).toBe(0);
  expect(await viewer.recipe()).toEqual(before.recipe);
  await viewer.type('seed', 2);
  expect(await viewer.state()).toBe('ready');
});

test('a bad link shows its error, and stays in the address bar', async () => {
  const viewer = await open('?preset=octaves&size=9000');
  expect(await viewer.state()).toBe('error');
  expect(await viewer.text('[role=alert]')).toContain('grid.size is 9000×9000');
  expect(viewer.page.url()).toContain('size=9000');
});
