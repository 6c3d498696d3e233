import type { MeasuredLattice } from '../sources/measured/lattice.js';
import type { Point } from '../sources/region.js';

/** The part of a lattice that a grid reads, and where it is kept. */
export interface LatticeWindow {
  readonly start: number;
  readonly columns: number;
  readonly rows: number;
  /** Which part it holds now. */
  holds?: string;
}

/** A spline reads one node before a point's cell and two after, and one more covers rounding. */
export const WINDOW_MARGIN = 2;

/** Gathers the lists that terms and operators look things up in. */
export class Lookups {
  length = 0;
  readonly windows = new Map<MeasuredLattice, LatticeWindow>();
  readonly #lists: { start: number; words: Uint8Array | Uint32Array }[] = [];
  readonly #starts = new Map<string, number>();

  /** Gives where the list starts. Equal lists of bytes are stored once. */
  store(list: Uint8Array | Uint32Array | Float32Array): number {
    const key = list instanceof Uint8Array ? list.join() : undefined;
    const known = key === undefined ? undefined : this.#starts.get(key);
    if (known !== undefined) return known;
    const start = this.#take(list.length);
    this.#lists.push({ start, words: list instanceof Float32Array ? new Uint32Array(list.buffer) : list });
    if (key !== undefined) this.#starts.set(key, start);
    return start;
  }

  /** All that has been stored. */
  get words(): Uint32Array {
    const last = this.#lists.at(-1);
    const all = new Uint32Array(last ? last.start + last.words.length : 0);
    for (const { start, words } of this.#lists) all.set(words, start);
    return all;
  }

  /** Leaves room for the nodes under ground of this size. */
  leaveWindow(lattice: MeasuredLattice, size: Point): void {
    if (this.windows.has(lattice)) return;
    const [columns, rows] = size.map((side) => Math.ceil(side / lattice.cell) + 2 * WINDOW_MARGIN + 2);
    this.windows.set(lattice, { start: this.#take(columns * rows), columns, rows });
  }

  #take(count: number): number {
    return (this.length += count) - count;
  }
}
