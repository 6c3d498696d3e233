import { expect, test } from 'vitest';
import { createField, scatter } from '../../src/index.js';
import { orbitCamera, projectionOf } from '../../src/render/camera.js';
import { useGpu } from '../support/browser.js';
import { mean } from '../support/data.js';
import { pictureDistance, pixelAt } from '../support/pictures.js';

const run = useGpu();

const [WIDTH, HEIGHT] = [192, 128];

/** White ground under a sun in the west, so that only objects have colour and only shadows are dark. */
const landWith = (rules, { amplitude = 30, grid, look } = {}) => ({
  version: 1,
  grid: { size: 65, extent: 640, ...grid },
  layers: [{ kind: 'fbm', wavelength: 400, amplitude, octaves: 1 }],
  look: { palette: 'grey', sunAzimuth: 270, sunElevation: 40, haze: 0, ...look },
  scatter: rules,
});

const RED = '#c01010';
const isRed = ([red, green]) => red > 1.6 * green;

/** Draws a recipe from each camera. */
const picturesOf = (kind, recipe, cameras, samples = 1) =>
  run(
    async (kit, kind, recipe, cameras, samples, width, height) => {
      const scene = await kit.createScene(kind, recipe);
      const output = { device: kit.device, format: 'rgba8unorm', samples };
      const pictures = [];
      for (const camera of cameras) {
        const picture = await kit.snapshot(output, scene, { width, height, camera });
        pictures.push({ ...picture, data: [...picture.data] });
      }
      scene.destroy();
      return pictures;
    },
    ...[kind, recipe, cameras, samples, WIDTH, HEIGHT],
  );

function pixelOf(camera, point) {
  const matrix = projectionOf(camera, WIDTH / HEIGHT);
  const [x, y, , w] = [0, 1, 2, 3].map((row) =>
    point.reduce((sum, at, axis) => sum + matrix[4 * axis + row] * (at - camera.eye[axis]), matrix[12 + row]),
  );
  return [(WIDTH / 2) * (1 + x / w), (HEIGHT / 2) * (1 - y / w)];
}

const isInside = ([x, y]) => x > 2 && y > 2 && x < WIDTH - 2 && y < HEIGHT - 2;

function feetOf(recipe) {
  const [{ count, positions }] = scatter(createField(recipe));
  return Array.from({ length: count }, (_, n) => [...positions.subarray(3 * n, 3 * n + 3)]);
}

test.each([
  ['grid', 0, 1],
  ['grid', 1e7, 4],
  ['clipmap', -1e7, 1],
])(
  'on a %s %d out with %d samples, objects are drawn where scatter puts them, and nowhere else',
  async (kind, far, samples) => {
    const rule = {
      name: 'rock',
      spacing: 45,
      size: 6,
      scale: [1, 1],
      color: RED,
      mask: { radius: 150, center: [far, far], feather: 1 },
    };
    const recipe = landWith([rule], { grid: { center: [far, far] } });
    const camera = orbitCamera({ target: [far, 0, far], distance: 260, yaw: 0.4, pitch: 0.8 });
    const [picture] = await picturesOf(kind, recipe, [camera], samples);
    const middles = feetOf(recipe).map(([x, y, z]) => pixelOf(camera, [x, y + 2.5, z]));
    expect(middles.filter(isInside).length).toBeGreaterThan(15);
    expect(middles.filter(isInside).filter((at) => !isRed(pixelAt(picture, ...at)))).toEqual([]);
    const pixels = Array.from({ length: WIDTH * HEIGHT }, (_, at) => [at % WIDTH, Math.floor(at / WIDTH)]);
    const isStray = ([x, y]) => middles.every(([ownX, ownY]) => Math.hypot(x - ownX, y - ownY) > 10);
    expect(pixels.filter((at) => isRed(pixelAt(picture, ...at)) && isStray(at))).toEqual([]);
  },
);

test.each(['conifer', 'broadleaf', 'palm', 'boulder'])('a %s casts its shadow away from the sun', async (model) => {
  const size = model === 'boulder' ? 8 : 20;
  const recipe = landWith([{ name: 'one', model, spacing: 200, size, scale: [1, 1], color: RED }], { amplitude: 0 });
  const [[x, , z]] = feetOf(recipe).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const camera = orbitCamera({ target: [x, 0, z], distance: 4 * size, yaw: 0, pitch: 1.4 });
  const [picture] = await picturesOf('grid', recipe, [camera]);
  const { data } = picture;
  const pixels = Array.from({ length: WIDTH * HEIGHT }, (_, at) => ({
    x: at % WIDTH,
    color: data.slice(4 * at, 4 * at + 3),
  }));
  const sunlit = pixelAt(picture, 2, 2)[1];
  const shaded = pixels.filter(({ color }) => !isRed(color) && color[1] < 0.8 * sunlit);
  const own = pixels.filter(({ color }) => isRed(color));
  expect(Math.min(own.length, shaded.length)).toBeGreaterThan(100);
  expect(mean(shaded.map(({ x }) => x)) - mean(own.map(({ x }) => x))).toBeGreaterThan(15);
});

test('a forest keeps its colour as it gives way to the tint, with no step on the way', async () => {
  const options = { amplitude: 0, grid: { extent: 9000 } };
  // At this size of picture the last tree is gone 1,900 away.
  const cameras = Array.from({ length: 9 }, (_, step) =>
    orbitCamera({ target: [0, 0, 0], distance: 700 + 200 * step, yaw: 1, pitch: 0.6 }),
  );
  const colorOf = (picture) =>
    [0, 1, 2].map((channel) =>
      mean(
        Array.from(
          { length: 20 * 150 },
          (_, at) => pixelAt(picture, 21 + (at % 150), 54 + Math.floor(at / 150))[channel],
        ),
      ),
    );
  const apart = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));
  const trees = { name: 'oak', spacing: 12, size: 18 };
  const colors = (await picturesOf('grid', landWith([trees], options), cameras)).map(colorOf);
  const [bare] = (await picturesOf('grid', landWith([], options), cameras.slice(-1))).map(colorOf);
  expect(apart(colors.at(-1), bare)).toBeGreaterThan(60);
  expect(apart(colors[0], colors.at(-1))).toBeLessThan(12);
  expect(Math.max(...colors.slice(1).map((color, step) => apart(color, colors[step])))).toBeLessThan(6);
});

test('a bare look, or a muted rule, gives the picture of a recipe with no scatter', async () => {
  const trees = { name: 'oak', spacing: 20 };
  const camera = orbitCamera({ target: [0, 0, 0], distance: 300, yaw: 0, pitch: 0.6 });
  const pictures = [];
  for (const recipe of [
    landWith(),
    landWith([trees], { look: { bare: true } }),
    landWith([{ ...trees, muted: true }]),
    landWith([trees]),
  ])
    pictures.push(...(await picturesOf('grid', recipe, [camera])));
  expect(pictures.slice(1).map((picture) => Math.min(10, pictureDistance(picture, pictures[0])))).toEqual([0, 0, 10]);
});

test('stripes add up to the whole picture, shadows and all', async () => {
  const [whole, striped] = await run(
    async (kit, recipe, camera, width, height) => {
      const { createTarget, forestSeen, readPicture } = kit;
      const scene = await kit.createScene('grid', recipe);
      const output = { device: kit.device, format: 'rgba8unorm', samples: 1 };
      const [renderer, forest] = [new kit.Renderer(output), forestSeen(scene, camera, width, height)];
      const pictures = [];
      for (const stripes of [[undefined], [0, 1, 2, 3].map((nth) => [(nth * height) / 4, ((nth + 1) * height) / 4])]) {
        const target = createTarget(output, width, height);
        for (const rows of stripes)
          kit.submit(kit.device, (encoder) => renderer.frame(encoder, target, scene, 0, { camera, forest, rows }));
        pictures.push({ data: [...(await readPicture(kit.device, target)).data] });
        target.destroy();
      }
      for (const each of [renderer, scene]) each.destroy();
      return pictures;
    },
    landWith([{ name: 'pine', spacing: 20 }]),
    orbitCamera({ target: [0, 0, 0], distance: 200, yaw: 1.3, pitch: 0.6 }),
    ...[WIDTH, HEIGHT],
  );
  expect(pictureDistance(whole, striped)).toBe(0);
});
