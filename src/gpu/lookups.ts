import { nodesUnder, type Lattice } from '../sources/lattice.js';
import type { Point } from '../sources/region.js';

/** Where the part of a lattice that a grid reads is kept: see shaders/field/window.wgsl. */
export interface LatticeWindow {
  readonly start: number;
  readonly size: Point;
  /** Which part it holds now. */
  holds?: string;
}

/** Words before a window's nodes. */
export const WINDOW_HEADER = 3;

/** Gathers the lists that terms and operators look things up in. */
export class Lookups {
  length = 0;
  readonly windows = new Map<Lattice, LatticeWindow>();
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

  /** Leaves room for the nodes under ground of this size, and gives where it starts. All lists must be stored first. */
  leaveWindow(lattice: Lattice, size: Point): number {
    const { columns, rows } = nodesUnder(lattice, [0, 0], size);
    const window = this.windows.get(lattice) ?? { start: this.#take(WINDOW_HEADER + columns * rows), size };
    this.windows.set(lattice, window);
    return window.start;
  }

  #take(count: number): number {
    return (this.length += count) - count;
  }
}
