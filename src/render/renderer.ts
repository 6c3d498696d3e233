import { bindBuffers } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import type { Flags } from '../gpu/shaders.js';
import { dealTimestamps } from '../gpu/timestamps.js';
import type { Look } from '../recipe/look.js';
import { Attachments } from './attachments.js';
import { pixelRays, projectionOf, type Camera } from './camera.js';
import { lookFlags, packLook, placeLook } from './look-uniform.js';
import { viewLayout, type Output } from './pipeline.js';
import { groundModes, meshModes, type Scene, type ViewMode } from './scene.js';

export interface DrawOptions {
  camera: Camera;
  mode?: ViewMode;
  /** Leaves the target as it is where a height field shows no ground. */
  overlay?: boolean;
  /** Spans all passes of the frame. */
  timestampWrites?: GPURenderPassTimestampWrites;
}

/** What stays the same from frame to frame. */
interface Style {
  readonly look: Look;
  readonly packed: Float32Array;
  readonly flags: Flags;
}

const UNIFORM_BYTES = 512;

/** Draws scenes: it holds the view, the look and the attachments, and each scene records its own draws. */
export class Renderer {
  readonly #output: Output;
  readonly #buffers: Buffers;
  readonly #viewGroup: GPUBindGroup;
  #attachments: Attachments | undefined;
  #style: Style | undefined;

  constructor(output: Output) {
    const { device } = output;
    this.#output = output;
    this.#buffers = new Buffers(device, 'renderer');
    const uniforms = ['view', 'look'].map((name) =>
      this.#buffers.reserve(name, UNIFORM_BYTES, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST),
    );
    this.#viewGroup = bindBuffers(device, 'terrawave view', viewLayout(device), uniforms);
  }

  /** Computes whatever the scene lacks for this camera and time, and then draws it. */
  frame(
    encoder: GPUCommandEncoder,
    target: GPUTexture,
    scene: Scene,
    time: number,
    options: DrawOptions,
  ): GPUTextureView {
    scene.follow?.(options.camera, target.width / target.height, time);
    if (scene.isStale(time)) scene.compute(encoder, time);
    return this.draw(encoder, target, scene, options);
  }

  /** Returns the depth buffer. */
  draw(encoder: GPUCommandEncoder, target: GPUTexture, scene: Scene, options: DrawOptions): GPUTextureView {
    const { camera, overlay = false } = options;
    const { width, height } = target;
    const mode = scene.modes.find((each) => each === options.mode) ?? 'lit';
    const { topLeft, perPixelX, perPixelY } = pixelRays(camera, width, height);
    // View in shaders/render/view.wgsl.
    const view = Float32Array.of(
      ...projectionOf(camera, width / height),
      ...topLeft,
      0,
      ...perPixelX,
      camera.near,
      ...perPixelY,
    );
    this.#buffers.upload('view', view, GPUBufferUsage.UNIFORM);
    const { setting } = scene;
    const { packed, flags } = this.#styleFor(setting.look, mode, overlay);
    placeLook(packed, setting, camera.eye);
    this.#buffers.upload('look', packed, GPUBufferUsage.UNIFORM);

    const attachments = this.#attachmentsFor(target);
    const timestamps = dealTimestamps(options.timestampWrites);
    scene.draw({
      camera,
      width,
      height,
      flags,
      compute: (record) => {
        const pass = encoder.beginComputePass({ label: 'terrawave light', timestampWrites: timestamps(false) });
        record(pass);
        pass.end();
      },
      pass: (kind, record, depth) => {
        const timestampWrites = timestamps(kind === 'shading' || kind === 'color');
        const pass = encoder.beginRenderPass({
          ...attachments.describe(kind, target, { depth, overlay }),
          timestampWrites,
        });
        pass.setBindGroup(1, this.#viewGroup);
        if (kind === 'shading') pass.setBindGroup(3, attachments.depthGroup);
        record(pass);
        pass.end();
      },
    });
    return attachments.depth;
  }

  destroy(): void {
    this.#buffers.destroy();
    this.#attachments?.destroy();
  }

  #styleFor(look: Look, mode: ViewMode, overlay: boolean): Style {
    const old = this.#style;
    if (old?.look === look && old.flags[mode] && old.flags.overlay === overlay) return old;
    const modes = Object.fromEntries([...groundModes, ...meshModes].map((each) => [each, each === mode]));
    return (this.#style = { look, packed: packLook(look), flags: { overlay, ...lookFlags(look), ...modes } });
  }

  #attachmentsFor(target: GPUTexture): Attachments {
    if (this.#attachments?.fits(target)) return this.#attachments;
    this.#attachments?.destroy();
    return (this.#attachments = new Attachments(this.#output, target));
  }
}
