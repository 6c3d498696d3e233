// These run in this process, since starting Node takes far longer than their bakes.
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { finish, start, useFolder, useInProcess } from '../support/cli.js';

const inFolder = useFolder();
const terrawave = useInProcess(inFolder);

async function bake(flags) {
  const { code, stdout, stderr } = await terrawave(`bake highlands --size 65 ${flags} --json`);
  expect(code, stderr).toBe(0);
  const { files } = JSON.parse(stdout);
  return { stderr, files, skipped: files.map(({ skipped }) => skipped) };
}

test.each(['npy', 'png', 'r16', 'exr', 'tif', 'glb', 'obj', 'stl', 'ply'])(
  'a .%s is skipped for the same settings, and replaced with a word for others',
  async (format) => {
    const tiles = `--tiles 2x1 -o a.${format}`;
    await bake(`${tiles} --shard 1/2`);
    expect((await bake(`${tiles} --resume`)).skipped).toEqual([true, false]);
    expect(await bake(`${tiles} --resume --seed 8`)).toMatchObject({
      skipped: [false, false],
      stderr: expect.stringMatching(/Replaced .*a_x0_y0.* which came from other settings/),
    });
    await bake(`--tiles 2x1 -o b.${format} --seed 8`);
    expect(readFileSync(inFolder(`a_x0_y0.${format}`)).equals(readFileSync(inFolder(`b_x0_y0.${format}`)))).toBe(true);
  },
);

test.each([
  '--size 129',
  '--extent 99',
  '--center 5,5',
  '--time 3',
  '--range -999,999',
  '--true-range',
  '--map slope',
  '--for unity',
  '--tiles 2x1',
])('%s is another setting', async (flag) => {
  await bake('--tiles 2 -o a.r16');
  // Unity's tiles have other names, so the old ones are left over.
  const { skipped, stderr } = await bake(`--tiles 2 -o a.r16 --resume ${flag}`);
  expect([skipped.some(Boolean), stderr]).toEqual([false, expect.stringMatching(/Replaced|Removed|also holds/)]);
});

test('a logged file is not made again, even in a copy of its folder, and its settings are still printed', async () => {
  const flags = '--for blender --seeds 1..2 --resume';
  const { files } = await bake(`${flags} -o a.png`);
  for (const name of readdirSync(inFolder(''))) cpSync(inFolder(name), inFolder(`copy/${name}`));
  // Even a partial file that came and went would move the folder's time.
  utimesSync(inFolder('copy'), 1, 1);
  expect((await bake(`${flags} -o copy/a.png`)).files).toMatchObject(
    files.map(({ settings }) => ({ skipped: true, settings })),
  );
  expect(statSync(inFolder('copy')).mtimeMs).toBe(1000);
});

test('a file that was cut short or overwritten is made again', async () => {
  await bake('--tiles 2 -o a.npy');
  truncateSync(inFolder('a_x0_y0.npy'), 200);
  cpSync(inFolder('a_x1_y1.npy'), inFolder('a_x1_y0.npy'));
  expect((await bake('--tiles 2 -o a.npy --resume')).skipped).toEqual([false, false, true, true]);
});

test('a lone file leaves no log, and --resume keeps it only if it proves to be the same', async () => {
  await bake('-o a.npy');
  expect(readdirSync(inFolder(''))).toEqual(['a.npy']);
  const { ino } = statSync(inFolder('a.npy'));
  expect([(await bake('-o a.npy --resume')).skipped, statSync(inFolder('a.npy')).ino]).toEqual([[true], ino]);
  await bake('-o a.npy --seed 8');
  expect((await bake('-o a.npy --resume')).skipped).toEqual([false]);
});

test("another shard's files from other settings are named", async () => {
  await bake('--tiles 2x1 --shard 1/2 -o a.npy');
  expect((await bake('--tiles 2x1 --shard 2/2 -o a.npy --resume')).stderr).not.toContain('also holds');
  expect((await bake('--tiles 2x1 --shard 2/2 -o a.npy --resume --seed 8')).stderr).toMatch(
    /also holds .*a_x0_y0\.npy, which/,
  );
});

test('a normal map over heights takes their sidecar away, and does not pass for them', async () => {
  await bake('-o a.png --resume');
  const [heights, sidecar] = ['a.png', 'a.png.json'].map((name) => readFileSync(inFolder(name)));
  expect((await bake('-o a.png --map normal')).stderr).toMatch(/Removed .*a\.png\.json/);
  expect(existsSync(inFolder('a.png.json'))).toBe(false);
  writeFileSync(inFolder('a.png.json'), sidecar);
  expect((await bake('-o a.png --resume')).skipped).toEqual([false]);
  expect(readFileSync(inFolder('a.png')).equals(heights)).toBe(true);
});

test("--resume removes a partial file once its run is dead, and another machine's once it is old", async () => {
  const partials = () => readdirSync(inFolder('')).filter((name) => name.endsWith('.partial'));
  const live = start('bake', 'alpine', '--size', 65537, '--threads', 1, '-o', inFolder('a.npy'));
  onTestFinished(() => live.kill('SIGKILL'));
  await vi.waitUntil(() => partials().length > 0, { timeout: 60_000 });
  const [own] = partials();
  const [recent, old] = ['a', 'b'].map((machine) => own.replace(/@\w+/, `@${machine}`));
  for (const name of [recent, old]) writeFileSync(inFolder(name), '');
  utimesSync(inFolder(old), 1, 1);
  await bake('-o a.npy --resume');
  expect(partials().sort()).toEqual([own, recent].sort());
  live.kill('SIGKILL');
  await finish(live);
  await bake('-o a.npy --resume');
  expect(partials()).toEqual([recent]);
});
