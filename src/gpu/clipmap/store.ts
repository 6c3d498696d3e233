import { bindBuffers, bufferLayout, RECORD_BYTES, type Binding } from '../bindings.js';
import { Buffers } from '../buffers.js';
import { MOST_LEVELS } from '../constants.js';
import { planeLength } from '../grid/tiles.js';
import { Kernel, recordDispatches } from '../kernel.js';
import { readBack } from '../readback.js';
import { bytesOf, pack } from '../records.js';
import type { Layout } from './layout.js';
import { perAxis, type Pair, type Patch } from './patch.js';

/** One kernel's run over one patch. */
export interface PatchWork {
  readonly patch: Patch;
  readonly pipeline: GPUComputePipeline;
  readonly group: GPUBindGroup;
  /** How many times it covers the patch. Default 1. */
  readonly planes?: number;
  /** Where the first of those is stored. Default 0. */
  readonly firstPlane?: number;
}

/** Two strips of each level, each with two heights, normals and checkpoints to store, and to be lit. */
const MOST_PATCHES = 10 * MOST_LEVELS;

/** Holds a value for each vertex of each level. Addresses wrap around, so nothing is copied when a window moves. */
export class LevelStore {
  /** Clipmap in shaders/clipmap/levels.wgsl. */
  readonly uniform: GPUBuffer;
  /** The finest vertex from which the GPU counts, so that its indices are small and never negative. */
  #anchor: Pair = [0, 0];
  /** For each level, a vertex that is kept in its first slot. */
  readonly #origins: Pair[] = [];
  readonly #device: GPUDevice;
  readonly #layout: Layout;
  readonly #buffers: Buffers;
  readonly #patches: GPUBuffer;
  readonly #sharedLayout: GPUBindGroupLayout;
  readonly #sharedGroup: GPUBindGroup;

  constructor(device: GPUDevice, layout: Layout) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#device = device;
    this.#layout = layout;
    this.#buffers = new Buffers(device, 'clipmap');
    this.uniform = this.#buffers.reserve('levels', bytesOf('Clipmap'), usage);
    this.#patches = this.#buffers.reserve('patches', MOST_PATCHES * RECORD_BYTES, usage);
    this.#sharedLayout = bufferLayout(device, GPUShaderStage.COMPUTE, ['uniform']);
    this.#sharedGroup = bindBuffers(device, 'terrawave levels', this.#sharedLayout, [this.uniform]);
  }

  /** A buffer of one word for each vertex, in each plane. One that must grow is replaced. */
  reserve(name: string, planes = 1): GPUBuffer {
    const { levels, side } = this.#layout;
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.#buffers.reserve(name, 4 * Math.max(1, planes * levels * side ** 2), STORAGE | COPY_SRC | COPY_DST);
  }

  /** A shader that includes clipmap/patch.wgsl. `bindings` are its own. */
  kernel(shader: string, bindings: readonly Binding[]): Kernel {
    return new Kernel(this.#device, shader, this.#sharedLayout, ['record', ...bindings]);
  }

  bind(kernel: Kernel, buffers: readonly GPUBuffer[]): GPUBindGroup {
    return kernel.bind([{ buffer: this.#patches, size: RECORD_BYTES }, ...buffers]);
  }

  /** Starts a level afresh, with this window in plain rows. */
  unwrap({ level, first }: Patch): void {
    this.#origins[level] = first;
  }

  /** The column and row of its level's part of a buffer in which a vertex is kept. */
  slotOf(level: number, vertex: Pair): Pair {
    const { side } = this.#layout;
    return perAxis((axis) => (((vertex[axis] - this.#origins[level][axis]) % side) + side) % side);
  }

  /** A patch's words in one of the store's buffers, in plain rows, as they are at the call. */
  async read(buffer: GPUBuffer, { level, first, size: [columns, rows] }: Patch): Promise<ArrayBuffer> {
    const { side } = this.#layout;
    const [left, top] = this.slotOf(level, first);
    const bytes = 4 * side ** 2;
    const stored = new Uint32Array(
      await readBack(this.#device, bytes, (encoder, staging) =>
        encoder.copyBufferToBuffer(buffer, level * bytes, staging, 0, bytes),
      ),
    );
    return new Uint32Array(columns * rows).map(
      (_, at) => stored[((top + Math.floor(at / columns)) % side) * side + ((left + (at % columns)) % side)],
    ).buffer;
  }

  /** A level's vertex, counted from the anchor. */
  local(level: number, [column, row]: Pair): Pair {
    return [column - this.#anchor[0] / 2 ** level, row - this.#anchor[1] / 2 ** level];
  }

  /** Moves the levels to these windows, of which the first is the coarsest, and records the work in order. */
  record(pass: GPUComputePassEncoder, windows: readonly Patch[], works: readonly PatchWork[]): void {
    const { side, levels, half, rim } = this.#layout;
    const [{ level: top, first: corner }] = windows;
    this.#anchor = [corner[0] * 2 ** top, corner[1] * 2 ** top];
    const wraps = new Array<number>(4 * MOST_LEVELS).fill(0);
    for (const { level, first } of windows) {
      const slot = this.slotOf(level, first);
      this.local(level, first).forEach((index, axis) => (wraps[4 * level + axis] = slot[axis] - index));
    }
    this.#buffers.upload(
      'levels',
      pack('Clipmap', [{ side, top: levels - 1, half, rim, wraps }]),
      GPUBufferUsage.UNIFORM,
    );

    const patches = works.map(({ patch: { level, first, size }, firstPlane = 0 }) => ({
      firstPlane,
      first: this.local(level, first),
      size,
      level,
      planeLength: planeLength({ columns: size[0], rows: size[1] }),
    }));
    const dispatches = works.map(({ patch: { size }, pipeline, group, planes }, index) => {
      const workgroups = [Math.ceil(size[0] / 8), Math.ceil(size[1] / 8), planes] as const;
      return { pipeline, group, offsets: [index * RECORD_BYTES], workgroups };
    });
    this.#buffers.upload('patches', pack('Patch', patches, RECORD_BYTES), GPUBufferUsage.UNIFORM);
    pass.setBindGroup(0, this.#sharedGroup);
    recordDispatches(pass, dispatches);
  }

  destroy(): void {
    this.#buffers.destroy();
  }
}
