// The samples in the README and the docs, run as they stand.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { inject, expect, onTestFinished, test } from 'vitest';
import { createField, generateGrid } from '../../src/index.js';
import { useBrowser } from '../support/browser.js';
import { finish } from '../support/cli.js';
import { spawn } from 'node:child_process';

const browser = useBrowser();

const pages = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const samples = pages.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(js|json)\n([^]*?)^```/gm)].map(([, language, code]) => ({
    page,
    language,
    code,
  })),
);
// game.test.ts runs the one that makes a whole page.
const scripts = samples.filter(({ language, code }) => language === 'js' && !code.includes('document.body'));
const needsGpu = ({ code }) => code.includes('navigator.gpu');

// tests/outside/guides.test.ts runs those that read a file.
test.each(samples.filter(({ language, code }) => language === 'json' && !code.includes('"source"')))(
  'the recipe in $page gives terrain',
  ({ code }) => {
    expect(new Set(generateGrid(createField(JSON.parse(code)), { size: 33 }).heights).size).toBeGreaterThan(1000);
  },
);

test.each(scripts.filter((each) => !needsGpu(each)))('a sample in $page runs in Node', async ({ code }) => {
  const {
    code: status,
    stdout,
    stderr,
  } = await finish(spawn(process.execPath, ['--input-type=module', '--eval', code]));
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/\d/);
  expect(stdout).not.toMatch(/NaN|undefined/);
});

test.each(scripts.filter(needsGpu))('a sample in $page runs in Chrome', async ({ code }) => {
  const page = await browser().newPage();
  onTestFinished(() => page.close());
  await page.goto(`${inject('url')}tests/support/blank.html`);
  const body = code.replace(
    /^import (\{.*\}) from 'terrawave(.*)';/gm,
    (_, names, entry) => `const ${names} = await import('/dist${entry || '/index'}.js');`,
  );
  expect(
    await page.evaluate(
      `(async () => { let logged; const console = { log: (value) => (logged = value) }; ${body}; return logged; })()`,
    ),
  ).toEqual(expect.any(Number));
});

const proseOf = (page) => readFileSync(page, 'utf8').replace(/^```[^]*?^```/gm, '');
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
    file: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));

test.each(pages)('every link and picture in %s leads somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  expect(linksOf('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(pages.slice(1)));
});
