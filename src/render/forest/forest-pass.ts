import { BindGroups, bufferLayout, RECORD_BYTES, type Resource } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import { FOREST_LEVELS } from '../../gpu/constants.js';
import { Kernel } from '../../gpu/kernel.js';
import { readRecords } from '../../gpu/readback.js';
import { bytesOf } from '../../gpu/records.js';
import type { Flags } from '../../gpu/shaders.js';
import type { Forest } from '../../scatter/forest/forest.js';
import { pixelAngle } from '../camera.js';
import {
  DEPTH_FORMAT,
  drawPipeline,
  preparePipeline,
  uniformLayout,
  type DrawShader,
  type Output,
} from '../pipeline.js';
import type { Painter, Scene, Soil, Style } from '../scene.js';
import { choiceOf } from './choice.js';
import { canopyLayout, footingLayout, lightLayout, listLayout, samplesLayout } from './layouts.js';
import { getMeshes, LISTS_PER_MODEL } from './meshes.js';
import { ForestStore } from './store.js';
import { packForestView } from './uniform.js';

/** The shadow map has about this many texels for each of the picture's rows, within these limits. */
const [TEXELS_PER_ROW, LEAST_TEXELS, MOST_TEXELS] = [2, 128, 2048];

const OVER: GPUBlendState = {
  color: { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
  alpha: { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
};

/** Runs a render pass with the view bound, over the rows that are drawn. */
export type PassRunner = (
  descriptor: GPURenderPassDescriptor,
  record: (pass: GPURenderPassEncoder) => void,
  last: boolean,
) => void;

const lightFlags = ({ shadows, occlusion }: Flags): Flags => ({ shadows, occlusion });

/** Draws a forest on a scene's ground. `choose` comes before the ground is shaded, and `draw` after. */
export class ForestPass {
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  readonly #store: ForestStore;
  readonly #fixed: Record<'uniform' | 'lists' | 'vertices' | 'indices' | 'draws', GPUBuffer>;
  readonly #samplers: Record<'comparison' | 'filter', GPUSampler>;
  readonly #textures = new Map<string, { texture: GPUTexture; view: GPUTextureView; key: string }>();
  readonly #groups: BindGroups;
  /** Of the last `choose`. */
  #frame: { counts: readonly number[]; listGroup: GPUBindGroup; shadows: GPUTextureView } | undefined;

  constructor(device: GPUDevice) {
    const { UNIFORM, STORAGE, INDEX, INDIRECT, COPY_DST, COPY_SRC } = GPUBufferUsage;
    const { lists, vertices, indices, draws } = getMeshes();
    const buffers = new Buffers(device, 'forest');
    this.#device = device;
    this.#buffers = buffers;
    this.#groups = new BindGroups(device, 'forest');
    this.#store = new ForestStore(device, buffers);
    this.#fixed = {
      uniform: buffers.reserve('view', bytesOf('ForestView'), UNIFORM | COPY_DST),
      lists: buffers.upload('list records', lists, UNIFORM),
      vertices: buffers.upload('vertices', vertices, STORAGE),
      indices: buffers.upload('indices', indices, INDEX),
      draws: buffers.reserve('draws', draws.length * bytesOf('ForestDraw'), STORAGE | INDIRECT | COPY_DST | COPY_SRC),
    };
    const smooth = { label: 'terrawave forest', magFilter: 'linear', minFilter: 'linear' } as const;
    this.#samplers = {
      comparison: device.createSampler({ ...smooth, compare: 'greater' }),
      filter: device.createSampler(smooth),
    };
  }

  prepare({ shader }: Soil, { output, flags }: Style): Promise<unknown> {
    const shaders = [
      ...[0, 1, FOREST_LEVELS - 1].map((level) => this.#objectShader(level, flags)),
      ...(flags.shadows ? [this.#shadowShader()] : []),
      ...(output.samples > 1 ? [this.#resolveShader()] : []),
    ];
    return Promise.all([
      this.#kernel(shader).prepare(lightFlags(flags)),
      ...shaders.map((each) => preparePipeline(output, each)),
    ]);
  }

  /** Lists the objects of this frame, and draws their shadows. The scene's light must be up to date. */
  choose(painter: Painter, { setting, field }: Scene, soil: Soil, forest: Forest): void {
    const { camera, width, height, flags } = painter;
    const { STORAGE, UNIFORM } = GPUBufferUsage;
    const { uniform, draws, lists: records, vertices } = this.#fixed;
    const texels = 2 ** Math.ceil(Math.log2(TEXELS_PER_ROW * height));
    const shadowSide = flags.shadows ? Math.min(MOST_TEXELS, Math.max(LEAST_TEXELS, texels)) : 1;
    const footing = soil.footingFrom(camera.eye);
    const pixel = pixelAngle(camera, width, height);
    const viewing = { camera, look: setting.look, pixel, altitude: footing.altitude, shadowSide };
    this.#store.follow(forest);
    const choice = choiceOf(forest, this.#store, painter, viewing, field.bound);
    this.#device.queue.writeBuffer(uniform, 0, packForestView(forest, viewing));
    this.#device.queue.writeBuffer(draws, 0, choice.draws);
    const placed = this.#buffers.reserve('placed', Math.max(1, choice.objects) * bytesOf('Placed'), STORAGE);
    const lists = this.#buffers.reserve('lists', Math.max(1, choice.objects) * 4 * LISTS_PER_MODEL, STORAGE);
    const chosen = this.#buffers.upload('choice', choice.words, UNIFORM);

    const kernel = this.#kernel(soil.shader);
    const own = [uniform, chosen, this.#store.covers, this.#store.stored, placed, lists, draws];
    painter.compute((pass) => {
      pass.setPipeline(kernel.pipeline(lightFlags(flags)));
      pass.setBindGroup(0, this.#groups.get('footing', footingLayout(this.#device), footing.buffers));
      pass.setBindGroup(1, this.#groups.get('choice', kernel.layout, own));
      if (choice.stands > 0) pass.dispatchWorkgroups(Math.ceil(choice.most / 64), choice.stands);
    });

    const listGroup = this.#groups.get('lists', listLayout(this.#device), [records, vertices, placed, lists, draws], {
      records,
    });
    const shadows = this.#texture('shadows', { size: [shadowSide, shadowSide], format: DEPTH_FORMAT });
    this.#frame = { counts: choice.counts, listGroup, shadows };
    if (!flags.shadows) return;
    const record = (pass: GPURenderPassEncoder): void => {
      pass.setPipeline(drawPipeline(painter.output, this.#shadowShader()));
      pass.setBindGroup(2, this.#groups.get('shadow', uniformLayout(this.#device), [uniform]));
      for (let list = FOREST_LEVELS; list < LISTS_PER_MODEL; list++) this.#drawLists(pass, list);
    };
    painter.pass('shadow', record, shadows);
  }

  /** Group 3 of the ground's shading. */
  canopyGroup(output: Output, depth: GPUTextureView): GPUBindGroup {
    return this.#groups.get('canopy', canopyLayout(output), [
      depth,
      ...this.#light,
      this.#store.covers,
      this.#samplers.filter,
    ]);
  }

  /** `depth` holds the ground, and `target` its picture. */
  draw({ output, flags }: Style, target: GPUTexture, depth: GPUTextureView, run: PassRunner): void {
    const direct = { view: target.createView(), loadOp: 'load', storeOp: 'store' } as const;
    const size = [target.width, target.height];
    const samples = output.samples > 1 && this.#texture('samples', { size, format: output.format, sampleCount: 4 });
    const objects: GPURenderPassDescriptor = {
      label: 'terrawave forest',
      colorAttachments: [samples ? { view: samples, loadOp: 'clear', storeOp: 'store' } : direct],
      depthStencilAttachment: { view: depth, depthLoadOp: 'load', depthStoreOp: 'store' },
    };
    const nothing = this.#groups.get('nothing', bufferLayout(this.#device, 0, []), []);
    const drawObjects = (pass: GPURenderPassEncoder): void => {
      pass.setBindGroup(2, nothing);
      pass.setBindGroup(3, this.#groups.get('light', lightLayout(this.#device), this.#light, { first: 1 }));
      for (let level = 0; level < FOREST_LEVELS; level++) {
        pass.setPipeline(drawPipeline(output, this.#objectShader(level, flags)));
        this.#drawLists(pass, level);
      }
    };
    run(objects, drawObjects, !samples);
    if (!samples) return;
    const resolve = (pass: GPURenderPassEncoder): void => {
      pass.setPipeline(drawPipeline(output, this.#resolveShader()));
      pass.setBindGroup(0, this.#groups.get('samples', samplesLayout(this.#device), [samples]));
      for (const index of [2, 3]) pass.setBindGroup(index, nothing);
      pass.draw(3);
    };
    run({ label: 'terrawave forest samples', colorAttachments: [direct] }, resolve, true);
  }

  /** How many objects the last submitted frame drew, from the finest level of detail to the cards. */
  async countDrawn(): Promise<number[]> {
    const draws = await readRecords(this.#device, this.#fixed.draws, 'ForestDraw', getMeshes().draws.length);
    return Array.from({ length: FOREST_LEVELS }, (_, level) =>
      (this.#frame?.counts ?? []).reduce(
        (sum, _, model) => sum + draws.get('count', model * LISTS_PER_MODEL + level),
        0,
      ),
    );
  }

  destroy(): void {
    this.#buffers.destroy();
    this.#store.destroy();
    for (const { texture } of this.#textures.values()) texture.destroy();
  }

  get #light(): Resource[] {
    return this.#frame ? [this.#fixed.uniform, this.#frame.shadows, this.#samplers.comparison] : [];
  }

  /** The same list of each model. */
  #drawLists(pass: GPURenderPassEncoder, list: number): void {
    if (!this.#frame) return;
    pass.setIndexBuffer(this.#fixed.indices, 'uint16');
    for (const [model, count] of this.#frame.counts.entries()) {
      if (count === 0) continue;
      const index = model * LISTS_PER_MODEL + list;
      pass.setBindGroup(0, this.#frame.listGroup, [index * RECORD_BYTES]);
      pass.drawIndexedIndirect(this.#fixed.draws, index * bytesOf('ForestDraw'));
    }
  }

  #kernel(shader: string): Kernel {
    const bindings = ['uniform', 'uniform', 'samples', 'read', 'write', 'write', 'write'] as const;
    return new Kernel(this.#device, `render/forest/${shader}`, footingLayout(this.#device), bindings);
  }

  #objectShader(level: number, { shadows }: Flags): DrawShader {
    const flags = { shadows, clouds: false, stars: false, near: level === 0, card: level === FOREST_LEVELS - 1 };
    const groups = [listLayout(this.#device), bufferLayout(this.#device, 0, [])] as const;
    return { shader: 'forest/objects', pass: 'color', flags, groups, last: lightLayout(this.#device) };
  }

  #shadowShader(): DrawShader {
    return { shader: 'forest/shadow', pass: 'shadow', groups: [listLayout(this.#device), uniformLayout(this.#device)] };
  }

  #resolveShader(): DrawShader {
    const nothing = bufferLayout(this.#device, 0, []);
    const groups = [samplesLayout(this.#device), nothing] as const;
    return { shader: 'forest/resolve', pass: 'shading', groups, last: nothing, blend: OVER };
  }

  #texture(name: string, shape: Pick<GPUTextureDescriptor, 'size' | 'format' | 'sampleCount'>): GPUTextureView {
    const [old, key] = [this.#textures.get(name), JSON.stringify(shape)];
    if (old?.key === key) return old.view;
    old?.texture.destroy();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.#device.createTexture({ ...shape, label: `terrawave forest ${name}`, usage });
    const view = texture.createView();
    this.#textures.set(name, { texture, view, key });
    return view;
  }
}
