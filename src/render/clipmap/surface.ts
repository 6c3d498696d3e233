import { amplitudeBound, type Field } from '../../field/field.js';
import { EDGE_PER_SPACING } from '../../field/gate.js';
import { gridIndices } from '../../field/grid-indices.js';
import { bindBuffers, bufferLayout } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import type { Layout } from '../../gpu/clipmap/layout.js';
import type { ComputedLevels } from '../../gpu/clipmap/levels.js';
import type { Flags } from '../../gpu/shaders.js';
import { fieldFlags, TermTable } from '../../gpu/term-table.js';
import { frustumOf } from '../frustum.js';
import { drawPipeline, type Output } from '../pipeline.js';
import type { Painter } from '../scene.js';
import { CHUNKS_PER_LEVEL, chunkSide, chunksInView, type Chunk, type Focus } from './chunks.js';
import { inShadingOrder, isBareSum, MOST_NEED_BYTES, packNeeds } from './detail.js';
import type { ClipmapLight } from './light.js';

/** The shader divides by the gate's fade, so this stands in for 0. */
const HARD_CUT = 1e-4;

/** Draws the chunks of a clipmap that are in view, and shades in what their gates left out. */
export class ClipmapSurface {
  readonly #output: Output;
  readonly #layout: Layout;
  readonly #levels: ComputedLevels;
  readonly #lightFade: readonly number[];
  readonly #buffers: Buffers;
  readonly #detail: TermTable;
  readonly #indices: GPUBuffer;
  readonly #groupLayout: GPUBindGroupLayout;
  readonly #group: GPUBindGroup;
  readonly #depthPipeline: GPURenderPipeline;
  /** Placement in shaders/render/clipmap-placement.wgsl. */
  readonly #placement = new Float32Array(16);
  /** The two attributes of shaders/render/clipmap-depth.wgsl. */
  readonly #instances: Uint32Array[];
  #field = { flags: {} as Flags, layers: 0, bound: 0 };
  #shading: { pipeline: GPURenderPipeline; flags: Flags } | undefined;

  constructor(output: Output, layout: Layout, levels: ComputedLevels, light: ClipmapLight) {
    const { device } = output;
    const side = chunkSide(layout);
    this.#output = output;
    this.#layout = layout;
    this.#levels = levels;
    this.#lightFade = light.fade;
    this.#buffers = new Buffers(device, 'clipmap');
    this.#detail = new TermTable(device, GPUShaderStage.FRAGMENT);
    this.#indices = this.#buffers.upload('indices', Uint16Array.from(gridIndices(side, side)), GPUBufferUsage.INDEX);
    this.#instances = [4, 3].map((words) => new Uint32Array(words * CHUNKS_PER_LEVEL * layout.levels));
    const stages = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    this.#groupLayout = bufferLayout(device, stages, ['uniform', 'read', 'read', 'read', 'uniform', 'read', 'read']);
    this.#group = bindBuffers(device, 'terrawave clipmap', this.#groupLayout, [
      this.#buffers.upload('placement', this.#placement, GPUBufferUsage.UNIFORM),
      levels.normals,
      ...light.buffers,
      levels.store.uniform,
      levels.heights,
      this.#buffers.reserve('needs', MOST_NEED_BYTES, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST),
    ]);
    this.#depthPipeline = drawPipeline(output, {
      shader: 'clipmap-depth',
      pass: 'depth',
      groups: [this.#detail.layout, this.#groupLayout],
      attributes: [
        ['uint32x4', 16, 'instance'],
        ['uint32x3', 12, 'instance'],
      ],
    });
  }

  setField(field: Field): void {
    const detail = inShadingOrder(field);
    this.#detail.set(detail, this.#layout.spacing);
    this.#buffers.upload('needs', packNeeds(detail, this.#layout), GPUBufferUsage.STORAGE);
    const flags = { ...fieldFlags(field), bare: isBareSum(field), space: false, shading: true };
    this.#field = { flags, layers: detail.layers.length, bound: amplitudeBound(field) };
    this.#shading = undefined;
  }

  /** `t` is the scaled time of what the levels hold. */
  draw(painter: Painter, focus: Focus, t: number): void {
    const { camera, width, height } = painter;
    const mayShow = frustumOf(camera, width / height);
    const chunks = chunksInView(this.#layout, focus, { eye: camera.eye, bound: this.#field.bound, mayShow });
    const instances = this.#uploadChunks(chunks);
    this.#uploadPlacement(painter, focus);
    this.#detail.place([camera.eye[0], 0, camera.eye[2]], t);
    const shading = this.#shadingPipeline(painter.flags);
    const use = (pass: GPURenderPassEncoder, pipeline: GPURenderPipeline): void => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#detail.group);
      pass.setBindGroup(2, this.#group);
    };
    painter.pass('depth', (pass) => {
      use(pass, this.#depthPipeline);
      instances.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
      pass.setIndexBuffer(this.#indices, 'uint16');
      pass.drawIndexed(this.#indices.size / 2, chunks.length);
    });
    painter.pass('shading', (pass) => {
      use(pass, shading);
      pass.draw(3);
    });
  }

  destroy(): void {
    this.#buffers.destroy();
    this.#detail.destroy();
  }

  #shadingPipeline(flags: Flags): GPURenderPipeline {
    if (this.#shading?.flags === flags) return this.#shading.pipeline;
    const pipeline = drawPipeline(this.#output, {
      shader: 'clipmap-shading',
      pass: 'shading',
      flags: { ...this.#field.flags, ...flags },
      groups: [this.#detail.layout, this.#groupLayout],
    });
    this.#shading = { pipeline, flags };
    return pipeline;
  }

  #uploadChunks(chunks: readonly Chunk[]): GPUBuffer[] {
    const { store } = this.#levels;
    const [bounds, rings] = this.#instances;
    chunks.forEach(({ level, middle, first, last }, index) => {
      bounds.set(store.local(level, first), 4 * index);
      bounds.set(store.local(level, last), 4 * index + 2);
      rings.set(store.local(level, middle), 3 * index);
      rings[3 * index + 2] = level;
    });
    return this.#instances.map((words, slot) => this.#buffers.upload(`chunks ${slot}`, words, GPUBufferUsage.VERTEX));
  }

  #uploadPlacement({ camera: { eye } }: Painter, { place, altitude }: Focus): void {
    const { spacing, step, gate } = this.#layout;
    const [x, z] = [eye[0] / spacing, eye[2] / spacing];
    const words = new Uint32Array(this.#placement.buffer);
    words.set(this.#levels.store.local(0, [Math.floor(x), Math.floor(z)]));
    this.#placement.set([x - Math.floor(x), z - Math.floor(z), place[0] / spacing - x, place[1] / spacing - z], 2);
    this.#placement.set([altitude, eye[1], spacing, 2 * step, ...this.#lightFade], 6);
    this.#placement.set([gate.nyquist * EDGE_PER_SPACING, Math.max(gate.fade, HARD_CUT) * EDGE_PER_SPACING], 12);
    words.set([chunkSide(this.#layout), this.#field.layers], 14);
    this.#buffers.upload('placement', this.#placement, GPUBufferUsage.UNIFORM);
  }
}
