import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { displaceSpectrum, subdivide } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { boxOf } from '../../src/mesh/mesh.js';
import { ASSEMBLY } from '../support/3mf.js';
import { resultOf, useFolder, useInProcess } from '../support/cli.js';
import { asSolid, block, countPierced, input, inputPath, joined, pointsOf } from '../support/solids.js';

const inFolder = useFolder();
const run = useInProcess(inFolder);

const RELIEF = '--target-edge 0.7 --wavelengths 4,2 --amplitudes 0.4,0.2 --backend cpu';
const NOTHING_LEFT = { openEdges: 0, nonManifoldEdges: 0, crossingTriangles: 0, touchingTriangles: 0 };

const give = (name) => copyFileSync(inputPath(name), inFolder('in.stl'));
const giveMesh = async (mesh, name = 'in.stl') => writeFileSync(inFolder(name), (await writeMesh(mesh, name))[0].bytes);
const written = (name = 'out.stl') => readMesh(readFileSync(inFolder(name)), name);

async function jsonOf(line) {
  const { code, stdout, stderr } = await run(`${line} --json`);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

test.each([
  ['t-junction/tee.stl', { tJunctions: 2 }, /T-junctions +2/, '2 T-junctions', 'Closed 2 T-junctions'],
  [
    'flipped/flipped.stl',
    { reversedFacets: 1 },
    /Reversed facets +1/,
    '1 reversed facet,',
    'Turned 1 reversed facet over',
  ],
  [
    'touching/two-parts.stl',
    { nonManifoldEdges: 5 },
    /Non-manifold edges +5/,
    '5 non-manifold edges',
    'Removed 4 doubled facets',
  ],
  ['flat-base/cube.stl', { crossingTriangles: 0 }, /Crossing triangles +0/, 'crossing triangles', 'It is closed'],
])('%s: info tells of its fault, displace warns, and --repair mends it', async (name, faults, row, warning, mended) => {
  give(name);
  expect(await jsonOf('info in.stl')).toMatchObject(faults);
  expect((await run('info in.stl')).stdout).toMatch(row);
  expect((await run(`displace in.stl ${RELIEF} -o out.stl`)).stderr).toMatch(new RegExp(`${warning}.*--repair`));
  const { stdout, stderr } = await run(`displace in.stl ${RELIEF} --repair -o out.stl`);
  expect([stdout, stderr]).toEqual([expect.stringContaining(mended), '']);
  expect([countPierced(await written()), (await asSolid(await written())).genus]).toEqual([0, 0]);
});

test('without the flags, a faulty mesh gets the positions that it always did', async () => {
  give('t-junction/tee.stl');
  await jsonOf(`displace in.stl ${RELIEF} -o out.stl`);
  const fine = subdivide(await input('t-junction/tee.stl'), { targetEdge: 0.7, weld: true });
  const rough = displaceSpectrum(fine, { wavelengths: [4, 2], amplitudes: [0.4, 0.2], weld: true });
  expect(readFileSync(inFolder('out.stl')).equals((await writeMesh(rough, 'a.stl'))[0].bytes)).toBe(true);
});

test('on the GPU, a thin plate prints and lies on the bed', async () => {
  await giveMesh(block([0, 0, 0], [20, 20, 0.3]));
  const flags = `${RELIEF} --backend gpu --repair --keep-flat -z`.split(' ');
  const result = await resultOf('displace', inFolder('in.stl'), ...flags, '-o', inFolder('out.3mf'));
  const plate = await written('out.3mf');
  expect([result.unmended, countPierced(plate), boxOf(plate.positions).low[2]]).toEqual([NOTHING_LEFT, 0, 0]);
  expect((await asSolid(plate)).genus).toBe(0);
  expect(boxOf(plate.positions).high[2]).toBeGreaterThan(0.35);
});

test('a solid that stands on another shares no edge with it once both are cut', async () => {
  await giveMesh(joined(block(), block([5, 5, 20], [15, 15, 30])));
  const { mended, unmended } = await jsonOf(`displace in.stl ${RELIEF} --target-edge 1 --repair -o out.stl`);
  expect([mended.sharedEdges > 0, unmended]).toEqual([true, NOTHING_LEFT]);
  expect((await asSolid(await written())).genus).toBe(-1);
});

test('what cannot be mended is said', async () => {
  const both = joined(block(), block([10.1, 10.2, 10.3], [25, 25, 25]));
  await giveMesh({ ...both, indices: both.indices.slice(3) });
  const { code, stdout, stderr } = await run(`displace in.stl ${RELIEF} --repair -o out.stl`);
  expect([code, stdout.includes('is closed')]).toEqual([0, false]);
  expect(stderr).toContain("Not mended: the source's 3 open edges");
  expect(stderr).toContain(`Not mended: ${countPierced(await written())} crossing triangles`);
});

test('a 3MF keeps its unit, parts and colours, with relief off a material and a face', async () => {
  writeFileSync(inFolder('in.3mf'), ASSEMBLY);
  const before = await jsonOf('info in.3mf');
  expect(before).toMatchObject({ unit: 'inch', materials: ['Blue', 'Red & warm', '#00FF00'], nonManifoldEdges: 0 });
  const { code, stderr } = await run(
    'displace in.3mf --target-edge 0.1 --repair --keep-material #00FF00 --keep-faces 3 --backend cpu -o out.3mf',
  );
  expect(code, stderr).toBe(0);
  expect(await jsonOf('info out.3mf')).toMatchObject({
    ...{ unit: 'inch', materials: before.materials, parts: before.parts.map(({ name }) => ({ name })) },
    ...{ openEdges: 0, nonManifoldEdges: 0, crossingTriangles: 0 },
  });
  const isOnSide = ([x, y]) => [0, 2, 8, 10].includes(x) || [0, 2].includes(y);
  const moved = pointsOf(await written('out.3mf')).filter((point) => !isOnSide(point) && ![0, 2, 3].includes(point[2]));
  expect(moved.length).toBeGreaterThan(100);
  expect(moved.filter(([, , z]) => z <= 2 || z >= 3)).toEqual([]);
});

test('rounding, craters and boulders leave a kept base flat, with nothing under it', async () => {
  give('flat-base/cube.stl');
  const body = '--round --craters 0.5 --boulders 300 --boulder-sizes 1,5';
  const all = await jsonOf(`displace in.stl ${RELIEF} ${body} -o out.stl`);
  expect(boxOf((await written()).positions).low[2]).toBeLessThan(-1);
  const { boulders, unmended } = await jsonOf(`displace in.stl ${RELIEF} ${body} --repair --keep-flat -z -o out.ply`);
  const heights = pointsOf(await written('out.ply')).map(([, , z]) => z);
  expect([heights.some((z) => z < 0), unmended]).toEqual([false, NOTHING_LEFT]);
  expect(heights.filter((z) => z === 0).length).toBeGreaterThan(900);
  expect(boulders / all.boulders).toBeCloseTo(0.78, 1);
  await asSolid(await written('out.ply'));
});

test('an end with no face is pointed out', async () => {
  const { stderr } = await run('displace asteroid --keep-flat -y --backend cpu -o out.stl');
  expect(stderr).toContain('No face lies flat at -y');
});

test.each([
  ['--keep-flat z', 'such as -z for the base'],
  ['--keep-material steel', '--keep-material names "steel", which the mesh lacks. It has no materials'],
  ['--keep-faces 12', '--keep-faces names triangle 12, and the mesh has only 0 to 11'],
  ['--keep-faces 1,x', '--keep-faces is "x"'],
])('%s is refused', async (flags, message) => {
  give('flat-base/cube.stl');
  expect(await run(`displace in.stl ${flags} -o out.stl`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test('the shares of the vertices are the same whether or not a file repeats them', async () => {
  const shares = [];
  for (const name of ['in.stl', 'in.obj']) {
    await giveMesh(block(), name);
    shares.push(
      /The relief is at full strength.*/.exec((await run(`displace ${name} ${RELIEF} --repair -o out.stl`)).stdout)[0],
    );
  }
  expect(shares[0]).toBe(shares[1]);
});
