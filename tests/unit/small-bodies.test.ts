// Rounding, craters, and the ponds and boulders of a recipe's `body`.
import { describe, expect, test } from 'vitest';
import { amplitudeBound, createField, displaceField, generateGrid, sampleHeight, subdivide } from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { faceAreas, faceCentroids, faceNormal, sumOf } from '../../src/mesh/bodies/measures.js';
import { regionMask } from '../../src/mesh/bodies/region-mask.js';
import { valuesAt } from '../../src/mesh/bodies/seats.js';
import { icosphere } from '../../src/mesh/bodies/stone-shapes.js';
import { meshInfo } from '../../src/mesh/info.js';
import { finished, prepareSurface } from '../../src/mesh/prepare.js';
import { twinsOf } from '../../src/mesh/twins.js';
import { bodySchema } from '../../src/recipe/body.js';
import { largestDifference, mean, triples } from '../support/data.js';
import { referenceMesh, unwelded, volumeOf } from '../support/meshes.js';

/** In degrees, between any two neighbouring faces. */
function sharpestFold(mesh) {
  const cosines = Array.from(twinsOf(mesh), (twin, side) => {
    const [a, b] = [side, twin].map((at) => faceNormal(mesh, Math.floor(at / 3)));
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  });
  return (Math.acos(cosines.reduce((a, b) => Math.min(a, b))) * 180) / Math.PI;
}

describe('rounding', () => {
  const { points, indices } = icosphere(1);
  const coarse = { positions: Float64Array.from(points.flat()), indices: Uint32Array.from(indices) };

  test.each([{ levels: 4 }, { targetEdge: 0.025 }])(
    'by %j finds the sphere in a coarse one, through its vertices',
    (cut) => {
      const [flat, round] = [false, true].map((round) => subdivide(coarse, { ...cut, round }));
      const offSphere = ({ positions }) => mean(triples(positions).map((point) => Math.abs(Math.hypot(...point) - 1)));
      expect(round.indices).toEqual(flat.indices);
      expect(round.positions.slice(0, coarse.positions.length)).toEqual(coarse.positions);
      expect(offSphere(round)).toBeLessThan(offSphere(flat) / 10);
      expect(sharpestFold(flat)).toBeGreaterThan(15);
      expect(sharpestFold(round)).toBeLessThan(4);
    },
  );

  test('opens no seam, and keeps attributes', () => {
    const split = unwelded(coarse);
    const attributes = { place: { size: 3, values: split.positions } };
    const [flat, round] = [false, true].map((round) =>
      subdivide({ ...split, attributes }, { levels: 2, weld: true, round }),
    );
    const whole = subdivide(coarse, { levels: 2, round: true });
    expect(new Set(triples(round.positions).map(String)).size).toBe(whole.positions.length / 3);
    expect(volumeOf(round)).toBeCloseTo(volumeOf(whole), 9);
    expect(round.attributes).toEqual(flat.attributes);
  });

  test('leaves a flat sheet as it is, and survives faces of no area', () => {
    const sheet = { positions: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], indices: [0, 1, 2, 0, 2, 3] };
    const { area, size } = meshInfo(subdivide(sheet, { targetEdge: 0.1, round: true }));
    expect(largestDifference([area, ...size], [1, 1, 1, 0])).toBeLessThan(1e-12);
    const rough = subdivide(referenceMesh('degenerate'), { levels: 2, round: true, weld: true });
    expect(rough.positions.every(Number.isFinite)).toBe(true);
  });
});

describe('craters', () => {
  const fieldOf = (keys, rest) =>
    createField({ version: 1, grid: { size: 512, extent: 511 }, layers: [{ kind: 'craters', ...keys }], ...rest });

  /** The pits of a grid, each with its width across the ground below 0, and the highest point within twice that. */
  function pitsOf(field) {
    const [{ heights }, columns] = [generateGrid(field), 512];
    const pits = [];
    heights.forEach((height, at) => {
      const around = [-columns - 1, -columns, -columns + 1, -1, 1, columns - 1, columns, columns + 1];
      if (height >= 0 || !around.every((step) => heights[at + step] > height)) return;
      const shore = (step) => Array.from({ length: 99 }).findIndex((_, n) => !(heights[at + n * step] < 0));
      const width = shore(1) + shore(-1) - 1;
      pits.push({ width, depth: -height, rim: Math.max(...heights.slice(at, at + width + 1)) });
    });
    return pits;
  }

  test('are bowls with raised rims, within the bound', () => {
    const field = fieldOf({ sizes: [20, 28], density: 0.6 });
    const pits = pitsOf(field).filter(({ width }) => width > 14);
    expect(pits.length).toBeGreaterThan(10);
    expect(mean(pits.map(({ rim }) => Number(rim > 0.1)))).toBeGreaterThan(0.9);
    const steepness = mean(pits.map(({ depth, rim, width }) => (depth + rim) / width));
    expect([steepness > 0.08, steepness < 0.2]).toEqual([true, true]);
    const crowded = fieldOf({ sizes: [20, 28], density: 1 });
    expect(generateGrid(crowded).heights.every((height) => Math.abs(height) < amplitudeBound(crowded))).toBe(true);
  });

  test.each([1.5, 2, 3])('of exponent %d cover ground by that power of their size', (exponent) => {
    const { terms } = fieldOf({ sizes: [1, 16], density: 1, exponent }).stages[0].layers[0];
    // The ground that a class of sizes covers follows its count times its diameter squared.
    const covered = ({ source }) =>
      mean(Array.from({ length: 60_000 }, (_, n) => Number(source.at(n * 17.3, (n % 251) * 9.1, n * 3.7, 0) < 0)));
    const [large, small] = [terms[1], terms[5]];
    const measured = 2 + Math.log(covered(small) / covered(large)) / Math.log(large.band / small.band);
    expect(Math.abs(measured - exponent)).toBeLessThan(0.15);
  });

  test('have no step, at a cell wall or anywhere', () => {
    const [{ source }] = fieldOf({ sizes: [1, 1.4], density: 1 }).stages[0].layers[0].terms;
    const step = 1e-3 * source.wavelength;
    const line = Array.from({ length: 100_000 }, (_, n) =>
      source.at(0.8 * n * step, 0.36 * n * step, 0.48 * n * step, 0),
    );
    const steepest = largestDifference(line.slice(1), line.slice(0, -1)) / 1e-3;
    expect([steepest > 2, steepest < source.steepest]).toEqual([true, true]);
  });

  test('are gated on a mesh, and repeat with a period', () => {
    const field = fieldOf({ sizes: [0.2, 0.4], density: 1 });
    const moved = (mesh) => largestDifference(displaceField(mesh, field).positions, mesh.positions);
    expect([moved(sphere(4)), moved(sphere(6)) > 0.005]).toEqual([0, true]);
    const tiled = fieldOf({ sizes: [5, 40], density: 1, rotation: 20 }, { period: 200 });
    const row = (x, z) => Array.from({ length: 200 }, (_, n) => sampleHeight(tiled, x + n, z + n / 2));
    expect(largestDifference(row(0, 0), row(200, -400))).toBeLessThan(1e-9);
    expect(largestDifference(row(0, 0), row(100, 0))).toBeGreaterThan(0.5);
  });

  test('refuse sizes that are out of order, or too far apart', () => {
    expect(() => fieldOf({ sizes: [2, 1] })).toThrow('layers[0].sizes is out of order');
    expect(() => fieldOf({ sizes: [1e-3, 1e3] })).toThrow('layers[0].sizes is too wide');
  });
});

describe('a body', () => {
  const source = sphere(3);
  const body = bodySchema.parse({
    ponds: { fraction: 0.3, calm: 1, shore: 0.2 },
    boulders: { count: 600, sizes: [0.01, 0.3] },
  });
  const [coarse, fine] = [0.08, 0.025].map((targetEdge) => prepareSurface(source, { targetEdge, body, seed: 2 }));
  const centersOf = ({ model, boulders }) => valuesAt(boulders.seats, model.positions, 3);

  test('has ponds of the stated area, with soft shores and no boulders', () => {
    const { model, weights, boulders } = fine;
    const atFaces = triples(model.indices).map((corners) => corners.map((vertex) => weights[vertex]));
    const areas = faceAreas(model);
    expect(Math.abs(sumOf(areas.filter((_, face) => mean(atFaces[face]) < 0.5)) / sumOf(areas) - 0.3)).toBeLessThan(
      0.03,
    );
    expect(mean(weights.map((weight) => Number(weight === 0)))).toBeGreaterThan(0.1);
    expect(atFaces.every((corners) => Math.max(...corners) - Math.min(...corners) < 0.6)).toBe(true);
    expect(Math.min(...valuesAt(boulders.seats, weights, 1))).toBeGreaterThan(0);
    expect(Math.abs(boulders.faces.length / 600 - 0.65)).toBeLessThan(0.1);
  });

  test('keeps its boulders however finely it is cut, and moves them with the seed', () => {
    expect(largestDifference(centersOf(coarse), centersOf(fine))).toBeLessThan(1e-12);
    expect(Math.min(...fine.boulders.seats.shares)).toBeGreaterThan(-1e-9);
    const other = prepareSurface(source, { targetEdge: 0.08, body, seed: 3 });
    expect(largestDifference(centersOf(other).slice(0, 30), centersOf(coarse).slice(0, 30))).toBeGreaterThan(0.5);
  });

  test('has closed boulders that stand half sunk in the displaced ground', () => {
    const onSphere = (point) => point.map((part) => (1.5 * part) / Math.hypot(...point));
    const lifted = { ...fine.model, positions: triples(fine.model.positions).flatMap(onSphere) };
    const whole = finished({ ...fine, ground: lifted });
    expect(meshInfo(whole).openEdges).toBe(0);
    const heights = Array.from(fine.boulders.faces, () => []);
    triples(whole.positions.slice(lifted.positions.length)).forEach((point, vertex) =>
      heights[fine.boulders.owners[vertex]].push(Math.hypot(...point) - 1.5),
    );
    const sunk = heights.map((own) => -Math.min(...own) / (Math.max(...own) - Math.min(...own)));
    expect(sunk.every((share) => share > 0 && share < 1)).toBe(true);
    expect(Math.abs(mean(sunk) - 0.55)).toBeLessThan(0.05);
    expect(volumeOf(whole)).toBeGreaterThan(volumeOf(lifted));
  });

  test.each(['neck', 'slope'])('takes its ponds from the region mask by %s', (method) => {
    const peanut = referenceMesh('peanut');
    const ponds = (fraction) =>
      prepareSurface(peanut, { body: bodySchema.parse({ ponds: { method, fraction, calm: 1 } }) });
    const atFaces = faceCentroids({
      ...peanut,
      positions: Array.from(ponds(0.3).weights, (each) => [each, 0, 0]).flat(),
    });
    const mask = regionMask(peanut, { method });
    const weightWhere = (value) =>
      mean(triples(atFaces).flatMap(([weight], face) => (mask[face] === value ? weight : [])));
    expect(weightWhere(1) - weightWhere(0)).toBeGreaterThan(0.3);
    expect([new Set(ponds(0).weights), new Set(ponds(1).weights)]).toEqual([new Set([1]), new Set([0])]);
  });
});
