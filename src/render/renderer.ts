import type { Field } from '../field/field.js';
import { isFlowing, riversOf } from '../field/rivers.js';
import { bindBuffers } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import { bytesOf, pack, type Records } from '../gpu/records.js';
import { dealTimestamps } from '../gpu/timestamps.js';
import { lookOf, type Look } from '../recipe/look.js';
import { Attachments } from './attachments.js';
import { pixelRays, projectionOf, type Camera } from './camera.js';
import { grainPixelOf } from './fine-ground.js';
import { lookFlags, packLook, placedLook, placedRivers } from './look-uniform.js';
import { viewLayout, type Output, type PassKind } from './pipeline.js';
import { groundModes, meshModes, type Scene, type Style, type ViewMode } from './scene.js';
import { TintPass, type Tint } from './tint.js';

/** The choices that need pipelines of their own. */
export interface StyleOptions {
  mode?: ViewMode;
  /** Default: those of the renderer's output. */
  samples?: Output['samples'];
  /** Leaves the target as it is where a height field shows no ground. */
  overlay?: boolean;
}

export interface DrawOptions extends StyleOptions {
  camera: Camera;
  /** The moment at which rivers are drawn, and the sea that they run into. Default: that of the ground. */
  time?: number;
  /** Draws only from the first of these rows up to the second. Calls that cover all rows give the whole picture. */
  rows?: readonly [number, number];
  /** Laid over a height field. */
  tint?: Tint;
  /** Spans all passes of the frame. */
  timestampWrites?: GPURenderPassTimestampWrites;
}

/** Draws scenes: it holds the view, the look and the attachments, and each scene records its own draws. */
export class Renderer {
  readonly #output: Output;
  readonly #buffers: Buffers;
  readonly #viewGroup: GPUBindGroup;
  #attachments: Attachments | undefined;
  #tintPass: TintPass | undefined;
  #look: { look: Look; field: Field; packed: Records } | undefined;

  constructor(output: Output) {
    const { device } = output;
    this.#output = output;
    this.#buffers = new Buffers(device, 'renderer');
    const uniforms = Object.entries({ view: 'View', look: 'Look' }).map(([name, struct]) =>
      this.#buffers.reserve(name, bytesOf(struct), GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST),
    );
    this.#viewGroup = bindBuffers(device, 'terrawave view', viewLayout(device), uniforms);
  }

  /** Compiles in the background, so that no frame of this field has to. The scene may still hold another. */
  async prepare(scene: Scene, options: StyleOptions = {}, field: Field = scene.field): Promise<void> {
    await scene.prepare(field, this.#styleOf(scene, lookOf(field.recipe), options));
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
    return this.draw(encoder, target, scene, { ...options, time });
  }

  /** Returns the depth buffer. */
  draw(encoder: GPUCommandEncoder, target: GPUTexture, scene: Scene, options: DrawOptions): GPUTextureView {
    const { camera, rows, tint, overlay = false } = options;
    const { width, height } = target;
    const [top, bottom] = rows ?? [0, height];
    const view = {
      projection: projectionOf(camera, width / height),
      ...pixelRays(camera, width, height),
      near: camera.near,
    };
    this.#buffers.upload('view', pack('View', [view]), GPUBufferUsage.UNIFORM);
    const distance = scene.altitude ?? camera.distance ?? 0;
    const grainPixel = grainPixelOf(scene.field.recipe, distance * Math.hypot(...view.perPixelX));
    this.#uploadLook(scene, options, grainPixel);

    const style = this.#styleOf(scene, scene.setting.look, options);
    const attachments = this.#attachmentsFor(style.output, target);
    const timestamps = dealTimestamps(options.timestampWrites);
    const runPass = (
      kind: PassKind,
      record: (pass: GPURenderPassEncoder) => void,
      descriptor: GPURenderPassDescriptor,
    ): void => {
      const pass = encoder.beginRenderPass(descriptor);
      if (rows && kind !== 'shadow') pass.setScissorRect(0, top, width, bottom - top);
      pass.setBindGroup(1, this.#viewGroup);
      if (kind === 'shading') pass.setBindGroup(3, attachments.depthGroup);
      record(pass);
      pass.end();
    };
    scene.draw({
      ...style,
      flags: { ...style.flags, near: grainPixel > 0 },
      camera,
      width,
      height,
      stripe: [1 - (2 * bottom) / height, 1 - (2 * top) / height],
      compute: (record) => {
        const pass = encoder.beginComputePass({ label: 'terrawave light', timestampWrites: timestamps(false) });
        record(pass);
        pass.end();
      },
      pass: (kind, record, depth) =>
        runPass(kind, record, {
          ...attachments.describe(kind, target, { depth, keep: overlay || rows !== undefined }),
          timestampWrites: timestamps(kind === 'shading' || kind === 'color'),
        }),
    });
    if (tint) {
      const tintPass = (this.#tintPass ??= new TintPass(this.#output));
      const kept = attachments.describe('shading', target, { keep: true });
      runPass('shading', (pass) => tintPass.draw(pass, style.output, tint, camera), kept);
    }
    return attachments.depth;
  }

  destroy(): void {
    this.#buffers.destroy();
    this.#attachments?.destroy();
    this.#tintPass?.destroy();
  }

  #uploadLook(
    { field, setting }: Scene,
    { camera: { eye }, time = setting.time }: DrawOptions,
    grainPixel: number,
  ): void {
    const { look } = setting;
    if (this.#look?.look !== look || this.#look.field !== field)
      this.#look = { look, field, packed: packLook(look, field.recipe.materials) };
    const rivers = riversOf(field);
    const { words } = this.#look.packed.set({
      ...placedLook(isFlowing(field) ? { ...setting, time } : setting, eye),
      grainPixel,
      ...(rivers && placedRivers(rivers, time, eye)),
    });
    this.#buffers.upload('look', words, GPUBufferUsage.UNIFORM);
  }

  #styleOf(scene: Scene, look: Look, options: StyleOptions): Style {
    const { samples = this.#output.samples, overlay = false } = options;
    const mode = scene.modes.find((each) => each === options.mode) ?? 'lit';
    const modes = Object.fromEntries([...groundModes, ...meshModes].map((each) => [each, each === mode]));
    return { output: { ...this.#output, samples }, flags: { overlay, ...lookFlags(look), ...modes } };
  }

  #attachmentsFor(output: Output, target: GPUTexture): Attachments {
    if (this.#attachments?.fits(output, target)) return this.#attachments;
    this.#attachments?.destroy();
    return (this.#attachments = new Attachments(output, target));
  }
}
