import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { decode, encode } from 'fast-png';
import { parse as parseNpy } from 'npyjs';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { createField, generateGrid } from '../../src/index.js';
import { readHeightmap, readRasters, readRecipe, writeRecipe } from '../../src/io.js';
import { recipeFromFragment } from '../../src/io/recipe-link.js';
import { CLI, finish, start, useFolder, useInProcess } from '../support/cli.js';
import { largestDifference } from '../support/data.js';
import { ascOf, hillAt, tabulate } from '../support/heightmaps.js';
import { bufferOf } from '../support/readers.js';

const inFolder = useFolder();
const terrawave = useInProcess(inFolder);

const HEIGHTS = tabulate(41, 31, hillAt);
const LEVELS = tabulate(41, 31, (...at) => 30 * hillAt(...at), Uint16Array);

const read = (name) => readFileSync(inFolder(name));
const npy = (name) => parseNpy(bufferOf(read(name))).data;

function writeRecipeOf(name, source, more = {}) {
  const recipe = {
    version: 1,
    grid: { size: [41, 31], extent: 1200 },
    layers: [{ kind: 'heightmap', source, ...more }],
  };
  writeFileSync(inFolder(name), writeRecipe(recipe));
}

async function succeed(line) {
  const result = await terrawave(line);
  expect(result.code, result.stderr).toBe(0);
  return result;
}

beforeEach(() => {
  mkdirSync(inFolder('sub'));
  writeFileSync(inFolder('hill.asc'), ascOf(41, 31));
  writeFileSync(inFolder('grey.png'), encode({ width: 41, height: 31, channels: 1, depth: 16, data: LEVELS }));
});

describe('a height map in place of a recipe', () => {
  test('info describes it, and says what is assumed', async () => {
    const info = async (line) => JSON.parse((await succeed(`info ${line} --json`)).stdout);
    const [min, max] = [Math.min(...HEIGHTS), Math.max(...HEIGHTS)];
    expect(await info('hill.asc')).toMatchObject({ columns: 41, rows: 31, spacing: [30, 30], min, max, voids: 0 });
    expect(await info('grey.png')).toMatchObject({ min: Math.min(...LEVELS), assumed: ['extent', 'range'] });
    expect(await info('grey.png --source-extent 80 --source-range 0,655.35')).toMatchObject({
      spacing: [2, 2],
      min: expect.closeTo(Math.min(...LEVELS) / 100),
      assumed: [],
    });
  });

  test.each(['npy', 'tif', 'exr'])('baked to .%s, and from that again, it gives its own samples', async (format) => {
    await succeed(`bake hill.asc -o once.${format}`);
    await succeed(`bake once.${format} -o twice.npy`);
    expect(npy('twice.npy')).toEqual(HEIGHTS);
  });

  test('16-bit levels come back the same, though they fill only part of the range', async () => {
    const { stderr } = await succeed('bake grey.png -o once.r16');
    expect(stderr).toContain('grey.png: It does not say its scale, so it is given cells of 1 and heights of 0 to 5.');
    expect((await succeed('bake once.r16 -o twice.png')).stderr).toBe('');
    expect(decode(read('twice.png')).data).toEqual(LEVELS);
  });

  test('a bare image takes its scale from --extent and --range too', async () => {
    expect((await succeed('bake grey.png --extent 400 --range 0,65535 -o a.tif')).stderr).toBe('');
    const { samples, spacing } = await readHeightmap(read('a.tif'), 'a.tif');
    expect(spacing).toEqual([10, 10]);
    expect(largestDifference(samples, LEVELS)).toBeLessThan(0.01);
  });

  test('voids are counted aloud, and --beyond chooses what lies beyond', async () => {
    writeFileSync(
      inFolder('holed.asc'),
      ascOf(5, 3, (column, row) => (column * row === 1 ? -9999 : 100 + column)),
    );
    const { stderr } = await succeed('bake holed.asc --size 9x3 --extent 240 -o a.npy');
    expect(stderr).toMatch(/Filled 1 void [^]*reaches beyond it/);
    await succeed('bake holed.asc --size 9x3 --extent 240 --beyond mirror -o a.npy');
    expect([...npy('a.npy').subarray(0, 9)]).toEqual([102, 101, 100, 101, 102, 103, 104, 103, 102]);
  });

  test('--amplify sets the strength of a lone map, and of those in a recipe', async () => {
    writeRecipeOf('land.json', 'hill.asc');
    const grid = '--size 129 --extent 256';
    await succeed(`bake hill.asc ${grid} -o plain.npy`);
    await succeed(`bake hill.asc ${grid} -o usual.npy --amplify`);
    await succeed(`bake land.json ${grid} --amplify 2 -o strong.npy`);
    expect((await succeed('bake hill.asc -o same.npy --amplify')).stderr).toContain('this grid is no finer');
    const added = largestDifference(npy('usual.npy'), npy('plain.npy'));
    expect(added).toBeGreaterThan(0.5);
    expect(largestDifference(npy('strong.npy'), npy('plain.npy')) / added).toBeCloseTo(2, 2);
  });

  test.each([
    ['bake grey.png -o grey.png', 'would replace a file that this command reads'],
    ['render grey.png -o grey.png', 'would replace a file that this command reads'],
    ['bake absent.tif -o a.npy', 'there is no such file'],
    ['bake --amplify hill.asc -o a.npy', 'Put the file first'],
    ['bake hill.asc --amplify 9 -o a.npy', '--amplify is 9'],
    ['bake hill.asc --source-extent 0 -o a.npy', '--source-extent is 0'],
    ['bake hill.asc --encoding terrarium -o a.npy', 'Leave the encoding out'],
    ['bake alpine --amplify -o a.npy', '--amplify applies to a height map, and alpine has no heightmap layer'],
    ['render asteroid --beyond mirror -o a.png', '--beyond applies to a recipe'],
    ['displace asteroid --recipe hill.asc -o a.obj', 'is a height map'],
  ])('%s is refused', async (line, message) => {
    const before = read('grey.png');
    expect(await terrawave(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(read('grey.png')).toEqual(before);
  });

  test('verify, spectrum and render take one', async () => {
    const run = async (...args) => {
      const { code, stdout, stderr } = await finish(start(...args, inFolder('hill.asc'), '--json'));
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    };
    expect(await run('verify')).toMatchObject({ ok: true, vertices: 41 * 31 });
    expect((await run('spectrum')).bands.length).toBeGreaterThan(2);
    await run('render', '--width', 64, '--height', 48, '-o', inFolder('a.png'));
    expect(new Set(decode(read('a.png')).data).size).toBeGreaterThan(100);
  });
});

describe('a recipe with sources', () => {
  test('the library reads and writes it without them, and gathers them through a function', async () => {
    writeRecipeOf('land.json', 'hill.asc');
    const recipe = readRecipe(read('land.json'));
    const rasters = await readRasters(recipe, (source) => (source === 'hill.asc' ? read(source) : undefined));
    expect(generateGrid(createField(recipe, { rasters })).heights).toEqual(HEIGHTS);
    await expect(readRasters(recipe, () => undefined)).rejects.toThrow('layers[0].source names hill.asc');
  });

  test.each([
    ['..', () => '../hill.asc'],
    ['backslashes', () => '..\\hill.asc'],
    ['an absolute path', () => inFolder('hill.asc')],
    ['a link to a file', () => (symlinkSync('../hill.asc', inFolder('sub/link.asc')), 'link.asc')],
    ['a link to a folder', () => (symlinkSync('..', inFolder('sub/up')), 'up/hill.asc')],
  ])('it leaves its folder by %s only if that is allowed', async (_, source) => {
    writeRecipeOf('sub/land.json', source());
    const line = 'bake sub/land.json -o a.npy';
    expect(await terrawave(line)).toMatchObject({ code: 2, stderr: expect.stringContaining('--allow-folder') });
    await succeed(`${line} --allow-folder ${linkToFolder()}`);
    expect(npy('a.npy')).toEqual(HEIGHTS);
  });

  /** A word that the test's command line takes for a path, and that leads to the whole folder. */
  function linkToFolder() {
    symlinkSync('.', inFolder('all.dir'));
    return 'all.dir';
  }

  test("the same holds for a source's sidecar, and a URL is refused", async () => {
    writeFileSync(inFolder('sub/grey.png'), read('grey.png'));
    symlinkSync('../hill.asc', inFolder('sub/grey.png.json'));
    writeRecipeOf('sub/land.json', 'grey.png');
    expect((await terrawave('bake sub/land.json -o a.npy')).stderr).toContain('grey.png.json leads outside');
    expect(() => writeRecipeOf('url.json', 'https://example.invalid/a.tif')).toThrow('is a URL');
  });

  test('its sidecar bakes the same again, from above the source or from elsewhere', async () => {
    writeFileSync(inFolder('sub/hill.asc'), read('hill.asc'));
    writeRecipeOf('sub/land.json', 'hill.asc', { amplify: 1 });
    expect((await succeed('bake sub/land.json --extent 100 -o a.png')).stderr).not.toContain('--allow-folder');
    await succeed('bake a.png.json -o b.png');
    expect(read('b.png')).toEqual(read('a.png'));
    expect((await succeed('bake hill.asc --amplify --extent 100 -o sub/c.png')).stderr).toContain('--allow-folder');
    await succeed(`bake sub/c.png.json -o d.png --allow-folder ${linkToFolder()}`);
    expect(read('d.png')).toEqual(read('a.png'));
  });

  test('--resume notices that a source has changed', async () => {
    const skipped = async () =>
      JSON.parse((await succeed('bake hill.asc --tiles 2x1 --resume -o a.npy --json')).stdout).files.map(
        (each) => each.skipped,
      );
    expect([await skipped(), await skipped()]).toEqual([
      [false, false],
      [true, true],
    ]);
    writeFileSync(
      inFolder('hill.asc'),
      ascOf(41, 31, (column, row) => hillAt(column, row) + Number(column === 3)),
    );
    expect(await skipped()).toEqual([false, true]);
  });

  test('threads get its samples', async () => {
    // So many seeds start the threads at once. The first few files are enough.
    const flags = ['--seeds', '0..59999', '--threads', '2', '-o', inFolder('sub/a.npy')];
    const announce = `data:text/javascript,process.on('worker', () => console.log('A thread started.'))`;
    const child = spawn(process.execPath, ['--import', announce, CLI, 'bake', inFolder('hill.asc'), ...flags]);
    const finished = finish(child);
    try {
      await expect
        .poll(() => child.exitCode !== null || existsSync(inFolder('sub/a_seed3.npy')), { timeout: 120_000 })
        .toBe(true);
      expect(npy('sub/a_seed3.npy')).toEqual(HEIGHTS);
    } finally {
      child.kill();
    }
    expect((await finished).stdout).toContain('A thread started.');
  });

  test('view serves its sources and their sidecars, and nothing else of their folder', async () => {
    const source = "sub/it's #1 é.png";
    writeFileSync(inFolder(source), read('grey.png'));
    writeFileSync(inFolder(`${source}.json`), '{ "sidecar": 1, "spacing": 30 }');
    writeRecipeOf('land.json', source);
    const child = start('view', inFolder('land.json'));
    onTestFinished(() => child.kill());
    const url = new URL(String((await once(child.stdout, 'data'))[0]).trim());
    expect(recipeFromFragment(url.hash).layers[0].source).toBe(source);
    const get = (name, prefix = url.searchParams.get('files')) =>
      fetch(new URL(prefix + encodeURIComponent(name), url));
    for (const name of [source, `${source}.json`])
      expect(Buffer.from(await (await get(name)).arrayBuffer())).toEqual(read(name));
    for (const name of ['hill.asc', 'land.json', 'sub/../hill.asc']) expect((await get(name)).status).toBe(404);
    expect((await get(source, 'files/')).status).toBe(404);
  });
});
