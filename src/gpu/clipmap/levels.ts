import { checkpointsOf, type Checkpoints } from '../../field/detail.js';
import { isAnimated, type Field } from '../../field/field.js';
import { isOverlay, layersOf } from '../../field/formula.js';
import type { Plan } from '../../field/plan.js';
import { BLOCK } from '../constants.js';
import { createChecked } from '../errors.js';
import { ComputedGrid, planesWithin, planOnGpu } from '../grid/gpu-grid.js';
import { planeLength } from '../grid/tiles.js';
import type { Kernel } from '../kernel.js';
import { unpackNormals } from '../packed-normals.js';
import { dealTimestamps } from '../timestamps.js';
import { edgeOf, spacingOf, type Layout } from './layout.js';
import { contains, entered, perAxis, type Pair, type Patch } from './patch.js';
import { LevelStore, type PatchWork } from './store.js';

/** Where a level's window must lie, and the part of it that this frame reads. */
export interface Want {
  readonly window: Patch;
  readonly part: Patch;
}

/** Gives the further work, such as light, that a level needs once its window has moved or been `cropped` to its part. */
export type Finish = (before: Patch | undefined, now: Patch, cropped: boolean) => PatchWork[];

/** The vertices of a patch, row by row. */
export interface PatchData {
  readonly patch: Patch;
  readonly heights: Float32Array;
  /** Unit x, y, z for each vertex. */
  readonly normals: Float32Array;
}

/** What is stored of each vertex. */
const PARTS = ['heights', 'normals', 'checkpoints'] as const;

/** A grid in the shape of a strip, and the groups that copy its parts into the store. */
interface Strip {
  readonly grid: ComputedGrid;
  groups?: GPUBindGroup[];
}

/** What the store has of a level. With a `part`, the rest of the window is left over from earlier. */
interface Held {
  readonly window: Patch;
  readonly part?: Patch;
}

/** Whether time changes a level, and whether its gate leaves it one height throughout. */
interface Traits {
  readonly moving: boolean;
  readonly flat: boolean;
}

/** Each level's plan. It throws unless all can carry the field within the tolerance. */
export function planLevels(field: Field, layout: Layout): Plan[] {
  return Array.from({ length: layout.levels }, (_, level) =>
    planOnGpu(field, { edge: edgeOf(layout, level), spacing: spacingOf(layout, level), gate: layout.gate }),
  );
}

function traitsOf({ recipe }: Field, plan: Plan): Traits {
  const fades = plan.stages.some(({ operation }) => operation && operation.band < Infinity && operation.amplitude > 0);
  return {
    moving: isAnimated({ recipe, stages: plan.stages }),
    flat: !fades && layersOf(plan).every((layer) => layer.terms.length === 0 && !isOverlay(layer)),
  };
}

/** The heights and normals of a clipmap. Each level is the field gated at its own edge, computed by a grid's passes. */
export class ComputedLevels {
  readonly store: LevelStore;
  readonly heights: GPUBuffer;
  readonly normals: GPUBuffer;
  /** One plane after another, each laid out as the heights are. `setField` may replace it. */
  checkpoints: GPUBuffer;
  /** Those that the levels follow, and what they leave for shading. */
  work: { readonly plans: readonly Plan[]; readonly checkpoints: Checkpoints };
  readonly #layout: Layout;
  readonly #planes: number;
  readonly #copy: Kernel;
  /** For each level, a grid of its whole window, and a strip along each axis. */
  readonly #wholes: ComputedGrid[] = [];
  readonly #strips: Strip[][] = [];
  #traits: Traits[];
  #held: (Held | undefined)[] = [];
  #time = NaN;

  static create(device: GPUDevice, field: Field, layout: Layout): Promise<ComputedLevels> {
    const make = (): ComputedLevels => new ComputedLevels(device, field, layout);
    return createChecked(device, 'creating a clipmap', make, (levels) => levels.#addGrids(device, field));
  }

  private constructor(device: GPUDevice, field: Field, layout: Layout) {
    this.#layout = layout;
    this.#planes = planesWithin(device, layout.levels * layout.side ** 2);
    this.work = this.#workFor(field);
    this.#traits = this.work.plans.map((plan) => traitsOf(field, plan));
    this.store = new LevelStore(device, layout);
    this.heights = this.store.reserve('heights');
    this.normals = this.store.reserve('normals');
    this.checkpoints = this.store.reserve('checkpoints', this.work.checkpoints.planes);
    this.#copy = this.store.kernel('clipmap/copy', ['read', 'write']);
  }

  /** Compiles in the background what `setField` would. All its grids share their kernels. */
  prepare(field: Field): Promise<unknown> {
    return this.#wholes[0].prepare(field);
  }

  setField(field: Field): void {
    this.work = this.#workFor(field);
    this.#traits = this.work.plans.map((plan) => traitsOf(field, plan));
    this.checkpoints = this.store.reserve('checkpoints', this.work.checkpoints.planes);
    for (const grid of this.#grids) grid.setField(field);
    for (const strip of this.#strips.flat()) strip.groups = undefined;
    this.#held = [];
  }

  /** If a level is, so are all coarser ones, at the same height. */
  isFlat(level: number): boolean {
    return this.#traits[level].flat;
  }

  holds(wants: readonly Want[], time: number): boolean {
    return wants.every(({ window, part }) => {
      const held = this.#heldAt(window.level, time);
      return held && contains(held.window, window) && contains(held.part ?? window, part);
    });
  }

  /**
   * Computes what these levels lack, of which the first is the coarsest. While time runs, one that moves is thrown away
   * after a frame, so it gets only its part. Submit before the next call.
   */
  encode(
    encoder: GPUCommandEncoder,
    wants: readonly Want[],
    {
      time,
      finish,
      timestampWrites,
    }: { time: number; finish: Finish; timestampWrites?: GPUComputePassTimestampWrites },
  ): void {
    const timestamps = dealTimestamps(timestampWrites);
    const pipeline = this.#copy.pipeline({});
    const run = (grid: ComputedGrid, { level, first, size }: Patch): void => {
      const center = perAxis((axis) => (first[axis] + (size[axis] - 1) / 2) * spacingOf(this.#layout, level));
      grid.encode(encoder, { time, center, timestampWrites: timestamps(false) });
    };
    const copies: PatchWork[] = [];
    const further: PatchWork[] = [];
    const held: Held[] = [];
    const kept = wants.map(({ window }) => this.#heldAt(window.level, time));
    // A level may refuse the place after others have moved.
    this.#held = [];
    for (const [index, { window, part }] of wants.entries()) {
      const { level } = window;
      const before = kept[index]?.part ? undefined : kept[index]?.window;
      const cropped = this.#traits[level].moving && time !== this.#time;
      for (const patch of entered(before, window, this.#layout.step)) {
        const strip = this.#strips[level].find(
          ({ grid }) => grid.columns === patch.size[0] && grid.rows === patch.size[1],
        );
        if (strip) {
          run(strip.grid, patch);
          strip.groups ??= PARTS.map((name) => this.store.bind(this.#copy, [strip.grid[name], this[name]]));
          const parts = strip.groups.map((group, part) => ({
            patch,
            pipeline,
            group,
            planes: this.#planesOf(PARTS[part]),
          }));
          copies.push(...parts.filter(({ planes }) => planes > 0));
        } else {
          this.#restart(encoder, window, cropped ? part : window, run);
        }
      }
      further.push(...finish(before, window, cropped));
      held[level] = { window, part: cropped ? part : undefined };
    }
    const pass = encoder.beginComputePass({ label: 'terrawave clipmap', timestampWrites: timestamps(true) });
    this.store.record(
      pass,
      wants.map(({ window }) => window),
      [...copies, ...further],
    );
    pass.end();
    this.#held = held;
    this.#time = time;
  }

  /** The time of what the levels hold. It is undefined until they have been computed for their field. */
  get time(): number | undefined {
    return this.#held.length > 0 ? this.#time : undefined;
  }

  /** Copies out what is held of each level in use, the finest first. Frames that come after the call do not change it. */
  read(): Promise<PatchData[]> {
    const patches = this.#held.flatMap((held) => (held ? [held.part ?? held.window] : []));
    return Promise.all(
      patches.map(async (patch) => {
        const [heights, normals] = await Promise.all(
          [this.heights, this.normals].map((buffer) => this.store.read(buffer, patch)),
        );
        return { patch, heights: new Float32Array(heights), normals: unpackNormals(new Int16Array(normals)) };
      }),
    );
  }

  destroy(): void {
    for (const grid of this.#grids) grid.destroy();
    this.store.destroy();
  }

  get #grids(): ComputedGrid[] {
    return [...this.#wholes, ...this.#strips.flat().map(({ grid }) => grid)];
  }

  async #addGrids(device: GPUDevice, field: Field): Promise<void> {
    const { levels, side, step, gate } = this.#layout;
    await this.#copy.prepare({});
    for (let level = 0; level < levels; level++) {
      const create = (size: Pair): Promise<ComputedGrid> =>
        ComputedGrid.create(device, field, {
          size,
          extent: (size[0] - 1) * spacingOf(this.#layout, level),
          gate,
          planes: this.#planes,
        });
      this.#wholes[level] = await create([side, side]);
      this.#strips[level] = [];
      for (const along of [0, 1])
        this.#strips[level].push({ grid: await create(perAxis((axis) => (axis === along ? side : step))) });
    }
  }

  #workFor(field: Field): ComputedLevels['work'] {
    return { plans: planLevels(field, this.#layout), checkpoints: checkpointsOf(field, this.#planes) };
  }

  #planesOf(name: (typeof PARTS)[number]): number {
    return name === 'checkpoints' ? this.work.checkpoints.planes : 1;
  }

  /** Nothing of the level is kept, so its addresses need not wrap, and its rows can be copied as they are. */
  #restart(
    encoder: GPUCommandEncoder,
    window: Patch,
    { first, size }: Patch,
    run: (grid: ComputedGrid, at: Patch) => void,
  ): void {
    const { side, levels } = this.#layout;
    const grid = this.#wholes[window.level];
    // In whole blocks, so that the crop seldom changes.
    const [column, row] = perAxis((axis) => BLOCK * Math.floor((first[axis] - window.first[axis]) / BLOCK));
    const ends = perAxis((axis) => BLOCK * Math.ceil((first[axis] + size[axis] - window.first[axis]) / BLOCK));
    const [columns, rows] = [Math.min(ends[0], side) - column, Math.min(ends[1], side) - row];
    grid.crop({ column, row, columns, rows });
    run(grid, window);
    this.store.unwrap(window);
    for (const name of PARTS) {
      for (let plane = 0; plane < this.#planesOf(name); plane++) {
        const from = plane * planeLength(grid) + row * side;
        const to = (plane * levels + window.level) * side ** 2 + row * side;
        encoder.copyBufferToBuffer(grid[name], 4 * from, this[name], 4 * to, 4 * rows * side);
      }
    }
  }

  #heldAt(level: number, time: number): Held | undefined {
    return this.#traits[level].moving && time !== this.#time ? undefined : this.#held[level];
  }
}
