import { bindBuffers, bufferLayout, emptyGroup } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import { CHUNK_CELLS } from '../../gpu/constants.js';
import { Kernel, recordDispatches, type Dispatch } from '../../gpu/kernel.js';
import { readRecords } from '../../gpu/readback.js';
import { bytesOf, Records, type Values } from '../../gpu/records.js';
import { projectionOf } from '../camera.js';
import { levelIndices, LEVELS } from '../chunk-indices.js';
import type { Heights } from './light.js';
import { drawPipeline, preparePipeline, type DrawShader, type Output } from '../pipeline.js';
import type { Painter } from '../scene.js';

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
  readonly #emptyDraws = new Records('Draw', LEVELS);
  readonly #draws: GPUBuffer;
  readonly #group: GPUBindGroup;
  /** The chunks to draw at each level, with room for all in each. */
  readonly #lists: GPUBuffer;
  readonly #all: GPUBuffer;
  readonly #choice = new Records('Choice');
  readonly #measure: Step;
  readonly #choose: Step;
  #measured = false;

  /** `placement` holds GridPlacement of shaders/render/grid/placement.wgsl. */
  constructor(device: GPUDevice, { heights, columns, rows }: Heights, placement: GPUBuffer) {
    const { INDEX, INDIRECT, STORAGE, UNIFORM, VERTEX, COPY_SRC } = GPUBufferUsage;
    const [across, down] = [columns, rows].map((vertices) => Math.ceil((vertices - 1) / CHUNK_CELLS));
    const buffers = (this.#buffers = new Buffers(device, 'chunks'));
    this.#device = device;
    this.#count = across * down;

    const levels = levelIndices(columns, rows);
    levels.forEach(({ length }, level) =>
      this.#emptyDraws.set({ indices: length, firstIndex: levels.slice(0, level).flat().length }, level),
    );
    this.#indices = buffers.upload('indices', Uint16Array.from(levels.flat()), INDEX);
    this.#draws = buffers.upload('draws', this.#emptyDraws.words, INDIRECT | STORAGE | COPY_SRC);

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

    this.#choice.set({ chunks: [across, down] });
    const chunkBounds = buffers.reserve('chunkBounds', this.#count * bytesOf('ChunkBounds'), STORAGE);
    const measure = new Kernel(device, 'render/grid/measure', empty, ['uniform', 'read', 'write']);
    const choose = new Kernel(device, 'render/grid/choose', empty, ['uniform', 'read', 'write', 'write']);
    const measureGroup = measure.bind([
      buffers.upload('size', Uint32Array.of(columns, rows), UNIFORM),
      heights,
      chunkBounds,
    ]);
    const chooseGroup = choose.bind([
      buffers.upload('choice', this.#choice.words, UNIFORM),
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

  /** `place` holds the `corner` and the `spacing` of the placement. */
  draw(painter: Painter, place: Values): void {
    const whole = this.#drawsAll;
    if (!whole) this.#list(painter, place);
    painter.pass('depth', (pass) => {
      pass.setPipeline(drawPipeline(painter.output, this.#shader));
      pass.setBindGroup(0, this.#nothing);
      pass.setBindGroup(2, this.#group);
      pass.setIndexBuffer(this.#indices, 'uint16');
      if (whole) {
        pass.setVertexBuffer(0, this.#all);
        pass.drawIndexed(this.#emptyDraws.get('indices'), this.#count);
        return;
      }
      for (let level = 0; level < LEVELS; level++) {
        pass.setVertexBuffer(0, this.#lists, 4 * level * this.#count);
        pass.drawIndexedIndirect(this.#draws, bytesOf('Draw') * level);
      }
    });
  }

  /** How many the last submitted frame drew, with those that the grid's border flattens to nothing. */
  async countTriangles(): Promise<number> {
    if (this.#drawsAll) return (this.#emptyDraws.get('indices') * this.#count) / 3;
    const draws = await readRecords(this.#device, this.#draws, 'Draw', LEVELS);
    let indices = 0;
    for (let level = 0; level < LEVELS; level++) indices += draws.get('indices', level) * draws.get('instances', level);
    return indices / 3;
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  /** A lone chunk is drawn sooner than it is measured. */
  get #drawsAll(): boolean {
    return this.everyTriangle || this.#count === 1;
  }

  #list(painter: Painter, place: Values): void {
    const { camera, width, height, stripe, compute } = painter;
    const projection = projectionOf(camera, width / height);
    this.#choice.set({ ...place, projection, halfPicture: [width / 2, height / 2], near: camera.near, stripe });
    this.#buffers.upload('choice', this.#choice.words, GPUBufferUsage.UNIFORM);
    this.#device.queue.writeBuffer(this.#draws, 0, this.#emptyDraws.words);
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
