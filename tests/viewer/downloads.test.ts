import { writeFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createField, presets } from '../../src/index.js';
import { bake, writeMesh } from '../../src/io.js';
import { useFolder } from '../support/cli.js';
import { useCommandCheck } from '../support/downloads.js';
import { referenceMesh } from '../support/meshes.js';
import { useViewer } from '../support/viewer.js';
import { hold, holdWorkers, release, timesAsked } from '../support/workers.js';

const open = useViewer();
const inFolder = useFolder();
const expectSameAsCommand = useCommandCheck(inFolder);

const framesPass = async (viewer) =>
  viewer.until((passes) => globalThis.watched.counts.computePasses > passes + 4, (await viewer.counts()).computePasses);

test('exports made while time runs match each other and the command line, and the screen stops at their moment', async () => {
  const viewer = await open('?preset=alpine&size=33&quality=low', { playing: true });
  const files = ['alpine.png', 'alpine.png.json'];
  await framesPass(viewer);
  expect(await viewer.text('#export-plan')).toMatch(/at time 0 s.*terrawave bake alpine --size 33 -o alpine.png$/);
  const first = await expectSameAsCommand(viewer, 'Download', files);
  expect(first.command).toBe('terrawave bake alpine --size 33 -o alpine.png');
  expect(await viewer.text('#export-message')).toContain('at time 0 s');
  expect(viewer.page.url()).toMatch(/&time=0$/);

  await viewer.page.keyboard.press('Space');
  await framesPass(viewer);
  expect((await expectSameAsCommand(viewer, 'Download', files)).bytes).toEqual(first.bytes);

  // A pause chooses the moment.
  await viewer.page.keyboard.press('Space');
  await framesPass(viewer);
  await viewer.page.keyboard.press('Space');
  const later = await expectSameAsCommand(viewer, 'Download', files);
  expect(later.command).toContain(`--time ${new URL(viewer.page.url()).searchParams.get('time')} `);
  expect(later.bytes).not.toEqual(first.bytes);
});

test('the command gives the same file for a seed, an engine, a map, an edited recipe and a mesh format', async () => {
  const viewer = await open('?preset=highlands&size=40x30&center=-50,7&time=3');
  await viewer.type('seed', 12);
  await viewer.choose('for', 'unreal');
  const { command } = await expectSameAsCommand(viewer, 'Download', ['terrain.png', 'terrain.png.json']);
  expect(command).toBe(
    'terrawave bake highlands --seed 12 --size 127 --center -50,7 --time 3 --for unreal -o terrain.png',
  );
  expect(await viewer.text('#export-message')).toMatch(/Import terrain.png into unreal with:.*Scale Z/s);

  await viewer.type('nyquist', 3);
  expect(await viewer.page.$('#export-message')).toBeNull();
  await viewer.choose('for', 'any');
  await viewer.choose('format', 'glb');
  await viewer.type('detail', 2);
  expect((await expectSameAsCommand(viewer, 'Download', ['terrain.glb'])).command).toContain('bake terrain.json');
  // A normal map cannot be a GLB, so the format follows the map.
  await viewer.choose('map', 'normal');
  await expectSameAsCommand(viewer, 'Download', ['terrain-normal.png']);
});

test('the command gives the same mesh, with the usual relief or a tuned one', async () => {
  const path = inFolder('my rock.stl');
  writeFileSync(path, (await writeMesh(referenceMesh('peanut'), 'a.stl'))[0].bytes);
  const viewer = await open('?preset=octaves&size=16');
  await (await viewer.page.$('#file')).uploadFile(path);
  await viewer.says('#open-message', 'scaled to its diagonal');
  const inputs = { 'my rock.stl': path };
  const { command } = await expectSameAsCommand(viewer, 'Download', ['my_rock-displaced.glb'], inputs);
  expect(command).toMatch(/^terrawave displace "my rock.stl" --target-edge [\d.]+ -o my_rock-displaced.glb$/);

  await viewer.type('wavelength', 0.2);
  await viewer.toggle('only missing');
  await viewer.choose('format', 'stl');
  await expectSameAsCommand(viewer, 'Download', ['my_rock-displaced.stl'], inputs);
});

test('two presses make one export, which keeps the terrain that it was asked for, and its result is copied', async () => {
  const viewer = await open('?preset=octaves&size=32', { prepare: holdWorkers, viewport: { width: 720, height: 400 } });
  await hold(viewer, 'bake');
  await viewer.click('Download');
  await viewer.click('Download');
  expect(await timesAsked(viewer, 'bake')).toBe(1);
  await viewer.type('amplitude', 77);
  await release(viewer);
  await viewer.says('#export-message', 'without your changes since');

  const { page } = viewer;
  await page
    .browserContext()
    .overridePermissions(new URL(page.url()).origin, ['clipboard-read', 'clipboard-sanitized-write']);
  await page.click('#export-message .buttons button');
  await viewer.says('#export-message', 'Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^Saved octaves.png, octaves.png.json\n.*\nterrawave bake octaves --size 32 -o octaves.png$/s,
  );
});

test('an export that is too large is refused in the words of the panel', async () => {
  const viewer = await open('?preset=octaves&size=32');
  await viewer.type('export size', 60000);
  await viewer.click('Download');
  expect(await viewer.text('[role=alert]')).toContain(
    'octaves.png would be too large for the viewer to make. Choose a smaller size under Export.',
  );
});

test("the download menu gives the library's file at the engine's nearest size, and the importer's numbers", async () => {
  const viewer = await open('?preset=highlands&size=48');
  await viewer.choose('for', 'unity');
  const saved = await viewer.download('Download', inFolder('highlands.raw'));
  const { files } = await bake(createField(presets.highlands), 'a', { engine: 'unity', size: 33 });
  expect(saved.equals(files[0].bytes)).toBe(true);
  await viewer.says('#export-message', 'Terrain Size Y');
});

test("an engine's whole set is one zip, in tiles if asked, and the command makes the same", async () => {
  const viewer = await open('?preset=octaves&size=64');
  await viewer.toggle('whole set');
  await viewer.choose('for', 'unity');
  await viewer.type('tiles', 2);
  const { command, bytes } = await expectSameAsCommand(viewer, 'Download', ['octaves-unity.zip']);
  expect(command).toBe('terrawave bake octaves --size 65 --for unity --set --tiles 2 -o octaves-unity.zip');
  expect(Object.keys(unzipSync(bytes))).toContain('octaves-unity_splat_1_1.png');
  expect(await viewer.text('#export-message')).toContain('Control Texture Resolution');
});

test('a mesh is simplified, compressed, stood upright or closed, as its command does it', async () => {
  const viewer = await open('?preset=octaves&size=33');
  expect(await viewer.labels()).not.toContain('max error');
  await viewer.choose('format', 'glb');
  await viewer.type('max error', 2);
  await viewer.toggle('meshopt');
  const commandFor = async (name) => (await expectSameAsCommand(viewer, 'Download', [name])).command;
  expect(await commandFor('octaves.glb')).toContain('--size 33 --max-error 2 --meshopt -o');
  expect(await viewer.text('#export-message')).toMatch(/\d triangles, within [\d.]+ of every height/);

  await viewer.choose('format', 'ply');
  await viewer.type('max error', '');
  await viewer.type('max triangles', 400);
  await viewer.choose('up', 'z');
  expect(await commandFor('octaves.ply')).toContain('--size 33 --max-triangles 400 --up z -o');

  await viewer.choose('format', 'stl');
  await viewer.toggle('solid');
  await viewer.type('exaggeration', 2);
  await viewer.type('base', 3);
  expect(await commandFor('octaves.stl')).toContain('400 --solid --print-size 100 --exaggeration 2 --base 3 -o');
  expect(await viewer.text('#export-message')).toContain('The block is 100 × 100 mm');

  await viewer.choose('format', 'png');
  expect(await viewer.text('#export-plan')).toContain('terrawave bake octaves --size 33 -o octaves.png');
});
