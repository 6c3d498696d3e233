import { expect, test } from 'vitest';
import { createField, presets, sampleSurface } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { useFolder } from '../support/cli.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const inFolder = useFolder();
const SMALL = '?preset=highlands&size=48';

test('the pointer reads out the ground under it', async () => {
  const viewer = await open(SMALL);
  await viewer.page.addStyleTag({ content: '#panel { display: none }' });
  await viewer.page.mouse.move(150, 70);
  await viewer.says('#probe', 'slope');
  const [x, z, height] = (await viewer.text('#probe')).match(/-?[\d.]+/g).map(Number);
  expect(Math.abs(height - sampleSurface(createField(presets.highlands), x, z, { size: 48 }))).toBeLessThan(1);
});

test('the section shows each octave and moves in time, the spectrum is measured, and the map can burn', async () => {
  const viewer = await open(SMALL, { viewport: { width: 420, height: 300 } });
  const drawing = (selector) => viewer.page.$eval(selector, (canvas) => canvas.toDataURL());
  await viewer.choose('instrument', 'section');
  await viewer.says('#plot', 'λ 300λ 150');
  const before = await drawing('#plot canvas');
  await viewer.type('time', 30);
  await viewer.until((before) => document.querySelector('#plot canvas').toDataURL() !== before, before);

  await viewer.choose('instrument', 'spectrum');
  await viewer.says('#plot', 'measured by FFT');
  await viewer.choose('instrument', 'map');
  await viewer.choose('flat map', 'fire');
  await viewer.until(() => {
    const [red, green, blue] = document.querySelector('#map').getContext('2d').getImageData(9, 9, 1, 1).data;
    return red > 2 * green && green > 0 && blue === 0;
  });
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
  await change(() => viewer.click('Mask with a disc'), true);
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

test("the download menu gives the library's file at the engine's nearest size, and the importer's numbers", async () => {
  const viewer = await open(SMALL);
  await viewer.choose('for', 'unity');
  const saved = await viewer.download('Download', inFolder('highlands.raw'));
  const { files } = await bake(createField(presets.highlands), 'a', { engine: 'unity', size: 33 });
  expect(saved.equals(files[0].bytes)).toBe(true);
  await viewer.says('#export-message', 'Terrain Size Y');
});
