// The picture's colours against the exported ones, with a pixel on each vertex.
import { expect, test } from 'vitest';
import { colorsOf } from '../../src/cpu/paint/paint.js';
import { resolveGrid } from '../../src/field/grid.js';
import { createField, generateGrid } from '../../src/index.js';
import { useGpu } from '../support/browser.js';
import { mean } from '../support/data.js';
import { MATERIALS, paintedHills } from '../support/painted.js';
import { pixelAt } from '../support/pictures.js';
import { RASTERS } from '../support/rasters.js';

const run = useGpu();

/** The grid without its border. */
const SIDE = 63;

/** From so far above that the rays are all but parallel. */
const drawColors = (recipe) =>
  run(
    async (kit, recipe, side) => {
      const scene = await kit.createScene('grid', recipe);
      scene.everyTriangle = true;
      const [[x, z], distance] = [recipe.grid.center, 20_000];
      const fieldOfView = 2 * Math.atan(side / 2 / distance);
      const camera = { eye: [x, distance, z], yaw: 0, pitch: Math.PI / 2, fieldOfView, near: 100 };
      const output = { device: kit.device, format: 'rgba8unorm', samples: 1 };
      const picture = await kit.snapshot(output, scene, { width: side, height: side, camera, mode: 'color' });
      scene.destroy();
      return { ...picture, data: [...picture.data] };
    },
    recipe,
    SIDE,
  );

function exportedColors(recipe) {
  const field = createField(recipe, { rasters: RASTERS });
  const colors = colorsOf(field, { ...generateGrid(field, { normals: true }), grid: resolveGrid(field), time: 0 });
  return (x, y) => Array.from(colors.subarray(3 * (65 * y + x), 3 * (65 * y + x + 1)), (value) => 255 * value);
}

test.each([
  ['materials with every kind of mask', { materials: MATERIALS }],
  ['a palette', { look: { palette: 'sandstone', occlusion: false } }],
])('the picture and the export agree on %s', async (_, keys) => {
  const recipe = paintedHills(keys);
  const [picture, colorAt] = [await drawColors(recipe), exportedColors(recipe)];
  const errors = Array.from({ length: SIDE ** 2 }, (_, at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    const expected = colorAt(x + 1, y + 1);
    return Math.max(...pixelAt(picture, x, y).map((level, channel) => Math.abs(level - expected[channel])));
  });
  expect(mean(errors)).toBeLessThan(1);
  // Parallax and the depth buffer each move a pixel by a hundredth of its width, across edges of up to 380 levels a pixel.
  expect(Math.max(...errors)).toBeLessThan(10);
});
