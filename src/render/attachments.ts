import { DEPTH_FORMAT, depthLayout, type Output, type PassKind } from './pipeline.js';

/** The textures that the passes of a frame share, for one size of picture. */
export class Attachments {
  /** The depth buffer, for a shading pass to read. */
  readonly depthGroup: GPUBindGroup;
  readonly depth: GPUTextureView;
  readonly #output: Output;
  readonly #size: [number, number];
  readonly #textures: GPUTexture[] = [];
  #samples: GPUTextureView | undefined;

  constructor(output: Output, { width, height }: GPUTexture) {
    this.#output = output;
    this.#size = [width, height];
    this.depth = this.#create(DEPTH_FORMAT, GPUTextureUsage.TEXTURE_BINDING);
    const entries = [{ binding: 0, resource: this.depth }];
    this.depthGroup = output.device.createBindGroup({ label: 'terrawave depth', layout: depthLayout(output), entries });
  }

  fits({ samples }: Output, { width, height }: GPUTexture): boolean {
    return samples === this.#output.samples && width === this.#size[0] && height === this.#size[1];
  }

  /** With `keep`, pixels that the pass does not draw stay as they were. */
  describe(
    kind: PassKind,
    target: GPUTexture,
    { depth = this.depth, keep }: { depth?: GPUTextureView; keep: boolean },
  ): GPURenderPassDescriptor {
    const label = `terrawave ${kind}`;
    const depthStencilAttachment = {
      view: depth,
      depthClearValue: 0,
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
    } as const;
    if (kind === 'depth' || kind === 'shadow') return { label, colorAttachments: [], depthStencilAttachment };
    const direct = { view: target.createView(), loadOp: keep ? 'load' : 'clear', storeOp: 'store' } as const;
    if (kind === 'shading') return { label, colorAttachments: [direct] };
    if (this.#output.samples === 1) return { label, colorAttachments: [direct], depthStencilAttachment };
    this.#samples ??= this.#create(this.#output.format, 0);
    return {
      label,
      colorAttachments: [
        { view: this.#samples, resolveTarget: direct.view, loadOp: direct.loadOp, storeOp: keep ? 'store' : 'discard' },
      ],
      depthStencilAttachment,
    };
  }

  destroy(): void {
    for (const texture of this.#textures) texture.destroy();
  }

  #create(format: GPUTextureFormat, moreUsage: GPUTextureUsageFlags): GPUTextureView {
    const { device, samples } = this.#output;
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | moreUsage;
    const texture = device.createTexture({
      label: `terrawave ${format}`,
      size: this.#size,
      sampleCount: samples,
      format,
      usage,
    });
    this.#textures.push(texture);
    return texture.createView();
  }
}
