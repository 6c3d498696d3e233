// The panel, worked by the real keyboard and mouse.
import { expect, test } from 'vitest';
import { recipeToFragment } from '../../src/io/recipe-link.js';
import { createField, generateGrid, presets } from '../../src/index.js';
import { pictureDistance } from '../support/pictures.js';
import { EVERYTHING } from '../support/recipes.js';
import { useViewer } from '../support/viewer.js';

const open = useViewer();

/** Large enough for the panel to start open. */
const WINDOW = { viewport: { width: 720, height: 440 } };
const small = (preset) => `?preset=${preset}&size=32&quality=low`;

const focused = ({ page }) =>
  page.evaluate(() => {
    const { ariaLabel, labels, textContent, tagName } = document.activeElement;
    return tagName === 'BODY' ? 'the page' : (ariaLabel ?? labels?.[0]?.textContent ?? textContent).trim();
  });
const scrollOf = ({ page }) => page.$eval('#panel', (panel) => panel.scrollTop);
const fieldOf = async (viewer, label, index) => (await viewer.row(label, index)).$('[type=text]');
const shownIn = async (viewer, label, index) => (await fieldOf(viewer, label, index)).evaluate((input) => input.value);
const remark = ({ page }) => page.evaluate(() => document.querySelector('#panel .remark')?.textContent);
const heightsOf = async (viewer) => generateGrid(createField(await viewer.recipe())).heights;

const openSections = ({ page }) =>
  page.$$eval('#panel [aria-expanded=false]', (headings) => headings.forEach((heading) => heading.click()));

/** Types over what a field holds, and then presses a key. */
async function typeOver(viewer, label, text, key = 'Enter') {
  await (await fieldOf(viewer, label)).evaluate((input) => (input.focus(), input.select()));
  await viewer.page.keyboard.type(text);
  if (key) await viewer.page.keyboard.press(key);
}

async function pressWithControl({ page: { keyboard } }, key) {
  await keyboard.down('Control');
  await keyboard.press(key);
  await keyboard.up('Control');
}

/** Drags a number by its left edge. */
async function drag(viewer, label, pixels, index) {
  const { mouse } = viewer.page;
  const grip = await (await viewer.row(label, index)).$('.grip');
  await grip.evaluate((found) => found.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = await grip.boundingBox();
  await mouse.move(x + width / 2, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2 + pixels, y + height / 2, { steps: 5 });
  await mouse.up();
}

test('Tab reaches the pictures of the presets, and Down steps through them without turning the camera', async () => {
  const viewer = await open(small('alpine'), WINDOW);
  const { keyboard } = viewer.page;
  for (let tabs = 0; tabs < 12 && (await focused(viewer)) !== 'alpine'; tabs++) await keyboard.press('Tab');
  await keyboard.press('ArrowDown');
  await keyboard.press('ArrowDown');
  expect(await focused(viewer)).toBe('dunes');
  expect((await viewer.recipe()).layers).toEqual(createField(presets.dunes).recipe.layers);
  const arrived = await viewer.picture();
  await viewer.click('Home');
  expect(pictureDistance(arrived, await viewer.picture())).toBe(0);

  const pictures = await viewer.page.$$eval('[data-label=preset] label', (labels) =>
    Promise.all(
      labels.map((label) =>
        label
          .querySelector('img')
          .decode()
          .then(() => label.textContent),
      ),
    ),
  );
  expect(pictures).toEqual([...Object.keys(presets), 'asteroid', 'rubble-pile']);
});

test('focus and scroll stay through edits and undo, follow a moved layer, and outlive a removed control', async () => {
  const viewer = await open(small('highlands'), WINDOW);
  const { keyboard } = viewer.page;
  await openSections(viewer);
  await (await (await viewer.row('warp')).$('input')).focus();
  const scroll = await scrollOf(viewer);
  expect(scroll).toBeGreaterThan(300);
  await keyboard.press('Space');
  expect((await viewer.recipe()).layers[0].warp).toBeDefined();
  expect([await focused(viewer), await scrollOf(viewer)]).toEqual(['warp', scroll]);
  await keyboard.press('Tab');
  await keyboard.press('ArrowUp');
  expect((await viewer.recipe()).layers[0].warp.noise).toBe('value');
  await pressWithControl(viewer, 'z');
  expect([await focused(viewer), await scrollOf(viewer)]).toEqual(['noise', scroll]);
  await pressWithControl(viewer, 'z');
  expect([await focused(viewer), await scrollOf(viewer)]).toEqual(['mask', scroll]);

  await (await viewer.button('Move layer 1 down')).focus();
  await keyboard.press('Enter');
  await keyboard.press('Enter');
  expect((await viewer.recipe()).layers.map(({ kind }) => kind)).toEqual(['spectrum', 'waves', 'fbm']);
  expect(await focused(viewer)).toBe('Move layer 3 down');
  await keyboard.press('Tab');
  await keyboard.press('Enter');
  expect((await viewer.recipe()).layers).toHaveLength(2);
  expect(await focused(viewer)).toBe('+ waves');
});

test('every control has a name and a hint, and shows its focus where it can be seen', async () => {
  const { recipe } = createField({ ...EVERYTHING, look: { ...presets['additive-waves'].look, water: {} } });
  const viewer = await open(`?quality=low${recipeToFragment(recipe).replace(/^#?/, '#')}`, WINDOW);
  await openSections(viewer);
  const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
  const tree = await viewer.page.accessibility.snapshot({
    root: await viewer.page.$('#panel'),
    interestingOnly: false,
  });
  const roles = ['button', 'textbox', 'slider', 'checkbox', 'combobox', 'radio', 'ColorWell'];
  const controls = flatten(tree).filter(({ role }) => roles.includes(role));
  expect(controls).toHaveLength(await viewer.page.$$eval('#panel :is(button, input, select)', (all) => all.length));
  expect(controls.filter(({ name, description }) => !name || !/^\S.{10,110}\.$/.test(description ?? ''))).toEqual([]);

  // After one real key, focus from a script is shown as the keyboard's is.
  await viewer.page.keyboard.press('Tab');
  const faulty = await viewer.page.$$eval('#panel :is(button, input, select):not([tabindex="-1"])', async (all) => {
    const found = [];
    for (const control of all.reverse()) {
      control.focus();
      await new Promise((resolve) => setTimeout(resolve));
      const { x, y, width, height } = control.getBoundingClientRect();
      const seen = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      const hinted = document.querySelector('.hint-line').textContent === control.title;
      if (!seen || !hinted || getComputedStyle(control).outlineStyle === 'none') found.push(control.outerHTML);
    }
    return found;
  });
  expect(faulty).toEqual([]);
});

test('a typed number is taken if the recipe allows it, and is otherwise explained beside its field', async () => {
  const viewer = await open(small('highlands'), WINDOW);
  await viewer.click('Layers');
  await typeOver(viewer, 'rotation', '270');
  await typeOver(viewer, 'octaves', '20');
  await typeOver(viewer, 'gain', '0,6');
  expect([await shownIn(viewer, 'gain'), await remark(viewer)]).toEqual(['0.6', 'Read as 0.6.']);
  const taken = await viewer.recipe();
  expect(taken.layers[0]).toMatchObject({ rotation: 270, octaves: 20, gain: 0.6 });

  for (const [label, text, explanation] of [
    ['wavelength', '0', 'wavelength is 0. Give a number above 0. It stays at 300.'],
    ['wavelength', '1,500', '"1,500" could be 1500 or 1.5. Type one of those. It stays at 300.'],
    ['wavelength', 'far', 'wavelength is "far". Give a number, such as 12.5. It stays at 300.'],
    ['octaves', '40', 'octaves is 40. Give a number of at most 32. It stays at 20.'],
    ['octaves', '2.5', 'octaves is 2.5. Give a whole number. It stays at 20.'],
    ['gain', '900', 'Lower an amplitude or a gain. It stays at 0.6.'],
  ]) {
    const before = await shownIn(viewer, label);
    await typeOver(viewer, label, text);
    expect(await remark(viewer)).toContain(explanation);
    // The text can be mended, until the field is left.
    expect(await shownIn(viewer, label)).toBe(text);
    await viewer.page.keyboard.press('Tab');
    expect(await shownIn(viewer, label)).toBe(before);
    expect(await remark(viewer)).toContain(explanation);
  }
  expect(await viewer.recipe()).toEqual(taken);
});

test('Ctrl+Z in a field takes back the typed text, and then the last change', async () => {
  const viewer = await open(small('highlands'), WINDOW);
  await typeOver(viewer, 'seed', '8');
  await typeOver(viewer, 'seed', '123', null);
  await pressWithControl(viewer, 'z');
  expect(await shownIn(viewer, 'seed')).toBe('8');
  await pressWithControl(viewer, 'z');
  expect(await shownIn(viewer, 'seed')).toBe('7');
  await viewer.page.keyboard.press('Tab');
  expect((await viewer.recipe()).seed).toBe(7);
  await pressWithControl(viewer, 'y');
  expect((await viewer.recipe()).seed).toBe(8);
});

test("a number that starts at 0 moves at the land's scale, and a drag ends on the last value that was taken", async () => {
  const viewer = await open(small('alpine'), WINDOW);
  await openSections(viewer);
  for (const preset of ['alpine', 'additive-waves', 'islands']) {
    await viewer.choose('preset', preset);
    await openSections(viewer);
    const heights = await heightsOf(viewer);
    const relief = Math.max(...heights) - Math.min(...heights);
    const offset = (await viewer.recipe()).layers[0].offset ?? 0;
    await drag(viewer, 'center', 60);
    await pressWithControl(viewer, 'z');
    await drag(viewer, 'offset', 60);
    const raised = ((await viewer.recipe()).layers[0].offset - offset) / relief;
    await drag(viewer, 'center', 60);
    const { center, extent } = (await viewer.recipe()).grid;
    for (const share of [raised, center[0] / extent])
      expect(share > 0.1 && share < 0.4, `${preset}: ${share}`).toBe(true);
  }

  await drag(viewer, 'from', 150, 1);
  const [from] = (await viewer.recipe()).curve.points[1];
  expect(from > 200 && from < 310, String(from)).toBe(true);
  expect(await shownIn(viewer, 'from', 1)).toBe(String(from));
  expect(await remark(viewer)).toContain('curve.points is out of order');
  await viewer.click('Undo');
  expect((await viewer.recipe()).curve.points[1][0]).toBe(200);
});

test('a control shows only while it has an effect', async () => {
  const viewer = await open(small('highlands'));
  const changeBy = async (action) => {
    const before = await viewer.labels();
    await action();
    const after = await viewer.labels();
    const without = (all, some) =>
      some.reduce((left, each) => left.toSpliced(left.indexOf(each), +left.includes(each)), all);
    return { shown: without(after, before), hidden: without(before, after) };
  };
  const expectChange = async (action, shown, hidden) => expect(await changeBy(action)).toEqual({ shown, hidden });
  await expectChange(
    () => viewer.choose('by', 'disc'),
    ['radius', 'center', 'feather'],
    ['noise', 'wavelength', 'seed'],
  );
  await expectChange(() => viewer.type('octaves', 1), [], ['lacunarity', 'gain', 'damping']);
  await expectChange(() => viewer.choose('noise', 'perlin2002'), [], ['variant', 'seed']);
  await expectChange(() => viewer.type('sharpness', 0.5), ['lean'], []);
  await expectChange(() => viewer.choose('sky', 'day'), ['clouds'], []);
  await expectChange(() => viewer.choose('instrument', 'map'), ['map style'], []);
  await viewer.choose('instrument', 'none');
  expect((await changeBy(() => viewer.choose('view', 'normal'))).hidden).toContain('sun azimuth');
  expect((await changeBy(() => viewer.toggle('muted'))).hidden).toContain('octaves');
  expect((await changeBy(() => viewer.choose('preset', 'dunes'))).hidden).toContain('time scale');
});

test('New seed changes every layer after they are rearranged, and a noise with no seed says so', async () => {
  const viewer = await open(small('additive-waves'));
  const layers = async () => {
    const recipe = await viewer.recipe();
    const only = (at) => recipe.layers.map((layer, index) => ({ ...layer, muted: index !== at }));
    return recipe.layers.map((_, at) => generateGrid(createField({ ...recipe, layers: only(at) })).heights.join());
  };
  const [waves, noise] = await layers();
  await viewer.click('Move layer 2 up');
  expect(await layers()).toEqual([noise, waves]);
  await viewer.click('+ fbm');
  await viewer.click('Remove layer 1');
  await viewer.click('+ fbm');
  const before = await layers();
  await viewer.click('New seed');
  expect(new Set([...before, ...(await layers())]).size).toBe(6);

  await viewer.choose('preset', 'plains-and-mountains');
  expect(await viewer.text('.seed')).toContain('perlin2002 has no seed');
  expect(await viewer.labels()).not.toContain('seed');
  await viewer.click('Use a seeded noise');
  const seeded = await heightsOf(viewer);
  await viewer.click('New seed');
  expect(await heightsOf(viewer)).not.toEqual(seeded);
  expect(await viewer.text('.seed')).not.toContain('has no seed');
});

test('the size says what is drawn, whenever that is not what was chosen', async () => {
  const recordSizes = () => {
    globalThis.sizes = new Set();
    setInterval(() => globalThis.sizes.add(document.querySelector('[data-label=size] :checked')?.textContent), 10);
  };
  const viewer = await open('?preset=octaves', { prepare: recordSizes });
  await viewer.until(() => globalThis.sizes.has('1024 (256 is drawn)'));
  await viewer.until(() => document.querySelector('[data-label=size] :checked').textContent === '1024');
  await viewer.choose('mode', 'fly');
  await viewer.says('[data-label=size] :checked', 'automatic (512 is drawn)');
});

test('materials are turned on, edited and removed in the panel, and the picture follows', async () => {
  const viewer = await open(`${small('octaves')}&view=color`, WINDOW);
  await openSections(viewer);
  const before = await viewer.picture();
  await viewer.toggle('materials');
  await viewer.click('Add material');
  await openSections(viewer);
  await viewer.type('name', 'old road', -1);
  const { materials } = await viewer.recipe();
  expect(materials.map(({ name }) => name)).toEqual(['grass', 'snow', 'rock', 'old road']);
  expect(await viewer.labels()).not.toContain('palette');
  expect(pictureDistance(await viewer.picture(), before)).toBeGreaterThan(5);
  await viewer.toggle('materials');
  expect(await viewer.recipe()).not.toHaveProperty('materials');
  expect(pictureDistance(await viewer.picture(), before)).toBe(0);
});
