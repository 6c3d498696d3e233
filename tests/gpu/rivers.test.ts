import { expect, test } from 'vitest';
import { mapField } from '../../src/field/maps.js';
import { riversOf } from '../../src/field/rivers.js';
import { createField, generateGrid } from '../../src/index.js';
import { useGpu } from '../support/browser.js';
import { pixelAt } from '../support/pictures.js';

const run = useGpu();

const [SIZE, SPACING] = [129, 10];

/** Red land with no sea, so that whatever has more green than red is a river or a lake. */
const land = (erosion = {}, rest = {}) => ({
  version: 1,
  seed: 2,
  grid: { size: SIZE, extent: (SIZE - 1) * SPACING },
  layers: [
    { kind: 'fbm', noise: 'gradient', wavelength: 1200, amplitude: 90, octaves: 4 },
    { kind: 'erosion', cell: 20, rivers: 0.8, ...erosion },
  ],
  look: { palette: { stops: [{ at: 0, color: '#ff0000' }] }, sunElevation: 80, haze: 0, shadows: false },
  ...rest,
});

/** From so far above that each pixel shows one vertex. */
function fromAbove(recipe, time) {
  const height = 1e5;
  const fieldOfView = 2 * Math.atan((SIZE * SPACING) / 2 / height);
  const camera = { eye: [0, height, 0], yaw: 0, pitch: Math.PI / 2, fieldOfView, near: 1 };
  return run((kit, recipe, options) => kit.draw(recipe, options), recipe, { camera, time, width: SIZE, height: SIZE });
}

const isWater = ([red, green]) => green > red;

test('water is drawn where the water map has it, and nothing else moves', async () => {
  const field = createField(land());
  const { heights: depths } = generateGrid(mapField(field, 'water'));
  const [before, after] = [await fromAbove(land(), 0), await fromAbove(land(), 0.5)];
  const [wet, dry] = [[], []];
  for (let y = 2; y < SIZE - 2; y++)
    for (let x = 2; x < SIZE - 2; x++) {
      const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => depths[(y + down) * SIZE + x + right]));
      const colors = [before, after].map((picture) => pixelAt(picture, x, y));
      const pixel = { colors, moved: colors[0].join() !== colors[1].join() };
      // A shore is blurred over a pixel, and the bed shows through the shallows.
      if (around[4] > 0.4 * riversOf(field).depth) wet.push(pixel);
      else if (around.every((depth) => depth === 0)) dry.push(pixel);
    }
  const share = (pixels, holds) => pixels.filter(holds).length / pixels.length;
  expect(wet.length).toBeGreaterThan(100);
  expect(dry.length).toBeGreaterThan(wet.length);
  expect(share(wet, ({ colors }) => isWater(colors[0]))).toBeGreaterThan(0.95);
  expect(share(wet, ({ moved }) => moved)).toBeGreaterThan(0.5);
  expect(share(dry, ({ colors }) => colors.some(isWater))).toBe(0);
  expect(share(dry, ({ moved }) => moved)).toBeLessThan(0.005);
});

test('a time scale of 0 holds the water still', async () => {
  const still = land({}, { timeScale: 0 });
  expect(await fromAbove(still, 0.5)).toEqual(await fromAbove(still, 0));
});

test('in flight the water moves, and the ground is not computed again', async () => {
  const { stale, pictures } = await run(async (kit, recipe) => {
    const output = { device: kit.device, format: 'rgba8unorm', samples: 1 };
    const scene = await kit.createScene('clipmap', recipe);
    const camera = { eye: [0, 400, 0], yaw: 0, pitch: Math.PI / 2, fieldOfView: 1.5, near: 1 };
    const draw = async (time) => [...(await kit.snapshot(output, scene, { width: 48, height: 48, camera, time })).data];
    const first = await draw(0);
    const found = { stale: scene.isStale(0.5), pictures: [first, await draw(0.5)] };
    scene.destroy();
    return found;
  }, land());
  expect(stale).toBe(false);
  expect(pictures[1]).not.toEqual(pictures[0]);
});
