import { bindBuffers, bufferLayout, RECORD_BYTES, type Binding } from '../bindings.js';
import { Buffers } from '../buffers.js';
import { Kernel, recordDispatches } from '../kernel.js';
import { MOST_LEVELS, type Layout } from './layout.js';
import { perAxis, type Pair, type Patch } from './patch.js';

/** One kernel's run over one patch. */
export interface PatchWork {
  readonly patch: Patch;
  readonly pipeline: GPUComputePipeline;
  readonly group: GPUBindGroup;
}

/** Two strips of each level, to be stored and to be lit. */
const MOST_PATCHES = 4 * MOST_LEVELS;

/** Before the levels in Clipmap of shaders/clipmap/levels.wgsl. */
const HEAD_WORDS = 4;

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
    this.uniform = this.#buffers.reserve('levels', 4 * (HEAD_WORDS + 4 * MOST_LEVELS), usage);
    this.#patches = this.#buffers.reserve('patches', MOST_PATCHES * RECORD_BYTES, usage);
    this.#sharedLayout = bufferLayout(device, GPUShaderStage.COMPUTE, ['uniform']);
    this.#sharedGroup = bindBuffers(device, 'terrawave levels', this.#sharedLayout, [this.uniform]);
  }

  /** A buffer of one word for each vertex. */
  reserve(name: string): GPUBuffer {
    const { levels, side } = this.#layout;
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.#buffers.reserve(name, 4 * levels * side ** 2, STORAGE | COPY_SRC | COPY_DST);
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

  /** A level's vertex, counted from the anchor. */
  local(level: number, [column, row]: Pair): Pair {
    return [column - this.#anchor[0] / 2 ** level, row - this.#anchor[1] / 2 ** level];
  }

  /** Moves the levels to these windows, of which the first is the coarsest, and records the work in order. */
  record(pass: GPUComputePassEncoder, windows: readonly Patch[], works: readonly PatchWork[]): void {
    const { side, levels, half, rim } = this.#layout;
    const [{ level: top, first: corner }] = windows;
    this.#anchor = [corner[0] * 2 ** top, corner[1] * 2 ** top];
    const words = new Uint32Array(this.uniform.size / 4);
    words.set([side, levels - 1, half, rim]);
    for (const { level, first } of windows) {
      const slot = this.slotOf(level, first);
      const wrap = this.local(level, first).map((index, axis) => slot[axis] - index);
      words.set(wrap, HEAD_WORDS + 4 * level);
    }
    this.#device.queue.writeBuffer(this.uniform, 0, words);

    const records = new Uint32Array((works.length * RECORD_BYTES) / 4);
    const dispatches = works.map(({ patch: { level, first, size }, ...work }, index) => {
      records.set([...this.local(level, first), ...size, level], (index * RECORD_BYTES) / 4);
      const workgroups = [Math.ceil(size[0] / 8), Math.ceil(size[1] / 8)] as const;
      return { ...work, offsets: [index * RECORD_BYTES], workgroups };
    });
    this.#buffers.upload('patches', records, GPUBufferUsage.UNIFORM);
    pass.setBindGroup(0, this.#sharedGroup);
    recordDispatches(pass, dispatches);
  }

  destroy(): void {
    this.#buffers.destroy();
  }
}
