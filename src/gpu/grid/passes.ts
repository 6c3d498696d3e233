import { groundRead, swingOf } from '../../field/ahead.js';
import { carriedWhole, type Checkpoints } from '../../field/detail.js';
import type { Field } from '../../field/field.js';
import { allTerms, layersOf } from '../../field/formula.js';
import type { Grid, GridWindow } from '../../field/grid.js';
import { withWater } from '../../field/maps.js';
import type { Plan, PlannedLayer } from '../../field/plan.js';
import { RECORD_BYTES } from '../bindings.js';
import { Buffers } from '../buffers.js';
import { recordDispatches, type Dispatch } from '../kernel.js';
import { pack } from '../records.js';
import { gridOrigin, TermTable } from '../term-table.js';
import { KeptWork, type KeptDispatch } from './kept-work.js';
import { gridKernels, prepareGridKernels, type KernelName, type KernelOptions } from './kernels.js';
import { jobsOf, listRuns, type Run } from './runs.js';
import { cropTile, packTiles, planeLength, planTiling, type Tile } from './tiles.js';

/** A buffer that the last pass writes. */
export interface OutputBuffer {
  readonly buffer: GPUBuffer;
  readonly bytesPerVertex: number;
  /** The vertex of the buffer at which the window starts. Default 0. */
  readonly start?: number;
}

/** A plan for one grid. */
export interface GridWork {
  readonly field: Field;
  readonly plan: Plan;
  readonly grid: Grid;
  readonly checkpoints: Checkpoints;
}

/** Runs the kernels of shaders/grid, and owns their working memory. */
export class GridPasses {
  /** Planes of one word a vertex, each as long as `planeLength` says. `schedule` may replace it. */
  checkpoints: GPUBuffer;
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  readonly #terms: TermTable;
  readonly #kept: KeptWork;
  readonly #outputs: readonly OutputBuffer[];
  readonly #options: KernelOptions;
  /** Gives the dispatches for a part of the window, or for all of it. */
  #cover: ((part?: GridWindow) => KeptDispatch[]) | undefined;
  #dispatches: Dispatch[] = [];

  /** `outputs` are the heights and packed normals, then optionally the position and normal vectors. */
  constructor(device: GPUDevice, outputs: readonly OutputBuffer[], options: KernelOptions) {
    this.#device = device;
    this.#buffers = new Buffers(device, 'grid');
    this.#terms = new TermTable(device, GPUShaderStage.COMPUTE);
    this.#kept = new KeptWork(device);
    this.#outputs = outputs;
    this.#options = options;
    this.checkpoints = this.#reserve('checkpoints', 0);
  }

  /** Compiles in the background all that any plan of this field can need. */
  prepare(field: Field): Promise<unknown> {
    return prepareGridKernels(this.#device, this.#formulaOf(field), this.#options);
  }

  schedule({ field, plan, grid, checkpoints }: GridWork): void {
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    const widest = Math.max(...this.#outputs.map(({ bytesPerVertex }) => bytesPerVertex));
    const tiling = planTiling(grid, plan, this.#device.limits.maxStorageBufferBindingSize / widest);
    const runs = listRuns(plan, tiling, checkpoints);
    this.#terms.set(plan, grid.spacing, {
      gatedFrom: field,
      more: checkpoints.swings.map((source) => swingOf(field, source, grid)),
      size: groundRead(grid).size,
      term: (index) => tiling.tables.terms.get(index),
      layer({ origin }: PlannedLayer, first) {
        const plane = origin && checkpoints.slopes.get(origin);
        return origin && plane !== undefined ? { plane, whole: first + carriedWhole(plan, origin) } : undefined;
      },
    });

    const records = [
      this.#buffers.reserve('tiles', tiling.tiles.length * RECORD_BYTES, UNIFORM | COPY_DST),
      this.#buffers.upload(
        'runs',
        pack(
          'Run',
          runs.map(({ record }) => record),
          RECORD_BYTES,
        ),
        UNIFORM,
      ),
    ].map((buffer) => ({ buffer, size: RECORD_BYTES }));
    const jobWords = pack('Job', jobsOf(tiling));
    const jobs = this.#reserve('jobs', jobWords.byteLength);
    this.#buffers.upload('jobs', jobWords, STORAGE);
    const [factors, products, tables, sums] = (['factors', 'products', 'tables', 'sums'] as const).map((name) =>
      this.#reserve(name, tiling.bytes[name]),
    );
    const origins = this.#reserve('origins', 4 * layersOf(plan).flatMap(allTerms).length);
    const length = planeLength(grid.window);
    this.checkpoints = this.#reserve('checkpoints', 4 * length * checkpoints.planes);
    const own: Partial<Record<KernelName, GPUBuffer[]>> = {
      factors: [jobs, factors],
      weights: [jobs, products],
      product: [products, factors, sums],
      addProduct: [products, factors, sums],
      table: [jobs, tables, origins],
      tabled: [tables, origins, sums, this.checkpoints],
      pointwise: [sums],
      overlay: [sums],
      swings: [this.checkpoints],
      operate: [sums],
    };
    const outputsOf = ({ plane }: Run, { bound }: Tile): GPUBufferBinding[] => {
      const planes = [0, 1].map((next) => ({
        buffer: this.checkpoints,
        bytesPerVertex: 4,
        start: ((plane ?? 0) + next) * length,
      }));
      return (plane === undefined ? this.#outputs : planes).map(({ buffer, bytesPerVertex, start = 0 }) => ({
        buffer,
        offset: (start + bound.first) * bytesPerVertex,
        size: bound.count * bytesPerVertex,
      }));
    };

    const kernels = gridKernels(this.#device, this.#formulaOf(field), this.#options);
    const groups = new Map<string, GPUBindGroup>();
    const dispatchOf = (run: Run, index: number, tile: Tile, number: number): KeptDispatch[] => {
      const [across, down = 1] = [run.workgroups(tile)].flat().map(Math.ceil);
      if (across * tile.window.columns * tile.window.rows === 0) return [];
      const { kernel, flags } = kernels[run.kernel];
      const key = own[run.kernel] ? run.kernel : `${index} ${number}`;
      const group =
        groups.get(key) ?? kernel.bind([...records, ...(own[run.kernel] ?? [sums, ...outputsOf(run, tile)])]);
      groups.set(key, group);
      const offsets = [number * RECORD_BYTES, index * RECORD_BYTES];
      return [{ pipeline: kernel.pipeline(flags), group, offsets, workgroups: [across, down], kept: run.kept }];
    };
    this.#cover = (part) => {
      const tiles = part ? tiling.tiles.map((tile) => cropTile(grid.window, tile, part)) : tiling.tiles;
      this.#buffers.upload('tiles', packTiles(grid, { ...tiling, tiles }), UNIFORM);
      return tiles.flatMap((tile, number) => runs.flatMap((run, index) => dispatchOf(run, index, tile, number)));
    };
    this.crop();
  }

  /** Until the next call, `encode` computes only this part of the window. */
  crop(part?: GridWindow): void {
    this.#dispatches = this.#kept.hold(this.#cover?.(part) ?? []);
  }

  /** `grid` is the scheduled one, perhaps with another centre, and `t` the scaled time. */
  encode(encoder: GPUCommandEncoder, grid: Grid, t: number, timestampWrites?: GPUComputePassTimestampWrites): void {
    this.#terms.place(gridOrigin(grid), t, groundRead(grid).corner);
    const pass = encoder.beginComputePass({ label: 'terrawave grid', timestampWrites });
    pass.setBindGroup(0, this.#terms.group);
    recordDispatches(pass, this.#dispatches);
    pass.end();
    this.#kept.finish(encoder, grid.center.join());
  }

  destroy(): void {
    for (const owner of [this.#buffers, this.#terms, this.#kept]) owner.destroy();
  }

  #formulaOf(field: Field): Field {
    return this.#options.checkpoints ? withWater(field) : field;
  }

  /** A binding needs room for one element, even where a plan has no use for it. */
  #reserve(name: string, bytes: number): GPUBuffer {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.#buffers.reserve(name, Math.max(bytes, 64), STORAGE | COPY_SRC | COPY_DST);
  }
}
