// The region mask and boulders, against fullseye's outputs and the properties that its tests pin.
import { describe, expect, test } from 'vitest';
import { InputError, regionMask, sampleBoulders, scatterBoulders } from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { faceCentroids, faceNormal } from '../../src/mesh/bodies/measures.js';
import { areaOf, meshInfo } from '../../src/mesh/info.js';
import { casesOf, largestDifference, mean, triples } from '../support/data.js';
import { referenceMesh, unwelded } from '../support/meshes.js';

const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function argumentsOf({ mesh, ...options }) {
  return [
    referenceMesh(mesh),
    Object.fromEntries(Object.entries(options).map(([key, each]) => [camelCase(key), each])),
  ];
}

function expectSample(sample, expected) {
  expect([...sample.faces]).toEqual(expected.face);
  const names = { centers: 'centre', normals: 'normal', diameters: 'diameter', burial: 'burial' };
  for (const [ours, theirs] of Object.entries(names))
    expect(largestDifference(sample[ours], expected[theirs]), ours).toBeLessThan(1e-11);
  expect(sample.expected).toBeCloseTo(expected.expected, 10);
  expect(sample.dMinEffective).toBeCloseTo(expected.d_min_effective, 13);
}

/** Each boulder of a result, as its triangles' numbers and its points. */
function bouldersOf(result, source) {
  let first = source.indices.length / 3;
  return Array.from(result.info.facesPerBoulder, (count) => {
    const faces = Array.from({ length: count }, () => first++);
    const corners = result.indices.slice(3 * faces[0], 3 * first);
    return {
      faces,
      points: Array.from(new Set(corners), (vertex) => result.positions.slice(3 * vertex, 3 * vertex + 3)),
    };
  });
}

test.each(casesOf('mesh-boulders', 'terrain_region_mask'))('matches $name', ({ input, expected }) =>
  expect([...regionMask(...argumentsOf(input))]).toEqual(expected.values),
);

test.each(casesOf('mesh-boulders', 'sample_boulders'))('matches $name', ({ input, expected }) =>
  expectSample(sampleBoulders(...argumentsOf(input)), expected),
);

test.each(casesOf('mesh-boulders', 'mesh_scatter_boulders'))('matches $name', ({ input, expected }) => {
  const [mesh, options] = argumentsOf(input);
  const { positions, indices, info } = scatterBoulders(mesh, { ...options, returnInfo: true });
  expectSample(info, expected.info);
  expect(info.nBoulders).toBe(expected.info.n_boulders);
  expect([positions.slice(0, mesh.positions.length), indices.slice(0, mesh.indices.length)]).toEqual([
    mesh.positions,
    mesh.indices,
  ]);
  // The others draw normal deviates, which are not numpy's.
  if (input.shape === 'hull' || input.orientation === 'random') return;
  expect([...indices.slice(mesh.indices.length)]).toEqual(expected.added_faces);
  expect([...info.facesPerBoulder]).toEqual(expected.info.faces_per_boulder);
  expect(largestDifference(positions.slice(mesh.positions.length), expected.added_vertices)).toBeLessThan(1e-11);
});

describe('the region mask', () => {
  test('finds the neck whichever way the body lies', () => {
    const mesh = referenceMesh('peanut');
    const turned = triples(mesh.positions).flatMap(([x, y, z]) => [0.6 * x - 0.8 * z + 50, y, 0.8 * x + 0.6 * z]);
    expect(regionMask({ ...mesh, positions: turned })).toEqual(regionMask(mesh));
  });

  test('takes the stated share, and sees across seams if asked to weld', () => {
    expect(mean(regionMask(sphere(4), { method: 'noise', smoothFraction: 0.5 }))).toBeCloseTo(0.5, 1);
    const mesh = referenceMesh('peanut');
    expect(regionMask(unwelded(mesh), { method: 'slope', weld: true })).toEqual(regionMask(mesh, { method: 'slope' }));
  });
});

describe('boulders', () => {
  const ball = sphere(3);
  const options = { density: 500, dMin: 0.01, exponent: 2.5, seed: 3 };

  test('follow their laws of count, size and burial', () => {
    const { expected, diameters, burial } = sampleBoulders(ball, options);
    expect(expected).toBeCloseTo(500 * areaOf(ball), 6);
    expect(Math.abs(diameters.length - expected)).toBeLessThan(4 * Math.sqrt(expected));
    const share = (2 ** -2.5 - 10 ** -2.5) / (1 - 10 ** -2.5);
    const large = diameters.filter((each) => each > 0.02).length;
    expect(Math.abs(large - share * diameters.length)).toBeLessThan(4 * Math.sqrt(share * diameters.length));
    expect(diameters.every((each) => each >= 0.01 && each <= 0.1)).toBe(true);
    expect(burial.every((each) => each >= 0.3 && each <= 0.6)).toBe(true);
    const burialOf = (isLarge) => mean(burial.filter((_, n) => diameters[n] > 0.02 === isLarge));
    expect(burialOf(false)).toBeGreaterThan(burialOf(true) + 0.05);
  });

  test('keep off masked faces', () => {
    const regionWeights = triples(faceCentroids(ball)).map(([x]) => Number(x > 0));
    const { expected, centers } = sampleBoulders(ball, { ...options, regionWeights });
    expect(expected).toBeCloseTo(250 * areaOf(ball), 6);
    expect(triples(centers).every(([x]) => x >= 0)).toBe(true);
  });

  test.each(['normal', 'random'])(
    'that are hulls, turned by %s, are closed, convex and sunk as stated',
    (orientation) => {
      const hulls = { ...options, density: 20, shape: 'hull', orientation, returnInfo: true };
      const result = scatterBoulders(ball, hulls);
      const { centers, normals, burial, diameters } = result.info;
      expect(scatterBoulders(ball, hulls)).toEqual(result);
      expect([meshInfo(result).openEdges, diameters.length > 200]).toEqual([0, true]);
      const centroids = triples(faceCentroids(result));
      bouldersOf(result, ball).forEach(({ faces, points }, n) => {
        expect(faces.length).toBeGreaterThanOrEqual(8);
        const outside = faces.flatMap((face) => {
          const normal = faceNormal(result, face);
          return points.map((point) => dot(point, normal) - dot(centroids[face], normal));
        });
        expect(Math.max(...outside)).toBeLessThan(1e-12);
        const [up, center] = [normals, centers].map((list) => list.slice(3 * n, 3 * n + 3));
        const heights = points.map((point) => dot(point, up) - dot(center, up));
        expect(-Math.min(...heights) / (Math.max(...heights) - Math.min(...heights))).toBeCloseTo(burial[n], 9);
      });
    },
  );

  test('that are turned at random point every way alike', () => {
    const plane = referenceMesh('triangle');
    const density = 1500 / areaOf(plane);
    const needles = { density, dMin: 0.1, subdiv: 0, aspect: [1, 1e-3, 1e-3], orientation: 'random', returnInfo: true };
    // The first two vertices of an icosahedron differ only along its x. On a sphere, |coordinate| is uniform.
    const axes = bouldersOf(scatterBoulders(plane, needles), plane).map(({ points: [first, , , second] }) => {
      const step = first.map((part, axis) => part - second[axis]);
      return step.map((part) => Math.abs(part) / Math.hypot(...step));
    });
    for (const axis of [0, 1, 2]) expect(Math.abs(mean(axes.map((each) => each[axis])) - 0.5)).toBeLessThan(0.03);
  });

  test('take the attributes and the material of the ground under them, in its precision', () => {
    const positions = Float32Array.from(ball.positions);
    const materialIndices = Array.from({ length: ball.indices.length / 3 }, (_, face) => face % 3);
    const mesh = { ...ball, positions, materialIndices, attributes: { place: { size: 3, values: positions } } };
    const result = scatterBoulders(mesh, { ...options, density: 2, subdiv: 0, returnInfo: true });
    const { centers, faces } = result.info;
    expect(result.positions).toBeInstanceOf(Float32Array);
    const perVertex = triples(centers).flatMap((center) => Array(12).fill(center).flat());
    expect(largestDifference(result.attributes.place.values.slice(positions.length), perVertex)).toBeLessThan(1e-6);
    expect([...result.materialIndices.slice(materialIndices.length)]).toEqual(
      [...faces].flatMap((face) => Array(20).fill(face % 3)),
    );
  });

  test.each([
    [{ dMin: undefined }, 'dMin is missing'],
    [{ dMax: 0.01 }, 'above dMin'],
    [{ burial: [0.6, 0.3] }, 'burial is out of order'],
    [{ regionWeights: [1, 0] }, 'regionWeights has 2 values'],
    [{ regionWeights: Array(512).fill(-1) }, 'regionWeights[0] is -1'],
    [{ maxCount: 1 }, 'maxCount of 1 leaves only boulders over'],
    [{ density: 1e30 }, 'over the limit of 2,000,000'],
    [{ density: 2000, subdiv: 3 }, 'over the limit of 20,000,000'],
    [{ hullPoints: 5 }, 'hullPoints is 5'],
    [{ d_min: 1 }, 'Did you mean "dMin"?'],
  ])('refuse %j', (change, message) => {
    const call = () => scatterBoulders(ball, { ...options, ...change });
    expect(call).toThrow(InputError);
    expect(call).toThrow(message);
  });
});
