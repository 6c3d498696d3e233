// No command loses or mixes a user's files.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { constants } from 'node:os';
import { encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { reasonOf } from '../../src/cli/system-errors.js';
import { presets } from '../../src/index.js';
import { CLI, finish, start, useFolder, useInProcess } from '../support/cli.js';

const inFolder = useFolder();
const terrawave = useInProcess(inFolder);
const read = (name) => readFileSync(inFolder(name), 'latin1');
const contents = () => Object.fromEntries(readdirSync(inFolder('')).map((name) => [name, read(name)]));
const onUnix = process.platform !== 'win32';

function writeRock() {
  const faces = 'f 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 2/1 3/1 4/1\nf 3/1 1/1 4/1\n';
  writeFileSync(
    inFolder('rock_src.obj'),
    `mtllib rock.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nusemtl stone\n${faces}`,
  );
  writeFileSync(inFolder('rock.mtl'), 'newmtl stone\nmap_Kd rock.png\nnewmtl moss\nKd 0 1 0\n');
  writeFileSync(inFolder('rock.png'), encode({ width: 1, height: 1, data: Uint8Array.of(1, 2, 3, 255) }));
}

describe('an input', () => {
  test.each([
    ['displace rock_src.obj -o rock.obj', 'rock.mtl, which goes with it, would replace a file that this command reads'],
    ['bake hills.png.json --size 9 -o hills.png', 'hills.png.json, which goes with it, would replace'],
    ['bake hills.npy --size 9 -o hills.npy', 'it would replace a file that this command reads'],
  ])('is not replaced by %s', async (line, message) => {
    writeRock();
    writeFileSync(inFolder('hills.png.json'), JSON.stringify(presets.octaves));
    await terrawave('bake octaves --size 5 -o hills.npy');
    const before = contents();
    expect(await terrawave(line)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(contents()).toEqual(before);
  });

  test.runIf(onUnix)('is not replaced through a link', async () => {
    writeRock();
    symlinkSync('rock.mtl', inFolder('out.mtl'));
    expect([(await terrawave('displace rock_src.obj -o out.obj')).code, read('rock.mtl')]).toEqual([
      2,
      expect.stringContaining('moss'),
    ]);
  });

  test('may serve as a side file that has its bytes, and a mesh may be displaced in place', async () => {
    writeRock();
    expect((await terrawave('displace rock_src.obj -o rock.ply')).code).toBe(0);
    const before = read('rock.ply');
    expect(before).toContain('rock.png');
    expect((await terrawave('displace rock.ply --wavelengths 9 --amplitudes 1 -o rock.ply')).code).toBe(0);
    expect(read('rock.ply')).not.toBe(before);
  });
});

test('baking a sidecar names the flags that keep its record, and they do', async () => {
  await terrawave('bake highlands --size 33 --time 2.5 --range -90,80 --for unity -o a.raw');
  const before = contents();
  const { stderr } = await terrawave('bake a.raw.json -o a.raw');
  const [, flags] = /overwrites the rest of its record\. To keep the rest, add: (.*)/.exec(stderr);
  expect(flags).toBe('--time 2.5 --range -90,80 --for unity');
  expect((await terrawave('bake a.raw.json -o a.raw')).stderr).not.toContain('sidecar');
  await terrawave(`bake a.raw.json ${flags} -o a.raw`);
  expect(contents()).toEqual(before);
  expect((await terrawave('bake a.raw.json -o a.npy')).stderr).toContain(
    'is baked. To keep the rest, add: --time 2.5\n',
  );
});

describe.runIf(onUnix)('an output that is', () => {
  test('a link stays one, and its target and both sidecars are written', async () => {
    mkdirSync(inFolder('assets'));
    symlinkSync('assets/b.r16', inFolder('a.r16'));
    await terrawave('bake octaves --size 5 -o a.r16');
    expect(read('assets/b.r16')).toHaveLength(2 * 5 * 5);
    await terrawave('bake octaves --size 7 -o assets/b.r16');
    await terrawave('bake octaves --size 9 -o a.r16');
    expect([lstatSync(inFolder('a.r16')).isSymbolicLink(), read('assets/b.r16').length]).toEqual([true, 2 * 9 * 9]);
    expect(read('assets/b.r16.json')).toBe(read('a.r16.json'));
  });

  test('a link to a named pipe is written into', async () => {
    execFileSync('mkfifo', [inFolder('pipe')]);
    symlinkSync('pipe', inFolder('a.npy'));
    const [bytes] = await Promise.all([readFile(inFolder('pipe')), terrawave('bake octaves --size 9 -o a.npy')]);
    expect([bytes.length, lstatSync(inFolder('pipe')).isFIFO()]).toEqual([128 + 4 * 9 * 9, true]);
  });

  test('as long a name as may be is written, and a longer one is refused in words', async () => {
    const name = (length) => `${'a'.repeat(length - 4)}.npy`;
    expect((await terrawave(`bake octaves --size 9 --resume -o ${name(255)}`)).code).toBe(0);
    expect(existsSync(inFolder(name(255)))).toBe(true);
    expect(await terrawave(`bake octaves --size 9 -o ${name(256)}`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/npy: the name is too long for the file system\. Use a shorter one\.\n$/),
    });
  });
});

test.each([
  ['EROFS', 'the disk is read-only'],
  ['EPERM', 'does not permit it'],
  ['EBUSY', 'it is in use'],
  ...(onUnix ? [['EXDEV', 'cross-device link not permitted.']] : []),
])('%s is put in words', (code, words) => {
  const error = Object.assign(new Error(`${code}: raw`), { code, errno: -constants.errno[code], syscall: 'open' });
  expect(reasonOf(error)).toContain(words);
});

describe('a result that does not reach stdout exits 1', () => {
  test.runIf(onUnix)('when its file takes only a part', async () => {
    const line = [
      '-c',
      'ulimit -f 1; exec "$@" >result',
      'sh',
      process.execPath,
      CLI,
      'spectrum',
      'octaves',
      '--size',
      '65',
      '--json',
    ];
    expect(await finish(spawn('sh', line, { cwd: inFolder('') }))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Cannot write the result to stdout: it is larger than'),
    });
  });

  test('when its reader has gone', async () => {
    const child = start('info', 'asteroid');
    child.stdout.destroy();
    expect(await once(child, 'close')).toEqual([1, null]);
  });
});
