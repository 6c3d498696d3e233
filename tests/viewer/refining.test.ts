import { expect, test } from 'vitest';
import { KEPT, SHOWN } from '../../src/erosion/sheet.js';
import { TILE } from '../../src/erosion/tiles.js';
import { pictureDistance } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();

const RECIPE = {
  version: 1,
  seed: 2,
  grid: { size: 130, extent: 4000 },
  layers: [
    { kind: 'fbm', wavelength: 2000, amplitude: 300, octaves: 3 },
    { kind: 'erosion', cell: 30 },
    {
      kind: 'path',
      points: [
        [-900, null, 300],
        [900, null, 500],
      ],
      width: 40,
    },
  ],
};
const LINK = `#recipe=${Buffer.from(JSON.stringify(RECIPE)).toString('base64url')}`;

const TILE_WORDS = [SHOWN, KEPT].map(({ length }) => length * TILE ** 2);

/** Counts the tiles that are made on the page's own thread, and the orders that go to the worker. */
const COUNT_RUNS = `{
  const runs = (globalThis.runs = { tiles: 0, orders: 0 });
  Int32Array = new Proxy(Int32Array, {
    construct(Original, values) {
      runs.tiles += [${TILE_WORDS}].includes(values[0]);
      return new Original(...values);
    },
  });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    runs.orders += 'run' in message;
    postMessage.call(this, message);
  };
}`;

const runsOf = (viewer) => viewer.page.evaluate(() => globalThis.runs);

test('erosion is never computed on the page, nor again for a layer above it, and Verify waits for all of it', async () => {
  const viewer = await open(`?instrument=map${LINK}`, { prepare: COUNT_RUNS });
  await viewer.page.mouse.move(120, 40);
  const first = await viewer.picture();
  const opened = await runsOf(viewer);
  expect(opened.tiles + opened.orders).toBeGreaterThan(0);
  await viewer.type('width', 44);
  await viewer.settle();
  expect(await runsOf(viewer)).toEqual(opened);

  await viewer.type('amplitude', 420);
  await viewer.click('Verify');
  expect(await viewer.text('#refining')).toBe('Eroding…');
  await viewer.says('#messages', '130×130');
  expect(await viewer.text('#refining')).toBe('');
  expect(await viewer.text('#messages')).toContain('PASS');
  expect(pictureDistance(await viewer.picture(), first)).toBeGreaterThan(0.5);

  await viewer.choose('mode', 'fly');
  await viewer.settle();
  expect(await viewer.text('#refining')).toBe('');
  // The tiles that a hardware adapter computes are cut out on the page.
  if (/swiftshader/i.test(await viewer.text('#adapter'))) expect((await runsOf(viewer)).tiles).toBe(0);
});

test('with no GPU, an edit that drops unfinished work ends in the map that its link gives', async () => {
  const prepare = () => delete Navigator.prototype.gpu;
  const mapOf = async (viewer) => {
    await viewer.settle();
    return viewer.page.$eval('#picture', (canvas) => canvas.toDataURL());
  };
  const viewer = await open(`?${LINK}`, { prepare });
  const first = await mapOf(viewer);
  for (const amplitude of [350, 400, 450]) await viewer.type('amplitude', amplitude);
  const edited = await mapOf(viewer);
  expect(edited).not.toBe(first);
  expect(await mapOf(await open(`?${new URL(viewer.page.url()).hash}`, { prepare }))).toBe(edited);
});
