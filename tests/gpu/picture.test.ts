import { describe, expect, test } from 'vitest';
import { createField, sampleNormal } from '../../src/index.js';
import { useGpu } from '../support/browser.js';
import { largestDifference } from '../support/data.js';
import { graininess, pictureDistance, pixelAt } from '../support/pictures.js';
import { fbm, recipeOf } from '../support/recipes.js';

const run = useGpu();
const draw = (recipe, options = {}) => run((kit, recipe, options) => kit.draw(recipe, options), recipe, options);

/** Straight down, with x to the right and z downwards. At this distance a pixel of the default picture is 1/4 unit. */
const above = (distance = 8 / Math.tan(0.35), center = [0, 0]) => ({
  target: [center[0], 0, center[1]],
  distance,
  yaw: 0,
  pitch: Math.PI / 2,
});
const wave = (amplitude, frequency) => ({ kind: 'waves', waves: [{ amplitude, frequency }] });
const brightness = (color) => color[0] + color[1] + color[2];

test('the lowest ground is deep blue, and the peaks are white', async () => {
  const picture = await draw(recipeOf([wave(0.2, [1 / 32, 0])]), { orbit: above() });
  const [trough, crest] = [16, 80].map((x) => pixelAt(picture, x, 32));
  expect(trough[2]).toBeGreaterThan(2 * trough[0]);
  expect(brightness(trough)).toBeLessThan(250);
  expect(Math.min(...crest)).toBeGreaterThan(200);
  expect(Math.max(...crest) - Math.min(...crest)).toBeLessThan(25);
});

test('steep ground is darker than gentle ground at the same height, even facing the sun', async () => {
  const middle = async (amplitude) =>
    pixelAt(await draw(recipeOf([wave(amplitude, [1 / 32, 0])]), { orbit: above(), width: 97 }), 48, 32);
  expect(brightness(await middle(20))).toBeLessThan(0.85 * brightness(await middle(0.1)));
});

// Amplitudes are small, so that the ground is flat enough for a pixel's place to be known.
const GATED = [
  ['octaves', [fbm('gradient', { wavelength: 2, amplitude: 0.3, octaves: 2 })]],
  [
    'table noises',
    [
      fbm('value256', { wavelength: 2, amplitude: 0.2, octaves: 1 }),
      fbm('perlin2002', { wavelength: 1.5, amplitude: 0.2, octaves: 1 }),
    ],
  ],
  ['a masked wave', [{ ...wave(0.1, [0.5, -0.3]), mask: { wavelength: 6 } }]],
  ['a mask', [{ ...wave(0.02, [0.02, 0]), amplitudeScale: 2, mask: { wavelength: 1.3, range: [-6, 6] } }]],
];

test.each(GATED)('shading continues %s that the gate left out, far from the origin too', async (_, layers) => {
  const center = [2e7, -2e7];
  const recipe = recipeOf(layers, { grid: { size: 41, extent: 40, center } });
  const picture = await draw(recipe, { orbit: above(undefined, center), mode: 'normal', time: 3 });
  const field = createField(recipe);
  let steepest = 0;
  for (let x = 3; x < 96; x += 9) {
    for (let y = 2; y < 64; y += 9) {
      const normal = sampleNormal(field, center[0] + (x - 47.5) / 4, center[1] + (y - 31.5) / 4, {
        edge: 0,
        step: 1e-3,
        time: 3,
      });
      expect(
        largestDifference(
          pixelAt(picture, x, y),
          normal.map((each) => 127.5 + 127.5 * each),
        ),
      ).toBeLessThan(2);
      steepest = Math.max(steepest, Math.abs(normal[0]));
    }
  }
  expect(steepest).toBeGreaterThan(0.1);
});

test("detail fades out below the pixel's size", async () => {
  const grain = async (wavelength) =>
    graininess(
      await draw(recipeOf([fbm('gradient', { wavelength, amplitude: wavelength / 2, octaves: 1 })]), {
        orbit: above(),
        mode: 'normal',
      }),
    );
  expect(await grain(1)).toBeGreaterThan(8);
  expect(await grain(0.3)).toBeLessThan(1);
});

test('the wireframe follows the grid lines and the diagonal', async () => {
  const picture = await draw(recipeOf([], { grid: { size: 3, extent: 16 } }), { orbit: above(), mode: 'wireframe' });
  const at = (x, y) => brightness(pixelAt(picture, x, y));
  for (const onEdge of [at(48, 10), at(30, 32), at(63, 16)]) expect(onEdge).toBeGreaterThan(3 * at(56, 8));
});

test('the slope view runs from dark on the flat to bright on the steep', async () => {
  const picture = await draw(recipeOf([wave(1, [1 / 4, 0])], { grid: { size: 161, extent: 40 } }), {
    orbit: above(),
    mode: 'slope',
  });
  expect(brightness(pixelAt(picture, 48, 32))).toBeGreaterThan(3 * brightness(pixelAt(picture, 52, 32)));
});

test('every cell is drawn, whatever the number of rows', async () => {
  for (const rows of [2, 14, 15, 16, 29, 30]) {
    const recipe = recipeOf([], { grid: { size: [3, rows], extent: 32 / (rows - 1) } });
    const picture = await draw(recipe, { orbit: above(), mode: 'normal' });
    expect(Array.from({ length: 64 }, (_, y) => pixelAt(picture, 48, y)[1])).toEqual(Array(64).fill(255));
  }
});

test('a scene of 4097² binds within default limits', async () => {
  // Drawing it would take a software adapter a minute. A buffer that is too large to bind already fails here.
  const vertices = await run(async ({ device, createField, GridScene }, recipe) => {
    const scene = await GridScene.create({ device, format: 'rgba8unorm', samples: 1 }, createField(recipe), 4097);
    device.pushErrorScope('validation');
    scene.surface.setErrors(new Float32Array(scene.vertices));
    const error = await device.popErrorScope();
    scene.destroy();
    return error?.message ?? scene.vertices;
  }, recipeOf([]));
  expect(vertices).toBe(4097 ** 2);
});

test('antialiasing comes nearer a supersampled picture', async () => {
  const recipe = recipeOf([fbm('gradient')], { gate: false, grid: { size: 129, extent: 40 } });
  const large = await draw(recipe, { width: 384, height: 256 });
  const data = Array.from({ length: 4 * 96 * 64 }, (_, at) => {
    const corner = 4 * (Math.floor(at / 384) * 4 * 384 + 4 * ((at >> 2) % 96)) + (at & 3);
    const linear = Array.from(
      { length: 16 },
      (_, sample) => large.data[corner + 4 * (sample & 3) + 1536 * (sample >> 2)] ** 2.2,
    );
    return (linear.reduce((a, b) => a + b) / 16) ** (1 / 2.2);
  });
  const [plain, smooth] = [await draw(recipe), await draw(recipe, { samples: 4 })].map((picture) =>
    pictureDistance(picture, { data }),
  );
  expect(smooth).toBeLessThan(0.6 * plain);
});

describe('light', () => {
  // One mesa, 4 high, in the middle. A pixel is about 1/4 unit.
  const mesa = (look) =>
    recipeOf([{ kind: 'waves', waves: [], offset: 4, mask: { radius: 2, softness: 0.5 } }], {
      grid: { size: 161, extent: 40 },
      look: { palette: { stops: [{ at: 0, color: '#b0b0b0' }] }, haze: 0, occlusion: false, sunElevation: 30, ...look },
    });
  const light = (picture, x, z) => brightness(pixelAt(picture, 48 + 4 * x, 32 + 4 * z));

  test.each([
    [270, 1, 0],
    [90, -1, 0],
    [0, 0, 1],
    [200, 0.342, -0.94],
  ])('a sun at %i° casts a shadow of the right length and direction', async (sunAzimuth, x, z) => {
    const picture = await draw(mesa({ sunAzimuth, sunElevation: 40 }), { orbit: above() });
    const open = light(picture, -5 * x, -5 * z);
    // The top is 1 in radius, so the shadow reaches about 1 + 4 / tan 40° = 5.8.
    expect(light(picture, 4.5 * x, 4.5 * z)).toBeLessThan(0.75 * open);
    expect(light(picture, 7.5 * x, 7.5 * z)).toBeGreaterThan(0.97 * open);
    expect(light(picture, 4.5 * z, -4.5 * x)).toBeGreaterThan(0.97 * open);
  });

  test('shadows can be turned off', async () => {
    const picture = await draw(mesa({ sunAzimuth: 270, shadows: false }), { orbit: above() });
    expect(light(picture, 4.5, 0) / light(picture, -4.5, 0)).toBeCloseTo(1, 1);
  });

  test('occlusion darkens the foot of a hill, and not its top', async () => {
    const [open, occluded] = [
      await draw(mesa({ sunAzimuth: 270 }), { orbit: above() }),
      await draw(mesa({ sunAzimuth: 270, occlusion: true }), { orbit: above() }),
    ];
    expect(light(occluded, 3, 0)).toBeLessThan(0.9 * light(open, 3, 0));
    expect(light(occluded, 0, 0)).toBe(light(open, 0, 0));
  });

  test('water covers what is below its level', async () => {
    const picture = await draw(mesa({ water: { level: 2, color: '#0030a0' } }), { orbit: above() });
    const [sea, top] = [pixelAt(picture, 10, 10), pixelAt(picture, 48, 32)];
    expect(sea[2]).toBeGreaterThan(2 * sea[0]);
    expect(top[2]).toBeLessThan(1.1 * top[0]);
  });

  test('haze draws the ground towards the colour of the air', async () => {
    const [clear, hazy] = [
      await draw(mesa({}), { orbit: above(80) }),
      await draw(mesa({ haze: 2 }), { orbit: above(80) }),
    ];
    expect(light(hazy, -4, 0)).toBeLessThan(0.7 * light(clear, -4, 0));
  });

  test('a palette colours cliffs by their slope', async () => {
    const palette = { stops: [{ at: 0, color: '#00ff00' }], cliff: '#ff0000', cliffSlope: 40 };
    const picture = await draw(mesa({ palette, sunElevation: 90 }), { orbit: above() });
    const [flat, steep] = [pixelAt(picture, 10, 10), pixelAt(picture, 56, 32)];
    expect([flat[1] > 3 * flat[0], steep[0] > 3 * steep[1]]).toEqual([true, true]);
  });
});
