import { describe, expect, test } from 'vitest';
import { Erosion } from '../../src/erosion/erosion.js';
import { erodedBound, levelsFor } from '../../src/erosion/settings.js';
import { computeLevel } from '../../src/erosion/level.js';
import { KEPT } from '../../src/erosion/sheet.js';
import { findTile, keepTile, MOST_TILE_BYTES } from '../../src/erosion/tiles.js';
import { plainWorkspace, simdWorkspace } from '../../src/erosion/workspace.js';
import { heightsAt } from '../../src/field/point-batch.js';
import { EDGE_PER_SPACING, gateFormula } from '../../src/field/gate.js';
import { createField } from '../../src/index.js';
import { largestDifference } from '../support/data.js';
import { freshErosion, FROZEN, hashOf, hills, SMALL } from '../support/eroding.js';
import { correlation, realism } from '../support/realism.js';

const read = (erosion, channel, left, top, side, level = 0) =>
  erosion.read(level, channel, left, top, side, new Float32Array(side * side));

function sample(ground, left, top, side, spacing = 30) {
  const xs = Float64Array.from({ length: side * side }, (_, at) => (left + (at % side)) * spacing);
  return ground(
    xs,
    xs.map((_, at) => (top + Math.floor(at / side)) * spacing),
    spacing,
  );
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe.each(Object.entries(FROZEN))('%s', (_, [settings, area, hash]) => {
  test('the integers are frozen', () => expect(hashOf(freshErosion(settings), area)).toBe(hash));

  test('tiles computed one by one equal those computed together', () => {
    const [whole, parts] = [freshErosion(settings), freshErosion(settings)];
    const square = { ...area, rows: 128 };
    for (let level = SMALL.levels - 1; level >= 0; level--) {
      const there = { ...square, left: (area.left >> level) - 64, top: (area.top >> level) - 64 };
      for (const { column, row, words } of whole.exportTiles(level, there)) {
        const [alone] = parts.exportTiles(level, { left: 64 * column, top: 64 * row, columns: 1, rows: 1 });
        expect(largestDifference(alone.words, words), `level ${level}`).toBe(0);
      }
    }
  });

  test('JavaScript gives the integers of WebAssembly', () => {
    const erosion = freshErosion(settings);
    const workspaces = [simdWorkspace(), plainWorkspace()];
    for (let level = 0; level < SMALL.levels; level++) {
      const job = erosion.jobFor(level, { left: 0, top: 0, columns: 64, rows: 64 });
      const { apron } = job.law;
      const isInside = (_, at) =>
        [at % job.area.columns, Math.floor(at / job.area.columns)].every(
          (index) => index >= apron && index < apron + 64,
        );
      const [simd, plain] = workspaces.map((workspace) => computeLevel(job, workspace));
      for (const plane of KEPT)
        expect(largestDifference(simd[plane].filter(isInside), plain[plane].filter(isInside)), plane).toBe(0);
    }
  });
});

test.each([1, 2, 3])('hilly fbm of seed %i measures as real land does, on nodes and between them', (seed) => {
  const layers = [
    { kind: 'fbm', noise: 'gradient', wavelength: 13_000, amplitude: 1500, octaves: 9, gain: 0.45 },
    { kind: 'level', height: 700 },
  ];
  const field = createField({ version: 1, seed, layers });
  const ground = (xs, zs, spacing) =>
    heightsAt(gateFormula(field, spacing * EDGE_PER_SPACING, field.recipe.gate), xs, zs, 0);
  const erosion = freshErosion({ levels: levelsFor(30, 13_000), bound: 3500, relief: 1600, seed }, ground);
  const [side, wide] = [600, 603];
  const [input, land] = [sample(ground, -301, -301, wide), read(erosion, 'land', -301, -301, wide)];
  const heights = read(erosion, 'height', -301, -301, wide).map(
    (height, at) => input[at] + (height - input[at]) * land[at],
  );
  expect(correlation(heights, input)).toBeGreaterThan(0.85);
  for (const taps of [
    [0, 1, 0, 0],
    [-1 / 16, 9 / 16, 9 / 16, -1 / 16],
  ]) {
    const along = (values, step) =>
      values.map((_, at) => taps.reduce((sum, tap, index) => sum + tap * values[at + index * step], 0));
    const filtered = along(along(heights, 1), wide);
    const figures = realism(
      filtered.filter((_, at) => at % wide < side && at < side * wide),
      side,
      30,
    );
    expect(figures.fill).toBeLessThan(0.1);
    expect(figures.concavity).toBeGreaterThan(0.25);
    expect(figures.concavity).toBeLessThan(0.7);
    expect(figures.valleys).toBeGreaterThan(0.06);
    expect(figures.bias).toBeLessThan(0.06);
  }
});

test('the same measure tells that the input is not eroded', () => {
  const figures = realism(sample(hills({ mean: 1000 }), 0, 0, 200), 200, 30);
  expect(figures.fill).toBeGreaterThan(1);
  expect(figures.concavity).toBeLessThan(0.25);
});

test('each control does what it says', () => {
  const input = sample(hills(), 0, 0, 128);
  const figureOf = (settings, channel, figure) => mean(read(freshErosion(settings), channel, 0, 0, 128).map(figure));
  const lowered = (strength) => figureOf({ strength }, 'height', (height, at) => input[at] - height);
  expect(lowered(1)).toBeGreaterThan(1.5 * lowered(0.2));
  const lowland = hills({ wavelength: 3000, mean: 500, amplitude: 120 });
  const covered = (sediment) =>
    mean(read(freshErosion({ sediment, levels: 5 }, lowland), 'sediment', 0, 0, 192).map((thickness) => thickness > 0));
  expect(covered(1)).toBeGreaterThan(covered(0) + 0.3);
  const wet = (rivers) => figureOf({ rivers }, 'water', (depth) => depth > 0);
  expect([wet(0), wet(1) > 1.5 * wet(0.3)]).toEqual([0, true]);
  const steep = (talus) => {
    const range = hills({ wavelength: 12_000, amplitude: 1000, mean: 1500 });
    const heights = read(freshErosion({ talus, levels: 7, bound: 3500, relief: 2000 }, range), 'height', 0, 0, 128);
    return mean(heights.subarray(128).map((height, at) => height > 0 && Math.abs(height - heights[at]) > 20));
  };
  expect(steep(60)).toBeGreaterThan(1.5 * steep(15));
});

test('a crater keeps its rim and holds a level lake, and the sea around its island is left to the input', () => {
  const volcano = (xs, zs) =>
    xs.map((x, at) => {
      const far = Math.hypot(x, zs[at]);
      return Math.max(-100, Math.min(700 - far / 3, 200 + (far * far) / 1000));
    });
  const erosion = freshErosion({ levels: 5 }, volcano);
  const [heights, water, land] = ['height', 'water', 'land'].map((channel) => read(erosion, channel, -96, -96, 192));
  const input = sample(volcano, -96, -96, 192);
  const lake = heights
    .map((height, at) => height + water[at])
    .filter(
      (_, at) =>
        Math.hypot((at % 192) - 96, at / 192 - 96) < 9 && [0, 2, -2, 384, -384].every((step) => water[at + step] > 0),
    );
  expect(lake.length).toBeGreaterThan(50);
  expect(Math.max(...lake) - Math.min(...lake)).toBeLessThan(0.05);
  expect(Math.max(...heights)).toBeGreaterThan(lake[0] + 30);
  expect(Math.max(...heights)).toBeLessThanOrEqual(erodedBound(SMALL));
  expect(land.filter((share, at) => (input[at] < -50 ? share !== 0 : input[at] > 50 && share !== 1))).toHaveLength(0);
});

test('level ground stays level', () => {
  const heights = read(
    freshErosion({ rivers: 0 }, (xs) => xs.map(() => 100)),
    'height',
    0,
    0,
    64,
  );
  expect(
    largestDifference(
      heights,
      heights.map(() => 100),
    ),
  ).toBeLessThan(0.01);
});

test('a slope longer than the top level can see is still a slope', () => {
  const ramp = (xs) => xs.map((x) => 400 + x / 200);
  const heights = read(freshErosion({}, ramp), 'height', 0, 0, 128);
  expect(largestDifference(heights, sample(ramp, 0, 0, 128))).toBeLessThan(10);
});

test('land that repeats has equal periods', () => {
  const erosion = freshErosion({ wrap: 13 });
  expect(largestDifference(read(erosion, 'height', -104, 5, 104), read(erosion, 'height', 208, 109, 104))).toBe(0);
});

test('a height map is kept at its own level, and finer levels add only what it cannot hold', () => {
  const ground = hills({ octaves: 3, mean: 500 });
  const erosion = freshErosion({ levels: 5, keptLevel: 2, bound: 1100 }, ground);
  expect(largestDifference(read(erosion, 'height', 0, 0, 32, 2), sample(ground, 0, 0, 32, 120))).toBeLessThan(1e-3);
  const kept = read(erosion, 'height', -1, -1, 36, 2);
  const cubic = (at, t) =>
    at(1) +
    (t / 2) *
      (at(2) - at(0) + t * (2 * at(0) - 5 * at(1) + 4 * at(2) - at(3) + t * (3 * (at(1) - at(2)) + at(3) - at(0))));
  const mapAt = (x, z) =>
    cubic((v) => cubic((u) => kept[((z >> 2) + v) * 36 + (x >> 2) + u], (x % 4) / 4), (z % 4) / 4);
  const added = read(erosion, 'height', 0, 0, 128).map((height, at) => height - mapAt(at % 128, at >> 7));
  const blurred = (values, step) =>
    values.subarray(7 * step).map((_, at) => mean([0, 1, 2, 3, 4, 5, 6, 7].map((tap) => values[at + tap * step])));
  const size = (values) => Math.sqrt(mean(values.map((value) => value * value)));
  expect(size(added)).toBeGreaterThan(0.5);
  expect(size(blurred(blurred(added, 1), 128))).toBeLessThan(size(added) / 4);
});

test('with level 0 kept, nothing moves and water gathers in the valleys', () => {
  const valley = (xs, zs) => xs.map((x, at) => 300 + Math.abs(zs[at] - 930) / 20 + Math.abs(x) / 50);
  const erosion = freshErosion({ keptLevel: 0 }, valley);
  expect(largestDifference(read(erosion, 'height', 64, 0, 64), sample(valley, 64, 0, 64))).toBeLessThan(1e-3);
  const across = read(erosion, 'flow', 64, 0, 64).filter((_, at) => at % 64 === 32);
  expect(Math.abs(across.indexOf(Math.max(...across)) - 31)).toBeLessThanOrEqual(1);
  expect(Math.max(...across)).toBeGreaterThan(1e7);
});

describe('the cache', () => {
  const refuse = () => expect.unreachable('The ground was sampled.');
  const area = { left: 0, top: 0, columns: 64, rows: 64 };

  test('is shared by equal keys with equal settings, and by no others', () => {
    const heights = read(Erosion.of('shared', SMALL, hills()), 'height', 0, 0, 64);
    expect(read(Erosion.of('shared', { ...SMALL }, refuse), 'height', 0, 0, 64)).toEqual(heights);
    expect(Erosion.of('shared', SMALL, refuse).has(0, 0, 0, 65, 64)).toBe(false);
    expect(Erosion.of('shared', { ...SMALL, rivers: 1 }, refuse).has(0, 0, 0, 1, 1)).toBe(false);
    expect(Erosion.of('other', SMALL, refuse).has(0, 0, 0, 1, 1)).toBe(false);
  });

  test('takes tiles from another thread', () => {
    const [there, here] = [freshErosion(), freshErosion({}, refuse)];
    here.importTiles(structuredClone(there.exportTiles(0, area)));
    expect(read(here, 'flow', 0, 0, 64)).toEqual(read(there, 'flow', 0, 0, 64));
  });

  test('drops the least recently used when it is full, and computes them again', () => {
    const erosion = freshErosion();
    const heights = read(erosion, 'height', 0, 0, 64);
    const tile = new Int32Array(MOST_TILE_BYTES / 4 / 100);
    for (let index = 0; index <= 100; index++) {
      keepTile(`filler ${index}`, tile);
      findTile('filler 0');
    }
    expect([erosion.has(0, 0, 0, 1, 1), !!findTile('filler 0'), !!findTile('filler 1')]).toEqual([false, true, false]);
    expect(read(erosion, 'height', 0, 0, 64)).toEqual(heights);
  });
});
