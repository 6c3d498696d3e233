import { expect, test } from 'vitest';
import { displaceSpectrum, subdivide, vertexNormals } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { repairMesh } from '../../src/mesh/repair/repair.js';
import { expectValidGlb, readWithThree } from '../support/readers.js';
import { block, input, pointsOf } from '../support/solids.js';

const bytesOf = async (model, format) => (await writeMesh(model, `a.${format}`))[0].bytes;
const throughFile = async (model, format) => readMesh(await bytesOf(model, format), `a.${format}`);

/** Each position in a file, with its distinct normals, as three.js reads them. */
async function normalsIn(model, format = 'glb') {
  const { position, normal } = await readWithThree(format, await bytesOf(model, format));
  const [found, normals] = [new Map(), pointsOf({ positions: normal.map((each) => each + 0) })];
  pointsOf({ positions: position }).forEach((point, at) =>
    found.set(`${point}`, (found.get(`${point}`) ?? new Set()).add(`${normals[at]}`)),
  );
  return [...found.values()];
}

const distinct = (normals) => [...new Set(normals.flatMap((each) => [...each]))].sort();
const countSplit = (normals) => normals.filter(({ size }) => size > 1).length;
const AXES = ['-1,0,0', '0,-1,0', '0,0,-1', '0,0,1', '0,1,0', '1,0,0'];

test.each(['obj', 'ply', 'glb'])(
  "a cube's six normals stay six in a .%s, and when that is read again",
  async (format) => {
    for (const cube of [
      await input('hard-edges/cube.obj'),
      await input('flat-base/cube.stl'),
      repairMesh(await input('flipped/flipped.stl')),
    ]) {
      expect(distinct(await normalsIn(subdivide(cube, { targetEdge: 5, weld: true }), format))).toEqual(AXES);
      expect(distinct(await normalsIn(await throughFile(cube, format)))).toEqual(AXES);
    }
  },
);

test("an OBJ's hard edges add no vertices, so it stays closed for a program that does not weld", async () => {
  const text = Buffer.from(await bytesOf(await input('hard-edges/cube.obj'), 'obj')).toString();
  expect(text.match(/^v /gm)).toHaveLength(8);
});

test('relief, however steep, makes no edge hard and none soft', async () => {
  const fine = subdivide(await input('hard-edges/cube.obj'), { targetEdge: 1, weld: true });
  const rough = displaceSpectrum(fine, { wavelengths: [3], amplitudes: [2], weld: true });
  await expectValidGlb(await bytesOf(rough, 'glb'));
  expect(countSplit(await normalsIn(rough))).toBe(8 + 12 * 19);
});

test.each(['obj', 'ply', 'glb'])('the normals that a .%s states count for more than its angles', async (format) => {
  const smooth = { ...block(), attributes: { normal: { size: 3, values: vertexNormals(block()) } } };
  expect(countSplit(await normalsIn(await throughFile(smooth, format)))).toBe(0);
});

test('a shallow edge is hard if the file says so', async () => {
  const roof = 'v 0 0 0\nv 0 1 0\nv -1 0 -0.15\nv 1 0 -0.15\n';
  const splitIn = async (text) => countSplit(await normalsIn(await readMesh(Buffer.from(roof + text), 'a.obj')));
  expect(await splitIn('f 1 2 3\nf 2 1 4\n')).toBe(0);
  expect(await splitIn('vn -0.15 0 1\nvn 0.15 0 1\nf 1//1 2//1 3//1\nf 2//-1 1//-1 4//-1\n')).toBe(2);
});

test('a curved surface without normals stays smooth', async () => {
  expect(countSplit(await normalsIn(await throughFile(sphere(3), 'stl')))).toBe(0);
});

test.each(['ply', 'glb'])(
  'a file with no normals gains no vertices in a .%s, unless it is repaired or a 3MF',
  async (format) => {
    const counts = async (model) => {
      const fine = displaceSpectrum(subdivide(model, { targetEdge: 5, weld: true }), { weld: true });
      return [fine, await throughFile(fine, format)].map(({ positions }) => positions.length / 3);
    };
    const text = Buffer.from(await bytesOf(block(), 'obj')).toString();
    const bare = await readMesh(Buffer.from(text.replace(/^vn .*|\/\/\d+/gm, '')), 'a.obj');
    expect(await counts(await input('flat-base/cube.stl'))).toEqual([204, 204]);
    expect(await counts(bare)).toEqual([110, 110]);
    for (const part of [repairMesh(bare), await input('3mf/cube.3mf')])
      expect(distinct(await normalsIn(part, format))).toEqual(AXES);
  },
);
