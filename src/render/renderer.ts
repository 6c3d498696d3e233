import { bindBuffers } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import { Attachments } from './attachments.js';
import { pixelRays, projectionOf, type Camera } from './camera.js';
import { uniformLayout, type Output, type PassKind } from './pipeline.js';
import type { Scene } from './scene.js';

export const viewModes = ['lit', 'wireframe', 'normal', 'slope', 'error'] as const;

export type ViewMode = (typeof viewModes)[number];

export interface DrawOptions {
  camera: Camera;
  mode?: ViewMode;
  /** Spans all passes of the frame. */
  timestampWrites?: GPURenderPassTimestampWrites;
}

const SUN = [-0.72, 0.5, 0.48];

/** The part of a frame's span that falls in one pass. */
function timestampsOf(
  kind: PassKind,
  span: GPURenderPassTimestampWrites | undefined,
): GPURenderPassTimestampWrites | undefined {
  if (!span) return undefined;
  return { ...span, [kind === 'depth' ? 'endOfPassWriteIndex' : 'beginningOfPassWriteIndex']: undefined };
}

/** Draws scenes: it holds the view and the attachments, and each scene records its own draws. */
export class Renderer {
  readonly #output: Output;
  readonly #buffers: Buffers;
  /** View in shaders/render/view.wgsl. */
  readonly #view = new Float32Array(32);
  readonly #viewGroup: GPUBindGroup;
  #attachments: Attachments | undefined;

  constructor(output: Output) {
    const { device } = output;
    this.#output = output;
    this.#buffers = new Buffers(device, 'renderer');
    this.#viewGroup = bindBuffers(device, 'terrawave view', uniformLayout(device), [this.#uploadView()]);
  }

  draw(encoder: GPUCommandEncoder, target: GPUTexture, scene: Scene, options: DrawOptions): void {
    const { camera, mode = 'lit', timestampWrites } = options;
    const { topLeft, perPixelX, perPixelY } = pixelRays(camera, target.width, target.height);
    this.#view.set(projectionOf(camera, target.width / target.height));
    this.#view.set([...topLeft, 0, ...perPixelX, camera.near, ...perPixelY, 0.12 / scene.home.distance, ...SUN], 16);
    this.#uploadView();

    const attachments = this.#attachmentsFor(target);
    scene.draw({
      camera,
      flags: Object.fromEntries(viewModes.map((each) => [each, each === mode])),
      pass: (kind, record) => {
        const pass = encoder.beginRenderPass({
          ...attachments.describe(kind, target),
          timestampWrites: timestampsOf(kind, timestampWrites),
        });
        pass.setBindGroup(1, this.#viewGroup);
        if (kind === 'shading') pass.setBindGroup(3, attachments.depthGroup);
        record(pass);
        pass.end();
      },
    });
  }

  destroy(): void {
    this.#buffers.destroy();
    this.#attachments?.destroy();
  }

  #attachmentsFor(target: GPUTexture): Attachments {
    if (this.#attachments?.fits(target)) return this.#attachments;
    this.#attachments?.destroy();
    return (this.#attachments = new Attachments(this.#output, target));
  }

  #uploadView(): GPUBuffer {
    return this.#buffers.upload('view', this.#view, GPUBufferUsage.UNIFORM);
  }
}
