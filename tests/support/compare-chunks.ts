// Holds a grid's picture, as drawn by default, against that of every triangle. It runs inside Chrome.
import { submit } from '../../src/gpu/adapter.js';
import { readBack, readBuffer } from '../../src/gpu/readback.js';
import { pixelRays, projectionOf } from '../../src/render/camera.js';
import { DEPTH_FORMAT } from '../../src/render/pipeline.js';
import { Renderer } from '../../src/render/renderer.js';
import { createTarget } from '../../src/render/snapshot.js';

/** The depth buffer of a scene, which is not shaded. `width` is a multiple of 64. */
async function drawDepths(output, scene, { camera, width, height }) {
  const { device } = output;
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [width, height], format: DEPTH_FORMAT, usage });
  const [renderer, target] = [new Renderer(output), createTarget(output, width, height)];
  const draw = (painter) =>
    scene.draw({
      ...painter,
      pass: (kind, record) => kind === 'depth' && painter.pass(kind, record, texture.createView()),
    });
  submit(device, (encoder) =>
    renderer.draw(
      encoder,
      target,
      { modes: scene.modes, field: scene.field, setting: scene.setting, draw },
      { camera },
    ),
  );
  const bytes = await readBack(device, 4 * width * height, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, [width, height]),
  );
  for (const each of [texture, renderer, target]) each.destroy();
  return { depths: new Float32Array(bytes), triangles: await scene.surface.chunks.countTriangles() };
}

/** The height of the full grid's triangles, at a world x and z. */
function surfaceOf({ columns, rows, spacing, center }, heights) {
  return (x, z) => {
    const [column, row] = [(x - center[0]) / spacing + (columns - 1) / 2, (z - center[1]) / spacing + (rows - 1) / 2];
    const [i, j] = [
      Math.min(Math.max(Math.floor(column), 0), columns - 2),
      Math.min(Math.max(Math.floor(row), 0), rows - 2),
    ];
    const [u, v] = [column - i, row - j];
    const [a, b, c, d] = [0, 1, columns, columns + 1].map((step) => heights[j * columns + i + step]);
    return u + v <= 1 ? a + u * (b - a) + v * (c - a) : d + (1 - u) * (c - d) + (1 - v) * (b - d);
  };
}

/**
 * Compares the two pictures of what `scene` last computed. `output` has one sample.
 * - `pixels`: the furthest that a drawn point lies, in the picture, from the full grid's point above or below it.
 * - `holes`: pixels left empty although the full picture covers them and their eight neighbours.
 */
export async function compareChunks(output, scene, view) {
  const { camera, width, height } = view;
  const pictures = [];
  for (const everyTriangle of [true, false]) {
    scene.everyTriangle = everyTriangle;
    pictures.push(await drawDepths(output, scene, view));
  }
  const [full, coarse] = pictures;
  const surface = surfaceOf(
    scene.grid.contents.grid,
    new Float32Array(await readBuffer(output.device, scene.grid.heights)),
  );
  const { topLeft, perPixelX, perPixelY } = pixelRays(camera, width, height);
  const projection = projectionOf(camera, width / height);
  const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  const found = { pixels: 0, holes: 0, covered: 0, triangles: coarse.triangles, allTriangles: full.triangles };
  coarse.depths.forEach((stored, at) => {
    if (stored === 0) {
      if (around.every((step) => full.depths[at + step] > 0)) found.holes++;
      return;
    }
    const [left, top] = [(at % width) + 0.5, Math.floor(at / width) + 0.5];
    const [x, , z] = topLeft.map(
      (start, axis) => ((start + left * perPixelX[axis] + top * perPixelY[axis]) * camera.near) / stored,
    );
    const y = surface(camera.eye[0] + x, camera.eye[2] + z) - camera.eye[1];
    const clip = (row) => projection[row] * x + projection[4 + row] * y + projection[8 + row] * z;
    const apart = Math.hypot(
      ((1 + clip(0) / clip(3)) * width) / 2 - left,
      ((1 - clip(1) / clip(3)) * height) / 2 - top,
    );
    found.pixels = Math.max(found.pixels, apart);
    found.covered++;
  });
  return found;
}
