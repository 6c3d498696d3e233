import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveGrid } from '../../src/field/grid.js';
import { planField } from '../../src/field/plan.js';
import { resolveLayout, spacingOf, windowOf } from '../../src/gpu/clipmap/layout.js';
import { entered } from '../../src/gpu/clipmap/patch.js';
import { cropTile, planTiling } from '../../src/gpu/grid/tiles.js';
import { createField, presets } from '../../src/index.js';
import { anglesOf, axesOf, moved, pixelRays } from '../../src/render/camera.js';
import { chunkSide, chunksInView, seenOf } from '../../src/render/clipmap/chunks.js';
import { frustumOf, viewBoundsOf } from '../../src/render/frustum.js';

const layout = resolveLayout(createField(presets.alpine));
const between = (low, high) => fc.integer({ min: 0, max: 1e6 }).map((step) => low + ((high - low) * step) / 1e6);
const places = fc.tuple(between(-1e7, 1e7), between(-1e7, 1e7));
const angles = fc.record({ yaw: between(-4, 4), pitch: between(-1.57, 1.57), roll: between(-3, 3) });
const SEEDED = { seed: 1, numRuns: 40, unbiased: true };

const chunksAround = (place, view = { eye: [0, 0, 0], bound: 0, mayShow: () => true }) =>
  chunksInView(layout, { place, finest: 0, altitude: 0 }, view);
const holds = ({ level, first, last }, point) =>
  point.every(
    (value, axis) => value >= first[axis] * spacingOf(layout, level) && value < last[axis] * spacingOf(layout, level),
  );

test.each(Object.keys(presets))('%s: about a million vertices reach from under one unit to 100,000', (name) => {
  const { levels, side, spacing, reach } = resolveLayout(createField(presets[name]));
  expect(levels * side ** 2).toBeLessThanOrEqual(1024 ** 2);
  expect(levels * side ** 2).toBeGreaterThan(750_000);
  expect(spacing).toBeLessThan(1);
  expect(reach).toBeGreaterThanOrEqual(100_000);
});

test('chunks cover all ground in reach exactly once, inside what is stored', () => {
  const check = (place, offsets) => {
    const chunks = chunksAround(place);
    const area = chunks.reduce(
      (sum, { level, first, last }) => sum + 4 ** level * (last[0] - first[0]) * (last[1] - first[1]),
      0,
    );
    expect(area).toBe(4 ** (layout.levels - 1) * (2 * layout.half) ** 2);
    for (const [x, z, power] of offsets) {
      const point = [place[0] + x * layout.reach * 2 ** -power, place[1] + z * layout.reach * 2 ** -power];
      expect(chunks.filter((chunk) => holds(chunk, point))).toHaveLength(1);
    }
    const misfits = chunks.filter(({ level, first, last }) => {
      const start = windowOf(layout, level, place).first;
      return [0, 1].some(
        (n) => first[n] < start[n] || last[n] >= start[n] + layout.side || last[n] - first[n] >= chunkSide(layout),
      );
    });
    expect(misfits).toEqual([]);
  };
  const offsets = fc.array(fc.tuple(between(-1, 1), between(-1, 1), between(0, 12)), { minLength: 20, maxLength: 20 });
  fc.assert(fc.property(places, offsets, check), SEEDED);
});

test('whatever a pixel can see is kept, from any angle', () => {
  const check = (place, facing, pixels) => {
    const camera = { eye: [place[0], 30, place[1]], ...facing, fieldOfView: 0.8, near: 0.1 };
    const chunks = chunksAround(place, { eye: camera.eye, bound: 500, mayShow: frustumOf(camera, 1.6) });
    const { topLeft, perPixelX, perPixelY } = pixelRays(camera, 160, 100);
    for (const [across, down, power] of pixels) {
      const [x, y, z] = moved(camera.eye, moved(moved(topLeft, perPixelX, across), perPixelY, down), 2 ** power);
      if (Math.abs(y) <= 500) expect(chunks.some((chunk) => holds(chunk, [x, z]))).toBe(true);
    }
  };
  const pixels = fc.array(fc.tuple(between(0, 160), between(0, 100), between(0, 14)), { minLength: 60, maxLength: 60 });
  fc.assert(fc.property(places, angles, pixels, check), SEEDED);
});

test('whatever a pixel can see of a level is computed, from any angle', () => {
  const check = (place, facing, pixels) => {
    const camera = { eye: [place[0], 30, place[1]], ...facing, fieldOfView: 0.8, near: 0.1 };
    const { first, size } = seenOf(layout, 2, place, viewBoundsOf(camera, 1.6));
    const { topLeft, perPixelX, perPixelY } = pixelRays(camera, 160, 100);
    for (const [across, down] of pixels) {
      const [x, , z] = moved(moved(topLeft, perPixelX, across), perPixelY, down);
      // Where the ray passes over the level's border.
      [x, z].forEach((along, axis) => {
        const vertex = place[axis] / spacingOf(layout, 2) + (layout.half * along) / Math.max(Math.abs(x), Math.abs(z));
        expect(vertex).toBeGreaterThan(first[axis]);
        expect(vertex).toBeLessThan(first[axis] + size[axis] - 1);
      });
    }
  };
  const pixels = fc.array(fc.tuple(between(0, 160), between(0, 100)), { minLength: 60, maxLength: 60 });
  fc.assert(fc.property(places, angles, pixels, check), SEEDED);
});

test('cropped tiles write each vertex of the part once, inside what they bind', () => {
  const field = createField(presets.octaves);
  const grid = resolveGrid(field, { size: [90, 70] });
  const { tiles } = planTiling(grid, planField(field, grid), 2000);
  const part = { column: 13, row: 30, columns: 41, rows: 22 };
  const written = tiles.flatMap((tile) => {
    const { window, bound, blocks } = cropTile(grid.window, tile, part);
    const count = window.columns * window.rows;
    const offsets = Array.from(
      { length: count },
      (_, n) => bound.start + 90 * Math.floor(n / window.columns) + (n % window.columns),
    );
    expect(offsets.filter((offset) => offset < 0 || offset >= tile.bound.count)).toEqual([]);
    expect(count > 0 && blocks.some((each, axis) => each > tile.blocks[axis])).toBe(false);
    return offsets.map((offset) => tile.bound.first + offset);
  });
  expect(tiles.length).toBeGreaterThan(3);
  expect(written).toEqual(Array.from({ length: 41 * 22 }, (_, n) => 90 * (30 + Math.floor(n / 41)) + 13 + (n % 41)));
});

test('most of the ground is left out of a view ahead, however tall the field may be', () => {
  const camera = { eye: [5, 30, 7], yaw: 0.4, pitch: 0.3, fieldOfView: 0.8, near: 0.1 };
  const kept = chunksAround([5, 7], { eye: camera.eye, bound: 1e5, mayShow: frustumOf(camera, 16 / 9) });
  expect(kept.length / chunksAround([5, 7]).length).toBeLessThan(1 / 3);
});

test('a window that moves a step needs one strip for each axis, and one that jumps needs everything', () => {
  const at = (column, row) => ({ level: 2, first: [column, row], size: [40, 40] });
  expect(entered(at(8, 8), at(8, 8), 4)).toEqual([]);
  expect(entered(at(8, 8), at(12, 4), 4)).toEqual([
    { level: 2, first: [48, 4], size: [4, 40] },
    { level: 2, first: [12, 4], size: [40, 4] },
  ]);
  expect(entered(at(8, 8), at(16, 8), 4)).toEqual([at(16, 8)]);
});

test("a game's forward and up give the same axes back", () => {
  const check = (facing) => {
    const axes = axesOf(facing);
    const again = axesOf(anglesOf(axes.forward, axes.up));
    for (const name of ['right', 'up', 'forward'])
      again[name].forEach((value, n) => expect(value).toBeCloseTo(axes[name][n], 9));
  };
  fc.assert(fc.property(angles, check), SEEDED);
});
