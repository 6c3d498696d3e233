// The erosion layer in a recipe. The model beneath it has tests of its own.
import { parse as parseNpy } from 'npyjs';
import { describe, expect, test } from 'vitest';
import { isReady, wantedBy } from '../../src/field/ahead.js';
import { resolveGrid } from '../../src/field/grid.js';
import { maskWeights } from '../../src/field/weights.js';
import { amplitudeBound, createField, generateGrid, raycast, sampleHeight, sampleSurface } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { recipeForRaster } from '../../src/recipe/layers/heightmap.js';
import { rasterOf } from '../support/rasters.js';

const SIZE = 96;
const HILLS = { kind: 'fbm', noise: 'gradient', wavelength: 2000, amplitude: 400, octaves: 6, offset: 60, speed: 30 };
const EROSION = { kind: 'erosion', cell: 30 };

const fieldOf = (layers, rest) =>
  createField({ version: 1, seed: 2, grid: { size: SIZE, extent: 30 * (SIZE - 1) }, layers, ...rest });
const heightsOf = (layers, options, rest) => generateGrid(fieldOf(layers, rest), options).heights;
const largest = (values) => values.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
const mean = (values) => values.reduce((sum, each) => sum + each, 0) / values.length;
const placeOf = (at) => [at % SIZE, Math.floor(at / SIZE)].map((index) => 30 * (index - (SIZE - 1) / 2));
const mapOf = async (field, map) => parseNpy((await bake(field, 'map.npy', { map })).files[0].bytes.buffer).data;

const [before, after] = [[HILLS], [HILLS, EROSION]].map((layers) => () => heightsOf(layers));

/** The vertices with no land within five cells, which is as far out as the manual lets erosion reach. */
function offshore(heights) {
  const near = (at) =>
    Array.from({ length: 121 }, (_, n) => heights[at + (Math.floor(n / 11) - 5) * SIZE + (n % 11) - 5]);
  const found = [...heights.keys()].filter((at) => near(at).every((height) => height < 0));
  expect(found.length).toBeGreaterThan(50);
  return found;
}

test('it changes the land, and leaves the sea bed as it is', () => {
  const [input, eroded] = [before(), after()];
  const changes = eroded.map((height, at) => Math.abs(height - input[at]));
  expect(mean(changes.filter((_, at) => input[at] > 100))).toBeGreaterThan(3);
  expect(largest(offshore(input).map((at) => changes[at]))).toBeLessThan(0.01);
  expect(largest(eroded)).toBeLessThan(amplitudeBound(fieldOf([HILLS, EROSION])));
});

test('it reads the ground at time 0, and the layers above it move', () => {
  expect(heightsOf([HILLS, EROSION], { time: 9 })).toEqual(after());
  const swell = { kind: 'waves', waves: [{ amplitude: 2, frequency: [0.001, 0], speed: 0.1 }] };
  const eroded = after();
  const added = heightsOf([HILLS, EROSION, swell], { time: 9 }).map((height, at) => height - eroded[at]);
  expect(added[17]).toBeCloseTo(heightsOf([swell], { time: 9 })[17], 3);
});

test('it obeys a mask', () => {
  const [input, eroded, masked] = [before(), after(), heightsOf([HILLS, { ...EROSION, mask: { radius: 600 } }])];
  const errors = masked.map((height, at) => {
    const distance = Math.hypot(...placeOf(at));
    return distance < 450 ? height - eroded[at] : distance > 750 ? height - input[at] : 0;
  });
  expect(largest(errors)).toBeLessThan(0.01);
});

test("with no sea level given, its rivers end at the height that the recipe's curve takes to 0", () => {
  const curve = {
    points: [
      [0, -200],
      [200, 0],
    ],
  };
  const [usual, atShore, atZero] = [undefined, 200, 0].map((seaLevel) =>
    heightsOf([HILLS, { ...EROSION, seaLevel }], {}, { curve }),
  );
  expect(usual).toEqual(atShore);
  expect(usual).not.toEqual(atZero);
});

test('neither the grid nor the look changes the land, and its defaults follow its scale', () => {
  const at = (layer, rest, scale = 1) =>
    sampleHeight(fieldOf([layer, { kind: 'erosion' }], rest), 310 * scale, -95 * scale, { edge: 40 * scale });
  expect(at(HILLS, { grid: { size: 9, extent: 5, center: [1e5, 0] }, look: { water: { level: 90 } } })).toBe(at(HILLS));
  const cellOf = (wavelength) => fieldOf([{ ...HILLS, wavelength }, { kind: 'erosion' }]).erosions[0].settings.cell;
  expect(cellOf(2) * 1000).toBeCloseTo(cellOf(2000), 9);
});

test('point queries agree with the grid', () => {
  const [field, heights] = [fieldOf([HILLS, EROSION]), after()];
  for (const at of [500, 4321, 8000]) {
    const [x, z] = placeOf(at);
    const found = [
      sampleHeight(field, x, z),
      sampleSurface(field, x, z),
      raycast(field, [x, 5000, z], [0, -1, 0]).point[1],
    ];
    expect(found).toEqual(Array(3).fill(expect.closeTo(heights[at], 2)));
  }
});

test('editing a layer above it, or a name, does not run it again, and editing one beneath does', () => {
  after();
  const ready = (layers) => wantedBy(fieldOf(layers), resolveGrid(fieldOf(layers))).every(isReady);
  expect(ready([{ ...HILLS, name: 'hills' }, EROSION, { kind: 'stamp', radius: 99, height: 9 }])).toBe(true);
  expect(ready([{ ...HILLS, gain: 0.49 }, EROSION])).toBe(false);
});

test('under a period it repeats', () => {
  const [here, there] = [0, 2850 * 7].map((x) => heightsOf([HILLS, EROSION], { center: [x, 0] }, { period: 2850 }));
  expect(largest(here.map((height, at) => height - there[at]))).toBeLessThan(0.01);
});

test('on a height map it adds only what is finer than the map', () => {
  const map = rasterOf(24, 24, (i, j) => 900 + 200 * Math.sin(i / 3) * Math.cos(j / 4) + 9 * i, { spacing: [60, 60] });
  const recipe = recipeForRaster('map', map);
  const [plain, eroded] = [[], [{ kind: 'erosion' }]].map((more) =>
    createField({ ...recipe, layers: [...recipe.layers, ...more] }, { rasters: { map } }),
  );
  expect(generateGrid(eroded).heights).toEqual(map.samples);
  const [smooth, cut] = [plain, eroded].map((field) => generateGrid(field, { size: 93 }).heights);
  const changes = cut.map((height, at) => height - smooth[at]);
  expect(mean(changes.map(Math.abs))).toBeGreaterThan(0.3);
  expect(Math.abs(mean(changes))).toBeLessThan(3);
});

describe('its maps', () => {
  const field = () => fieldOf([HILLS, { ...EROSION, rivers: 0.9 }]);

  test('have water and sediment where much land drains, and masks find them there', async () => {
    const [flow, water, sediment] = await Promise.all(['flow', 'water', 'sediment'].map((map) => mapOf(field(), map)));
    const wet = [...water.keys()].filter((at) => water[at] > 0);
    expect(wet.length / water.length).toBeGreaterThan(0.003);
    expect(Math.min(...water, ...sediment)).toBe(0);
    const heights = generateGrid(field()).heights;
    const trunks = [...flow.keys()]
      .filter((at) => heights[at] > 20)
      .sort((a, b) => flow[b] - flow[a])
      .slice(0, 40);
    expect(mean(trunks.map((at) => Number(water[at] > 0)))).toBeGreaterThan(0.5);
    expect(mean(wet.map((at) => sediment[at]))).toBeGreaterThan(mean(sediment));

    const masked = fieldOf([
      ...field().recipe.layers,
      { kind: 'level', height: 1, mask: { flow: [flow[trunks[39]] / 3, 1e12] } },
    ]);
    const weightAt = (vertices) =>
      mean(maskWeights(masked, 2, ...[0, 1].map((axis) => vertices.map((at) => placeOf(at)[axis]))));
    expect(weightAt(trunks)).toBeGreaterThan(3 * weightAt([...water.keys()]));
  });

  test('have no water on a site that is levelled above the erosion', async () => {
    const water = await mapOf(field(), 'water');
    const deepest = water.indexOf(Math.max(...water));
    const site = { kind: 'level', height: 900, blend: 'replace', mask: { center: placeOf(deepest), radius: 200 } };
    const covered = await mapOf(fieldOf([...field().recipe.layers, site]), 'water');
    expect(covered[deepest]).toBe(0);
    expect(
      largest(
        covered.map((depth, at) =>
          Math.hypot(...placeOf(at).map((each, axis) => each - placeOf(deepest)[axis])) > 300 ? depth - water[at] : 0,
        ),
      ),
    ).toBeLessThan(0.01);
  });

  test('give flow for land that is not eroded, and refuse the other two', async () => {
    const flow = await mapOf(fieldOf([HILLS]), 'flow');
    expect(Math.max(...flow)).toBeGreaterThan(100 * Math.min(...flow));
    await expect(mapOf(fieldOf([HILLS]), 'water')).rejects.toThrow('Add { "kind": "erosion" }');
  });
});
