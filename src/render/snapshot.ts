import { submit } from '../gpu/adapter.js';
import { checked } from '../gpu/errors.js';
import { readBack } from '../gpu/readback.js';
import { Forest } from '../scatter/forest/forest.js';
import { isPlanted } from '../scatter/forest/species.js';
import { orbitCamera, pixelAngle, type Camera } from './camera.js';
import type { Output } from './pipeline.js';
import { Renderer, type DrawOptions } from './renderer.js';
import type { Scene } from './scene.js';

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Rows from the top, four bytes a pixel. */
  readonly data: Uint8Array;
}

export interface SnapshotOptions extends Partial<DrawOptions> {
  width: number;
  height: number;
}

export function createTarget({ device, format }: Output, width: number, height: number): GPUTexture {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  return device.createTexture({ label: 'terrawave picture', size: [width, height], format, usage });
}

export async function readPicture(device: GPUDevice, texture: GPUTexture): Promise<Picture> {
  const { width, height } = texture;
  const bytesPerRow = Math.ceil(width / 64) * 256;
  const padded = await readBack(device, bytesPerRow * height, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
  );
  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++)
    data.set(new Uint8Array(padded, row * bytesPerRow, 4 * width), 4 * width * row);
  return { width, height, data };
}

/** The scene's objects that a picture shows, computed on the spot. */
export function forestSeen({ field, soil }: Scene, camera: Camera, width: number, height: number): Forest | undefined {
  if (!soil || !isPlanted(field)) return undefined;
  return Forest.grownFor(field, { eye: camera.eye, pixel: pixelAngle(camera, width, height), acreage: soil.acreage });
}

/** Computes and draws one frame off screen. */
export async function snapshot(output: Output, scene: Scene, options: SnapshotOptions): Promise<Picture> {
  const { device } = output;
  const { width, height, time = 0, camera = orbitCamera(scene.home), mode } = options;
  const forest = options.forest ?? (mode && mode !== 'lit' ? undefined : forestSeen(scene, camera, width, height));
  const renderer = new Renderer(output);
  const target = createTarget(output, width, height);
  try {
    await checked(device, 'drawing', () =>
      submit(device, (encoder) => renderer.frame(encoder, target, scene, time, { camera, mode, forest })),
    );
    return await readPicture(device, target);
  } finally {
    renderer.destroy();
    target.destroy();
  }
}
