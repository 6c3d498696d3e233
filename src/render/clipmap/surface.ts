import { amplitudeBound, type Field } from '../../field/field.js';
import { EDGE_PER_SPACING } from '../../field/gate.js';
import { bindBuffers, bufferLayout } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import type { Layout } from '../../gpu/clipmap/layout.js';
import type { ComputedLevels } from '../../gpu/clipmap/levels.js';
import type { Flags } from '../../gpu/shaders.js';
import { fieldFlags, TermTable } from '../../gpu/term-table.js';
import { frustumOf } from '../frustum.js';
import { drawPipeline, preparePipeline, type DrawShader } from '../pipeline.js';
import type { Painter, Style } from '../scene.js';
import { chunksInView, type Focus } from './chunks.js';
import { inShadingOrder, isBareSum, MOST_NEED_BYTES, packNeeds } from './detail.js';
import { ClipmapGeometry } from './geometry.js';
import type { ClipmapLight } from './light.js';

/** The shader divides by the gate's fade, so this stands in for 0. */
const HARD_CUT = 1e-4;

function shadingFlags(field: Field): Flags {
  return { ...fieldFlags(field), bare: isBareSum(field), space: false, shading: true };
}

/** Draws the chunks of a clipmap that are in view, and shades in what their gates left out. */
export class ClipmapSurface {
  readonly geometry: ClipmapGeometry;
  readonly #layout: Layout;
  readonly #levels: ComputedLevels;
  readonly #lightFade: readonly number[];
  readonly #buffers: Buffers;
  readonly #detail: TermTable;
  readonly #groupLayout: GPUBindGroupLayout;
  readonly #group: GPUBindGroup;
  /** Placement in shaders/render/clipmap/placement.wgsl. */
  readonly #placement = new Float32Array(16);
  #field = { flags: {} as Flags, layers: 0, bound: 0 };

  constructor(device: GPUDevice, layout: Layout, levels: ComputedLevels, light: ClipmapLight) {
    this.#layout = layout;
    this.#levels = levels;
    this.#lightFade = light.fade;
    this.#buffers = new Buffers(device, 'clipmap');
    this.#detail = new TermTable(device, GPUShaderStage.FRAGMENT);
    const placement = this.#buffers.upload('placement', this.#placement, GPUBufferUsage.UNIFORM);
    this.geometry = new ClipmapGeometry(device, layout, levels, placement);
    this.#groupLayout = bufferLayout(device, GPUShaderStage.FRAGMENT, [
      'uniform',
      'read',
      'read',
      'read',
      'uniform',
      'read',
    ]);
    this.#group = bindBuffers(device, 'terrawave shading', this.#groupLayout, [
      placement,
      levels.normals,
      ...light.buffers,
      levels.store.uniform,
      this.#buffers.reserve('needs', MOST_NEED_BYTES, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST),
    ]);
  }

  prepare(field: Field, { output, flags }: Style): Promise<unknown> {
    const shading = this.#shading({ ...shadingFlags(field), ...flags });
    return Promise.all([preparePipeline(output, shading), this.geometry.prepare(output)]);
  }

  setField(field: Field): void {
    const detail = inShadingOrder(field);
    this.#detail.set(detail, this.#layout.spacing);
    this.#buffers.upload('needs', packNeeds(detail, this.#layout), GPUBufferUsage.STORAGE);
    this.#field = { flags: shadingFlags(field), layers: detail.layers.length, bound: amplitudeBound(field) };
  }

  /** `t` is the scaled time of what the levels hold. */
  draw(painter: Painter, focus: Focus, t: number): void {
    const { camera, width, height } = painter;
    const mayShow = frustumOf(camera, width / height);
    const chunks = chunksInView(this.#layout, focus, { eye: camera.eye, bound: this.#field.bound, mayShow });
    this.#uploadPlacement(painter, focus);
    this.#detail.place([camera.eye[0], 0, camera.eye[2]], t);
    const shading = drawPipeline(painter.output, this.#shading({ ...this.#field.flags, ...painter.flags }));
    this.geometry.draw(painter, focus, chunks);
    painter.pass('shading', (pass) => {
      pass.setPipeline(shading);
      pass.setBindGroup(0, this.#detail.group);
      pass.setBindGroup(2, this.#group);
      pass.draw(3);
    });
  }

  destroy(): void {
    this.geometry.destroy();
    this.#buffers.destroy();
    this.#detail.destroy();
  }

  #shading(flags: Flags): DrawShader {
    return { shader: 'clipmap/shading', pass: 'shading', flags, groups: [this.#detail.layout, this.#groupLayout] };
  }

  #uploadPlacement({ camera: { eye } }: Painter, { place, altitude }: Focus): void {
    const { spacing, step, gate } = this.#layout;
    const [x, z] = [eye[0] / spacing, eye[2] / spacing];
    const words = new Uint32Array(this.#placement.buffer);
    words.set(this.#levels.store.local(0, [Math.floor(x), Math.floor(z)]));
    this.#placement.set([x - Math.floor(x), z - Math.floor(z), place[0] / spacing - x, place[1] / spacing - z], 2);
    this.#placement.set([altitude, eye[1], spacing, 2 * step, ...this.#lightFade], 6);
    this.#placement.set([gate.nyquist * EDGE_PER_SPACING, Math.max(gate.fade, HARD_CUT) * EDGE_PER_SPACING], 12);
    words.set([this.#field.layers, this.geometry.perRow], 14);
    this.#buffers.upload('placement', this.#placement, GPUBufferUsage.UNIFORM);
  }
}
