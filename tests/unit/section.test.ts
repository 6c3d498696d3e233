import { expect, test } from 'vitest';
import { samplingFor, sectionOf } from '../../src/cpu/section.js';
import { resolveGrid } from '../../src/field/grid.js';
import { createField, presets, sampleHeight } from '../../src/index.js';
import { curvesOf, describeOmissions } from '../../src/viewer/instruments/section-curves.js';
import { largestDifference } from '../support/data.js';

/** The section that the viewer draws along x, through the middle of the grid. */
function acrossOf(field, length = field.recipe.grid.extent) {
  const line = { from: [-length / 2, 0], to: [length / 2, 0] };
  const sampling = samplingFor(field, resolveGrid(field), line);
  const section = sectionOf(field, sampling, line, sampling.count, 0);
  return { ...section, curves: curvesOf(section), said: describeOmissions(field, sampling).join(' ') };
}

const totalOf = (curves) => curves[0].heights.map((_, at) => curves.reduce((sum, { heights }) => sum + heights[at], 0));

const crestsOf = (heights) => heights.filter((height, at) => height > heights[at - 1] && height >= heights[at + 1]);

const wavesOf = (wavelengths, rest) =>
  createField({
    version: 1,
    layers: [
      { kind: 'waves', waves: wavelengths.map((each) => ({ amplitude: 1, frequency: [1 / each, 0], phase: 0.3 })) },
    ],
    ...rest,
  });

test('the sum is that of the curves drawn, and the height is the ground after the curve', () => {
  const field = createField(presets.alpine);
  const { distances, curves, sum, heights, said } = acrossOf(field);
  expect(largestDifference(sum, totalOf(curves))).toBeLessThan(1e-9);
  const ground = distances.map((distance) => sampleHeight(field, distance - 4000, 0));
  expect(largestDifference(heights, ground)).toBeLessThan(1e-8);
  expect(largestDifference(heights, sum)).toBeGreaterThan(400);
  expect(said).toMatch(/^Too fine for the grid, so not drawn: \d+ wavelengths/);
});

test('the finest wave that a grid keeps whole has every crest, at nearly its full height', () => {
  const { curves, said } = acrossOf(wavesOf([500, 4], { grid: { size: 1001, extent: 1000 } }));
  const crests = crestsOf(curves[1].heights);
  expect(crests).toHaveLength(250);
  expect(Math.min(...crests)).toBeGreaterThan(Math.cos(Math.PI / 8));
  expect(said).toBe('');
});

test('a wave too fine for the samples is left out and named, and a shorter line brings it back', () => {
  const field = wavesOf([500, 0.01], { grid: { size: 1001, extent: 1000 }, gate: false });
  const whole = acrossOf(field);
  expect(whole.curves.map(({ label }) => label)).toEqual(['λ 500']);
  expect(crestsOf(whole.heights)).toHaveLength(2);
  expect(whole.said).toContain('leaves out or weakens the wavelength 0.01: draw a shorter line');
  const part = acrossOf(field, 10);
  expect(crestsOf(part.curves[1].heights)).toHaveLength(1000);
  expect(part.said).toBe('');
});

test('terraces too close for the samples are softened, and that is said', () => {
  const curve = { terraces: { step: 1e-5, strength: 1 } };
  const { heights, sum, said } = acrossOf(wavesOf([500], { grid: { size: 1001, extent: 1000 }, gate: false, curve }));
  expect(heights).toEqual(sum);
  expect(said).toContain('softens sharp edges');
});

test('of too many waves the weakest share a curve, so the curves still add up', () => {
  const wavelengths = Array.from({ length: 40 }, (_, index) => 20 + index);
  const { curves, sum } = acrossOf(wavesOf(wavelengths, { grid: { size: 101, extent: 100 } }));
  expect(curves).toHaveLength(24);
  expect(curves.at(-1).label).toBe('17 weakest');
  expect(largestDifference(sum, totalOf(curves))).toBeLessThan(1e-12);
});
