import { bindBuffers, bufferLayout, emptyGroup } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import { Kernel, recordDispatches, type Dispatch } from '../../gpu/kernel.js';
import { readBuffer } from '../../gpu/readback.js';
import { projectionOf } from '../camera.js';
import { CHUNK_CELLS, chunkIndices, LEVELS } from '../chunk-indices.js';
import type { Heights } from './light.js';
import { drawPipeline, preparePipeline, type DrawShader, type Output } from '../pipeline.js';
import type { Painter } from '../scene.js';

/** ChunkBounds in shaders/render/grid/chunk.wgsl. */
const BOUNDS_BYTES = 32;

/** Draw in shaders/render/grid/choose.wgsl. */
const DRAW_WORDS = 5;

type Step = Pick<Dispatch, 'group' | 'workgroups'> & { readonly kernel: Kernel };

/**
 * Draws a grid's triangles into the depth buffer. The GPU measures the chunks, culls them and picks their levels, so
 * the CPU's share of a frame is the same at any size.
 */
export class GridChunks {
  /** Whether to draw every triangle, and not only those that are needed to stay within half a pixel. */
  everyTriangle = false;
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  readonly #count: number;
  readonly #shader: DrawShader;
  readonly #nothing: GPUBindGroup;
  readonly #indices: GPUBuffer;
  /** One draw for each level, with no instances yet. */
  readonly #emptyDraws = new Uint32Array(LEVELS * DRAW_WORDS);
  readonly #draws: GPUBuffer;
  readonly #group: GPUBindGroup;
  /** The chunks to draw at each level, with room for all in each. */
  readonly #lists: GPUBuffer;
  readonly #all: GPUBuffer;
  /** Choice in shaders/render/grid/choose.wgsl. */
  readonly #choice = new Float32Array(28);
  readonly #measure: Step;
  readonly #choose: Step;
  #measured = false;

  /** `placement` holds Placement of shaders/render/grid/placement.wgsl. */
  constructor(device: GPUDevice, { heights, columns, rows }: Heights, placement: GPUBuffer) {
    const { INDEX, INDIRECT, STORAGE, UNIFORM, VERTEX, COPY_SRC } = GPUBufferUsage;
    const [across, down] = [columns, rows].map((vertices) => Math.ceil((vertices - 1) / CHUNK_CELLS));
    const buffers = (this.#buffers = new Buffers(device, 'chunks'));
    this.#device = device;
    this.#count = across * down;

    const levels = chunkIndices(columns, rows);
    levels.forEach(({ length }, level) =>
      this.#emptyDraws.set([length, 0, levels.slice(0, level).flat().length], level * DRAW_WORDS),
    );
    this.#indices = buffers.upload('indices', Uint16Array.from(levels.flat()), INDEX);
    this.#draws = buffers.upload('draws', this.#emptyDraws, INDIRECT | STORAGE | COPY_SRC);

    const { layout: empty, group: nothing } = emptyGroup(device);
    const layout = bufferLayout(device, GPUShaderStage.VERTEX, ['uniform', 'read']);
    this.#nothing = nothing;
    this.#group = bindBuffers(device, 'terrawave chunks', layout, [placement, heights]);
    this.#shader = {
      shader: 'grid/depth',
      pass: 'depth',
      groups: [empty, layout],
      attributes: [['uint16x2', 4, 'instance']],
    };

    const all = Array.from({ length: this.#count }, (_, n) => [n % across, Math.floor(n / across)]);
    this.#all = buffers.upload('all', Uint16Array.from(all.flat()), VERTEX);
    this.#lists = buffers.reserve('lists', 4 * LEVELS * this.#count, STORAGE | VERTEX);

    new Uint32Array(this.#choice.buffer).set([across, down], 24);
    const chunkBounds = buffers.reserve('chunkBounds', this.#count * BOUNDS_BYTES, STORAGE);
    const measure = new Kernel(device, 'render/grid/measure', empty, ['uniform', 'read', 'write']);
    const choose = new Kernel(device, 'render/grid/choose', empty, ['uniform', 'read', 'write', 'write']);
    const measureGroup = measure.bind([
      buffers.upload('size', Uint32Array.of(columns, rows), UNIFORM),
      heights,
      chunkBounds,
    ]);
    const chooseGroup = choose.bind([
      buffers.upload('choice', this.#choice, UNIFORM),
      chunkBounds,
      this.#draws,
      this.#lists,
    ]);
    this.#measure = { kernel: measure, group: measureGroup, workgroups: [across, down] };
    this.#choose = { kernel: choose, group: chooseGroup, workgroups: [Math.ceil(this.#count / 64), 1] };
  }

  prepare(output: Output): Promise<unknown> {
    const steps = this.#drawsAll ? [] : [this.#measure, this.#choose];
    return Promise.all([preparePipeline(output, this.#shader), ...steps.map(({ kernel }) => kernel.prepare({}))]);
  }

  /** Says that the heights have changed. */
  invalidate(): void {
    this.#measured = false;
  }

  /** Finds each chunk's range and errors, if the heights have changed. */
  measure(compute: Painter['compute']): void {
    if (this.#measured || this.#drawsAll) return;
    this.#run(compute, this.#measure);
    this.#measured = true;
  }

  /** `corner` is the first vertex at height 0, relative to the eye, and then the spacing. */
  draw(painter: Painter, corner: Float32Array): void {
    const whole = this.#drawsAll;
    if (!whole) this.#list(painter, corner);
    painter.pass('depth', (pass) => {
      pass.setPipeline(drawPipeline(painter.output, this.#shader));
      pass.setBindGroup(0, this.#nothing);
      pass.setBindGroup(2, this.#group);
      pass.setIndexBuffer(this.#indices, 'uint16');
      if (whole) {
        pass.setVertexBuffer(0, this.#all);
        pass.drawIndexed(this.#emptyDraws[0], this.#count);
        return;
      }
      for (let level = 0; level < LEVELS; level++) {
        pass.setVertexBuffer(0, this.#lists, 4 * level * this.#count);
        pass.drawIndexedIndirect(this.#draws, 4 * DRAW_WORDS * level);
      }
    });
  }

  /** How many the last submitted frame drew, with those that the grid's border flattens to nothing. */
  async countTriangles(): Promise<number> {
    if (this.#drawsAll) return (this.#emptyDraws[0] * this.#count) / 3;
    const draws = new Uint32Array(await readBuffer(this.#device, this.#draws));
    let indices = 0;
    for (let at = 0; at < draws.length; at += DRAW_WORDS) indices += draws[at] * draws[at + 1];
    return indices / 3;
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  /** A lone chunk is drawn sooner than it is measured. */
  get #drawsAll(): boolean {
    return this.everyTriangle || this.#count === 1;
  }

  #list(painter: Painter, corner: Float32Array): void {
    const { camera, width, height, stripe, compute } = painter;
    this.#choice.set(projectionOf(camera, width / height));
    this.#choice.set(corner, 16);
    this.#choice.set([width / 2, height / 2, camera.near], 20);
    this.#choice.set(stripe, 26);
    this.#buffers.upload('choice', this.#choice, GPUBufferUsage.UNIFORM);
    this.#device.queue.writeBuffer(this.#draws, 0, this.#emptyDraws);
    this.measure(compute);
    this.#run(compute, this.#choose);
  }

  #run(compute: Painter['compute'], { kernel, ...step }: Step): void {
    compute((pass) => {
      pass.setBindGroup(0, this.#nothing);
      recordDispatches(pass, [{ ...step, pipeline: kernel.pipeline({}), offsets: [] }]);
    });
  }
}
