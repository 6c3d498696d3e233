import { bindBuffers, bufferLayout, emptyGroup } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import type { Layout } from '../../gpu/clipmap/layout.js';
import type { ComputedLevels } from '../../gpu/clipmap/levels.js';
import { Kernel, recordDispatches, type Dispatch } from '../../gpu/kernel.js';
import { readBuffer } from '../../gpu/readback.js';
import { halfPicture, projectionOf } from '../camera.js';
import { cellIndices, indicesPerRow } from '../chunk-indices.js';
import { sweepOf } from '../frustum.js';
import { drawPipeline, type Output } from '../pipeline.js';
import type { Painter } from '../scene.js';
import { CHUNKS_PER_LEVEL, chunkSide, fanIndices, type Chunk, type Focus } from './chunks.js';

/** As in shaders/render/clipmap-wedges.wgsl. */
const [WEDGES, INNER_RINGS, LINES] = [256, 3, 8];

/** Chunk in shaders/render/clipmap-vertex.wgsl. */
const CHUNK_WORDS = 8;

type Step = Omit<Dispatch, 'workgroups'>;

/** Draws a clipmap's triangles into the depth buffer. The GPU leaves out chunks that are out of view or behind hills. */
export class ClipmapGeometry {
  /** Whether to draw every triangle that it is given, as a cross-check. */
  everyTriangle = false;
  /** A vertex's index is its row in the chunk × this + its column. */
  readonly perRow: number;
  readonly #device: GPUDevice;
  readonly #levels: ComputedLevels;
  readonly #rings: number;
  readonly #buffers: Buffers;
  readonly #pipeline: GPURenderPipeline;
  readonly #group: GPUBindGroup;
  readonly #nothing: GPUBindGroup;
  /** Those of a chunk's cells, and then those of a flat chunk. */
  readonly #indices: GPUBuffer;
  readonly #words: Uint32Array;
  readonly #candidates: GPUBuffer;
  readonly #chosen: GPUBuffer;
  /** A zero for each candidate, which says that it is not listed yet. */
  readonly #unlisted: Uint32Array;
  readonly #emptyDraw: Uint32Array;
  readonly #draw: GPUBuffer;
  /** Sight in shaders/render/clipmap-wedges.wgsl. */
  readonly #sight = new Float32Array(24);
  readonly #horizon: Step;
  readonly #choose: Step;

  /** `placement` holds Placement of shaders/render/clipmap-placement.wgsl. */
  constructor(output: Output, layout: Layout, levels: ComputedLevels, placement: GPUBuffer) {
    const { device } = output;
    const { INDEX, INDIRECT, STORAGE, UNIFORM, VERTEX, COPY_SRC } = GPUBufferUsage;
    const buffers = (this.#buffers = new Buffers(device, 'clipmap'));
    const side = chunkSide(layout);
    const most = CHUNKS_PER_LEVEL * layout.levels;
    this.#device = device;
    this.#levels = levels;
    this.#rings = INNER_RINGS + layout.levels;
    this.perRow = indicesPerRow(side);

    const cells = cellIndices(1, side - 1, side - 1, this.perRow);
    this.#indices = buffers.upload('indices', Uint16Array.from([...cells, ...fanIndices(side, this.perRow)]), INDEX);
    this.#emptyDraw = Uint32Array.of(cells.length, 0, 0, 0, 0);
    this.#draw = buffers.upload('draw', this.#emptyDraw, INDIRECT | STORAGE | COPY_SRC);
    this.#words = new Uint32Array(CHUNK_WORDS * most);
    this.#unlisted = new Uint32Array(most);
    this.#candidates = buffers.upload('candidates', this.#words, STORAGE | VERTEX);
    this.#chosen = buffers.reserve('chosen', this.#words.byteLength, STORAGE | VERTEX);

    const shared = bufferLayout(device, GPUShaderStage.VERTEX | GPUShaderStage.COMPUTE, ['uniform', 'uniform', 'read']);
    const { layout: empty, group: nothing } = emptyGroup(device);
    this.#group = bindBuffers(device, 'terrawave clipmap', shared, [placement, levels.store.uniform, levels.heights]);
    this.#nothing = nothing;
    this.#pipeline = drawPipeline(output, {
      shader: 'clipmap-depth',
      pass: 'depth',
      groups: [shared, empty],
      attributes: [
        ['uint32x4', 4 * CHUNK_WORDS, 'instance'],
        ['uint32x3', 4 * CHUNK_WORDS, 'instance'],
      ],
    });

    const sight = buffers.upload('sight', this.#sight, UNIFORM);
    const horizons = buffers.reserve('horizons', 4 * WEDGES * LINES * this.#rings, STORAGE);
    const horizon = new Kernel(device, 'render/clipmap-horizon', shared, ['uniform', 'write']);
    const choose = new Kernel(device, 'render/clipmap-choose', shared, [
      'uniform',
      'read',
      'read',
      'write',
      'write',
      'write',
    ]);
    this.#horizon = { pipeline: horizon.pipeline({}), group: horizon.bind([sight, horizons]), offsets: [] };
    const group = choose.bind([
      sight,
      horizons,
      this.#candidates,
      buffers.upload('listed', this.#unlisted, STORAGE),
      this.#draw,
      this.#chosen,
    ]);
    this.#choose = { pipeline: choose.pipeline({}), group, offsets: [] };
  }

  /** `candidates` run from the finest level to the coarsest. */
  draw(painter: Painter, focus: Focus, candidates: readonly Chunk[]): void {
    const [cells] = this.#emptyDraw;
    const uneven = candidates.filter(({ level }) => !this.#levels.isFlat(level)).length;
    this.#upload(candidates);
    if (!this.everyTriangle) this.#chooseFrom(painter, focus, uneven);
    painter.pass('depth', (pass) => {
      const use = (chunks: GPUBuffer): void => {
        for (const half of [0, 1]) pass.setVertexBuffer(half, chunks, 2 * CHUNK_WORDS * half);
      };
      pass.setPipeline(this.#pipeline);
      pass.setBindGroup(0, this.#group);
      pass.setBindGroup(2, this.#nothing);
      pass.setIndexBuffer(this.#indices, 'uint16');
      use(this.#candidates);
      if (this.everyTriangle) return pass.drawIndexed(cells, candidates.length);
      if (uneven < candidates.length)
        pass.drawIndexed(this.#indices.size / 2 - cells, candidates.length - uneven, cells, 0, uneven);
      use(this.#chosen);
      pass.drawIndexedIndirect(this.#draw, 0);
    });
  }

  /** How many chunks the GPU chose in the last submitted frame. */
  async countChosen(): Promise<number> {
    return new Uint32Array(await readBuffer(this.#device, this.#draw))[1];
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  #upload(candidates: readonly Chunk[]): void {
    const words = this.#words;
    let at = 0;
    for (const chunk of candidates) {
      const [column, row] = this.#levels.store.local(chunk.level, [0, 0]);
      for (const vertex of [chunk.first, chunk.last, chunk.middle]) {
        words[at++] = column + vertex[0];
        words[at++] = row + vertex[1];
      }
      words[at] = chunk.level;
      at += 2;
    }
    this.#device.queue.writeBuffer(this.#candidates, 0, words, 0, at);
  }

  #chooseFrom(painter: Painter, { place, altitude }: Focus, count: number): void {
    const { camera, width, height } = painter;
    const hiding = altitude > 0 && place[0] === camera.eye[0] && place[1] === camera.eye[2];
    this.#sight.set(projectionOf(camera, width / height));
    const { low, high } = sweepOf(camera, width / height);
    this.#sight.set([...low, ...high, (2 * halfPicture(camera, width / height)[1]) / height, Number(hiding)], 16);
    this.#buffers.upload('sight', this.#sight, GPUBufferUsage.UNIFORM);
    this.#buffers.upload('listed', this.#unlisted, GPUBufferUsage.STORAGE);
    this.#device.queue.writeBuffer(this.#draw, 0, this.#emptyDraw);
    if (count === 0) return;
    painter.compute((pass) => {
      pass.setBindGroup(0, this.#group);
      recordDispatches(pass, [
        { ...this.#horizon, workgroups: [WEDGES / 64, this.#rings] },
        { ...this.#choose, workgroups: [count, 1] },
      ]);
    });
  }
}
