import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fieldAt } from '../../src/cpu/reference.js';
import { resolveGrid } from '../../src/field/grid.js';
import {
  amplitudeBound,
  createField,
  displaceField,
  generateGrid,
  sampleHeight,
  vertexNormals,
} from '../../src/index.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { compareGrid } from '../../src/verify/compare.js';
import { measureSpectrum } from '../../src/verify/spectrum.js';
import { correlation, cropped, largestDifference, mean, triples } from '../support/data.js';
import { fbm, recipeOf, SHAPES } from '../support/recipes.js';

/** At a speed of 1 the time is y, in cells. */
function octave(rest = {}) {
  const layer = fbm('cellular', { wavelength: 1, amplitude: 1, octaves: 1, speed: 1, ...rest });
  return createField(recipeOf([layer], { gate: false }));
}

const EVERYWHERE = recipeOf([
  fbm('cellular', {
    ...SHAPES['damped ridges'],
    wavelength: 90,
    warp: { noise: 'cellular', wavelength: 30, amplitude: 3, octaves: 2 },
    mask: { noise: 'cellular', wavelength: 21, threshold: -0.1, softness: 0.4 },
  }),
  fbm('cellular'),
]);

describe.each(['smooth', 'ridged'])('%s cellular noise', (shape) => {
  test.each([0, 0.15, 0.3, 0.45, 0.8])('has a mean of 0 and stays within its peak, at time %d', (time) => {
    const field = octave({ shape });
    const { heights } = generateGrid(field, { size: 700, extent: 230, time });
    expect(Math.abs(mean(heights))).toBeLessThan(0.004);
    const largest = heights.reduce((most, height) => Math.max(most, Math.abs(height)), 0);
    expect(largest).toBeLessThanOrEqual(amplitudeBound(field));
    expect(largest).toBeGreaterThan((shape === 'smooth' ? 0.95 : 0.65) * amplitudeBound(field));
  });

  test('has under 0.3% of its power beyond the reach of the coarsest grid that carries it whole', () => {
    const field = octave({ shape });
    const grid = resolveGrid(field, { size: 512, extent: 511 / 48 });
    const { bands } = measureSpectrum(field, grid, generateGrid(field, { size: 512, extent: 511 / 48 }).heights);
    const spacing = (field.stages[0].layers[0].terms[0].band / 3) * (grid.spacing / grid.edge);
    const powerOf = (part) => part.reduce((sum, { amplitude }) => sum + amplitude ** 2, 0);
    expect(powerOf(bands.filter(({ wavelength }) => wavelength < 2 * spacing)) / powerOf(bands)).toBeLessThan(0.003);
  });
});

test.each([
  ['alone', { octaves: 1 }, 1.9],
  ['where it damps a finer octave', { octaves: 2, gain: 1, damping: 3 }, 15],
])('it is continuous %s', (_, keys, steepest) => {
  const field = octave(keys);
  const step = 1e-3;
  const line = Array.from({ length: 60_000 }, (_, n) =>
    sampleHeight(field, 0.64 * n * step, -0.48 * n * step, { time: 0.6 * n * step }),
  );
  expect(largestDifference(line.slice(1), line.slice(0, -1)) / step).toBeLessThan(steepest * 1.1);
});

test('neighbouring and huge seeds give unrelated cells', () => {
  const fields = [0, 1, 2 ** 24, 2 ** 24 + 1, 2 ** 32 + 1].map(
    (seed) => generateGrid(octave({ seed }), { size: 101, extent: 107 }).heights,
  );
  fields.forEach((a, index) => {
    for (const b of fields.slice(index + 1)) expect(Math.abs(correlation(a, b))).toBeLessThan(0.05);
  });
});

test.each([
  ...Object.entries(SHAPES).map(([name, shape]) => [name, recipeOf([fbm('cellular', shape)])]),
  ['as a warp and a mask', EVERYWHERE],
  ['too fine for a table', { ...EVERYWHERE, gate: false }],
  [
    'over many cells',
    recipeOf([fbm('cellular', { wavelength: 0.9, octaves: 2, lacunarity: 1.1, damping: 2 })], {
      grid: { size: 200, extent: 30 },
    }),
  ],
])('a grid matches the reference, near and far: %s', async (_, recipe) => {
  const field = createField(recipe);
  for (const options of [{ time: 1 }, { time: 1e6, center: [2e7, -2e7] }]) {
    const data = generateGrid(field, { ...options, normals: true });
    const comparison = await compareGrid({ field, grid: resolveGrid(field, options), time: options.time }, data);
    expect(comparison).toMatchObject({ ok: true });
  }
});

test('a mesh takes it in three dimensions', () => {
  const { positions, indices } = sphere(3);
  const mesh = { positions: positions.map((value) => 40 * value), indices };
  const field = createField({ ...EVERYWHERE, gate: false });
  const normals = vertexNormals(mesh);
  const rises = triples(mesh.positions).map((point) => fieldAt(field, ...point, 2, 0, false));
  const expected = mesh.positions.map((value, at) => value + rises[Math.floor(at / 3)] * normals[at]);
  expect(Math.max(...rises)).toBeGreaterThan(2);
  expect(largestDifference(displaceField(mesh, field, { time: 2 }).positions, expected)).toBeLessThan(1e-9);
});

test('a window has the bits of the whole', () => {
  const field = createField(EVERYWHERE);
  const window = { column: 13, row: 9, columns: 27, rows: 11 };
  expect([...generateGrid(field, { window }).heights]).toEqual(cropped(generateGrid(field).heights, 41, window));
});

test('where WebAssembly is forbidden, JavaScript gives the same bits', async () => {
  onTestFinished(() => vi.restoreAllMocks());
  const options = { time: 3, center: [2e7, 5] };
  const simd = generateGrid(createField(EVERYWHERE), options);
  const compile = vi.spyOn(WebAssembly, 'Module').mockImplementation(function () {
    throw new WebAssembly.CompileError('Refused by the Content Security Policy');
  });
  vi.resetModules();
  const fresh = await import('../../src/index.js');
  expect(fresh.generateGrid(fresh.createField(EVERYWHERE), options)).toEqual(simd);
  expect(compile).toHaveBeenCalledTimes(2);
});
