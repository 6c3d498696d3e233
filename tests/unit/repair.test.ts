import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { displaceSpectrum, subdivide } from '../../src/index.js';
import { readMesh, writeMesh } from '../../src/io.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { boxOf } from '../../src/mesh/mesh.js';
import { easeRelief } from '../../src/mesh/repair/ease.js';
import { facesOf } from '../../src/mesh/repair/faces.js';
import { meshFaults } from '../../src/mesh/repair/faults.js';
import { repairMesh } from '../../src/mesh/repair/repair.js';
import { sampleBytes, unwelded, volumeOf } from '../support/meshes.js';
import {
  asSolid,
  block,
  countPierced,
  input,
  joined,
  manifoldLibrary,
  pointsOf,
  reversed,
  tilted,
} from '../support/solids.js';

const SOUND = { openEdges: 0, tJunctions: 0, reversedFacets: 0, nonManifoldEdges: 0, crossingTriangles: 0 };

/** A mesh before its relief, with it, and with that eased. Lengths are times `scale`. */
function roughen(mesh, { targetEdge = 1, scale = 1, height = 1, seed = 0, ...options } = {}) {
  const fine = repairMesh(subdivide(repairMesh(mesh), { targetEdge: scale * targetEdge, weld: true }));
  const spectrum = { wavelengths: [4 * scale, 2 * scale], amplitudes: [0.4 * scale * height, 0.2 * scale * height] };
  const rough = displaceSpectrum(fine, { ...spectrum, seed, weld: true });
  return { fine, rough, eased: easeRelief(fine, rough, options) };
}

const throughFile = async (mesh, name = 'a.stl') => readMesh((await writeMesh(mesh, name))[0].bytes, name);

async function expectPrintable(mesh, name) {
  const written = await throughFile(mesh, name);
  expect(countPierced(written)).toBe(0);
  expect(meshFaults(written)).toEqual(SOUND);
  return asSolid(written);
}

/** The vertices, each before its relief, with it, and eased, that lie where a test says. */
function verticesWhere({ fine, rough, eased }, holds) {
  const [before, full, after] = [fine, rough, eased].map(pointsOf);
  const found = before.flatMap((point, at) =>
    holds(point) ? { before: point, full: full[at], after: after[at] } : [],
  );
  expect(found.length).toBeGreaterThan(10);
  return found;
}

const expectStill = (vertices) =>
  expect(vertices.map(({ after }) => after)).toEqual(vertices.map(({ before }) => before));
const expectFull = (vertices) => expect(vertices.map(({ after }) => after)).toEqual(vertices.map(({ full }) => full));
const isInside = (...coordinates) => coordinates.every((each) => each > 1.5 && each < 18.5);

async function made(build) {
  const { vertProperties, triVerts } = build((await manifoldLibrary()).Manifold).getMesh();
  return { positions: Float64Array.from(vertProperties), indices: triVerts };
}

describe('faults', () => {
  const cavity = reversed(block([5, 5, 5], [9, 9, 9]));
  const some = (mesh, first, end) => ({ ...mesh, indices: mesh.indices.slice(3 * first, 3 * end) });
  const beside = block([20, 0, 0], [40, 20, 20]);
  const otherDiagonal = {
    ...beside,
    indices: Uint32Array.from([...beside.indices.slice(0, 24), 0, 4, 2, 4, 6, 2, ...beside.indices.slice(30)]),
  };

  describe.each([
    ['as it is', (mesh) => mesh],
    ['tilted', (mesh) => unwelded(tilted(mesh))],
  ])('%s', (_, placed) => {
    test.each([
      ['a T-junction', () => input('t-junction/tee.stl'), { openEdges: 6, tJunctions: 2 }, 8000],
      ['a reversed facet', () => input('flipped/flipped.stl'), { reversedFacets: 1 }, 8000],
      ['a solid that is mostly reversed', () => reversed(block(), (at) => at > 2), { reversedFacets: 9 }, 8000],
      ['a cavity', () => joined(block(), cavity), {}, 7936],
      ['a hollow solid inside out', () => reversed(joined(block(), cavity)), { reversedFacets: 24 }, 7936],
      [
        'a reversed solid beside another',
        () => joined(block([30, 0, 0], [50, 20, 20]), cavity),
        { reversedFacets: 12 },
        8064,
      ],
      ['solids that share a wall', () => input('touching/two-parts.stl'), { nonManifoldEdges: 5 }, 16000],
      ['a shared wall that is cut two ways', () => joined(block(), otherDiagonal), { nonManifoldEdges: 4 }, 16000],
      ['doubled facets', () => joined(block(), some(block(), 0, 8)), { nonManifoldEdges: 16 }, 8000],
      [
        'solids that share an edge',
        () => joined(block(), block([20, 20, 0], [21, 21, 20])),
        { nonManifoldEdges: 1 },
        8020,
      ],
      ['a doubled solid', () => joined(block(), block()), { nonManifoldEdges: 18 }, 8000],
    ])('%s is counted and mended', async (_, make, faults, volume) => {
      const mesh = placed(await make());
      expect(meshFaults(mesh)).toEqual({ ...SOUND, ...faults });
      const mended = repairMesh(mesh);
      expect(meshFaults(mended)).toEqual(SOUND);
      expect((await asSolid(mended)).volume).toBeCloseTo(volume, 1);
    });
  });

  test('an open sheet faces as most of it does', () => {
    const sheet = reversed(some(block(), 0, 2));
    const fine = subdivide(sheet);
    expect(meshFaults(sheet).reversedFacets).toBe(0);
    expect(repairMesh(reversed(fine, (at) => at === 0)).indices).toEqual(fine.indices);
  });

  test('sides that were each cut on their own are joined, and keep their UVs and materials', async () => {
    const sides = joined(
      ...[7, 5, 3, 4, 20, 9].map((targetEdge, at) => subdivide(some(block(), 2 * at, 2 * at + 2), { targetEdge })),
    );
    const uvOf = ({ positions }) => positions.filter((_, at) => at % 3 < 2);
    const corners = pointsOf(unwelded(sides));
    const materialIndices = Array.from({ length: sides.indices.length / 3 }, (_, at) =>
      Number(corners.slice(3 * at, 3 * at + 3).every(([, , z]) => z === 20)),
    );
    const mended = repairMesh({ ...sides, materialIndices, attributes: { uv: { size: 2, values: uvOf(sides) } } });
    expect(meshFaults(sides).tJunctions).toBeGreaterThan(40);
    expect(await expectPrintable(mended)).toEqual({ genus: 0, volume: expect.closeTo(8000, 3) });
    mended.attributes.uv.values.forEach((value, at) => expect(value).toBeCloseTo(uvOf(mended)[at], 9));
    const top = { ...mended, indices: mended.indices.filter((_, at) => mended.materialIndices[Math.floor(at / 3)]) };
    expect(volumeOf(top)).toBeCloseTo(8000 / 3, 9);
  });

  test('triangles of no area, which some exporters put in T-junctions, are taken out', async () => {
    const fill = {
      positions: [0, 0, 20, 20, 0, 20, Math.fround(7.3), 0, 20, 20, 20, 20, 0, 20, 20, Math.fround(7.3), 20, 20],
      indices: [0, 1, 2, 3, 4, 5],
    };
    const filled = joined(await input('t-junction/tee.stl'), fill);
    expect(meshFaults(filled)).toEqual(SOUND);
    await expectPrintable(roughen(tilted(filled)).eased);
  });

  test("a 3MF's parts stay apart where they touch", () => {
    const parts = ['left', 'right'].map((name) => ({ name, triangles: 12 }));
    const mesh = { ...joined(block(), beside), parts };
    expect(meshFaults(mesh)).toEqual(SOUND);
    expect(repairMesh(mesh).indices).toEqual(mesh.indices);
  });

  test('crossings are those that an exact test finds, on any crumpled ball', () => {
    const ball = sphere(2);
    const crumpled = fc.array(fc.integer({ min: 0, max: 2 ** 20 }), { minLength: 2, maxLength: 2 });
    fc.assert(
      fc.property(crumpled, ([seed, strength]) => {
        const jitter = (at) => ((Math.sin(seed + 12.9898 * at) * 43758.5453) % 1) * (0.1 + strength / 2 ** 21);
        const mesh = { ...ball, positions: ball.positions.map((value, at) => Math.fround(value + jitter(at))) };
        expect(meshFaults(mesh).crossingTriangles).toBe(countPierced(mesh));
      }),
      { numRuns: 60, seed: 1 },
    );
  });
});

describe('easing', () => {
  test("a cube's sharp edges stay, and it prints from every format", async () => {
    const result = roughen(await input('flat-base/cube.stl'), { targetEdge: 0.5 });
    expect(countPierced(result.rough)).toBeGreaterThan(10);
    for (const format of ['stl', 'obj', 'ply', 'glb', '3mf'])
      expect((await expectPrintable(result.eased, `a.${format}`)).genus).toBe(0);
    expectStill(verticesWhere(result, (point) => point.filter((each) => each % 20 === 0).length > 1));
    expectFull(verticesWhere(result, ([x, y]) => isInside(x, y)));
  });

  test('a thin wall keeps a fifth of its thickness, and some relief', async () => {
    const result = roughen(block([0, 0, 0], [20, 20, 0.3]), { targetEdge: 0.5 });
    expect(countPierced(result.rough)).toBeGreaterThan(100);
    await expectPrintable(result.eased);
    const moves = verticesWhere(result, () => true).map(({ before, after }) => Math.abs(after[2] - before[2]));
    expect(Math.max(...moves)).toBeGreaterThan(0.09);
    expect(Math.max(...moves)).toBeLessThan(0.4 * 0.3 + 1e-6);
  });

  test.each([0, 0.1])('solids with a gap of %d stay out of each other', async (gap) => {
    const result = roughen(joined(block(), block([5, 5, 20 + gap], [15, 15, 30])));
    expect(countPierced(result.rough)).toBeGreaterThan(100);
    await expectPrintable(result.eased);
    expectFull(verticesWhere(result, ([x, y, z]) => isInside(x, y) && (z === 0 || (z === 20 && x < 3))));
  });

  test('a smooth, thick body loses nothing', () => {
    const { rough, eased } = roughen(sphere(3), { scale: 0.1 });
    expect(eased.positions).toEqual(rough.positions);
  });

  test('solids that overlap cross only where they did', () => {
    const { fine, rough, eased } = roughen(tilted(joined(block(), block([10.1, 10.2, 10.3], [25, 25, 25]))));
    expect(countPierced(rough)).toBeGreaterThan(countPierced(fine));
    expect(countPierced(eased)).toBe(countPierced(fine));
  });

  test.each([
    ['a ball with a bore', (Manifold) => Manifold.sphere(10, 24).subtract(Manifold.cylinder(30, 2, 2, 16, true)), 1],
    ['a thin ring', (Manifold) => Manifold.cylinder(6, 10, 10, 40).subtract(Manifold.cylinder(6, 9.6, 9.6, 33)), 1],
    [
      'a needle in a funnel',
      (Manifold) =>
        Manifold.cube(14, true)
          .subtract(Manifold.cylinder(12, 0, 3, 20).translate(0, 0, -3))
          .add(Manifold.cylinder(20, 1, 0, 15).translate(0, 0, -5)),
      0,
    ],
  ])('%s comes out whole under any relief', async (_, build, genus) => {
    const part = await made((Manifold) => build(Manifold).rotate(20, 30, 40));
    for (const [targetEdge, height] of [
      [0.6, 1],
      [1, 10],
      [0.7, 100],
    ])
      expect((await expectPrintable(roughen(part, { targetEdge, height, seed: height }).eased)).genus).toBe(genus);
  });

  test.for(['angle_block.STL', 'octagonal_pocket.ply', 'wallhole.obj', 'two_objects_mixed_case_names.stl'])(
    '%s comes out whole',
    async (name, context) => {
      const part = await readMesh(sampleBytes(name, context), name);
      const { rough, eased } = roughen(part, {
        scale: boxOf(part.positions).diagonal / 35,
        targetEdge: 0.7,
        height: 2,
      });
      expect(countPierced(rough)).toBeGreaterThan(0);
      expect((await expectPrintable(eased)).volume / volumeOf(part)).toBeCloseTo(1, 1);
    },
  );
});

describe('keeping', () => {
  test.each(['-x', '+x', '-y', '+y', '-z', '+z'])('the face at %s stays, with nothing past it', (end) => {
    const [axis, level] = ['xyz'.indexOf(end[1]), end[0] === '-' ? 0 : 20];
    const result = roughen(block(), { keepFlat: [end], repair: false });
    expectStill(verticesWhere(result, (point) => point[axis] === level));
    expectFull(verticesWhere(result, (point) => Math.abs(point[axis] - level) > 2));
    expect(boxOf(result.eased.positions)[level ? 'high' : 'low'][axis]).toBe(level);
  });

  test('a face just above the base, and a round one, are not pushed through the bed', () => {
    for (const mesh of [
      joined(block(), block([30, 0, 0.05], [40, 10, 10])),
      { ...sphere(3), positions: sphere(3).positions.map((each) => 9 * each + 9) },
    ]) {
      const { rough, eased } = roughen(mesh, { keepFlat: ['-z'], repair: false, height: 3, seed: 1 });
      expect([Math.sign(boxOf(rough.positions).low[2]), boxOf(eased.positions).low[2]]).toEqual([-1, 0]);
    }
  });

  test.each([{ keepMaterials: ['lid'] }, { keepMaterials: [1] }, { keepTriangles: [2, 3] }])(
    '%j takes no relief',
    (options) => {
      const materialIndices = [0, 0, 1, 1, ...Array(8).fill(0)];
      const model = {
        ...block(),
        materialIndices,
        materials: [{ name: 'body' }, { name: 'lid' }],
      };
      const result = roughen(model, { ...options, repair: false });
      expectStill(verticesWhere(result, ([, , z]) => z === 20));
      expectFull(verticesWhere(result, ([, , z]) => z < 18));
    },
  );

  test('mistakes are named', () => {
    const model = { ...block(), materials: [{ name: 'body' }] };
    expect(() => easeRelief(model, model, { keepMaterials: ['lid'] })).toThrow(
      '"lid", which the mesh lacks. Give some of "body"',
    );
    expect(() => easeRelief(model, model, { keepFlat: ['z'] })).toThrow('-z');
    expect(() => easeRelief(model, model, { keepTriangles: [-1] })).toThrow('keepTriangles[0] is -1');
    expect(() => easeRelief(model, subdivide(model))).toThrow('that same mesh displaced');
  });

  test.each([
    ['a cube with a reversed facet', () => input('flipped/flipped.stl'), 6],
    [
      'a cube with a bore',
      () => made((Manifold) => Manifold.cube(20, true).subtract(Manifold.cylinder(30, 4, 4, 32, true))),
      7,
    ],
    [
      'a plate with round corners',
      () =>
        made((Manifold) =>
          Manifold.hull(
            [
              [0, 0],
              [30, 0],
              [0, 30],
              [30, 30],
            ].map(([x, y]) => Manifold.cylinder(9, 3, 3, 32).translate(x, y, 0)),
          ),
        ),
      10,
    ],
    ['a ball', () => sphere(4), 6],
  ])('%s has the faces that one would count', async (_, make, count) => {
    expect(new Set(facesOf(await make())).size).toBe(count);
  });
});
