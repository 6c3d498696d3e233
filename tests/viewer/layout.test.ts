import { expect, test } from 'vitest';
import { useFolder } from '../support/cli.js';
import { pixelAt } from '../support/pictures.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();
const inFolder = useFolder();

const WINDOWS = [
  [1400, 800],
  [1000, 700],
  [800, 600],
  [844, 340],
  [390, 800],
  [320, 480],
];

/** Scrolls each line of an element into view, and gives what then lies over it or whether it is off the page. */
function obstaclesTo(element) {
  const found = new Set();
  for (const part of element.querySelectorAll('strong, .words, pre, button')) {
    for (const block of ['start', 'end']) {
      part.scrollIntoView({ block });
      const lines = part.getClientRects();
      const { left, right, top, bottom } = lines[block === 'start' ? 0 : lines.length - 1];
      for (const x of [left + 3, (left + right) / 2, right - 3]) {
        const over = document.elementFromPoint(x, block === 'start' ? top + 4 : bottom - 4);
        if (!element.contains(over)) found.add(over ? over.closest('[id]').id : 'the edge of the window');
      }
    }
  }
  return [...found];
}

async function resize(viewer, [width, height], panel) {
  await viewer.page.setViewport({ width, height });
  await viewer.page.$eval('#fold', (button, wanted) => button.ariaExpanded !== wanted && button.click(), `${panel}`);
}

test('nothing covers an error or a result, whatever the window, the panel and the instrument', async () => {
  const viewer = await open('?preset=octaves&size=16&quality=low');
  await viewer.choose('for', 'unity');
  await viewer.download('Download', inFolder('octaves.raw'));
  await viewer.says('#export-message', 'Terrain Size Y');
  for (const instrument of ['section', 'map']) {
    await viewer.choose('instrument', instrument);
    await viewer.until((kind) => document.querySelector('#instrument').dataset.kind === kind, instrument);
    await viewer.drop('bad.json', '{');
    await viewer.says('#input-message', 'bad.json');
    for (const size of WINDOWS)
      for (const panel of [true, false]) {
        await resize(viewer, size, panel);
        for (const card of ['#export-message', '#input-message'])
          expect(await viewer.page.$eval(card, obstaclesTo), `${card} ${size} ${panel} ${instrument}`).toEqual([]);
      }
  }
});

test('a mesh is whole, and in the middle of the space that the panel leaves', async () => {
  const viewer = await open('?preset=asteroid&edge=0&view=normal&quality=low');
  for (const size of WINDOWS.slice(2, 5)) {
    await resize(viewer, size, true);
    const picture = await viewer.picture();
    const { width, height } = picture;
    const rock = Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]).filter(
      ([x, y]) =>
        pixelAt(picture, x, y)
          .slice(0, 3)
          .some((level) => level > 100),
    );
    for (const [axis, length] of [width, height].entries()) {
      const along = rock.map((point) => point[axis] / length).sort((a, b) => a - b);
      expect(along[0], `${size}`).toBeGreaterThan(0.02);
      expect(along.at(-1), `${size}`).toBeLessThan(0.98);
      expect((along[0] + along.at(-1)) / 2, `${size}`).toBeCloseTo(0.5, 1);
    }
    const coveredCorners = await viewer.page.$eval('#picture', (canvas) => {
      const { left, right, top, bottom } = canvas.getBoundingClientRect();
      const corners = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => [x, y]));
      return corners.filter((corner) => document.elementFromPoint(...corner) !== canvas);
    });
    expect(coveredCorners).toEqual([]);
  }
});
