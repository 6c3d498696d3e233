import { readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { displaceSpectrum } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { resultOf, terrawave, useFolder } from '../support/cli.js';
import { largestDifference } from '../support/data.js';
import { referenceMesh, samplePath, unwelded } from '../support/meshes.js';
import { graininess } from '../support/pictures.js';
import { expectValidGlb } from '../support/readers.js';

const inFolder = useFolder();
const positionsIn = async (name) => (await readMesh(readFileSync(inFolder(name)), name)).positions;

async function meshFile(name, mesh = 'peanut') {
  writeFileSync(inFolder(name), (await writeMesh(referenceMesh(mesh), name))[0].bytes);
  return inFolder(name);
}

test('Ryugu comes out closed and rough', async (context) => {
  const source = samplePath('ryugu_test.obj', context);
  const { code, stderr } = await terrawave('displace', source, '--target-edge', 0.004, '-o', inFolder('ryugu.glb'));
  expect([code, stderr]).toEqual([0, expect.stringContaining("Scaled to the mesh's diagonal")]);
  await expectValidGlb(readFileSync(inFolder('ryugu.glb')));
  const [before, after] = [await resultOf('info', source), await resultOf('info', inFolder('ryugu.glb'))];
  expect(after).toMatchObject({ openEdges: 0, edgeLengths: { median: expect.closeTo(0.004, 3) } });
  expect(after.area / before.area).toBeGreaterThan(1.005);
});

test('info describes a mesh after welding', async () => {
  const file = await meshFile('grid.STL', 'grid');
  expect(await resultOf('info', file)).toMatchObject({
    triangles: 32,
    vertices: 25,
    openEdges: 16,
    area: 1600,
    size: [40, 40, 0],
    edgeLengths: { min: 10 },
  });
  expect((await terrawave('info', file)).stdout).toMatch(/Shortest wavelength +[\d.]+ in full/);
});

test.each([
  ['cpu', 1e-7],
  ['gpu', 5e-7],
])("displace on the %s gives the library's relief", async (backend, tolerance) => {
  const spectrum = { wavelengths: [0.2, 0.06], amplitudes: [0.003, 0.001], nyquist: 1.5, fade: 2, seed: 7 };
  const flags = Object.entries(spectrum).flatMap(([name, value]) => [`--${name}`, value]);
  await resultOf('displace', await meshFile('in.ply'), ...flags, '--backend', backend, '-o', inFolder('out.ply'));
  expect(
    largestDifference(await positionsIn('out.ply'), displaceSpectrum(referenceMesh('peanut'), spectrum).positions),
  ).toBeLessThan(tolerance);
});

test('displace says what was dropped, and its advice keeps it', async () => {
  const common = ['displace', await meshFile('in.obj'), '--wavelengths', '0.2,0.02', '-o', inFolder('out.stl')];
  const { stdout } = await terrawave(...common);
  expect(stdout).toMatch(/0\.2 .* 100\.0%\n0\.02 .* 0\.0%\n/);
  const again = await resultOf(...common, '--target-edge', /--target-edge ([\d.]+) would keep/.exec(stdout)[1]);
  expect(again).toMatchObject({
    suggestedTargetEdge: null,
    stated: [{ kept: 1 }, { kept: expect.closeTo(1, 2) }],
  });
});

// A sliver has next to no area, and yet splits into many faces.
const SLIVERS = 'v 0 0 0\nv 1 0 0\nv 0 0.001 0\nv 0 0 0.001\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n';

test.each([
  ['advice', ['--levels', 1], /--target-edge ([\d.]+) in place of --levels is about the finest/],
  ['refusal', ['--target-edge', 0.001], /such as ([\d.]+),/],
])("the target edge in displace's %s is within --max-faces, and near it", async (_, flags, pattern) => {
  writeFileSync(inFolder('in.obj'), SLIVERS);
  const common = [
    'displace',
    inFolder('in.obj'),
    '--wavelengths',
    '0.05,0.004',
    '--max-faces',
    500,
    '-o',
    inFolder('out.stl'),
  ];
  const { stdout, stderr } = await terrawave(...common, ...flags);
  const again = await resultOf(...common, '--target-edge', pattern.exec(stdout + stderr)[1]);
  expect(again.triangles).toBeGreaterThan(400);
  expect(again.suggestedTargetEdge).toBeNull();
});

test('no target edge is suggested that would keep nothing more', async () => {
  const flags = ['--wavelengths', 1e-5, '-o', inFolder('out.stl')];
  expect((await resultOf('displace', await meshFile('in.obj', 'rock'), ...flags)).suggestedTargetEdge).toBeNull();
});

test('an STL far from the origin is warned of, and --recenter keeps its shape', async () => {
  const { positions, indices } = referenceMesh('rock');
  const offset = [5e5, 9e6, 0];
  const far = { positions: positions.map((value, at) => value + offset[at % 3]), indices };
  writeFileSync(inFolder('in.ply'), (await writeMesh(far, 'in.ply'))[0].bytes);
  const common = ['displace', inFolder('in.ply'), '--wavelengths', 99, '--amplitudes', 0, '-o', inFolder('out.stl')];
  expect((await terrawave(...common)).stderr).toMatch(/steps of 1\. Centre it with --recenter/);
  const { stdout, stderr } = await terrawave(...common, '--recenter', '--json');
  const { origin } = JSON.parse(stdout);
  const back = (await positionsIn('out.stl')).map((value, at) => value + origin[at % 3]);
  expect(largestDifference(back, unwelded(far).positions)).toBeLessThan(1e-6);
  expect(stderr).toBe('');
});

test('--only-missing leaves alone what the source could hold, and a recipe can displace', async () => {
  const common = ['displace', await meshFile('in.ply'), '--levels', 1, '--wavelengths', 0.3];
  expect(await resultOf(...common, '--only-missing', '-o', inFolder('missing.ply'))).toMatchObject({
    stated: [{ kept: 0, inSource: 1 }],
    suggestedTargetEdge: null,
  });
  await resultOf(...common, '--amplitudes', 0, '-o', inFolder('smooth.ply'));
  await resultOf(...common.slice(0, 4), '--recipe', 'additive-waves', '-o', inFolder('wavy.ply'));
  expect(await positionsIn('missing.ply')).toEqual(await positionsIn('smooth.ply'));
  expect(largestDifference(await positionsIn('wavy.ply'), await positionsIn('smooth.ply'))).toBeGreaterThan(0.1);
});

test('render draws a mesh as it is, or with relief', async () => {
  const grain = async (...flags) => {
    await resultOf(
      'render',
      await meshFile('in.glb'),
      '--width',
      160,
      '--height',
      100,
      ...flags,
      '-o',
      inFolder('out.png'),
    );
    return graininess(PNG.sync.read(readFileSync(inFolder('out.png'))));
  };
  const smooth = await grain();
  expect(smooth).toBeGreaterThan(0.5);
  expect(await grain('--wavelengths', 0.02, '--amplitudes', 0.01)).toBeGreaterThan(1.3 * smooth);
});
