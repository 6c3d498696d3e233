import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMesh } from '../../src/io.js';
import { readAddress } from '../../src/viewer/address.js';
import { ASSEMBLY } from '../support/3mf.js';
import { useFolder } from '../support/cli.js';
import { useCommandCheck } from '../support/downloads.js';
import { pictureDistance, pixelAt } from '../support/pictures.js';
import { asSolid, countPierced, inputPath } from '../support/solids.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const expectSameAsCommand = useCommandCheck(useFolder());
const DISPLAYS = [
  ['a GPU', undefined],
  ['no GPU', () => delete Navigator.prototype.gpu],
];

const printingOf = ({ page }) =>
  page.evaluate(() => location.href).then((href) => readAddress(new URL(href)).awaited.printing);

async function openPart(path, options) {
  const viewer = await open('?preset=octaves&size=16', options);
  await viewer.drop(path.split('/')[1], readFileSync(inputPath(path)));
  await viewer.says('#open-message', 'scaled to its diagonal');
  return viewer;
}

/** The picture, once the mesh has been prepared anew. */
async function pictureOf(viewer) {
  await viewer.until(() => !document.querySelector('#subdivide-message'));
  return viewer.picture();
}

test.each(DISPLAYS)("with %s, a cube's side is of one shade before its relief", async (_, prepare) => {
  const viewer = await openPart('hard-edges/cube.obj', { prepare });
  await viewer.click('Original');
  await viewer.choose('view', 'before');
  const picture = await pictureOf(viewer);
  const row = Array.from(
    { length: 41 },
    (_, at) => pixelAt(picture, picture.width / 2 + at - 20, picture.height / 2 + 8)[1],
  );
  expect(Math.min(...row)).toBeGreaterThan(60);
  expect(Math.max(...row) - Math.min(...row)).toBeLessThanOrEqual(2);
});

test.each(DISPLAYS)(
  'with %s, a part is repaired, has faces picked, and is saved as its command saves it',
  async (_, prepare) => {
    const viewer = await openPart('t-junction/tee.stl', { prepare, viewport: { width: 320, height: 240 } });
    const { mouse, keyboard } = viewer.page;
    await viewer.type('target edge', 1);
    await viewer.says('#panel', 'It has 2 T-junctions');
    await viewer.toggle('repair');
    await viewer.choose('keep flat', '-z');
    await viewer.says('#panel', 'Closed 2 T-junctions');
    const rough = await pictureOf(viewer);

    await viewer.page.addStyleTag({
      content: '#side, #bar { pointer-events: none !important; * { pointer-events: none !important } }',
    });
    await viewer.click('Pick faces');
    await viewer.says('#picking', 'Click a face');
    await keyboard.press('Enter');
    const { keepFaces: first } = await printingOf(viewer);
    expect(first).toHaveLength(1);
    expect(pictureDistance(await pictureOf(viewer), rough)).toBeGreaterThan(0.1);
    expect(await viewer.page.$eval('#picking .near', (path) => path.getTotalLength())).toBeGreaterThan(100);

    const { x, y, width, height } = await (await viewer.page.$('#picture')).boundingBox();
    await mouse.click(x + 3, y + height / 2);
    await viewer.says('#picking', 'No face is there');
    await mouse.click(x + width / 2, y + 0.3 * height);
    expect((await printingOf(viewer)).keepFaces).toHaveLength(2);
    await viewer.click('Undo');
    expect(await printingOf(viewer)).toMatchObject({ repair: true, keepFlat: ['-z'], keepFaces: first });
    await keyboard.press('Escape');
    expect(await viewer.text('#picking')).toBe('');

    await viewer.choose('format', '3mf');
    const { command, bytes } = await expectSameAsCommand(viewer, 'Download', ['tee-displaced.3mf'], {
      'tee.stl': inputPath('t-junction/tee.stl'),
    });
    expect(command).toContain(`--repair --keep-flat -z --keep-faces ${first}`);
    const part = await readMesh(bytes, 'a.3mf');
    expect([countPierced(part), (await asSolid(part)).genus]).toEqual([0, 0]);
  },
);

test("a link's choices wait for its 3MF, whose materials can be kept", async () => {
  const viewer = await open('?preset=octaves&size=16&mesh=box.3mf&edge=0.5&keep-flat=+z&keep-material=Red+%26+warm');
  await viewer.drop('box.3mf', ASSEMBLY);
  await viewer.says('#panel', 'The relief is at full strength on');
  await viewer.toggle('keep #00FF00');
  expect(await printingOf(viewer)).toMatchObject({ keepFlat: ['+z'], keepMaterials: ['Red & warm', '#00FF00'] });
});
