import { describe, expect, test } from 'vitest';
import { sectionOf } from '../../src/cpu/section.js';
import { resolveGrid } from '../../src/field/grid.js';
import { planField } from '../../src/field/plan.js';
import { amplitudeBound, createField, generateGrid, presets, sampleHeight } from '../../src/index.js';
import { measureSpectrum } from '../../src/verify/spectrum.js';
import { largestDifference, mean } from '../support/data.js';
import { EVERYTHING, fbm, NOISES, recipeOf, SHAPELY } from '../support/recipes.js';

const fieldOf = (layer, rest) => createField(recipeOf([layer], rest));
const heightsOf = (field, options) => generateGrid(field, options).heights;
const free = (field, x, z) => sampleHeight(field, x, z, { edge: 0 });
const level = { kind: 'waves', waves: [], offset: 1 };

test.each(NOISES)(
  'a folded octave of %s has a mean of zero at every time, so dropping it does not move the ground',
  (noise) => {
    const field = fieldOf(fbm(noise, { shape: 'ridged', wavelength: 1, amplitude: 1, octaves: 1, speed: 1 }), {
      gate: false,
    });
    for (const time of [0, 0.2, 0.45, 0.8])
      expect(Math.abs(mean(heightsOf(field, { size: 400, extent: 271, time })))).toBeLessThan(0.006);
  },
);

test('ridges are billows upside down, with their creases on top', () => {
  const [ridged, billowed, smooth] = ['ridged', 'billowed', 'smooth'].map((shape) =>
    heightsOf(fieldOf(fbm('gradient', { shape, octaves: 1, wavelength: 12 }))),
  );
  expect(
    largestDifference(
      ridged,
      billowed.map((height) => -height),
    ),
  ).toBe(0);
  expect(Math.abs(smooth[ridged.indexOf(Math.max(...ridged))])).toBeLessThan(0.01);
});

test('damping smooths steep ground more than level ground, and leaves the first octave alone', () => {
  const field = (octaves, damping) => fieldOf(fbm('value', { octaves, damping, wavelength: 16 }));
  const part = (octaves, damping) => heightsOf(field(octaves, damping), { size: 200, extent: 199 });
  const line = (damping) => Array.from({ length: 200 }, (_, x) => free(field(1, damping), x, 0.37 * x));
  const first = part(1, 0);
  const kept = [part(2, 4), part(2, 0)].map((heights) => heights.map((height, at) => Math.abs(height - first[at])));
  const shareWhere = (holds) =>
    kept
      .map((sizes) =>
        mean(sizes.filter((_, at) => holds(Math.hypot(first[at + 1] - first[at], first[at + 200] - first[at])))),
      )
      .reduce((a, b) => a / b);
  expect(line(4)).toEqual(line(0));
  expect(shareWhere((slope) => slope < 0.05)).toBeGreaterThan(0.9);
  expect(shareWhere((slope) => slope > 0.5)).toBeLessThan(0.1);
});

test.each([fbm('gradient'), { kind: 'waves', count: 3, wavelengthScale: 9 }])(
  'rotation and stretch move the pattern of $kind',
  (layer) => {
    expect(free(fieldOf({ ...layer, rotation: 90, stretch: 3 }), -5, 21)).toBeCloseTo(free(fieldOf(layer), 7, 5), 10);
  },
);

test('a warp moves the pattern by at most its amplitude', () => {
  const ramp = {
    kind: 'waves',
    waves: [{ amplitude: 1e6 / (2 * Math.PI), frequency: [1e-6, 0] }],
    warp: { wavelength: 9, amplitude: 3 },
  };
  const shifts = Array.from({ length: 2000 }, (_, n) => Math.abs(free(fieldOf(ramp), n / 7, n / 3) - n / 7));
  expect(Math.max(...shifts)).toBeGreaterThan(1.2);
  expect(Math.max(...shifts)).toBeLessThanOrEqual(3);
});

test('sharp waves have narrow crests, broad troughs and a mean of zero, and lean to one side', () => {
  const period = (rest) =>
    Array.from({ length: 200 }, (_, n) =>
      free(fieldOf({ kind: 'waves', waves: [{ amplitude: 1, frequency: [1, 0] }], sharpness: 1, ...rest }), n / 200, 0),
    );
  const rising = (heights) => heights.filter((height, n) => height > heights.at(n - 1)).length;
  expect(mean(period())).toBeCloseTo(0, 12);
  expect(Math.max(...period())).toBeGreaterThan(-1.7 * Math.min(...period()));
  expect(Math.abs(rising(period({ lean: 1 })) - 100)).toBeGreaterThan(25);
});

describe('the gate allows for', () => {
  const silent = (rest) =>
    heightsOf(fieldOf(fbm('gradient', { wavelength: 4, octaves: 1, ...rest }))).every((height) => height === 0);
  test('nothing in a plain octave', () => expect(silent({})).toBe(false));
  test('folding', () => expect(silent({ shape: 'ridged' })).toBe(true));
  test('a stretch below 1', () => expect(silent({ stretch: 0.5 })).toBe(true));
  test('a steep warp', () => expect(silent({ warp: { wavelength: 20, amplitude: 10 } })).toBe(true));
});

test('a disc is full inside, empty outside, and halfway at its radius', () => {
  const field = fieldOf({ ...level, mask: { radius: 10, center: [100, 0], softness: 0.2, range: [2, 6] } });
  expect([100, 107.9, 110, 112.1, 1e9].map((x) => free(field, x, 0))).toEqual([6, 6, 4, 2, 2]);
});

test('a threshold leaves most of a mask at either end of its range, and is no sharper than the grid', () => {
  const field = fieldOf({ ...level, mask: { wavelength: 30, threshold: 0, softness: 0.02 } });
  const between = (heights) => heights.filter((height) => height > 0.001 && height < 0.999).length / heights.length;
  expect(between(heightsOf(field, { size: 300, extent: 120, gate: false }))).toBeLessThan(0.08);
  const coarse = heightsOf(field, { size: [60, 2], extent: 236 });
  expect(largestDifference(coarse.slice(1, 60), coarse.slice(0, 59))).toBeLessThan(0.95);
});

describe('the curve', () => {
  const through = (curve, height) => free(fieldOf({ ...level, offset: height }, { curve }), 0, 0);
  const points = [
    [0, 0],
    [1, 10],
    [3, 11],
    [4, 5],
  ];

  test('passes through its points without overshooting, and goes on straight', () => {
    expect([1, 3, 4, 5, -1].map((height) => through({ points }, height))).toEqual([10, 11, 5, -1, -10]);
    for (let height = 1; height <= 3; height += 0.05) expect(through({ points }, height)).toBeLessThanOrEqual(11);
  });

  test('gives the amplitude bound', () =>
    expect(amplitudeBound(fieldOf({ ...level, offset: 3.5 }, { curve: { points: points.with(0, [0, 9]) } }))).toBe(11));

  test('makes treads of its terraces', () => {
    for (const height of [19, 20, 21.5]) expect(through({ terraces: { step: 10 } }, height)).toBeCloseTo(20, 2);
    expect(through({ terraces: { step: 10, strength: 0.5 } }, 21)).toBeCloseTo(20.5, 3);
  });
});

test('plain layers keep their tolerance, and shapes that would pass 1e-4 are refused', () => {
  const share = (field) => planField(field, resolveGrid(field)).tolerance / amplitudeBound(field);
  expect(share(createField(EVERYTHING))).toBeCloseTo(1e-5, 12);
  expect(() => heightsOf(fieldOf(fbm('value', { warp: { wavelength: 1e6, amplitude: 1e5 } })))).toThrow(
    "Lower a warp's amplitude",
  );
});

test.each(Object.keys(presets))('the preset %s works at any size and seed', (name) => {
  // With one seed, an erosion's coarse levels serve every size.
  const isEroded = presets[name].layers.some(({ kind }) => kind === 'erosion');
  for (const size of [65, 1025, 16385]) {
    const field = createField({ ...presets[name], seed: isEroded ? 65 : size });
    expect(
      heightsOf(field, { size, window: { column: 0, row: 30, columns: 64, rows: 2 } }).every(Number.isFinite),
    ).toBe(true);
  }
});

test("a section's octaves add up to its sum", () => {
  const field = createField({ ...SHAPELY, curve: undefined });
  const { sum, terms } = sectionOf(field, resolveGrid(field), { from: [-9, 3], to: [12, -4] }, 30, 2);
  expect(
    largestDifference(
      sum,
      sum.map((_, at) => terms.reduce((total, { heights }) => total + heights[at], 0)),
    ),
  ).toBeLessThan(1e-12);
});

test("the measured spectrum holds a noise's whole power, mostly near its wavelength", () => {
  const field = fieldOf(fbm('gradient', { wavelength: 8, octaves: 1 }), { grid: { size: 256, extent: 255 } });
  const heights = heightsOf(field);
  const { bands, peaks } = measureSpectrum(field, resolveGrid(field), heights);
  const power = (some) => some.reduce((sum, { amplitude }) => sum + amplitude ** 2 / 2, 0);
  expect(power(bands) / mean(heights.map((height) => height ** 2))).toBeCloseTo(1, 0.7);
  expect(power(bands.filter(({ wavelength }) => wavelength > 5 && wavelength < 33)) / power(bands)).toBeGreaterThan(
    0.85,
  );
  expect(peaks).toEqual([]);
});
