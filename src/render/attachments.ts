import { DEPTH_FORMAT, depthLayout, type Output, type PassKind } from './pipeline.js';

/** The textures that the passes of a frame share, for one size of picture. */
export class Attachments {
  /** The depth buffer, for a shading pass to read. */
  readonly depthGroup: GPUBindGroup;
  readonly #depth: GPUTexture;
  readonly #depthView: GPUTextureView;

  constructor(output: Output, { width, height }: GPUTexture) {
    const { device, samples } = output;
    const label = 'terrawave depth';
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    this.#depth = device.createTexture({
      label,
      size: [width, height],
      sampleCount: samples,
      format: DEPTH_FORMAT,
      usage,
    });
    this.#depthView = this.#depth.createView();
    const entries = [{ binding: 0, resource: this.#depthView }];
    this.depthGroup = device.createBindGroup({ label, layout: depthLayout(output), entries });
  }

  fits({ width, height }: GPUTexture): boolean {
    return width === this.#depth.width && height === this.#depth.height;
  }

  describe(kind: PassKind, target: GPUTexture): GPURenderPassDescriptor {
    const label = `terrawave ${kind}`;
    if (kind === 'shading')
      return { label, colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }] };
    return {
      label,
      colorAttachments: [],
      depthStencilAttachment: {
        view: this.#depthView,
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    };
  }

  destroy(): void {
    this.#depth.destroy();
  }
}
