// The picture's colours against the exported ones, with a pixel on each vertex.
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { createField } from '../../src/index.js';
import { bake } from '../../src/io.js';
import { useGpu } from '../support/browser.js';
import { mean } from '../support/data.js';
import { MATERIALS, paintedHills } from '../support/painted.js';
import { pixelAt } from '../support/pictures.js';
import { RASTERS } from '../support/rasters.js';

const run = useGpu();

/** The picture's occlusion knows nothing beyond the grid, so it is wider than what is compared by that reach. */
const [SIDE, MARGIN] = [63, 80];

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

async function exportedColors(recipe) {
  const { files } = await bake(createField(recipe, { rasters: RASTERS }), 'color.png', { map: 'color' });
  return PNG.sync.read(Buffer.from(files[0].bytes));
}

test.each([
  ['materials with every kind of mask', { materials: MATERIALS, look: { texture: false } }],
  ['a palette', { look: { palette: 'sandstone', texture: false } }],
])('the picture and the export agree on %s', async (_, keys) => {
  const size = SIDE + 2 * MARGIN;
  const recipe = paintedHills({ ...keys, grid: { size, extent: size - 1, center: [300, -200] } });
  const [picture, exported] = [await drawColors(recipe), await exportedColors(recipe)];
  const errors = Array.from({ length: SIDE ** 2 }, (_, at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    const expected = pixelAt(exported, x + MARGIN, y + MARGIN);
    return Math.max(...pixelAt(picture, x, y).map((level, channel) => Math.abs(level - expected[channel])));
  });
  expect(mean(errors)).toBeLessThan(1);
  // Parallax and the depth buffer each move a pixel by a hundredth of its width, across edges of up to 380 levels a pixel.
  expect(Math.max(...errors)).toBeLessThan(10);
});
