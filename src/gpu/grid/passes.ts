import type { Grid, GridWindow } from '../../field/grid.js';
import { RECORD_BYTES, type Binding } from '../bindings.js';
import { Buffers } from '../buffers.js';
import { Kernel, type Dispatch } from '../kernel.js';
import type { Flags } from '../shaders.js';
import type { SplitLayers } from './plan.js';
import { cropTile, packTiles, planTiling, wideColumns, type Tile } from './tiles.js';

/** A buffer that the last pass writes. */
export interface Output {
  readonly buffer: GPUBuffer;
  readonly bytesPerVertex: number;
}

/** Gives the dispatches that compute a part of the window, or all of it. They hold until the next call. */
export type Cover = (part?: GridWindow) => Dispatch[];

/** Run in shaders/grid/tile.wgsl. */
interface Run {
  readonly first: number;
  readonly end: number;
  readonly base?: number;
  readonly mode?: string;
}

// The places of the runs among their records. Those of the product pass come last.
const [TABLE_RUN, WEIGHTS_RUN, DIRECT_RUN, FIRST_PRODUCT_RUN] = [0, 1, 2, 3];

/** As in shaders/grid/output.wgsl. */
const STRIP_ROWS = 16;

function packRuns(runs: readonly Run[]): Uint32Array {
  const words = new Uint32Array((runs.length * RECORD_BYTES) / 4);
  const floats = new Float32Array(words.buffer);
  runs.forEach(({ first, end, base = 0, mode }, index) => {
    const at = (index * RECORD_BYTES) / 4;
    words.set([first, end, 0, Number(mode === 'mask')], at);
    floats[at + 2] = base;
  });
  return words;
}

function directFlags(flags: Flags): Flags {
  return { ...flags, space: false, shading: false };
}

/** The kernels of shaders/grid/ and their working memory. */
export class GridPasses {
  readonly #buffers: Buffers;
  readonly #outputs: readonly Output[];
  readonly #wide: boolean;
  readonly #mostVertices: number;
  readonly #table: Kernel;
  readonly #weights: Kernel;
  readonly #product: Kernel;
  readonly #direct: Kernel;
  readonly #output: Kernel;

  /**
   * `outputs` are the heights and packed normals, then optionally the position and normal vectors.
   * `wide` picks the variants of the product and output passes that suit a software adapter.
   */
  constructor(device: GPUDevice, fieldLayout: GPUBindGroupLayout, outputs: readonly Output[], wide: boolean) {
    const kernel = (name: string, ...bindings: Binding[]): Kernel =>
      new Kernel(device, `grid/${name}`, fieldLayout, ['record', 'record', ...bindings]);
    this.#buffers = new Buffers(device, 'grid');
    this.#outputs = outputs;
    this.#wide = wide;
    this.#mostVertices =
      device.limits.maxStorageBufferBindingSize / Math.max(...outputs.map((each) => each.bytesPerVertex));
    this.#table = kernel('table', 'read', 'write');
    this.#weights = kernel('weights', 'read', 'write');
    this.#product = kernel('product', 'read', 'read', 'write');
    this.#direct = kernel('direct', 'write');
    this.#output = kernel('output', 'read', ...outputs.map((): Binding => 'write'));
  }

  /** Compiles all that any field with these flags can need. */
  async prepare(flags: Flags): Promise<void> {
    await Promise.all([
      this.#table.prepare(flags),
      this.#weights.prepare({}),
      this.#product.prepare({ masked: false, wide: this.#wide }),
      this.#product.prepare({ masked: true, wide: this.#wide }),
      this.#direct.prepare(directFlags(flags)),
      ...[...new Set([false, this.#wide])].map((wide) => this.#output.prepare(this.#outputFlags(wide))),
    ]);
  }

  /** Sets up the buffers for these layers. */
  schedule(grid: Grid, { separable, direct, curved }: SplitLayers, flags: Flags): Cover {
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    const tiling = planTiling(grid, separable, this.#mostVertices);
    const { tableJobs, productJobs, runs } = tiling.plan;
    const allRuns: Run[] = [
      { first: 0, end: tableJobs.length },
      { first: tableJobs.length, end: tableJobs.length + productJobs.length },
      { first: separable.length, end: separable.length + direct.length },
      ...runs,
    ];
    const records = [
      {
        buffer: this.#buffers.reserve('tiles', tiling.tiles.length * RECORD_BYTES, UNIFORM | COPY_DST),
        size: RECORD_BYTES,
      },
      { buffer: this.#buffers.upload('runs', packRuns(allRuns), UNIFORM), size: RECORD_BYTES },
    ];
    const jobs = this.#buffers.upload('jobs', Uint32Array.from([...tableJobs, ...productJobs].flat()), STORAGE);
    const table = this.#buffers.reserve('table', tiling.bytes.table, STORAGE);
    const products = this.#buffers.reserve('products', tiling.bytes.products, STORAGE);
    const sums = this.#buffers.reserve('sums', tiling.bytes.sums, STORAGE);

    const tablePass = { pipeline: this.#table.pipeline(flags), group: this.#table.bind([...records, jobs, table]) };
    const weightsPass = {
      pipeline: this.#weights.pipeline({}),
      group: this.#weights.bind([...records, jobs, products]),
    };
    const directPass = {
      pipeline: this.#direct.pipeline(directFlags(flags)),
      group: this.#direct.bind([...records, sums]),
    };
    const productGroup = this.#product.bind([...records, products, table, sums]);
    const [sumPipeline, maskedPipeline] = [false, true].map((masked) =>
      this.#product.pipeline({ masked, wide: this.#wide }),
    );
    const outputPipelines = [this.#wide, false].map((wide) => this.#output.pipeline(this.#outputFlags(wide)));
    const outputGroups = tiling.tiles.map(({ bound }) => {
      const outputs = this.#outputs.map(({ buffer, bytesPerVertex }) => ({
        buffer,
        offset: bound.first * bytesPerVertex,
        size: bound.count * bytesPerVertex,
      }));
      return this.#output.bind([...records, sums, ...outputs]);
    });

    const dispatchesOf = ({ window, blocks: [across, down] }: Tile, tile: number): Dispatch[] => {
      if (window.columns === 0 || window.rows === 0) return [];
      const over = (
        run: number,
        invocations: number,
        perWorkgroup: number,
      ): Pick<Dispatch, 'offsets' | 'workgroups'> => ({
        offsets: [tile * RECORD_BYTES, run * RECORD_BYTES],
        workgroups: [Math.ceil(invocations / perWorkgroup), 1],
      });
      const inFours = wideColumns(window, this.#wide);
      return [
        { ...tablePass, ...over(TABLE_RUN, 2 * across * tableJobs.length, 64) },
        { ...weightsPass, ...over(WEIGHTS_RUN, productJobs.length * down, 64) },
        ...runs.map(({ mode }, index) => ({
          pipeline: mode === 'masked' ? maskedPipeline : sumPipeline,
          group: productGroup,
          ...over(FIRST_PRODUCT_RUN + index, (across * down) / (this.#wide ? 2 : 1), 32),
        })),
        {
          ...directPass,
          ...over(DIRECT_RUN, direct.length > 0 || curved ? (window.columns + 2) * (window.rows + 2) : 0, 128),
        },
        ...[inFours / 4, window.columns - inFours].map((strips, variant) => ({
          pipeline: outputPipelines[variant],
          group: outputGroups[tile],
          ...over(0, strips * Math.ceil(window.rows / STRIP_ROWS), 64),
        })),
      ].filter(({ workgroups }) => workgroups[0] > 0);
    };
    return (part) => {
      const tiles = part ? tiling.tiles.map((tile) => cropTile(grid.window, tile, part)) : tiling.tiles;
      this.#buffers.upload('tiles', packTiles(grid, { ...tiling, tiles }, this.#wide), UNIFORM);
      return tiles.flatMap(dispatchesOf);
    };
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  #outputFlags(wide: boolean): Flags {
    return { vectors: this.#outputs.length > 2, wide };
  }
}
