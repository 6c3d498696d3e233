import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import sirv from 'sirv';
import { expect, inject, onTestFinished, test } from 'vitest';
import { createField } from '../../src/index.js';
import { bake, readHeightmap } from '../../src/io.js';
import { recipeToFragment } from '../../src/io/recipe-link.js';
import { parseRecipe } from '../../src/recipe/schema.js';
import { CLI, useFolder } from '../support/cli.js';
import { useCommandCheck } from '../support/downloads.js';
import { ascOf, hillAt, tabulate } from '../support/heightmaps.js';
import { graininess, pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';
import { hold, holdWorkers, release } from '../support/workers.js';

const open = useViewer();
const inFolder = useFolder();
const expectSameAsCommand = useCommandCheck(inFolder);

const START = '?preset=highlands&size=24';
const withoutGpu = () => delete Navigator.prototype.gpu;

/** What does not depend on the picture is tested on the CPU's, which compiles no shaders. */
const openOnCpu = (address, ...prepare) => open(address, { prepare: [withoutGpu, ...prepare] });

const HILL = ascOf(40, 30);
const PIT = ascOf(40, 30, (column, row) => 3000 - hillAt(column, row));

const recipeOf = (...layers) => ({ version: 1, grid: { size: [40, 30], extent: 1170 }, layers });
const linkTo = (recipe, query = 'quality=low') => `?${query}${recipeToFragment(parseRecipe(recipe))}`;

function pngOf(columns, rows, colorAt) {
  const png = new PNG({ width: columns, height: rows });
  for (let at = 0; at < columns * rows; at++)
    png.data.set([...colorAt(at % columns, Math.floor(at / columns)), 255], 4 * at);
  return PNG.sync.write(png);
}

const RAMP = pngOf(16, 16, (column) => Array(3).fill(17 * column));

function save(name, bytes) {
  writeFileSync(inFolder(name), bytes);
  return inFolder(name);
}

function dropAll(viewer, files) {
  return viewer.page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
  );
}

async function chooseWith(viewer, click, name, bytes) {
  const chooser = viewer.page.waitForFileChooser();
  await viewer.page.evaluate(() => 0);
  await click();
  await (await chooser).accept([save(name, bytes)]);
}

/** Serves the built viewer from an origin of its own, with these files under files/. It lists those that are `asked` for. */
async function serve(files = {}, asked = []) {
  const page = sirv(join(dirname(CLI), 'viewer'));
  const server = createServer((request, response) => {
    const name = request.url.split('/files/')[1];
    if (name) asked.push(name);
    return files[name] ? response.end(files[name]) : page(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

const SECTION = '#panel [aria-label="Height map"]';
const shows = (viewer, text) => viewer.says(SECTION, text);
const hasCard = async (viewer, topic) => (await viewer.page.$(`#${topic}-message`)) !== null;

async function reload(viewer) {
  await viewer.page.reload();
  await viewer.until(() => document.querySelector('#picture')?.ariaBusy === 'false');
}

test('a dropped map is the land, can be amplified and flown over, and gives way to the next and to Undo', async () => {
  const viewer = await open(`${START}&quality=high`);
  const preset = await viewer.picture();
  const rugged = (column, row) =>
    column === 9 && row < 3 ? -9999 : 1000 + 500 * Math.sin(column / 9) * Math.cos(row / 11);
  await viewer.drop('hills.asc', ascOf(120, 100, rugged, { NODATA_value: -9999 }));
  await viewer.says('#open-message', 'Filled 3 voids');
  expect(await viewer.text('#open-message')).toContain('A link does not carry');
  expect(await viewer.text(SECTION)).toMatch(/120×100, 3 voids filled.*Cell 30, heights 500\.\d+ to 1499\.\d+/);
  expect((await viewer.recipe()).grid).toMatchObject({ size: [120, 100], extent: 3570 });
  const hills = await viewer.picture();
  expect(pictureDistance(hills, preset)).toBeGreaterThan(5);

  await viewer.drop('pit.asc', PIT);
  await shows(viewer, 'pit.asc: 40×30');
  expect(pictureDistance(await viewer.picture(), hills)).toBeGreaterThan(3);
  await viewer.click('Undo');
  expect(pictureDistance(await viewer.picture(), hills)).toBe(0);

  await viewer.click('Amplify');
  await viewer.says('#note-message', 'the camera has come close');
  expect((await viewer.recipe()).layers[0].amplify).toBe(1);
  const amplified = await viewer.picture();
  await viewer.click('Amplify off');
  expect((await viewer.recipe()).layers[0].amplify).toBeUndefined();
  expect(graininess(amplified)).toBeGreaterThan(1.2 * graininess(await viewer.picture()));

  await viewer.choose('instrument', 'spectrum');
  await viewer.says('#instrument-note', 'Measured over the middle 64×64');
  await viewer.choose('size', '64');
  await viewer.choose('mode', 'fly');
  await viewer.says('#probe', 'altitude');
  await viewer.settle();
  await viewer.click('Verify');
  await viewer.says('#verify-message', 'PASS');
});

test('a bad file, a wrong encoding or a cancelled reading leaves the terrain as it was', async () => {
  const viewer = await openOnCpu(START, holdWorkers);
  const link = viewer.page.url();
  await viewer.drop('cut.png', RAMP.subarray(0, 60));
  await viewer.says('#input-message', 'cut.png: it is cut short');
  await hold(viewer, 'readMap');
  await viewer.drop('hill.asc', HILL);
  await viewer.says('#open-message', 'Reading hill.asc');
  await viewer.page.$eval('#open-message [aria-label=Cancel]', (button) => button.click());
  await release(viewer);
  await viewer.settle();
  expect(viewer.page.url()).toBe(link);

  await viewer.drop('grey.png', PNG.sync.write(PNG.sync.read(RAMP), { colorType: 0 }));
  await shows(viewer, 'grey.png: 16×16');
  await viewer.settle();
  await viewer.choose('read as', 'terrarium');
  await viewer.says('#input-message', 'The encoding stays as it was');
  expect((await viewer.recipe()).layers).toEqual([{ kind: 'heightmap', source: 'grey.png' }]);
});

test("an image's scale is assumed and said, and then comes from the panel, its sidecar or its encoding", async () => {
  const viewer = await openOnCpu(START);
  await viewer.drop('ramp.png', RAMP);
  await viewer.says('#open-message', 'does not say its scale, so it has cells of 1 and heights of 0 to 1.875');
  await viewer.type('map width', 3000);
  await viewer.type('highest', 400);
  await shows(viewer, 'Cell 200, heights 0 to 400');
  expect((await viewer.recipe()).grid).toMatchObject({ size: 16, extent: 3000 });

  const sidecar = JSON.stringify({ sidecar: 1, spacing: 8, range: [-20, 80] });
  await dropAll(viewer, { 'together.png': RAMP, 'together.png.json': sidecar });
  await shows(viewer, 'Cell 8, heights -20 to 80');
  await viewer.drop('later.png', RAMP);
  await shows(viewer, 'Cell 1,');
  await viewer.drop('later.png.json', sidecar);
  await viewer.says('#open-message', 'later.png is read again, with later.png.json');
  await shows(viewer, 'Cell 8, heights -20 to 80');
  expect((await viewer.recipe()).grid.extent).toBe(120);

  // With no red, these colours could be a painting's.
  await viewer.drop(
    'sea.png',
    pngOf(16, 16, (column) => [0, 10 * column, 0]),
  );
  await viewer.says('#open-message', 'terrain-rgb or terrarium');
  await viewer.choose('read as', 'terrain-rgb');
  await shows(viewer, 'Cell 30, heights -10000 to -6160');
  expect((await viewer.recipe()).grid.extent).toBe(450);
  await viewer.click('Undo');
  await shows(viewer, 'Cell 1,');
});

test('a reload and Back find the very file, though another has had its name', async () => {
  const viewer = await openOnCpu(START);
  await viewer.drop('same.asc', HILL);
  await shows(viewer, 'Kept for a reload');
  const [hillLink, hill] = [viewer.page.url(), await viewer.picture()];
  await viewer.drop('same.asc', PIT);
  await viewer.says('#open-message', 'This same.asc differs from the one that was open');
  await shows(viewer, 'Kept for a reload');
  const pit = await viewer.picture();
  expect(pictureDistance(pit, hill)).toBeGreaterThan(3);

  await reload(viewer);
  expect(pictureDistance(await viewer.picture(), pit)).toBe(0);
  await viewer.page.goto(hillLink);
  await shows(viewer, 'same.asc: 40×30');
  expect(pictureDistance(await viewer.picture(), hill)).toBe(0);
  expect(await hasCard(viewer, 'found')).toBe(false);
  await viewer.click('Copy link');
  await viewer.says('#note-message', 'It does not carry same.asc');

  // A recipe cannot say which it means.
  await viewer.drop('mine.json', JSON.stringify(recipeOf({ kind: 'heightmap', source: 'maps/same.asc' })));
  await viewer.says('#found-message', 'maps/same.asc is the file of that name that you opened last');
  await viewer.page.goBack();
  await shows(viewer, 'same.asc: 40×30');
  expect(pictureDistance(await viewer.picture(), hill)).toBe(0);
});

test('a link without its maps asks for them by name, and loses nothing of its recipe', async () => {
  const recipe = recipeOf(
    { kind: 'heightmap', source: 'dems/asked.asc', amplify: 0.5 },
    {
      kind: 'fbm',
      wavelength: 200,
      amplitude: 30,
      octaves: 2,
      mask: [{ source: 'paint.png', extent: 900 }, { radius: 500 }],
    },
  );
  const viewer = await openOnCpu(linkTo(recipe, 'checksums=0badf00d,'));
  await viewer.says('#missing-message', 'This recipe needs dems/asked.asc, paint.png.');
  await viewer.type('seed', 5);
  expect(await viewer.recipe()).toEqual(parseRecipe({ ...recipe, seed: 5 }));
  expect(viewer.page.url()).toContain('checksums=0badf00d,#');
  await viewer.click('Download');
  await viewer.says('#input-message', 'cannot be made without dems/asked.asc, paint.png');

  await viewer.drop('asked.asc', HILL);
  await viewer.says('#open-message', 'not the file that the link was made with');
  await viewer.says('#missing-message', 'This recipe needs paint.png.');
  expect(await viewer.recipe()).toEqual(parseRecipe({ ...recipe, seed: 5 }));
  const ask = () => viewer.page.$eval('#missing-message .buttons button', (button) => button.click());
  await chooseWith(viewer, ask, 'paint (1).png', RAMP);
  await viewer.says('#open-message', 'The recipe now names it in place of paint.png');
  expect(await hasCard(viewer, 'missing')).toBe(false);

  const twins = recipeOf(...['a', 'b'].map((folder) => ({ kind: 'heightmap', source: `${folder}/asked.asc` })));
  await viewer.drop('twins.json', JSON.stringify(twins));
  await viewer.says('#missing-message', 'a/asked.asc, b/asked.asc');
  await viewer.drop('asked.asc', HILL);
  await viewer.says('#input-message', 'in several folders');
});

test('the store holds a bounded number of files, and one that is blocked or full is said', async () => {
  const blocked = await openOnCpu(START, () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  });
  await blocked.drop('blocked.asc', HILL);
  await blocked.says('#keep-message', 'storage is blocked (Access is denied), so after a reload you will be asked');
  await reload(blocked);
  await blocked.says('#missing-message', 'needs blocked.asc');

  const full = await openOnCpu((await serve()) + START);
  const session = await full.page.createCDPSession();
  const { origin } = new URL(full.page.url());
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await full.drop('full.asc', HILL);
  await full.says('#keep-message', 'storage is full');

  await full.page.goto(`${inject('url')}tests/support/blank.html`);
  const found = await full.page.evaluate(`(async () => {
    const { keep, findKept, MOST_KEPT_FILES } = await import('/src/viewer/maps/storage.ts');
    const fileOf = (at) => ({ name: 'f' + at, checksum: 'c', content: new Blob(['x']) });
    await keep([fileOf('old')]);
    const left = await keep(Array.from({ length: MOST_KEPT_FILES + 1 }, (_, at) => fileOf(at)));
    return [left.map(({ name }) => name), (await findKept('fold'))?.name ?? 'gone', (await findKept('f0')).name];
  })()`);
  expect(found).toEqual([['f32'], 'gone', 'f0']);
});

test('a map joins the land as a layer, a stamp and a mask, and the command makes the same file', async () => {
  const viewer = await openOnCpu('?preset=highlands&size=128');
  let before = await viewer.picture();
  for (const [button, name, bytes] of [
    ['Add as layer', 'hill.asc', HILL],
    ['Add as stamp', 'pit.asc', PIT],
    ['Add as mask', 'ramp.png', RAMP],
  ]) {
    await chooseWith(viewer, () => viewer.click(button), name, bytes);
    await viewer.says('#open-message', `Added ${name} as`);
    const picture = await viewer.picture();
    expect(pictureDistance(picture, before), button).toBeGreaterThan(0.3);
    before = picture;
  }
  expect((await viewer.recipe()).layers.slice(-2)).toMatchObject([
    { kind: 'heightmap', source: 'hill.asc' },
    { kind: 'stamp', source: 'pit.asc', mask: { source: 'ramp.png' } },
  ]);
  const inputs = Object.fromEntries(['hill.asc', 'pit.asc', 'ramp.png'].map((name) => [name, inFolder(name)]));
  await expectSameAsCommand(viewer, 'Download', ['hill-terrain.tif'], inputs);
  expect(await viewer.text('#export-message')).toContain('in a folder with hill.asc, pit.asc, ramp.png');

  await viewer.choose('instrument', 'section');
  await viewer.says('#legend', 'hill.asc');
  await chooseWith(viewer, () => viewer.click('Add as layer'), 'hill.asc', PIT);
  await viewer.says('#input-message', 'already uses another file called hill.asc');
});

test("a GeoTIFF's download has its own samples and its place", async () => {
  const prj = 'PROJCS["WGS_1984_UTM_Zone_12N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984"]],UNIT["Meter",1.0]]';
  const rasters = { 'hill.asc': await readHeightmap(HILL, 'hill.asc', { prj: Buffer.from(prj) }) };
  const field = createField(recipeOf({ kind: 'heightmap', source: 'hill.asc' }), { rasters });
  const [{ bytes }] = (await bake(field, 'hill.tif')).files;
  const viewer = await openOnCpu(START);
  await viewer.drop('hill.tif', bytes);
  await shows(viewer, 'hill.tif: 40×30');
  const saved = await expectSameAsCommand(viewer, 'Download', ['hill-terrain.tif'], {
    'hill.tif': save('hill.tif', bytes),
  });
  expect(saved.command).toBe('terrawave bake hill.tif -o hill-terrain.tif');
  const { samples, place } = await readHeightmap(saved.bytes, 'saved.tif');
  expect(samples).toEqual(tabulate(40, 30, hillAt));
  expect(place.first).toEqual([282015, 4866885]);
  expect(place.geoKeys).toEqual((await readHeightmap(bytes, 'hill.tif')).place.geoKeys);
});

test('a mesh refuses a recipe for the ground, unless that comes with its map', async () => {
  const viewer = await openOnCpu('?preset=asteroid&edge=0');
  const recipe = JSON.stringify(recipeOf({ kind: 'heightmap', source: 'hill.asc', name: 'mine' }));
  await viewer.drop('land.json', recipe);
  await viewer.says('#input-message', 'land.json: layers[0] has the kind "heightmap"');
  expect(viewer.page.url()).toContain('preset=asteroid');
  await dropAll(viewer, { 'hill.asc': HILL, 'land.json': recipe, 'other.asc': PIT });
  await viewer.says('#open-message', 'Opened land.json, and ignored other.asc');
  await shows(viewer, 'hill.asc: 40×30');
  expect(viewer.page.url()).not.toContain('asteroid');
});

test("maps are fetched with their sidecars from the page's own server, and from no other", async () => {
  const files = {
    'a%20b%2Framp.png': RAMP,
    'a%20b%2Framp.png.json': '{ "sidecar": 1, "spacing": 8, "range": [5, 9] }',
  };
  const asked = [];
  const [own, other] = [await serve(files), await serve(files, asked)];
  const recipe = recipeOf({ kind: 'heightmap', source: 'a b/ramp.png' });
  const refused = await openOnCpu(own + linkTo(recipe, `files=${other}files/`));
  await refused.says('#input-message', "Give a path on this page's own server");
  await refused.says('#missing-message', 'a b/ramp.png');
  expect(asked).toEqual([]);

  const viewer = await openOnCpu(own + linkTo(recipe, 'files=files/'));
  await shows(viewer, 'Cell 8, heights 5 to 9');
  // A reload shows the file as it is now.
  files['a%20b%2Framp.png.json'] = '{ "sidecar": 1, "spacing": 4, "range": [5, 9] }';
  await reload(viewer);
  await shows(viewer, 'Cell 4,');
});
