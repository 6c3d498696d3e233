// Small bodies, and a mesh's own colours, in the viewer.
import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { readMesh, writeMesh } from '../../src/io.js';
import { readAddress, writeAddress } from '../../src/viewer/address.js';
import { useFolder } from '../support/cli.js';
import { useCommandCheck } from '../support/downloads.js';
import { referenceMesh } from '../support/meshes.js';
import { pictureDistance, pixelAt } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';
import { hold, holdWorkers } from '../support/workers.js';

const open = useViewer();
const inFolder = useFolder();
const expectSameAsCommand = useCommandCheck(inFolder);
const SMALL = '?preset=octaves&size=16';

async function openFiles(viewer, files) {
  for (const [name, content] of Object.entries(files)) writeFileSync(inFolder(name), content);
  await (await viewer.page.$('#file')).uploadFile(...Object.keys(files).map(inFolder));
  await viewer.says('#open-message', `${Object.keys(files)[0]}: the spectrum`);
}

test("ponds and boulders are set in the panel, kept in the link, and downloaded as the command's file", async () => {
  const viewer = await open('?preset=asteroid&edge=0', { prepare: holdWorkers });
  const plain = await viewer.picture();
  for (const label of ['round', 'ponds', 'boulders']) await viewer.toggle(label);
  await viewer.type('count', 40);
  await viewer.type('exponent', 0.5);
  const strewn = await viewer.picture();
  expect(pictureDistance(plain, strewn)).toBeGreaterThan(1);

  await expectSameAsCommand(viewer, 'Download', ['asteroid-displaced.glb']);
  await viewer.says('#export-message', ' boulders');

  // A change that is cancelled leaves the recipe of the screen.
  await hold(viewer, 'subdivided');
  await viewer.type('count', 900);
  await viewer.says('#subdivide-message', 'Preparing asteroid');
  await viewer.page.$eval('#subdivide-message .close', (button) => button.click());
  await viewer.settle();
  expect((await viewer.recipe()).body.boulders.count).toBe(40);
  expect(pictureDistance(strewn, await (await open(new URL(viewer.page.url()).href)).picture())).toBeLessThan(0.2);
});

test('the button makes a dropped mesh what --rubble does', async () => {
  const viewer = await open(SMALL, { prepare: holdWorkers });
  await openFiles(viewer, { 'nut.stl': (await writeMesh(referenceMesh('peanut'), 'a.stl'))[0].bytes });
  await viewer.settle();
  await hold(viewer, 'subdivided');
  await viewer.click('Rubble pile');
  await viewer.until(() => /terrawave displace nut.stl --rubble --target-edge/.test(document.body.textContent));
});

/** Red and green above, and blue and yellow below. */
function quadrants() {
  const png = new PNG({ width: 16, height: 16 });
  const colors = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 0],
  ];
  for (let at = 0; at < 256; at++) png.data.set([...colors[2 * (at >> 7) + ((at >> 3) & 1)], 255], 4 * at);
  return PNG.sync.write(png);
}

const CORNERS = ['-1 -1 0', '1 -1 0', '1 1 0', '-1 1 0'];
const OBJ = `mtllib q.mtl\nusemtl a\n${CORNERS.map((each) => `v ${each}\n`).join('')}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n`;
const texturedObj = (statement = 'map_Kd q.png') => ({
  'q.obj': OBJ,
  'q.mtl': `newmtl a\nKd 1 1 1\n${statement}\n`,
  'q.png': quadrants(),
});

async function converted(name) {
  const files = texturedObj();
  const model = await readMesh(Buffer.from(OBJ), 'q.obj', { readFile: async (path) => Buffer.from(files[path]) });
  return Object.fromEntries((await writeMesh(model, name)).map(({ name, bytes }) => [name, bytes]));
}

/** The hue in the middle of each quarter of the square, in reading order. */
async function huesOf(viewer) {
  const picture = await viewer.picture();
  const step = 0.14 * picture.height;
  return [0, 1, 2, 3].map((quarter) => {
    const color = pixelAt(
      picture,
      picture.width / 2 + (quarter & 1 ? step : -step),
      picture.height / 2 + (quarter & 2 ? step : -step),
    );
    return [...'rgb'].filter((_, channel) => color[channel] > 0.6 * Math.max(...color)).join('');
  });
}

test("a mesh's own textures and colours are drawn, from every format", async () => {
  const viewer = await open(SMALL);
  const show = async (files) => {
    await openFiles(viewer, files);
    return huesOf(viewer);
  };
  const upright = ['r', 'g', 'b', 'rg'];
  expect(await show(await converted('a.glb'))).toEqual(upright);
  expect(await show(await converted('b.ply'))).toEqual(upright);
  expect(await show(texturedObj('map_Kd -o 0.5 0 0 q.png'))).toEqual(['g', 'r', 'rg', 'b']);
  await viewer.toggle('own colours');
  expect(await huesOf(viewer)).toEqual(Array(4).fill('rgb'));

  const painted = CORNERS.map((each, corner) => `v ${each} ${corner < 2 ? '0 0 1' : '1 0 0'}\n`).join('');
  expect(await show({ 'c.obj': `${painted}f 1 2 3 4\n` })).toEqual(['r', 'r', 'b', 'b']);
  expect(await show({ 'd.obj': OBJ, 'q.mtl': 'newmtl a\nKd 0 1 0\nmap_Kd q.tga\n', 'q.tga': 'no image' })).toEqual(
    Array(4).fill('g'),
  );
  await viewer.says('#note', 'The browser cannot read q.tga');
});

test('a texture is drawn without a GPU too', async () => {
  const viewer = await open(SMALL, { prepare: () => delete Navigator.prototype.gpu });
  await openFiles(viewer, texturedObj());
  expect(await huesOf(viewer)).toEqual(['r', 'g', 'b', 'rg']);
});

test('the scene rubble-pile has a short link, which gives all of its parts', () => {
  const link = 'http://localhost/?preset=rubble-pile';
  const selection = readAddress(new URL(link));
  expect(writeAddress(new URL(link), selection).href).toBe(link);
  const { body, layers } = selection.recipe;
  expect([...Object.keys(body), layers[1].kind]).toEqual(['round', 'ponds', 'boulders', 'craters']);
});
