import { submit } from '../gpu/adapter.js';
import { orbitCamera } from '../render/camera.js';
import type { Output } from '../render/pipeline.js';
import { Renderer } from '../render/renderer.js';
import type { Scene } from '../render/scene.js';
import { createTarget, readPicture, type Picture } from '../render/snapshot.js';
import type { Work } from './timing.js';

export const [WIDTH, HEIGHT] = [1280, 720];

/** An off-screen picture in which scenes are timed. It owns the scenes that it is given. */
export class Studio {
  readonly #device: GPUDevice;
  readonly #renderer: Renderer;
  readonly #target: GPUTexture;
  readonly #scenes: Scene[] = [];

  constructor(output: Output, width = WIDTH, height = HEIGHT) {
    this.#device = output.device;
    this.#renderer = new Renderer(output);
    this.#target = createTarget(output, width, height);
  }

  /** A `frame` is the viewer's at full quality: the grid stays put, and computes only what time has changed. */
  worksOf(scene: Scene): Record<'draw' | 'frame', Work> {
    const camera = orbitCamera(scene.home);
    this.#scenes.push(scene);
    return {
      draw: () => submit(this.#device, (encoder) => this.#renderer.draw(encoder, this.#target, scene, { camera })),
      frame: (time) =>
        submit(this.#device, (encoder) => this.#renderer.frame(encoder, this.#target, scene, time, { camera })),
    };
  }

  /** What was last drawn. */
  read(): Promise<Picture> {
    return readPicture(this.#device, this.#target);
  }

  destroy(): void {
    for (const each of [...this.#scenes, this.#renderer, this.#target]) each.destroy();
  }
}
