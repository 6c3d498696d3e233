// The reference evaluator against the outputs of the systems that it reproduces.
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { expect, test } from 'vitest';
import { fireColor } from '../../src/cpu/fire.js';
import { fieldAt } from '../../src/cpu/reference.js';
import { sectionOf } from '../../src/cpu/section.js';
import { createField, generateGrid, gridIndices, amplitudeBound, presets, sampleHeight } from '../../src/index.js';
import { drawWaves } from '../../src/recipe/layers/waves.js';
import { casesOf, largestDifference, triples } from '../support/data.js';

/** Samples a layer at points in space, by letting time carry it along y. */
function inSpace(layer, points) {
  const field = createField({ version: 1, gate: false, layers: [{ kind: 'fbm', speed: 1, ...layer }] });
  return triples(points).map(([x, y, z]) => sampleHeight(field, x, z, { time: y }));
}

const overGrid = (xs, zs, sample) => zs.flatMap((z) => xs.map((x) => sample(x, z)));

test.each(casesOf('additive-waves', 'wave_table'))('the wave table is exact: $name', ({ input, expected }) => {
  const waves = drawWaves(input.wave_count, input.seed);
  const column = (key) => waves.flatMap((wave) => wave[key]);
  expect({
    amp: column('amplitude'),
    freq: column('frequency'),
    phase: column('phase'),
    speed: column('speed'),
  }).toEqual(expected);
});

test.each(casesOf('additive-waves', 'step'))('wave heights match: $name', ({ input, expected }) => {
  const field = createField({
    version: 1,
    seed: input.seed,
    gate: false,
    layers: [{ kind: 'waves', count: input.wave_count }],
  });
  const heights = overGrid(expected.axis, expected.axis, (x, z) =>
    sampleHeight(field, x, z, { time: expected.t / (2 * Math.PI) }),
  );
  expect(largestDifference(heights, expected.heights)).toBeLessThan(1e-5);
});

test("additive-waves has the program's grid, waves and pace, and its noise evolves", () => {
  const [waves, noise] = presets['additive-waves'].layers;
  const only = (layer, time) =>
    generateGrid(createField({ ...presets['additive-waves'], layers: [layer] }), { time }).heights;
  expect(largestDifference(only(waves, 0.016), casesOf('additive-waves', 'step')[0].expected.heights)).toBeLessThan(
    1e-5,
  );
  expect(largestDifference(only(noise, 0), only(noise, 10))).toBeGreaterThan(0.05);
});

test.each(casesOf('octaves', 'noise'))('perlin2002 matches: $name', ({ input, expected }) => {
  const values = inSpace({ noise: 'perlin2002', wavelength: 1, amplitude: 1, octaves: 1 }, input.points);
  expect(largestDifference(values, expected.values)).toBeLessThan(1e-11);
});

test("perlin2002 is three.js's ImprovedNoise", () => {
  const points = Array.from({ length: 3000 }, (_, index) => 400 * Math.sin(index * index));
  const theirs = new ImprovedNoise();
  const values = inSpace({ noise: 'perlin2002', wavelength: 1, amplitude: 1, octaves: 1 }, points);
  expect(
    largestDifference(
      values,
      triples(points).map((point) => theirs.noise(...point)),
    ),
  ).toBeLessThan(1e-12);
});

test.each(casesOf('octaves', 'octavewave'))('octaves match: $name', ({ input, expected }) => {
  const { period: wavelength, amplitude, octaves } = input;
  expect(
    largestDifference(inSpace({ noise: 'perlin2002', wavelength, amplitude, octaves }, input.points), expected.values),
  ).toBeLessThan(1e-11);
});

test.each(casesOf('octaves', 'terrain'))('a preset is the terrain of the post: $name', ({ input, expected }) => {
  const field = createField(presets[input.mod_period ? 'plains-and-mountains' : 'octaves']);
  const heights = overGrid(expected.x, expected.z, (x, z) => sampleHeight(field, x, z, { gate: false }));
  expect(largestDifference(heights, expected.heights)).toBeLessThan(1e-11);
  // The post rounds its coordinates to float32, and the grid does not.
  const grid = generateGrid(field, { size: 64, gate: false });
  expect(largestDifference(grid.heights, expected.heights)).toBeLessThan(1e-5 * amplitudeBound(field));
});

test.each(casesOf('mesh-fields', 'value_noise3'))("value256 is fullseye's noise: $name", ({ input, expected }) => {
  // A mask is one octave with no offset, and this wave is 1 everywhere.
  const mask = { noise: 'value256', wavelength: 1, range: [-1, 1], seed: input.seed };
  const waves = [{ amplitude: 1, frequency: [0, 0], phase: Math.PI / 2 }];
  const field = createField({ version: 1, layers: [{ kind: 'waves', waves, mask }] });
  const values = triples(input.points).map((point) => fieldAt(field, ...point, 0, 0, false));
  expect(largestDifference(values, expected.values)).toBeLessThan(1e-12);
});

test('cells are cut and wound as in the post', () => {
  const [{ input, expected }] = casesOf('octaves', 'plane_faces');
  expect(triples(gridIndices(input.n, input.n)).sort()).toEqual(triples(expected.faces).sort());
});

const perlin = (wavelength, amplitude, octaves) =>
  createField({ version: 1, layers: [{ kind: 'fbm', noise: 'perlin2002', wavelength, amplitude, octaves }] });
const UNGATED = { edge: 0, gate: false };

test.each(casesOf('octaves', 'overlaid_curve'))(
  "a section's octave is the curve of the post: $name",
  ({ input, expected }) => {
    const { width, height, period, amplitude } = input;
    const octave = Math.log2(100 / period);
    const { terms } = sectionOf(
      perlin(100, 100, 3),
      UNGATED,
      { from: [0, period / 2], to: [width - 1, period / 2] },
      width,
      0,
    );
    expect(terms[octave].wavelength).toBe(amplitude);
    expect(
      largestDifference(
        terms[octave].heights.map((y) => y + height / 2),
        expected.y,
      ),
    ).toBeLessThan(1e-11);
  },
);

test.each(casesOf('octaves', 'moving_curve'))(
  "a section's sum is the moving curve of the post: $name",
  ({ input, expected }) => {
    const { width, height, period, amplitude, z } = input;
    const { sum } = sectionOf(perlin(period, amplitude, 8), UNGATED, { from: [0, z], to: [width - 1, z] }, width, 0);
    expect(
      largestDifference(
        sum.map((y) => y + height / 2),
        expected.y,
      ),
    ).toBeLessThan(1e-11);
  },
);

test.each(casesOf('octaves', 'fire'))('the fire has the bytes of the post: $name', ({ input, expected }) => {
  const { width, height, period, alpha_scale: alphaScale, z } = input;
  const field = perlin(period, 1, 6);
  const bytes = new Uint8ClampedArray(4 * width * height);
  for (let at = 0; at < width * height; at++)
    fireColor(fieldAt(field, at % width, Math.floor(at / width), z, 0, 0, false), alphaScale, bytes.subarray(4 * at));
  expect([...bytes]).toEqual(expected.rgba);
});
