import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMesh, writeMesh } from '../../src/io.js';
import { meshInfo } from '../../src/mesh/info.js';
import { useFolder } from '../support/cli.js';
import { referenceMesh, sampleBytes } from '../support/meshes.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const inFolder = useFolder();
const SMALL = '?preset=octaves&size=16';

test('a dropped mesh is tuned live, subdivided, compared with its source, and downloaded', async () => {
  const viewer = await open(SMALL);
  await viewer.drop('Peanut.STL', (await writeMesh(referenceMesh('peanut'), 'a.stl'))[0].bytes);
  await viewer.says('#task-message', 'the spectrum is scaled to its diagonal');
  await viewer.click('Original');
  await viewer.says('#vertices', '3,840');
  const pictures = [await viewer.picture()];
  const { pipelines } = await viewer.counts();
  const expectChange = async () => {
    const picture = await viewer.picture();
    for (const other of pictures) expect(pictureDistance(picture, other)).toBeGreaterThan(0.2);
    pictures.push(picture);
  };
  await viewer.type('λ, amplitude', 0.2);
  await expectChange();
  expect((await viewer.counts()).pipelines).toBe(pipelines);
  await viewer.type('target edge', 0.012);
  await viewer.until(() => document.querySelector('#vertices').textContent !== '3,840');
  for (const mode of ['before', 'gate']) await viewer.choose('view', mode).then(expectChange);

  const info = meshInfo(await readMesh(await viewer.download('Download', inFolder('Peanut-displaced.glb')), 'a.glb'));
  expect(info).toMatchObject({ openEdges: 0, edgeLengths: { median: expect.closeTo(0.012, 2) } });
});

test('the asteroid lives in the URL, and a long subdivision leaves the page alive and can be cancelled', async () => {
  const viewer = await open('?preset=asteroid&edge=0');
  expect([await viewer.state(), await viewer.text('#vertices')]).toEqual(['ready', '4,098']);
  await viewer.type('target edge', 0.003);
  await viewer.says('#work-message', 'Subdividing');
  expect(viewer.page.url()).toContain('preset=asteroid&edge=0.003');
  await viewer.page.$eval('#work-message button', (button) => button.click());
  await viewer.settle();
  expect([await viewer.state(), await viewer.text('#vertices')]).toEqual(['ready', '4,098']);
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
  await viewer.until(() => document.querySelector('#task-message, [role=alert]'));
  expect(await viewer.text('#messages')).toContain('scaled to its diagonal of 1.73');
});

test('a file of another format is called unsupported, and a download tells what it left out', async () => {
  const viewer = await open(SMALL);
  await viewer.drop('cube.3mf', Buffer.from('PK\x03\x04'));
  await viewer.says('#input-message', '.3mf is not a supported format.');
  await viewer.drop('faces.ply', readFileSync(new URL('../inputs/ply-face-colour/faces.ply', import.meta.url)));
  await viewer.says('#task-message', 'the spectrum is scaled to its diagonal');
  await viewer.click('Original');
  await viewer.choose('format', 'stl');
  await viewer.download('Download', inFolder('faces-displaced.stl'));
  await viewer.says('#task-message', 'Left out: colours.');
});
