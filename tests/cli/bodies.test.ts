import { readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { beforeEach, expect, test } from 'vitest';
import { readMesh, writeMesh } from '../../src/io.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { meshInfo } from '../../src/mesh/info.js';
import { resultOf, useFolder, useInProcess } from '../support/cli.js';
import { largestDifference, mean, triples } from '../support/data.js';
import { pictureDistance, pixelAt } from '../support/pictures.js';

const inFolder = useFolder();
const run = useInProcess(inFolder);
const [{ bytes: BALL }] = await writeMesh(sphere(3), 'ball.obj');
beforeEach(() => writeFileSync(inFolder('ball.obj'), BALL));

async function displace(flags) {
  const { code, stdout, stderr } = await run(`displace ball.obj -o out.obj --json ${flags}`);
  expect(code, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr, mesh: await readMesh(readFileSync(inFolder('out.obj')), 'out.obj') };
}

const radiiOf = ({ mesh }) => triples(mesh.positions).map((point) => Math.hypot(...point));

test('--rubble gives a closed body, and other flags change its parts', async () => {
  const { mesh, boulders, triangles, stated } = await displace(
    '--rubble --boulders 300 --boulder-sizes 0.01,0.2 --target-edge 0.05',
  );
  expect(meshInfo(mesh)).toMatchObject({ openEdges: 0, triangles });
  expect([boulders > 150, boulders < 300, stated.some(({ kept }) => kept === 0)]).toEqual([true, true, true]);
  expect((await displace('--rubble --boulders 300 --ponds 1 --levels 0')).boulders).toBe(0);
});

test('--round picks an edge within --max-faces, and says so', async () => {
  const round = await displace('--round --amplitudes 0 --max-faces 20000');
  expect([round.triangles > 15_000, round.triangles <= 20_000]).toEqual([true, true]);
  const [, edge] = round.stderr.match(/Rounded at --target-edge (\S+)/);
  const flat = await displace(`--amplitudes 0 --target-edge ${edge}`);
  const [offRound, offFlat] = [round, flat].map((each) => mean(radiiOf(each).map((radius) => Math.abs(radius - 1))));
  expect(offRound).toBeLessThan(offFlat / 5);
});

test('--craters digs, and --ponds calms', async () => {
  const flags = '--round --levels 3 --amplitudes 0 --craters 1 --crater-sizes 0.3,0.6';
  const dug = async (more) => mean(radiiOf(await displace(flags + more)).map((radius) => Number(radius < 0.985)));
  const [rough, calmed] = [await dug(''), await dug(' --ponds 0.7 --pond-method neck')];
  expect(rough).toBeGreaterThan(0.03);
  expect(calmed).toBeLessThan(rough / 2);
});

test('the GPU makes the same body', async () => {
  const flags = '--rubble --boulders 10 --target-edge 0.05';
  const { mesh } = await displace(flags);
  await resultOf('displace', inFolder('ball.obj'), '-o', inFolder('gpu.obj'), '--backend', 'gpu', ...flags.split(' '));
  const { positions } = await readMesh(readFileSync(inFolder('gpu.obj')), 'gpu.obj');
  expect(largestDifference(positions, mesh.positions)).toBeLessThan(1e-5);
});

test('render draws boulders with their shadows under a black sky, on dust that is bright to its edge', async () => {
  const draw = async (look, body) => {
    const lit = {
      palette: 'regolith',
      sky: 'black',
      sunAzimuth: 180,
      sunElevation: 1,
      camera: { azimuth: 180, elevation: 1 },
    };
    writeFileSync(inFolder('look.json'), JSON.stringify({ version: 1, layers: [], look: { ...lit, ...look }, body }));
    const flags = ['--recipe', inFolder('look.json'), '--width', 150, '--height', 100];
    await resultOf('render', inFolder('ball.obj'), '-o', inFolder('a.png'), ...flags);
    return PNG.sync.read(readFileSync(inFolder('a.png')));
  };
  const dusty = await draw({ dust: 1 });
  expect(pixelAt(dusty, 2, 2)).toEqual([0, 0, 0]);
  // Lambert's law would leave this place, at 0.85 of the radius, with under half the light.
  expect(pixelAt(dusty, 75 + 38, 50)[0] / pixelAt(dusty, 75, 50)[0]).toBeGreaterThan(0.93);
  const body = { boulders: { count: 60, sizes: [0.3, 0.5] } };
  const [shadowed, unshadowed] = [
    await draw({ sunAzimuth: 240 }, body),
    await draw({ sunAzimuth: 240, shadows: false }, body),
  ];
  expect(pictureDistance(shadowed, unshadowed)).toBeGreaterThan(1);
});

test.each([
  ['displace ball.obj -o a.obj --ponds 20', '--ponds is 20. Give a number from 0 to 1'],
  ['displace ball.obj -o a.obj --boulders 1e9', 'Give a whole number from 0 to 200000'],
  ['displace ball.obj -o a.obj --boulder-sizes 2,1', 'Give the smallest diameter and then the largest'],
  ['displace ball.obj -o a.obj --boulder-sizes 5,50', '--boulder-sizes starts at 5, and the whole mesh is 3.46 across'],
  ['displace ball.obj -o a.obj --crater-sizes 1e-6,1', '--crater-sizes is too wide'],
  ['render alpine -o a.png --boulders 10', '--boulders applies to a mesh'],
])('%s is refused', async (line, message) => {
  const { code, stderr } = await run(line);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
