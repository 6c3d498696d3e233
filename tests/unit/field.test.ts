import { describe, expect, test } from 'vitest';
import { layerSeed } from '../../src/recipe/seeds.js';
import { bandGate } from '../../src/field/gate.js';
import {
  amplitudeBound,
  createField,
  generateGrid,
  raycast,
  sampleHeight,
  sampleNormal,
  sampleSurface,
} from '../../src/index.js';
import { correlation, largestDifference } from '../support/data.js';
import { EVERYTHING, fbm, recipeOf } from '../support/recipes.js';

const heightsOf = (recipe, options) => generateGrid(createField(recipe), options).heights;
const wave = (rest) => ({ kind: 'waves', waves: [{ amplitude: 2, frequency: [0.03, -0.04], ...rest }] });

test('a wave follows its formula, at the scaled time', () => {
  const field = createField(recipeOf([wave({ phase: 1.2, speed: 0.3 })], { timeScale: 2 }));
  expect(sampleHeight(field, 7, -3, { time: 5 })).toBeCloseTo(2 * Math.sin(2 * Math.PI * (0.21 + 0.12 + 3) + 1.2), 12);
});

test('the scales resize drawn waves', () => {
  const field = (rest) => createField(recipeOf([{ kind: 'waves', count: 4, ...rest }], { gate: false }));
  expect(sampleHeight(field({ wavelengthScale: 200, amplitudeScale: 5 }), 60, 20)).toBeCloseTo(
    5 * sampleHeight(field(), 0.3, 0.1),
    12,
  );
});

test('the amplitude bound counts gated terms and masks, and not what is muted', () => {
  const layers = [
    {
      kind: 'waves',
      waves: [
        { amplitude: -2, frequency: [9, 9] },
        { amplitude: 50, frequency: [0, 1], muted: true },
      ],
    },
    fbm('value', { amplitude: 8, octaves: 3, mask: { wavelength: 9, range: [-3, 1] } }),
    fbm('value', { muted: true }),
  ];
  expect(amplitudeBound(createField(recipeOf(layers)))).toBe(2 + 14 * 3);
});

describe('seeds', () => {
  const twins = recipeOf([fbm('value', { wavelength: 3 }), fbm('value', { wavelength: 3 })]);
  const [first, second] = [1, 0].map((muted) =>
    heightsOf({ ...twins, layers: twins.layers.map((layer, index) => ({ ...layer, muted: index === muted })) }),
  );

  test('differ from layer to layer, and muting keeps them', () => {
    expect(Math.abs(correlation(first, second))).toBeLessThan(0.2);
    expect(
      largestDifference(
        heightsOf(twins),
        first.map((height, index) => height + second[index]),
      ),
    ).toBeLessThan(1e-6);
  });

  test.each(['value', 'gradient', 'value256'])(
    'of any size give %s noise that is smooth, and not terraced',
    (noise) => {
      const patches = [0, 1, 2 ** 24, 2 ** 24 + 1, 2 ** 32 + 1].map((seed) => {
        const recipe = recipeOf([fbm(noise, { wavelength: 1, amplitude: 1, octaves: 1 })], { seed, gate: false });
        const line = heightsOf(recipe, { size: [2001, 2], extent: 20, center: [0, 0.3] }).slice(0, 2001);
        // No noise is steeper than 3.75 a cell.
        expect(largestDifference(line.slice(1), line.slice(0, -1))).toBeLessThan(0.0375);
        expect(new Set(line).size).toBeGreaterThan(1900);
        return heightsOf(recipe, { size: 101, extent: 107 });
      });
      for (const [index, patch] of patches.entries())
        for (const other of patches.slice(index + 1)) expect(Math.abs(correlation(patch, other))).toBeLessThan(0.05);
    },
  );

  test("of a layer override the recipe's", () => {
    const alone = (seed) => heightsOf(recipeOf([{ ...twins.layers[0], seed }], { seed: 99 }));
    expect(alone(twins.seed)).toEqual(first);
    expect(alone(layerSeed(createField(twins).recipe, 1))).toEqual(second);
  });
});

describe('the gate', () => {
  test.each([
    [1.9, 1, 0],
    [2, 1, 0],
    [2.25, 1, 0.25],
    [3, 1, 1],
    [1.99, 0, 0],
    [2, 0, 1],
  ])('weighs %f edges at fade %f by %f', (edges, fade, weight) => {
    expect(bandGate(4 * edges, 4, { nyquist: 2, fade })).toBe(weight);
  });

  test('uses the mean edge of the grid', () => {
    const field = createField(recipeOf([wave({ frequency: [1 / 3, 0] })]));
    const weight = 3 / ((4 + 2 * Math.SQRT2) / 6) - 2;
    expect(sampleHeight(field, 0.75, 0)).toBeCloseTo(2 * weight, 12);
    expect(sampleHeight(field, 0.75, 0, { edge: 0 })).toBe(2);
    expect(sampleHeight(field, 0.75, 0, { gate: false })).toBe(2);
    expect(sampleHeight(field, 0.75, 0, { gate: { nyquist: 3 } })).toBe(0);
  });

  test('keeps a wavelength of 1.5 cells out of the geometry', () => {
    const recipe = recipeOf([fbm('value', { wavelength: 1.5 })]);
    expect(heightsOf(recipe).every((height) => height === 0)).toBe(true);
    expect(heightsOf(recipe, { gate: false }).some((height) => Math.abs(height) > 1)).toBe(true);
  });
});

describe('a mask', () => {
  const level = { kind: 'waves', waves: [{ amplitude: 1, frequency: [0, 0], phase: Math.PI / 2 }] };

  test('spans its range, and stands still', () => {
    const recipe = recipeOf([{ ...level, mask: { wavelength: 4, range: [2, 6] } }]);
    const heights = heightsOf(recipe);
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(2);
    expect(Math.max(...heights)).toBeLessThanOrEqual(6);
    expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(3.5);
    expect(heightsOf(recipe, { time: 77 })).toEqual(heights);
  });

  test('too fine for the grid fades to the middle of its range', () => {
    expect(new Set(heightsOf(recipeOf([{ ...level, mask: { wavelength: 1, range: [2, 6] } }])))).toEqual(new Set([4]));
  });
});

describe('point queries', () => {
  const field = createField(EVERYTHING);
  const { heights, normals } = generateGrid(field, { time: 2, normals: true });
  const at = (column, row) => heights[row * 41 + column];

  test("give a vertex's normal", () => {
    const start = 3 * (19 * 41 + 23);
    expect(largestDifference(sampleNormal(field, 3, 2, { time: 2 }), normals.slice(start, start + 3))).toBeLessThan(
      1e-6,
    );
  });

  test('give the true normal with a small step', () => {
    const slope = 2 * 2 * Math.PI * 0.05;
    const normal = sampleNormal(createField(recipeOf([wave({ frequency: [0.05, 0] })])), 0, 0, { step: 1e-4 });
    expect(
      largestDifference(
        normal,
        [-slope, 1, 0].map((each) => each / Math.hypot(slope, 1)),
      ),
    ).toBeLessThan(1e-9);
  });

  test('follow the drawn triangles', () => {
    expect(sampleSurface(field, 3.2, 2.3, { time: 2 })).toBeCloseTo(
      0.5 * at(23, 19) + 0.2 * at(24, 19) + 0.3 * at(23, 20),
      5,
    );
    expect(sampleSurface(field, 3.9, 2.7, { time: 2 })).toBeCloseTo(
      0.6 * at(24, 20) + 0.3 * at(24, 19) + 0.1 * at(23, 20),
      5,
    );
  });

  test('cast rays that stop at the first triangle', () => {
    const ground = (x, z) => sampleSurface(field, x, z, { time: 2 });
    for (let n = 0; n < 25; n++) {
      const origin = [19 * Math.sin(n), 30, 16 * Math.cos(1.3 * n)];
      const direction = [15 * Math.sin(7 * n) - origin[0], -60, 12 * Math.cos(5 * n) - origin[2]];
      const { point, normal } = raycast(field, origin, direction, { time: 2 });
      const onTheWay = Array.from({ length: 200 }, (_, step) =>
        origin.map((each, axis) => each + ((point[axis] - each) * step) / 200),
      );
      expect(onTheWay.every(([x, y, z]) => y > ground(x, z))).toBe(true);
      expect(point[1]).toBeCloseTo(ground(point[0], point[2]), 9);
      expect((ground(point[0] + 1e-7, point[2]) - point[1]) / 1e-7).toBeCloseTo(-normal[0] / normal[1], 3);
    }
    expect(raycast(field, [3, 50, 2], [0, -2, 0], { time: 2 }).distance).toBeCloseTo(50 - at(23, 19), 5);
  });

  test('cast rays that can miss', () => {
    expect(raycast(field, [0, 99, 0], [0, 1, 0])).toBeUndefined();
    expect(raycast(field, [0, 99, 0], [1, -0.1, 0])).toBeUndefined();
    expect(raycast(field, [50, 99, 0], [0, -1, 0])).toBeUndefined();
  });

  test('refuse what is not a number, and a recipe in place of a field', () => {
    expect(() => sampleHeight(field, NaN, 0)).toThrow('x is NaN. Give a finite number.');
    expect(() => sampleHeight(field, 0, 0, { edge: -1 })).toThrow('edge is -1');
    expect(() => sampleHeight(EVERYTHING, 0, 0)).toThrow('createField(recipe)');
  });
});
