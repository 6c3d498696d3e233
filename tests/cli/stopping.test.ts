// Ctrl-C, an AbortSignal and a lost device, in the middle of an erosion and of an engine's set.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { withGpu } from '../../src/cli/dawn.js';
import { forgetTiles, tileBytes } from '../../src/erosion/tiles.js';
import { prefetch } from '../../src/gpu/erosion/prefetch.js';
import { createField } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { finish, start, useFolder, useInProcess } from '../support/cli.js';
import { freshErosion, FROZEN, hashOf } from '../support/eroding.js';
import { fbm, recipeOf } from '../support/recipes.js';

const inFolder = useFolder();
const run = useInProcess(inFolder);

const erodedWith = (cell, size) =>
  recipeOf([fbm('gradient', { wavelength: 1200, amplitude: 90, octaves: 3 }), { kind: 'erosion', cell }], {
    grid: { size, extent: 2000 },
  });

/** Its erosion, and each of its maps, takes long enough to be caught in the middle. */
const LARGE = erodedWith(4, 513);
const SMALL = erodedWith(40, 33);

const digestsOf = (files) =>
  Object.fromEntries(files.map(({ name, bytes }) => [name, createHash('sha256').update(bytes).digest('hex')]));
const names = () => readdirSync(inFolder('')).filter((name) => name !== 'land.json');
const onDisk = () => digestsOf(names().map((name) => ({ name, bytes: readFileSync(inFolder(name)) })));

let largeSet;
const wholeSet = () =>
  (largeSet ??= bake(createField(LARGE), 'a', { engine: 'godot', set: true }).then(({ files }) => digestsOf(files)));

/** Destroys whichever device makes the n-th command encoder from now. Dawn's classes exist once a device has been opened. */
function loseDeviceAt(nth) {
  const { createCommandEncoder } = GPUDevice.prototype;
  let count = 0;
  const spy = vi.spyOn(GPUDevice.prototype, 'createCommandEncoder').mockImplementation(function (...given) {
    if (++count === nth) this.destroy();
    return createCommandEncoder.apply(this, given);
  });
  onTestFinished(() => spy.mockRestore());
}

describe.skipIf(process.platform === 'win32')('Ctrl-C', () => {
  const SET = ['--for', 'godot', '--set', '--threads', 1];

  async function interrupt(flags, isTime) {
    writeFileSync(inFolder('land.json'), JSON.stringify(LARGE));
    const child = start('bake', inFolder('land.json'), ...flags, '-o', inFolder('a.exr'));
    await vi.waitUntil(() => names().some(isTime), { timeout: 60_000, interval: 5 });
    child.kill('SIGINT');
    const { stderr } = await finish(child);
    expect(child.signalCode).toBe('SIGINT');
    return stderr;
  }

  test.each([
    ['during the erosion', '.a_height.exr.'],
    ['after the heights and the splat map', '.a_color.png.'],
  ])('%s leaves the old set as it was, and a rerun gives the whole new one', async (_, partial) => {
    writeFileSync(inFolder('land.json'), JSON.stringify(SMALL));
    await run(`bake land.json ${SET.join(' ')} -o a.exr`);
    const old = onDisk();
    const stderr = await interrupt(SET, (name) => name.startsWith(partial));
    expect([stderr, onDisk()]).toEqual(['terrawave: Stopped. No file was written or changed.\n', old]);
    await run(`bake land.json ${SET.join(' ')} -o a.exr`);
    expect(onDisk()).toEqual(await wholeSet());
  });

  test('with --resume keeps the finished files, and says how to go on', async () => {
    const stderr = await interrupt([...SET, '--resume'], (name) => name.startsWith('.a_color.png.'));
    expect(stderr).toMatch(/Stopped\. \d files were finished, and no other was changed\. .* --resume/);
    expect(names().filter((name) => name.endsWith('.partial'))).toEqual([]);
    const { stdout } = await run(`bake land.json ${SET.join(' ')} --resume -o a.exr`);
    expect(stdout).toContain('a_height.exr (finished before)');
    for (const log of names().filter((name) => name.endsWith('.resume'))) rmSync(inFolder(log));
    expect(onDisk()).toEqual(await wholeSet());
  });
});

describe('an AbortSignal', () => {
  const options = { engine: 'godot', set: true };

  test('stops a bake before its erosion is done, and a rerun gives the same bytes', async () => {
    const whole = await wholeSet();
    forgetTiles();
    const stop = new AbortController();
    const onProgress = () => tileBytes() > 0 && stop.abort();
    const stopped = bake(createField(LARGE), 'a', { ...options, onProgress, signal: stop.signal });
    await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
    const eroded = tileBytes();
    expect(digestsOf((await bake(createField(LARGE), 'a', options)).files)).toEqual(whole);
    expect(eroded).toBeLessThan(tileBytes() / 2);
  });

  test('stops a set between its maps', async () => {
    const stop = new AbortController();
    const onProgress = (done) => done > 0.3 && stop.abort();
    const stopped = bake(createField(LARGE), 'a.zip', { ...options, onProgress, signal: stop.signal });
    await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
  });
});

describe('a lost device', () => {
  test('ends an erosion with an error, and spoils no tile', async () => {
    const [settings, area, hash] = FROZEN['with the defaults'];
    const erosion = freshErosion(settings);
    await withGpu(async ({ device }) => {
      loseDeviceAt(3);
      await expect(prefetch(device, erosion, 0, area)).rejects.toThrow('device may have been lost');
    });
    expect(erosion.has(0, area.left, area.top, area.columns, area.rows)).toBe(false);
    expect(hashOf(erosion, area)).toBe(hash);
  });

  test("ends the library's set with an error, and another device gives the same bytes", async () => {
    const bakeOn = ({ device }) => bake(createField(SMALL), 'a.zip', { engine: 'godot', set: true, device });
    const whole = await withGpu(bakeOn);
    loseDeviceAt(6);
    await expect(withGpu(bakeOn)).rejects.toThrow('device may have been lost');
    expect(await withGpu(bakeOn)).toEqual(whole);
  });

  test('ends bake --set with exit 1, leaves the old set, and a rerun gives the same bytes', async () => {
    const line = 'bake land.json --for godot --set --backend gpu -o a.exr';
    writeFileSync(inFolder('land.json'), JSON.stringify(SMALL));
    await run(line);
    const whole = onDisk();
    await run(`${line} --seed 5`);
    const old = onDisk();
    expect(old['a_height.exr']).not.toBe(whole['a_height.exr']);
    loseDeviceAt(6);
    expect(await run(line)).toMatchObject({ code: 1, stderr: expect.stringContaining('device may have been lost') });
    expect(onDisk()).toEqual(old);
    await run(line);
    expect(onDisk()).toEqual(whole);
  });
});
