import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fieldAt } from '../../src/cpu/reference.js';
import {
  bandWeights,
  createField,
  displaceField,
  displaceSpectrum,
  edgeLengths,
  gridIndices,
  subdivide,
  vertexNormals,
} from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { areaOf, meshInfo } from '../../src/mesh/info.js';
import { carriedShares } from '../../src/mesh/shares.js';
import { largestDifference, triples } from '../support/data.js';
import { nextCorner } from '../../src/mesh/edges.js';
import { surfaceOf } from '../../src/mesh/weld.js';
import { referenceMesh, unwelded, volumeOf } from '../support/meshes.js';
import { EVERYTHING, SHAPELY } from '../support/recipes.js';

const SPECTRUM = { wavelengths: [1.5, 0.7, 0.3], amplitudes: [0.1, 0.05, 0.02] };
const scaled = ({ positions, indices }, scale) => ({ positions: positions.map((value) => value * scale), indices });

describe('subdivision to a target edge', () => {
  test('evens out a graded plane', () => {
    const [plane, target] = [referenceMesh('plane'), 0.0007];
    const fine = subdivide(plane, { targetEdge: target });
    const [before, after] = [plane, fine].map((mesh) => meshInfo(mesh));
    const spread = ({ edgeLengths: { p5, p95 } }) => p95 / p5;
    expect(after.edgeLengths.max).toBeLessThanOrEqual(2 * target);
    expect(Math.abs(after.edgeLengths.median / target - 1)).toBeLessThan(0.1);
    expect(spread(after)).toBeLessThanOrEqual(Math.min(2.5, 0.4 * spread(before)));
    expect(Math.abs(after.area / before.area - 1)).toBeLessThan(1e-12);
    expect(triples(fine.positions).every(([, , z]) => z === 0)).toBe(true);
    expect(fine.positions.slice(0, plane.positions.length)).toEqual(plane.positions);
  });

  test('keeps any tetrahedron closed, with its volume, area and winding, however thin', () => {
    const point = fc.array(fc.integer({ min: -40, max: 40 }), { minLength: 12, maxLength: 12 });
    const squash = fc.constantFrom(1, 1, 0.1, 1e-3, 1e-9, 0);
    const property = fc.property(
      point,
      squash,
      squash,
      fc.double({ min: 1.5, max: 30, noNaN: true }),
      (coordinates, y, z, targetEdge) => {
        const mesh = {
          positions: Float64Array.from(coordinates, (value, at) => value * [1, y, z][at % 3]),
          indices: Uint32Array.of(0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0),
        };
        const fine = subdivide(mesh, { targetEdge });
        const sides = new Set(triples(fine.indices).flatMap(([a, b, c]) => [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]));
        expect([...sides].every((side) => sides.has(side.split(' ').reverse().join(' ')))).toBe(true);
        expect(volumeOf(fine)).toBeCloseTo(volumeOf(mesh), 6);
        expect(areaOf(fine)).toBeCloseTo(areaOf(mesh), 6);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test('splits a mesh with a collinear face', () => {
    const mesh = referenceMesh('degenerate');
    expect(areaOf(subdivide(mesh, { targetEdge: 0.002 })) / areaOf(mesh)).toBeCloseTo(1, 12);
  });

  test('bounds the true count, also where edges are far longer than the target', () => {
    const mesh = referenceMesh('triangle');
    const faces = subdivide(mesh, { targetEdge: 0.005 }).indices.length / 3;
    expect(faces).toBeGreaterThan(3 * 64 ** 2);
    expect(subdivide(mesh, { targetEdge: 0.005, maxFaces: faces }).indices).toHaveLength(3 * faces);
    expect(() => subdivide(mesh, { targetEdge: 0.005, maxFaces: faces - 1 })).toThrow('maxFaces');
    expect(() => subdivide(mesh, { targetEdge: 1e-12 })).toThrow('Give a longer targetEdge');
  });

  test('that is suggested keeps every octave', () => {
    const mesh = referenceMesh('rock');
    const field = createField({ version: 1, layers: [{ kind: 'spectrum', ...SPECTRUM }] });
    const { targetEdge } = carriedShares(mesh, field);
    expect(carriedShares(subdivide(mesh, { targetEdge }), field)).toEqual({
      octaves: Array(3).fill(expect.objectContaining({ carried: expect.closeTo(1, 2) })),
    });
  });
});

test.each([{ levels: 2 }, { targetEdge: 0.2 }])(
  'subdivision by %j interpolates attributes, and hands on materials',
  (options) => {
    const rock = referenceMesh('rock');
    const mesh = {
      ...rock,
      attributes: { twice: { size: 3, values: rock.positions.map((value) => 2 * value) } },
      materialIndices: Array.from({ length: 20 }, (_, face) => face % 2),
    };
    const fine = subdivide(mesh, options);
    const areaOfOdd = ({ positions, indices, materialIndices }) =>
      areaOf({ positions, indices: indices.filter((_, at) => materialIndices[Math.floor(at / 3)]) });
    expect(
      largestDifference(
        fine.attributes.twice.values,
        fine.positions.map((value) => 2 * value),
      ),
    ).toBeLessThan(1e-12);
    expect(areaOfOdd(fine)).toBeCloseTo(areaOfOdd(mesh), 12);
  },
);

describe('welding', () => {
  const whole = sphere(3);
  // Copies differ by less than the tolerance, as they do in files from CAD.
  const split = unwelded(whole);
  split.positions.forEach((value, at) => (split.positions[at] = value + 3e-7 * Math.sin(at)));

  test('moves copies together, as the whole mesh moves', () => {
    const displaced = displaceSpectrum(split, { ...SPECTRUM, weld: true });
    expect(largestDifference(displaced.positions, unwelded(displaceSpectrum(whole, SPECTRUM)).positions)).toBeLessThan(
      1e-5,
    );
    expect(new Set(triples(displaced.positions).map(String)).size).toBe(whole.positions.length / 3);
    expect(displaced.indices).toEqual(split.indices);
  });

  test.each([
    ['indexed', (mesh) => mesh],
    ['with copies', unwelded],
  ])('leaves whole a small object on a vast plane, %s', (_, form) => {
    const count = whole.positions.length / 3;
    const plane = [-5e4, 0, -5e4, -5e4, 0, 5e4, 5e4, 0, 0];
    const small = scaled(whole, 0.1);
    const scene = {
      positions: Float64Array.of(...small.positions, ...plane),
      indices: [...small.indices, count, count + 1, count + 2],
    };
    expect(meshInfo(form(scene))).toMatchObject({ vertices: count + 3, openEdges: 3 });
    expect(vertexNormals(scene, { weld: true }).slice(0, 3 * count)).toEqual(vertexNormals(small));
  });

  test('never merges the ends of an edge, and always merges exact copies', () => {
    const offset = fc.tuple(fc.integer({ min: -9, max: 9 }), fc.constantFrom(1e-9, 1e-8, 1e-7, 1e-6));
    const point = fc.array(
      offset.map(([steps, size]) => steps * size + 0),
      { minLength: 3, maxLength: 3 },
    );
    const property = fc.property(
      fc.array(point, { minLength: 3, maxLength: 8 }),
      fc.array(fc.nat(), { minLength: 30, maxLength: 30 }),
      (points, picks) => {
        const corners = picks.map((pick) => points[pick % points.length]);
        const positions = [...corners.flat(), 1, 1, 1];
        const { indices } = surfaceOf({ positions, indices: picks.map((_, at) => at) }, true);
        const gap = (a, b) => Math.hypot(...corners[a].map((value, axis) => value - corners[b][axis]));
        corners.forEach((_, a) => {
          const [b, c] = [nextCorner(a), nextCorner(nextCorner(a))];
          if (gap(a, b) > 1e-3 * Math.max(gap(b, c), gap(c, a))) expect(indices[a]).not.toBe(indices[b]);
          expect(indices[a]).toBe(indices[corners.findIndex((_, other) => gap(a, other) === 0)]);
        });
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("closes a UV sphere's poles, whose copies differ by rounding", () => {
    const [columns, rows] = [13, 7];
    const positions = Array.from({ length: columns * rows }, (_, vertex) => {
      const [around, down] = [((vertex % columns) * Math.PI) / 6, (Math.floor(vertex / columns) * Math.PI) / 6];
      return [Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around)];
    }).flat();
    expect(meshInfo({ positions, indices: gridIndices(columns, rows) })).toMatchObject({ vertices: 62, openEdges: 0 });
  });

  test('is needed: without it the mesh tears', () =>
    expect(meshInfo(displaceSpectrum(split, SPECTRUM)).openEdges).toBeGreaterThan(0));

  test.each([{ levels: 1 }, { targetEdge: 0.06 }])('cuts both sides of a seam alike under %j', (options) => {
    const fine = subdivide({ ...split, positions: Float32Array.from(split.positions) }, { ...options, weld: true });
    expect(fine.positions).toBeInstanceOf(Float32Array);
    expect(new Set(triples(fine.positions).map(String)).size).toBe(fine.indices.length / 6 + 2);
  });
});

test('a tiny mesh gets true normals, and the same relief to scale', () => {
  const mesh = referenceMesh('icosphere');
  const tiny = scaled(mesh, 2 ** -40);
  const shrink = (values) => values.map((value) => value * 2 ** -40);
  expect(vertexNormals(tiny)).toEqual(vertexNormals(mesh));
  expect(
    displaceSpectrum(tiny, { wavelengths: shrink(SPECTRUM.wavelengths), amplitudes: shrink(SPECTRUM.amplitudes) })
      .positions,
  ).toEqual(shrink(displaceSpectrum(mesh, SPECTRUM).positions));
});

test.each([EVERYTHING, SHAPELY])("any recipe's field displaces a mesh as the reference says (%#)", (recipe) => {
  const mesh = scaled(referenceMesh('peanut-graded'), 100);
  const before = structuredClone(mesh);
  const field = createField(recipe);
  const [normals, edges] = [vertexNormals(mesh), edgeLengths(mesh)];
  const expected = triples(mesh.positions).flatMap((point, vertex) => {
    const height = fieldAt(field, ...point, 3, edges[vertex], field.recipe.gate);
    return point.map((value, axis) => value + height * normals[3 * vertex + axis]);
  });
  expect(largestDifference(displaceField(mesh, field, { time: 3 }).positions, expected)).toBeLessThan(1e-11);
  expect(mesh).toEqual(before);
});

test('every batch of a large graded mesh is gated by its own edges', () => {
  const mesh = sphere(5);
  const count = mesh.positions.length / 3;
  // The first batch carries every octave whole, and the last ones lose some.
  const localEdge = Float64Array.from({ length: count }, (_, vertex) => 0.01 + 0.7 * (vertex / count) ** 3);
  const field = createField({ version: 1, layers: [{ kind: 'spectrum', ...SPECTRUM }] });
  const normals = vertexNormals(mesh);
  const expected = triples(mesh.positions).flatMap((point, vertex) => {
    const height = fieldAt(field, ...point, 0, localEdge[vertex], field.recipe.gate);
    return point.map((value, axis) => value + height * normals[3 * vertex + axis]);
  });
  expect(count).toBeGreaterThan(2048);
  expect(largestDifference(displaceField(mesh, field, { localEdge }).positions, expected)).toBeLessThan(1e-12);
});

test('sourceEdge adds only the octaves that the source could not hold', () => {
  const { sourceEdge, ...fine } = subdivide(sphere(3), { levels: 2, sourceEdge: true });
  const held = bandWeights(fine, { wavelengths: SPECTRUM.wavelengths, localEdge: sourceEdge });
  const missing = displaceSpectrum(fine, { ...SPECTRUM, sourceEdge }).positions;
  expect(
    largestDifference(
      missing,
      displaceSpectrum(fine, { ...SPECTRUM, weights: held.map((share) => 1 - share) }).positions,
    ),
  ).toBeLessThan(1e-15);
  expect(largestDifference(missing, fine.positions)).toBeGreaterThan(0.01);
  expect(displaceSpectrum(fine, { wavelengths: [1.5], amplitudes: [1], sourceEdge }).positions).toEqual(fine.positions);
});
