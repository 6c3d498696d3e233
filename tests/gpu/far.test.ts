// Flight at the default budget, against rays through the reference. Each picture is a strip of a 720p one.
import { expect, test } from 'vitest';
import { createField, presets, sampleHeight } from '../../src/index.js';
import { useGpu } from '../support/browser.js';

const run = useGpu();

/** In pixels. */
const FOCAL_LENGTH = 360 / Math.tan(0.45);

function cameraOf(eye, height, { yaw = 0, pitch = 0 } = {}) {
  return { eye, yaw, pitch, near: 1, fieldOfView: 2 * Math.atan(height / 2 / FOCAL_LENGTH) };
}

/** The pictures of one flight. */
function fly(recipe, cameras, size, mode) {
  return run(
    async ({ flight }, recipe, cameras, [width, height], mode) => {
      const scene = await flight.create(recipe);
      const pictures = [];
      for (const camera of cameras) {
        flight.moveWith(scene, camera, width / height, 0);
        pictures.push([...(await flight.look(scene, camera, width, height, mode ?? undefined)).data]);
      }
      scene.destroy();
      return pictures;
    },
    recipe,
    cameras,
    size,
    mode,
  );
}

function* depthsOut() {
  for (let depth = 20; depth < 1e5; depth *= 1.003) yield depth;
}

const isBackdrop = (data, pixel) => data[4 * pixel] === 255 && data[4 * pixel + 1] === 0;
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test.each([
  ['alpine', [0, 1100, 0], [3000, 900, 9000]],
  ['islands', [0, 100, 12_000]],
])('the skyline of %s is within 2 pixels at the median, and 5 at p95', async (name, ...eyes) => {
  const [width, height] = [name === 'islands' ? 256 : 768, 96];
  const field = createField(presets[name]);
  const cameras = eyes.map((eye) => cameraOf(eye, height));
  const pictures = await fly(presets[name], cameras, [width, height], 'normal');
  for (const [index, [x, y, z]] of eyes.entries()) {
    const errors = [];
    for (let column = 4; column < width; column += width / 64) {
      const across = (column + 0.5 - width / 2) / FOCAL_LENGTH;
      const rises = Array.from(depthsOut(), (far) => (sampleHeight(field, x + across * far, z - far) - y) / far);
      let row = 0;
      while (row < height && isBackdrop(pictures[index], row * width + column)) row++;
      errors.push(Math.abs(height / 2 - row - FOCAL_LENGTH * Math.max(...rises)));
    }
    expect(quantile(errors, 0.5)).toBeLessThan(2);
    expect(quantile(errors, 0.95)).toBeLessThan(5);
  }
});

test('the rivers of canyons go on through every level, to 20 km', async () => {
  // Only water, which mirrors the sky, has any green.
  const palette = { stops: [0, 1].map((at) => ({ at, color: '#800000' })), cliff: '#800000' };
  const look = { palette, sky: 'day', haze: 0, shadows: false, occlusion: false, water: { color: '#00ff00' } };
  const [width, height, pitch, eye] = [384, 256, 0.31, [0, 3000, 0]];
  const [picture] = await fly({ ...presets.canyons, look }, [cameraOf(eye, height, { pitch })], [width, height]);
  const field = createField(presets.canyons);
  const bands = [6000, 8000, 11_000, 15_000].map((from) => ({ from, drawn: 0, real: 0 }));
  for (let pixel = 0; pixel < width * height; pixel += 7) {
    const across = ((pixel % width) + 0.5 - width / 2) / FOCAL_LENGTH;
    const up = (height / 2 - Math.floor(pixel / width) - 0.5) / FOCAL_LENGTH;
    const [rise, ahead] = [up * Math.cos(pitch) - Math.sin(pitch), Math.cos(pitch) + up * Math.sin(pitch)];
    const clearance = (level) => {
      const far = (level - eye[1]) / rise;
      return level - sampleHeight(field, across * far, -ahead * far);
    };
    const band = bands.findLast(({ from }) => from < (-eye[1] * ahead) / rise);
    if (!band) continue;
    band.real += Array.from({ length: 45 }).every((_, step) => clearance(10 * step) > 0);
    band.drawn += picture[4 * pixel + 1] > 50;
  }
  for (const { drawn, real } of bands) {
    expect(real).toBeGreaterThan(30);
    expect(drawn / real).toBeGreaterThan(0.7);
    // Far walls are lower than they should be, and hide less of it.
    expect(drawn / real).toBeLessThan(2);
  }
});

test('far ground does not shimmer: a tenth of a pixel changes it far less than a whole one', async () => {
  const [width, height] = [192, 64];
  // On the way, the levels up to one of 96 m snap.
  const cameras = [0, 1, 2, 3].map((frame) =>
    cameraOf([0, 1500, 96.5 - frame / 3], height, { yaw: (0.1 * frame) / FOCAL_LENGTH, pitch: 0.1 }),
  );
  const pictures = await fly(presets.alpine, cameras, [width, height]);
  const apart = (a, b) => mean(a.map((value, at) => Math.abs(value - b[at])));
  const contrast = apart(pictures[0].slice(4), pictures[0]);
  expect(contrast).toBeGreaterThan(1);
  for (const frame of [1, 2, 3]) expect(apart(pictures[frame], pictures[frame - 1]) / contrast).toBeLessThan(0.25);
});
