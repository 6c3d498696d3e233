import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMesh, writeMesh } from '../../src/io.js';
import { meshInfo } from '../../src/mesh/info.js';
import { useFolder } from '../support/cli.js';
import { referenceMesh, sampleBytes } from '../support/meshes.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';
import { hold, holdWorkers, release, timesAsked } from '../support/workers.js';

const open = useViewer();
const inFolder = useFolder();
const SMALL = '?preset=octaves&size=16';
const [{ bytes: PEANUT }] = await writeMesh(referenceMesh('peanut'), 'a.stl');
const TETRAHEDRON = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n';

const queryOf = ({ page }) => Object.fromEntries(new URL(page.url()).searchParams);
const valueOf = async (viewer, label) => (await viewer.row(label)).$eval('input', (input) => input.value);

test('a dropped mesh is tuned live, subdivided, compared with its source, and downloaded', async () => {
  const viewer = await open(SMALL);
  await viewer.drop('Peanut.STL', PEANUT);
  await viewer.says('#open-message', 'the spectrum is scaled to its diagonal');
  await viewer.click('Original');
  // An STL repeats each vertex for every triangle, and the count is that after welding.
  await viewer.until(() => document.querySelector('#vertices').textContent === '642');
  expect(meshInfo(await readMesh(PEANUT, 'a.stl')).vertices).toBe(642);
  const pictures = [await viewer.picture()];
  const { pipelines } = await viewer.counts();
  const expectChange = async () => {
    const picture = await viewer.picture();
    for (const other of pictures) expect(pictureDistance(picture, other)).toBeGreaterThan(0.2);
    pictures.push(picture);
  };
  await viewer.type('wavelength', 0.2);
  await expectChange();
  expect((await viewer.counts()).pipelines).toBe(pipelines);
  await viewer.type('target edge', 0.012);
  await viewer.until(() => document.querySelector('#vertices').textContent !== '642');
  for (const mode of ['before', 'gate']) await viewer.choose('view', mode).then(expectChange);

  const info = meshInfo(await readMesh(await viewer.download('Download', inFolder('Peanut-displaced.glb')), 'a.glb'));
  expect(info).toMatchObject({ openEdges: 0, edgeLengths: { median: expect.closeTo(0.012, 2) } });
  expect(await viewer.text('#vertices')).toBe(info.vertices.toLocaleString('en'));
});

test('after a subdivision is cancelled or fails, the panel, the link and the download are those of the screen', async () => {
  const viewer = await open('?preset=asteroid&edge=0', { prepare: holdWorkers });
  expect([await viewer.state(), await viewer.text('#vertices')]).toEqual(['ready', '4,098']);
  const expectUncut = async () => {
    await viewer.settle();
    expect([await viewer.text('#vertices'), await valueOf(viewer, 'target edge'), queryOf(viewer).edge]).toEqual([
      '4,098',
      '0',
      '0',
    ]);
  };
  await hold(viewer, 'subdivided');
  await viewer.type('target edge', 0.003);
  await viewer.says('#subdivide-message', 'Subdividing asteroid');
  expect(viewer.page.url()).toContain('preset=asteroid&edge=0.003');
  await viewer.click('Download');
  await viewer.page.$eval('#subdivide-message .close', (button) => button.click());
  await expectUncut();
  expect([await viewer.text('#messages'), await timesAsked(viewer, 'displacedFiles')]).toEqual(['', 0]);

  await release(viewer);
  await viewer.type('target edge', 0.0001);
  await viewer.says('#input-message', 'triangles that the viewer makes');
  expect(await viewer.text('#input-message')).toMatch(/Choose 0.00\d+ or longer/);
  await expectUncut();
  const saved = await viewer.download('Download', inFolder('asteroid-displaced.glb'));
  expect(meshInfo(await readMesh(saved, 'a.glb')).vertices).toBe(4098);
  await viewer.says('#export-message', 'The lit view shades detail that the file lacks');
  expect(await viewer.text('#note')).toMatch(/lacking in the download: \d wavelengths, from [\d.]+ to 0.00375$/);
});

test('a file that is still being read gives way to the next file, or to a preset', async () => {
  const viewer = await open(SMALL, { prepare: holdWorkers });
  const dropSlowly = async () => {
    await viewer.page.evaluate(() => void (globalThis.holds = ({ values }) => values[0].name === 'slow.obj'));
    await viewer.drop('slow.obj', TETRAHEDRON);
    await viewer.says('#open-message', 'Reading slow.obj');
  };
  const finishReading = async () => {
    await release(viewer);
    await expect.poll(() => viewer.page.workers().length, { timeout: 60_000 }).toBe(0);
    await viewer.settle();
  };
  await dropSlowly();
  await viewer.drop('quick.stl', PEANUT);
  await viewer.says('#open-message', 'quick.stl: the spectrum');
  await finishReading();
  expect(queryOf(viewer).mesh).toBe('quick.stl');

  await dropSlowly();
  await viewer.choose('preset', 'additive-waves');
  await finishReading();
  expect([queryOf(viewer), await viewer.text('#messages')]).toEqual([{ preset: 'additive-waves' }, '']);
});

test('a recipe and materials that come with a mesh are used, and other files are named as ignored', async () => {
  const viewer = await open(SMALL);
  const files = {
    'a.obj': `mtllib a.mtl\nusemtl red\n${TETRAHEDRON}`,
    'a.mtl': 'newmtl red\nKd 1 0 0\n',
    'b.stl': PEANUT,
    'relief.json': '{ "version": 1, "seed": 41, "layers": [] }',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(inFolder(name), content);
  await (await viewer.page.$('#file')).uploadFile(...Object.keys(files).map(inFolder));
  await viewer.says('#open-message', 'Opened a.obj, and ignored b.stl. ');
  expect([queryOf(viewer).mesh, (await viewer.recipe()).seed]).toEqual(['a.obj', 41]);
});

test('Back finds a dropped mesh again, and a reload asks for it and then restores its recipe and camera', async () => {
  const viewer = await open(SMALL);
  await viewer.drop('rock.stl', PEANUT);
  await viewer.says('#open-message', 'after a reload');
  await viewer.click('Original');
  await viewer.type('wavelength', 0.2);
  await viewer.choose('view', 'geometry');
  await viewer.settle();
  await viewer.page.keyboard.press('ArrowLeft');
  const [tuned, link] = [await viewer.picture(), viewer.page.url()];

  await viewer.choose('preset', 'additive-waves');
  await viewer.page.goBack();
  expect(pictureDistance(tuned, await viewer.picture())).toBeLessThan(0.2);

  await viewer.page.reload();
  await viewer.says('#link-message', 'This link is for the mesh rock.stl');
  expect(viewer.page.url()).toBe(link);
  await viewer.drop('rock.stl', PEANUT);
  await viewer.says('#open-message', "with the link's recipe");
  expect(pictureDistance(tuned, await viewer.picture())).toBeLessThan(0.2);
  expect([viewer.page.url(), await viewer.page.$('#link-message')]).toEqual([link, null]);
});

test('a bad mesh shows its error and keeps the scene', async () => {
  const viewer = await open(SMALL);
  await viewer.drop('bad.obj', 'v 0 0 0\nf 1 2 3\n');
  await viewer.says('[role=alert]', 'bad.obj: line 2: a face uses vertex "2"');
  expect(await viewer.text('#vertices')).toBe('256');
});

test.for(['Box_Draco.glb', 'BoxMeshopt.glb'])('%s is decoded in the browser', async (name, context) => {
  const bytes = sampleBytes(name, context);
  const viewer = await open(SMALL);
  await viewer.drop(name, bytes);
  await viewer.until(() => document.querySelector('#open-message .close[aria-label=Dismiss], [role=alert]'));
  expect(await viewer.text('#messages')).toContain('scaled to its diagonal of 1.73');
});

test('a file of another format is called unsupported, and a download tells what it left out', async () => {
  const viewer = await open(SMALL);
  await viewer.drop('cube.step', Buffer.from('ISO-10303-21;'));
  await viewer.says('#input-message', '.step is not a supported format.');
  await viewer.drop('faces.ply', readFileSync(new URL('../inputs/ply-face-colour/faces.ply', import.meta.url)));
  await viewer.says('#open-message', 'the spectrum is scaled to its diagonal');
  await viewer.click('Original');
  await viewer.settle();
  await viewer.choose('format', 'stl');
  await viewer.download('Download', inFolder('faces-displaced.stl'));
  await viewer.says('#export-message', 'Left out: colours.');
});
