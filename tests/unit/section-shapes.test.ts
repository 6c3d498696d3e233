import { expect, test } from 'vitest';
import { samplingFor, sectionOf } from '../../src/cpu/section.js';
import { resolveGrid } from '../../src/field/grid.js';
import { createField } from '../../src/index.js';
import { statedSpectrum } from '../../src/verify/spectrum.js';
import { curvesOf, describeOmissions, shapeNames } from '../../src/viewer/instruments/section-curves.js';
import { largestDifference } from '../support/data.js';
import { tabulate } from '../support/heightmaps.js';

/** A ridge at every other one of 1001 columns. */
const comb = { columns: 1001, rows: 5, samples: tabulate(1001, 5, (column) => column % 2), plain: true };
const MAP = { kind: 'heightmap', source: 'comb.png', range: [50, 60] };

function across(...layers) {
  const recipe = { version: 1, grid: { size: [1001, 5], extent: 1000 }, layers };
  const field = createField(recipe, { rasters: { 'comb.png': comb } });
  const line = { from: [-500, 0], to: [500, 0] };
  const sampling = samplingFor(field, resolveGrid(field), line);
  const section = sectionOf(field, sampling, line, sampling.count, 0);
  return { field, ...section, curves: curvesOf(section, shapeNames(field)), said: describeOmissions(field, sampling) };
}

test('a section holds every ridge of a height map', () => {
  const { heights } = across(MAP);
  expect(heights.filter((height, at) => height > 59 && heights[at - 1] <= 59)).toHaveLength(500);
});

test('each shape that a section crosses is one curve under its name, and none is in the stated spectrum', () => {
  const { field, curves, heights, said } = across(
    MAP,
    { kind: 'stamp', name: 'peak', radius: 100, height: 40, offset: 3 },
    { kind: 'stamp', center: [0, 900], radius: 100, height: 40 },
    { kind: 'fbm', wavelength: 200, amplitude: 5, octaves: 1 },
  );
  expect(curves.map(({ label }) => label).sort()).toEqual(['1. comb.png', '2. peak', 'λ 200']);
  const total = heights.map((_, at) => curves.reduce((sum, curve) => sum + curve.heights[at], 0));
  expect(largestDifference(total, heights)).toBeLessThan(1e-12);
  expect(said).toEqual([]);
  expect(statedSpectrum(field, resolveGrid(field)).map(({ wavelength }) => wavelength)).toEqual([200]);
});

test('a section says that blended layers do not add up', () => {
  expect(across(MAP, { kind: 'level', height: 55, blend: 'max' }).said.join()).toContain('do not add up');
});
