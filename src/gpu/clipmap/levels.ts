import { checkpointsOf, type Checkpoints } from '../../field/detail.js';
import type { Field } from '../../field/field.js';
import type { Plan } from '../../field/plan.js';
import { BLOCK } from '../constants.js';
import { createChecked } from '../errors.js';
import { ComputedGrid, planesWithin } from '../grid/gpu-grid.js';
import { planeLength } from '../grid/tiles.js';
import type { Kernel } from '../kernel.js';
import { unpackNormals } from '../packed-normals.js';
import { dealTimestamps } from '../timestamps.js';
import { centerOf, spacingOf, type Layout } from './layout.js';
import { contains, entered, perAxis, type Pair, type Patch } from './patch.js';
import { drawnField, planLevels, traitsOf, type Traits } from './plans.js';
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
  readonly drawn: Float32Array;
  /** The heights that go with the normals. */
  readonly heights: Float32Array;
  /** Unit x, y, z for each vertex. */
  readonly normals: Float32Array;
}

/** The grids of one rectangle. They are one and the same unless the layout `hasSilhouette`. */
interface Grids {
  readonly shaded: ComputedGrid;
  readonly drawn: ComputedGrid;
  /** For a strip, the groups that copy its parts into the store. */
  groups?: GPUBindGroup[];
}

/** Planes of a grid's buffer, and where they are stored. */
interface Part {
  readonly from: GPUBuffer;
  readonly to: GPUBuffer;
  readonly firstPlane: number;
  readonly planes: number;
}

function eachOf({ shaded, drawn }: Grids): ComputedGrid[] {
  return shaded === drawn ? [shaded] : [shaded, drawn];
}

/** What the store has of a level. With a `part`, the rest of the window is left over from earlier. */
interface Held {
  readonly window: Patch;
  readonly part?: Patch;
}

/** The heights and normals of a clipmap. Each level is the field gated at its own edge, computed by a grid's passes. */
export class ComputedLevels {
  readonly store: LevelStore;
  readonly heights: GPUBuffer;
  readonly normals: GPUBuffer;
  /** The heights that go with the normals, and then each plane, all laid out alike. `setField` may replace it. */
  checkpoints: GPUBuffer;
  /** The plans that the levels follow, and what they leave for shading. */
  work: { readonly plans: readonly Plan[]; readonly checkpoints: Checkpoints };
  /** The field of the heights that are drawn. */
  drawn: Field;
  readonly #layout: Layout;
  readonly #planes: number;
  readonly #copy: Kernel;
  /** For each level, its whole window, and a strip along each axis. */
  readonly #wholes: Grids[] = [];
  readonly #strips: Grids[][] = [];
  #traits: Traits[];
  #held: (Held | undefined)[] = [];
  #time = NaN;

  static create(device: GPUDevice, field: Field, layout: Layout): Promise<ComputedLevels> {
    const make = (): ComputedLevels => new ComputedLevels(device, field, layout);
    return createChecked(device, 'creating a clipmap', make, (levels) => levels.#addGrids(device, field));
  }

  private constructor(device: GPUDevice, field: Field, layout: Layout) {
    this.#layout = layout;
    this.#planes = planesWithin(device, layout.levels * layout.side ** 2) - 1;
    this.work = this.#workFor(field);
    this.drawn = drawnField(field, layout);
    this.#traits = traitsOf(this.drawn, layout);
    this.store = new LevelStore(device, layout);
    this.heights = this.store.reserve('heights');
    this.normals = this.store.reserve('normals');
    this.checkpoints = this.store.reserve('checkpoints', 1 + this.work.checkpoints.planes);
    this.#copy = this.store.kernel('clipmap/copy', ['read', 'write']);
  }

  /** Compiles in the background what `setField` would. All its grids share their kernels. */
  prepare(field: Field): Promise<unknown> {
    return this.#wholes[0].shaded.prepare(field);
  }

  setField(field: Field): void {
    this.work = this.#workFor(field);
    this.drawn = drawnField(field, this.#layout);
    this.#traits = traitsOf(this.drawn, this.#layout);
    this.checkpoints = this.store.reserve('checkpoints', 1 + this.work.checkpoints.planes);
    for (const grids of this.#grids) {
      for (const grid of eachOf(grids)) grid.setField(grid === grids.shaded ? field : this.drawn);
      grids.groups = undefined;
    }
    this.#held = [];
  }

  /** Whether a level has one height throughout. All coarser ones then have that height too. */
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
    const run = (grids: Grids, patch: Patch): void => {
      const center = centerOf(this.#layout, patch);
      for (const grid of eachOf(grids)) grid.encode(encoder, { time, center, timestampWrites: timestamps(false) });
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
          ({ shaded }) => shaded.columns === patch.size[0] && shaded.rows === patch.size[1],
        );
        if (strip) {
          run(strip, patch);
          const parts = this.#partsOf(strip);
          const groups = (strip.groups ??= parts.map(({ from, to }) => this.store.bind(this.#copy, [from, to])));
          copies.push(...parts.map((each, at) => ({ ...each, patch, pipeline, group: groups[at] })));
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
        const [drawn, heights, normals] = await Promise.all(
          [this.heights, this.checkpoints, this.normals].map((buffer) => this.store.read(buffer, patch)),
        );
        return {
          patch,
          drawn: new Float32Array(drawn),
          heights: new Float32Array(heights),
          normals: unpackNormals(new Int16Array(normals)),
        };
      }),
    );
  }

  destroy(): void {
    for (const grid of this.#grids.flatMap(eachOf)) grid.destroy();
    this.store.destroy();
  }

  get #grids(): Grids[] {
    return [...this.#wholes, ...this.#strips.flat()];
  }

  async #addGrids(device: GPUDevice, field: Field): Promise<void> {
    const { levels, side, step, gate, hasSilhouette } = this.#layout;
    await this.#copy.prepare({});
    for (let level = 0; level < levels; level++) {
      const add = async (list: Grids[], size: Pair): Promise<void> => {
        const common = { size, extent: (size[0] - 1) * spacingOf(this.#layout, level) };
        const shaded = await ComputedGrid.create(device, field, { ...common, gate, planes: this.#planes });
        // It is listed at once, so that it is destroyed if the second grid cannot be made.
        const at = list.push({ shaded, drawn: shaded }) - 1;
        if (hasSilhouette)
          list[at] = { shaded, drawn: await ComputedGrid.create(device, this.drawn, { ...common, planes: 0 }) };
      };
      await add(this.#wholes, [side, side]);
      this.#strips[level] = [];
      await add(this.#strips[level], [side, step]);
      await add(this.#strips[level], [step, side]);
    }
  }

  #workFor(field: Field): ComputedLevels['work'] {
    return { plans: planLevels(field, this.#layout), checkpoints: checkpointsOf(field, this.#planes) };
  }

  #partsOf({ shaded, drawn }: Grids): Part[] {
    const parts = [
      { from: drawn.heights, to: this.heights, firstPlane: 0, planes: 1 },
      { from: shaded.normals, to: this.normals, firstPlane: 0, planes: 1 },
      { from: shaded.heights, to: this.checkpoints, firstPlane: 0, planes: 1 },
      { from: shaded.checkpoints, to: this.checkpoints, firstPlane: 1, planes: this.work.checkpoints.planes },
    ];
    return parts.filter(({ planes }) => planes > 0);
  }

  /** Nothing of the level is kept, so its addresses need not wrap, and its rows can be copied as they are. */
  #restart(
    encoder: GPUCommandEncoder,
    window: Patch,
    { first, size }: Patch,
    run: (grids: Grids, at: Patch) => void,
  ): void {
    const { side, levels } = this.#layout;
    const grids = this.#wholes[window.level];
    // In whole blocks, so that the crop seldom changes.
    const [column, row] = perAxis((axis) => BLOCK * Math.floor((first[axis] - window.first[axis]) / BLOCK));
    const ends = perAxis((axis) => BLOCK * Math.ceil((first[axis] + size[axis] - window.first[axis]) / BLOCK));
    const [columns, rows] = [Math.min(ends[0], side) - column, Math.min(ends[1], side) - row];
    for (const grid of eachOf(grids)) grid.crop({ column, row, columns, rows });
    run(grids, window);
    this.store.unwrap(window);
    for (const { from, to, firstPlane, planes } of this.#partsOf(grids)) {
      for (let plane = 0; plane < planes; plane++) {
        const start = plane * planeLength(grids.shaded) + row * side;
        const place = ((firstPlane + plane) * levels + window.level) * side ** 2 + row * side;
        encoder.copyBufferToBuffer(from, 4 * start, to, 4 * place, 4 * rows * side);
      }
    }
  }

  #heldAt(level: number, time: number): Held | undefined {
    return this.#traits[level].moving && time !== this.#time ? undefined : this.#held[level];
  }
}
