import { bindBuffers, bufferLayout, emptyGroup } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import type { Layout } from '../../gpu/clipmap/layout.js';
import type { ComputedLevels } from '../../gpu/clipmap/levels.js';
import { bytesOf, Records } from '../../gpu/records.js';
import { cellIndices, indicesPerRow } from '../chunk-indices.js';
import { drawPipeline, preparePipeline, type DrawShader, type Output } from '../pipeline.js';
import type { Painter } from '../scene.js';
import { ChunkChoice } from './choice.js';
import { CHUNKS_PER_LEVEL, chunkSide, fanIndices, type ClipmapChunk, type Focus } from './chunks.js';

/** Draws a clipmap's triangles into the depth buffer. */
export class ClipmapGeometry {
  /** Whether to draw every triangle that it is given, as a cross-check. */
  everyTriangle = false;
  /** A vertex's index is its row in the chunk × this + its column. */
  readonly perRow: number;
  readonly choice: ChunkChoice;
  readonly #levels: ComputedLevels;
  readonly #buffers: Buffers;
  readonly #shader: DrawShader;
  readonly #group: GPUBindGroup;
  readonly #nothing: GPUBindGroup;
  /** Those of a chunk's cells, and then those of a flat chunk. */
  readonly #indices: GPUBuffer;
  readonly #cellIndices: number;
  readonly #records: Records;
  readonly #candidates: GPUBuffer;

  /** `placement` holds ClipmapPlacement of shaders/render/clipmap/placement.wgsl. */
  constructor(device: GPUDevice, layout: Layout, levels: ComputedLevels, placement: GPUBuffer) {
    const { INDEX, STORAGE, VERTEX } = GPUBufferUsage;
    const buffers = (this.#buffers = new Buffers(device, 'clipmap'));
    const side = chunkSide(layout);
    this.#levels = levels;
    this.perRow = indicesPerRow(side);

    const cells = cellIndices(1, side - 1, side - 1, this.perRow);
    this.#indices = buffers.upload('indices', Uint16Array.from([...cells, ...fanIndices(side, this.perRow)]), INDEX);
    this.#cellIndices = cells.length;
    this.#records = new Records('Chunk', CHUNKS_PER_LEVEL * layout.levels);
    this.#candidates = buffers.upload('candidates', this.#records.words, STORAGE | VERTEX);

    const shared = bufferLayout(device, GPUShaderStage.VERTEX | GPUShaderStage.COMPUTE, ['uniform', 'uniform', 'read']);
    const { layout: empty, group: nothing } = emptyGroup(device);
    this.#group = bindBuffers(device, 'terrawave clipmap', shared, [placement, levels.store.uniform, levels.heights]);
    this.#nothing = nothing;
    this.#shader = {
      shader: 'clipmap/depth',
      pass: 'depth',
      groups: [shared, empty],
      attributes: [
        ['uint32x4', bytesOf('Chunk'), 'instance'],
        ['uint32x3', bytesOf('Chunk'), 'instance'],
      ],
    };

    this.choice = new ChunkChoice(device, {
      layout: shared,
      group: this.#group,
      chunks: this.#candidates,
      levels: layout.levels,
      indices: cells.length,
    });
  }

  prepare(output: Output): Promise<unknown> {
    return Promise.all([preparePipeline(output, this.#shader), this.choice.prepare()]);
  }

  /** `candidates` run from the finest level to the coarsest. */
  draw(painter: Painter, focus: Focus, candidates: readonly ClipmapChunk[]): void {
    const cells = this.#cellIndices;
    const uneven = candidates.filter(({ level }) => !this.#levels.isFlat(level)).length;
    this.#upload(candidates);
    if (!this.everyTriangle) this.choice.record(painter, focus, uneven);
    painter.pass('depth', (pass) => {
      const use = (chunks: GPUBuffer): void => {
        for (const half of [0, 1]) pass.setVertexBuffer(half, chunks, (half * bytesOf('Chunk')) / 2);
      };
      pass.setPipeline(drawPipeline(painter.output, this.#shader));
      pass.setBindGroup(0, this.#group);
      pass.setBindGroup(2, this.#nothing);
      pass.setIndexBuffer(this.#indices, 'uint16');
      use(this.#candidates);
      if (this.everyTriangle) return pass.drawIndexed(cells, candidates.length);
      if (uneven < candidates.length)
        pass.drawIndexed(this.#indices.size / 2 - cells, candidates.length - uneven, cells, 0, uneven);
      use(this.choice.chosen);
      pass.drawIndexedIndirect(this.choice.draw, 0);
    });
  }

  destroy(): void {
    this.choice.destroy();
    this.#buffers.destroy();
  }

  #upload(candidates: readonly ClipmapChunk[]): void {
    const { store } = this.#levels;
    candidates.forEach(({ level, first, last, middle }, index) =>
      this.#records.set(
        { first: store.local(level, first), last: store.local(level, last), middle: store.local(level, middle), level },
        index,
      ),
    );
    const used = this.#records.words.subarray(0, (candidates.length * bytesOf('Chunk')) / 4);
    this.#buffers.upload('candidates', used, GPUBufferUsage.STORAGE);
  }
}
