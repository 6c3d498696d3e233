import type { Output } from '../../render/pipeline.js';
import { Renderer, type DrawOptions } from '../../render/renderer.js';
import type { Scene } from '../../render/scene.js';
import { createTarget } from '../../render/snapshot.js';
import type { Resolution, Screen } from '../quality.js';
import type { Drawing } from './governor.js';

/** Puts pictures on a canvas, which takes their size. The browser stretches it over the page. */
export class Presenter {
  readonly renderer: Renderer;
  readonly #output: Output;
  readonly #canvas: HTMLCanvasElement;
  readonly #context: GPUCanvasContext;
  /** Collects the stripes of a picture, while the canvas keeps the last whole one. */
  #unfinished: GPUTexture | undefined;

  constructor(device: GPUDevice, canvas: HTMLCanvasElement) {
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.#output = { device, format, samples: 1 };
    this.#canvas = canvas;
    this.#context = canvas.getContext('webgpu') as GPUCanvasContext;
    this.#context.configure({ device, format, usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_DST });
    this.renderer = new Renderer(this.#output);
  }

  get screen(): Screen {
    const { clientWidth, clientHeight } = this.#canvas;
    const most = this.#output.device.limits.maxTextureDimension2D / Math.max(clientWidth, clientHeight);
    const pixelRatio = Math.min(devicePixelRatio, most);
    return { width: Math.round(clientWidth * pixelRatio), height: Math.round(clientHeight * pixelRatio), pixelRatio };
  }

  /** Records one stripe, counted from the top. The last one shows the picture. */
  draw(
    encoder: GPUCommandEncoder,
    scene: Scene,
    { resolution, stripes }: Drawing,
    stripe: number,
    view: DrawOptions,
  ): void {
    const { width, height, samples } = resolution;
    if (stripes === 1)
      return void this.renderer.draw(encoder, this.#canvasTexture(resolution), scene, { ...view, samples });

    const texture = (this.#unfinished ??= createTarget(this.#output, width, height));
    const rows = [Math.floor((height * stripe) / stripes), Math.floor((height * (stripe + 1)) / stripes)] as const;
    this.renderer.draw(encoder, texture, scene, { ...view, samples, rows });
    if (rows[1] === height)
      encoder.copyTextureToTexture({ texture }, { texture: this.#canvasTexture(resolution) }, [width, height]);
  }

  /** Frees the stripes, once the last has been submitted or the picture is given up. */
  discardStripes(): void {
    this.#unfinished?.destroy();
    this.#unfinished = undefined;
  }

  #canvasTexture({ width, height }: Resolution): GPUTexture {
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    return this.#context.getCurrentTexture();
  }
}
