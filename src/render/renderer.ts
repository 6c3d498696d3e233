import type { Field } from '../field/field.js';
import { isFlowing, riversOf } from '../field/rivers.js';
import { bindBuffers } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import { bytesOf, pack, type Records } from '../gpu/records.js';
import { dealTimestamps } from '../gpu/timestamps.js';
import { lookOf, type Look } from '../recipe/look.js';
import type { Forest } from '../scatter/forest/forest.js';
import { isPlanted } from '../scatter/forest/species.js';
import { Attachments } from './attachments.js';
import { pixelRays, projectionOf, type Camera } from './camera.js';
import { grainPixelOf } from './fine-ground.js';
import { ForestPass } from './forest/forest-pass.js';
import { lookFlags, packLook, placedLook, placedRivers } from './look-uniform.js';
import { viewLayout, type Output, type PassKind } from './pipeline.js';
import { groundModes, meshModes, type Painter, type Scene, type Style, type ViewMode } from './scene.js';
import { TintPass, type Tint } from './tint.js';

/** The choices that need pipelines of their own. */
export interface StyleOptions {
  mode?: ViewMode;
  /** Default: those of the renderer's output. */
  samples?: Output['samples'];
  /** Leaves the target as it is where a height field shows no ground. */
  overlay?: boolean;
  /** Whether a `forest` will be given, if the field has one. */
  planted?: boolean;
}

export interface DrawOptions extends Omit<StyleOptions, 'planted'> {
  camera: Camera;
  /** The moment at which rivers are drawn, and the sea that they run into. Default: that of the ground. */
  time?: number;
  /** Draws only from the first of these rows up to the second. Calls that cover all rows give the whole picture. */
  rows?: readonly [number, number];
  /** Laid over a height field. */
  tint?: Tint;
  /** The field's objects, as far as they are known. Only the `lit` mode shows them. */
  forest?: Forest;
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
  #forestPass: ForestPass | undefined;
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

  get forestPass(): ForestPass {
    return (this.#forestPass ??= new ForestPass(this.#output.device));
  }

  /** Compiles in the background, so that no frame of this field has to. The scene may still hold another. */
  async prepare(scene: Scene, options: StyleOptions = {}, field: Field = scene.field): Promise<void> {
    const planted = options.planted && isPlanted(field);
    const style = this.#styleOf(scene, lookOf(field.recipe), { ...options, planted });
    const soil = style.flags.forest ? scene.soil : undefined;
    await Promise.all([scene.prepare(field, style), soil && this.forestPass.prepare(soil, style)]);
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

    const style = this.#styleOf(scene, scene.setting.look, { ...options, planted: options.forest !== undefined });
    const forest = style.flags.forest ? options.forest : undefined;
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
    const painter: Painter = {
      ...style,
      near: grainPixel > 0,
      camera,
      width,
      height,
      stripe: [1 - (2 * bottom) / height, 1 - (2 * top) / height],
      compute: (record) => {
        const pass = encoder.beginComputePass({ label: 'terrawave light', timestampWrites: timestamps(false) });
        record(pass);
        pass.end();
      },
      pass: (kind, record, depth) => {
        const recordOverForest = (pass: GPURenderPassEncoder): void => {
          pass.setBindGroup(3, this.forestPass.canopyGroup(style.output, attachments.depth));
          record(pass);
        };
        runPass(kind, forest && kind === 'shading' ? recordOverForest : record, {
          ...attachments.describe(kind, target, { depth, keep: overlay || rows !== undefined }),
          timestampWrites: timestamps(!forest && (kind === 'shading' || kind === 'color')),
        });
      },
    };
    if (forest && scene.soil) {
      scene.light?.(painter.compute);
      this.forestPass.choose(painter, scene, scene.soil, forest);
    }
    scene.draw(painter);
    if (forest)
      this.forestPass.draw(style, target, attachments.depth, (descriptor, record, last) =>
        runPass('color', record, { ...descriptor, timestampWrites: timestamps(last) }),
      );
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
    this.#forestPass?.destroy();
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
    const { samples = this.#output.samples, overlay = false, planted = false } = options;
    const mode = scene.modes.find((each) => each === options.mode) ?? 'lit';
    const modes = Object.fromEntries([...groundModes, ...meshModes].map((each) => [each, each === mode]));
    const forest = planted && mode === 'lit' && scene.soil !== undefined;
    return { output: { ...this.#output, samples }, flags: { overlay, forest, ...lookFlags(look), ...modes } };
  }

  #attachmentsFor(output: Output, target: GPUTexture): Attachments {
    if (this.#attachments?.fits(output, target)) return this.#attachments;
    this.#attachments?.destroy();
    return (this.#attachments = new Attachments(output, target));
  }
}
