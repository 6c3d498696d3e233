import * as z from 'zod';
import { makeRoom } from '../../erosion/tiles.js';
import { InputError } from '../../errors.js';
import { bytesFor, wantedBy } from '../../field/ahead.js';
import { supplyWithRoom } from '../../field/supply.js';
import { checkpointsOf } from '../../field/detail.js';
import { requireField, type Field } from '../../field/field.js';
import { resolveGrid, type Grid, type GridOptions, type GridWindow } from '../../field/grid.js';
import { withWater } from '../../field/maps.js';
import { planField, type Plan, type Resolution } from '../../field/plan.js';
import { requirePrecision } from '../../field/precision.js';
import { warnOfMistakes } from '../../recipe/mistaken-options.js';
import { requireFinite, validate } from '../../recipe/validate.js';
import { real } from '../../recipe/values.js';
import { isSoftware } from '../adapter.js';
import { Buffers } from '../buffers.js';
import { checked, createChecked } from '../errors.js';
import { unpackNormals } from '../packed-normals.js';
import { readBuffer } from '../readback.js';
import { supplyFor } from '../supply.js';
import { GridPasses, type GridWork, type OutputBuffer } from './passes.js';
import { GPU_CAPACITY, planeLength } from './tiles.js';

export interface GpuGridOptions extends GridOptions {
  /**
   * The caller's STORAGE buffers, of 12 bytes a vertex, to fill with tightly packed float32x3 vectors.
   * Positions are measured from the grid's centre, so they stay precise far from the origin.
   */
  output?: { positions: GPUBuffer; normals: GPUBuffer };
}

/** With the choices that a clipmap and the tests make. */
export interface ComputedGridOptions extends GpuGridOptions {
  /** `pointwise` evaluates every term at every vertex, as a cross-check. Default `planned`. */
  kernel?: 'planned' | 'pointwise';
  /** The most planes of checkpoints to leave for shading. Grids that give any number share their kernels. */
  planes?: number;
  /** Whether to wait for the erosion under the grid. Default false. */
  prefetched?: boolean;
}

export interface EncodeOptions {
  /** In seconds. Default 0. */
  time?: number;
  /** The (x, z) of the grid's middle for this frame. Default: the grid's own. */
  center?: readonly [number, number];
  /** Passed on to the compute pass. */
  timestampWrites?: GPUComputePassTimestampWrites;
}

export interface PrefetchOptions {
  /** The one that `setField` will be given. Default: the current one. */
  field?: Field;
  /** The (x, z) around which `encode` will compute. Default: the grid's own middle. */
  center?: readonly [number, number];
  signal?: AbortSignal;
}

export const prefetchSchema = z.strictObject({
  field: z.custom<Field>().optional(),
  center: z.tuple([real, real]).optional(),
  signal: z.instanceof(AbortSignal, { error: "Give an AbortController's signal." }).optional(),
});

/** A height field computed into GPU buffers. Both are STORAGE | VERTEX | COPY_SRC, row-major and tightly packed. */
export interface GpuGrid {
  /** One float32 a vertex. */
  readonly heights: GPUBuffer;
  /** One snorm16x2 a vertex, holding x and z. The normal is normalize(x, 1 − |x| − |z|, z). */
  readonly normals: GPUBuffer;
  /** The size of the buffers, in vertices: the window's, if one was given. */
  readonly columns: number;
  readonly rows: number;
  /** The distance between neighbouring vertices. */
  readonly spacing: number;
  /** Records the passes that write the buffers. Submit the encoder before the next `encode` or `setField`. */
  encode(encoder: GPUCommandEncoder, options?: EncodeOptions): void;
  /** Changes the field and keeps the size. New numbers compile nothing; a new kind of layer, noise or mask does, once. */
  setField(field: Field): void;
  /** Computes in the background the erosion that `encode` will read, which it would otherwise do on the spot. */
  prefetch(options?: PrefetchOptions): Promise<void>;
  /** What the last submitted `encode` wrote, with normals as unit x, y, z. */
  read(): Promise<{ heights: Float32Array; normals: Float32Array }>;
  /** Frees the grid's own buffers. The device and the caller's buffers are left alone. */
  destroy(): void;
}

/** What the last `encode` computed. */
export interface Contents extends GridWork {
  readonly time: number;
}

/** Shading reads no more of a vertex than this many words of checkpoints. */
const MOST_PLANES = 14;

/** How many planes of checkpoints one binding has room for, with this many words in each. */
export function planesWithin(device: GPUDevice, length: number): number {
  return Math.min(MOST_PLANES, Math.floor(device.limits.maxStorageBufferBindingSize / (4 * length)));
}

/** The plan that a GPU grid follows. */
export function planOnGpu(field: Field, resolution: Resolution): Plan {
  return planField(field, resolution, GPU_CAPACITY);
}

function callerOutputs({ output }: GpuGridOptions, vertices: number): OutputBuffer[] {
  if (!output) return [];
  if (output.positions === output.normals)
    throw new InputError('output.positions and output.normals are one buffer. Give two.');
  return (['positions', 'normals'] as const).map((name) => {
    const buffer = output[name] as GPUBuffer | undefined;
    if (!buffer || buffer.size < 12 * vertices || !(buffer.usage & GPUBufferUsage.STORAGE)) {
      throw new InputError(
        `output.${name} cannot hold the grid. Give a STORAGE buffer of at least ${12 * vertices} bytes.`,
      );
    }
    return { buffer, bytesPerVertex: 12 };
  });
}

export class ComputedGrid implements GpuGrid {
  readonly heights: GPUBuffer;
  readonly normals: GPUBuffer;
  readonly columns: number;
  readonly rows: number;
  contents: Contents | undefined;
  readonly #device: GPUDevice;
  readonly #options: ComputedGridOptions;
  readonly #buffers: Buffers;
  readonly #passes: GridPasses;
  #work: Omit<Contents, 'time'> | undefined;
  #part: GridWindow | undefined;
  #releaseRoom: (() => void) | undefined;

  static create(device: GPUDevice, field: Field, options: ComputedGridOptions = {}): Promise<ComputedGrid> {
    const make = (): ComputedGrid => new ComputedGrid(device, field, options);
    return createChecked(device, 'creating a grid', make, async (grid) => {
      await grid.prepare(field);
      await checked(device, 'creating a grid', () => grid.#adopt(field));
      if (options.prefetched) await grid.prefetch();
    });
  }

  private constructor(device: GPUDevice, field: Field, options: ComputedGridOptions) {
    const { columns, rows, window } = resolveGrid(field, options);
    const bytes = 4 * window.columns * window.rows;
    if (bytes > device.limits.maxBufferSize) {
      throw new InputError(
        `size asks for ${window.columns}×${window.rows} vertices, but a buffer on this device holds ` +
          `${device.limits.maxBufferSize / 4}. Use a smaller size, or compute the grid in windows.`,
      );
    }
    const vectors = callerOutputs(options, bytes / 4);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_SRC;
    this.#device = device;
    this.#options = { ...options, size: [columns, rows], window };
    this.columns = window.columns;
    this.rows = window.rows;
    this.#buffers = new Buffers(device, 'grid');
    this.heights = this.#buffers.reserve('heights', bytes, usage);
    this.normals = this.#buffers.reserve('normals', bytes, usage);
    const own = [this.heights, this.normals].map((buffer) => ({ buffer, bytesPerVertex: 4 }));
    this.#passes = new GridPasses(device, [...own, ...vectors], {
      vectors: vectors.length > 0,
      checkpoints: options.planes !== undefined,
    });
  }

  get spacing(): number {
    return this.#live().grid.spacing;
  }

  /** See `GridPasses`. */
  get checkpoints(): GPUBuffer {
    return this.#passes.checkpoints;
  }

  /** Compiles in the background what `setField` would. */
  prepare(field: Field): Promise<unknown> {
    return this.#passes.prepare(field);
  }

  setField(field: Field): void {
    this.#live();
    this.#adopt(field);
  }

  async prefetch(options: PrefetchOptions = {}): Promise<void> {
    const { field = this.#live().field, center, signal } = validate(prefetchSchema, options, 'the options');
    requireField(field);
    const wanted = wantedBy(field, resolveGrid(field, { ...this.#options, center: center ?? this.#options.center }));
    await supplyWithRoom(supplyFor(this.#device), field, wanted, signal);
  }

  /** Until the field changes, `encode` writes only this part of the buffers, with the same bits. */
  crop(part: GridWindow): void {
    this.#live();
    if ((['column', 'row', 'columns', 'rows'] as const).every((key) => part[key] === this.#part?.[key])) return;
    this.#passes.crop((this.#part = part));
  }

  encode(encoder: GPUCommandEncoder, options: EncodeOptions = {}): void {
    warnOfMistakes('GpuGrid.encode', options);
    const { time = 0, center, timestampWrites } = options;
    const work = this.#live();
    const grid: Grid = center ? { ...work.grid, center: [center[0], center[1]] } : work.grid;
    requireFinite('time', time);
    const t = work.field.recipe.timeScale * time;
    requirePrecision(work.plan, grid, t);
    this.#passes.encode(encoder, grid, t, timestampWrites);
    this.contents = { ...work, grid, time };
  }

  async read(): Promise<{ heights: Float32Array; normals: Float32Array }> {
    this.#live();
    if (!this.contents)
      throw new Error('The grid holds nothing yet. Call encode, and submit the encoder, before read.');
    const [heights, normals] = await Promise.all([
      readBuffer(this.#device, this.heights),
      readBuffer(this.#device, this.normals),
    ]);
    return { heights: new Float32Array(heights), normals: unpackNormals(new Int16Array(normals)) };
  }

  destroy(): void {
    this.#work = this.contents = undefined;
    this.#releaseRoom?.();
    this.#buffers.destroy();
    this.#passes.destroy();
  }

  #live(): Omit<Contents, 'time'> {
    if (!this.#work) throw new Error('This grid was destroyed. Make a new one with createGpuGrid.');
    return this.#work;
  }

  #adopt(field: Field): void {
    const grid = resolveGrid(field, this.#options);
    const room = Math.min(this.#options.planes ?? 0, planesWithin(this.#device, planeLength(grid.window)));
    const checkpoints = checkpointsOf(field, room);
    const planned = checkpoints.water === undefined ? field : withWater(field);
    const plan = this.#options.kernel === 'pointwise' ? planField(planned, grid, false) : planOnGpu(planned, grid);
    const work = { field, plan, grid, checkpoints };
    this.#passes.schedule(work);
    this.#work = work;
    this.#part = undefined;
    this.#releaseRoom?.();
    this.#releaseRoom = makeRoom(bytesFor(wantedBy(field, grid)));
  }
}

/**
 * Makes the buffers and pipelines that compute a field over a grid, on the caller's device.
 *
 * @example
 * const grid = await createGpuGrid(device, field, { size: 1024 });
 * const encoder = device.createCommandEncoder();
 * grid.encode(encoder, { time: 2 });
 * device.queue.submit([encoder.finish()]);
 */
export function createGpuGrid(device: GPUDevice, field: Field, options?: GpuGridOptions): Promise<GpuGrid> {
  warnOfMistakes('createGpuGrid', options);
  const prefetched = !isSoftware(device.adapterInfo);
  return ComputedGrid.create(device, field, { ...options, kernel: undefined, planes: undefined, prefetched });
}
