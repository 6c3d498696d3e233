// Each importer is followed by the rule in its source, with the settings that a bake gives.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createField, generateGrid, presets } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { engines } from '../../src/io/bake/engines.js';
import { checkRequest } from '../../src/io/bake/request.js';
import { cropped, largestDifference } from '../support/data.js';

const field = createField(presets.octaves);
const levelsOf = ({ bytes }) => new Uint16Array(bytes.buffer);
const numbers = (text) => text.split(',').map(Number);
const tilesOf = ({ files }) => files.filter(({ name }) => !name.endsWith('.json'));

/** The settings of a map that is not worth computing. */
const settingsOf = (engine, side, spacing, more) =>
  engines[engine].settings({
    column: 0,
    row: 0,
    columns: side,
    rows: side,
    whole: [side, side],
    tiles: [1, 1],
    spacing,
    format: engines[engine].formats[0],
    ...more,
  });

describe("Unity's Terrain Toolbox", () => {
  test('sorts 12 × 11 tiles by name, and has the whole terrain', async () => {
    const grid = { size: [385, 353], extent: 1200 };
    const baked = await bake(field, 'a', { engine: 'unity', tiles: [12, 11], trueRange: true, ...grid });
    const { settings } = baked;
    expect(settings).toMatchObject({
      'Total Terrain Width(m)': 1200,
      'Total Terrain Length(m)': 1100,
      'Heightmap Resolution': 33,
    });
    expect(settings.Warning).toBeUndefined();
    const sorted = tilesOf(baked).sort((a, b) => a.name.localeCompare(b.name));
    const [base, height] = [numbers(settings['Start Position'])[1], settings['Terrain Height(m)']];
    const built = new Float32Array(385 * 353);
    for (let x = 0; x < settings['Tiles X Axis']; x++)
      for (let z = 0; z < settings['Tiles Z Axis']; z++)
        levelsOf(sorted.shift()).forEach((level, at) => {
          const [east, north] = [32 * x + (at % 33), 32 * z + Math.floor(at / 33)];
          built[(352 - north) * 385 + east] = base + (level / 65536) * height;
        });
    expect(largestDifference(built, generateGrid(field, grid).heights)).toBeLessThan((0.52 * height) / 65536);
  });

  test('needs no padding up to ten tiles a side', () =>
    expect([10, 11].map((count) => engines.unity.tileSuffix(9, 0, [count, 1]))).toEqual(['_9_0', '_09_00']));

  test.each([
    [{ format: 'r16' }, 'lists only .raw'],
    [{ range: [0, 20_000] }, 'keeps a height within 1 to 10000'],
    [{ spacing: 4000 }, 'keeps a width within 1 to 100000'],
    [{ spacing: 0.3, tiles: [2, 2], whole: [65, 65] }, 'Use an extent of 20.'],
  ])('would go wrong with %j', (more, warning) => expect(settingsOf('unity', 33, 1, more).Warning).toContain(warning));
});

describe('Terrain3D', () => {
  /** The vertex at which it starts a map, along one axis, or undefined if it refuses the map. */
  function startOf(position, spacing, side) {
    const vertices = Math.fround(Math.min(8192, Math.max(-8192, position)) / Math.fround(spacing));
    return Math.abs(vertices) > 4096 || vertices + side > 4096 ? undefined : 256 * Math.floor(vertices / 256);
  }

  test('puts each tile at its place', async () => {
    const grid = { size: [768, 512], extent: 1000 };
    const baked = await bake(field, 'a.r16', { engine: 'godot', tiles: [3, 2], sharedEdges: false, ...grid });
    const { settings } = baked;
    const [low, high] = numbers(settings['R16 Range']);
    const { heights } = generateGrid(field, grid);
    expect([tilesOf(baked).length, settings.Warning]).toEqual([6, undefined]);
    for (const file of tilesOf(baked)) {
      const [column, row] = numbers(settings[`Import Position of ${file.name}`]).map((each) =>
        startOf(each, settings['Vertex Spacing'], 256),
      );
      const read = Array.from(levelsOf(file), (level) => low + (level / 65535) * (high - low));
      expect(largestDifference(read, cropped(heights, 768, { column, row, columns: 256, rows: 256 }))).toBeLessThan(
        (0.51 * (high - low)) / 65535,
      );
    }
  });

  test.each([200, 256, 1024, 2048, 4096, 5000, 8192])('takes each tile of %i beside the last, or warns', (side) => {
    const taken = [1, 2, 3, 4, 8].flatMap((count) =>
      [0.25, 0.3, 1, 1.37, 2.1, 7.77].filter((spacing) => {
        const tiles = Array.from({ length: count }, (_, x) =>
          settingsOf('godot', side, spacing, { column: x * side, whole: [count * side, side], tiles: [count, 1] }),
        );
        const [{ Warning }] = tiles;
        if (Warning && !/^At its default .* Type in the Import Position\.$/.test(Warning)) return false;
        const starts = tiles.map((each) => startOf(numbers(each['Import Position'] ?? '0')[0], spacing, side));
        expect(starts.map((start) => start - starts[0])).toEqual(tiles.map((_, x) => x * side));
        return true;
      }),
    );
    expect(taken).toContain(1);
  });

  test.each([
    [256, 0.2, 'Vertex Spacing within 0.25 to 100'],
    [256, 101, 'Vertex Spacing within 0.25 to 100'],
    [4097, 1, 'refuses a side over 4096'],
    [8193, 1, 'raise its Region Size'],
    [4096, 0.25, undefined],
  ])('with a side of %i and a spacing of %f warns: %s', (side, spacing, warning) =>
    expect(settingsOf('godot', side, spacing).Warning).toEqual(warning && expect.stringContaining(warning)),
  );
});

test('a size that a refusal advises is taken', () => {
  const complaint = (size, name, options) => {
    try {
      checkRequest({ recipe: { grid: { size }, layers: [] } }, name, options);
    } catch ({ message }) {
      return message;
    }
  };
  const side = fc.oneof(fc.integer({ min: 2, max: 20_000 }), fc.constantFrom(8194, 32770, 1_048_577));
  const count = fc.constantFrom(1, 2, 3, 7, 300);
  const outputs = fc.constantFrom(['a.glb'], ['a.png'], ['a.npy'], ['a.raw', 'unity'], ['a.png', 'unreal']);
  let advised = 0;
  fc.assert(
    fc.property(side, side, count, fc.constantFrom(1, 2), outputs, (columns, rows, across, down, [name, engine]) => {
      const options = { engine, tiles: [across, down] };
      const advice = /(?:size of|does is) (\d.*)\.$/.exec(complaint([columns, rows], name, options))?.[1];
      for (const text of advice?.split(' or ') ?? []) {
        const sides = text.split('x').map(Number);
        expect([Math.max(...sides) <= 1_048_577, complaint([sides[0], sides.at(-1)], name, options)]).toEqual([
          true,
          undefined,
        ]);
        advised++;
      }
    }),
    { numRuns: 500, seed: 1 },
  );
  expect(advised).toBeGreaterThan(100);
});
