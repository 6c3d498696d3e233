// Which chunks are wanted, and which are at hand.
import type { Vec3 } from '../vec3.js';
import { CELLS, gapTo, keyOf, squaresNear, type PaintedChunk, type Square } from './chunk.js';
import type { Made } from './maker.js';
import type { Settings } from './options.js';
import type { Job } from './pool.js';

/** What is at hand is kept until it is this much farther than where it was wanted. */
export const LINGER = 1.15;

export interface Node extends Square {
  readonly key: string;
  readonly chunk: PaintedChunk;
  readonly parent?: Node;
  /** Row by row. They come and go together. */
  children?: readonly Node[];
  /** Whether its children are wanted. */
  isSplit: boolean;
  /** Whether it is wanted itself. */
  isKept: boolean;
  /** Whether its children are drawn in its place. */
  isOpen: boolean;
  /** From the nearest eye, in its own widths. */
  range: number;
}

interface Wish extends Square {
  readonly rank: number;
}

export class Tree {
  readonly roots = new Map<string, Node>();
  /** Every chunk that is at hand, each after its parent. */
  readonly nodes = new Map<string, Node>();
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  widthOf(level: number): number {
    return CELLS * this.#settings.spacing * 2 ** level;
  }

  /** Marks the nodes that these eyes want, and lists what is missing. */
  plan(eyes: readonly Vec3[]): Job[] {
    const { top, detail } = this.#settings;
    const splits = new Map<string, Wish>();
    for (const node of this.nodes.values()) {
      const { level, column, row, children, chunk } = node;
      const width = this.widthOf(level);
      let distance = Infinity;
      for (const [x, y, z] of eyes) {
        const [along, up] = [gapTo(x, z, chunk.x, chunk.z, width), Math.max(chunk.low - y, 0, y - chunk.high)];
        distance = Math.min(distance, Math.sqrt(along * along + up * up));
      }
      node.range = distance / width;
      if (level > 0 && node.range < detail * (children ? LINGER : 1)) this.#split(splits, level, column, row, distance);
    }
    const roots = this.#rootsFor(eyes, splits);
    for (const node of this.nodes.values()) {
      node.isSplit = splits.has(node.key);
      node.isKept = node.parent ? node.parent.isSplit : roots.has(node.key);
    }
    const jobs: Job[] = [];
    for (const [key, { column, row, rank }] of roots)
      if (!this.roots.has(key))
        jobs.push({
          ...{ key: `root ${key}`, rank, order: { level: top, column, row, count: 1 } },
          accept: (made) => this.roots.set(key, this.#add(made, top, column, row)[0]),
        });
    for (const [key, { level, column, row, rank }] of splits) {
      const node = this.nodes.get(key);
      if (!node || node.children) continue;
      const accept = (made: Made): void => {
        if (this.nodes.get(key) === node) node.children = this.#add(made, level - 1, 2 * column, 2 * row, node);
      };
      jobs.push({ key, rank, accept, order: { level: level - 1, column: 2 * column, row: 2 * row, count: 2 } });
    }
    return jobs;
  }

  /** Lets go of what is neither wanted nor drawn. */
  prune(): void {
    for (const node of this.nodes.values()) {
      if (node.isOpen) continue;
      if (!node.parent && !node.isKept) this.#drop(node);
      else if (!node.isSplit) this.#dropChildren(node);
    }
  }

  clear(): void {
    for (const root of this.roots.values()) this.#drop(root);
  }

  /** The node that is drawn at a place, or else the finest that is at hand there. */
  leafAt(x: number, z: number, which: 'drawn' | 'finest'): Node | undefined {
    const { top } = this.#settings;
    let node = this.roots.get(keyOf(top, Math.floor(x / this.widthOf(top)), Math.floor(z / this.widthOf(top))));
    while (node?.children && (node.isOpen || which === 'finest')) {
      const middle: PaintedChunk = node.children[3].chunk;
      node = node.children[Number(x >= middle.x) + 2 * Number(z >= middle.z)];
    }
    return node;
  }

  /** Children can only be drawn where their parent has all eight neighbours, so those are wanted as urgently. */
  #split(splits: Map<string, Wish>, level: number, column: number, row: number, rank: number): void {
    const key = keyOf(level, column, row);
    if ((splits.get(key)?.rank ?? Infinity) <= rank) return;
    splits.set(key, { level, column, row, rank });
    if (level === this.#settings.top) return;
    for (const down of [row - 1, row + 1])
      for (const across of [column - 1, column + 1])
        this.#split(splits, level + 1, Math.floor(across / 2), Math.floor(down / 2), rank);
  }

  /** The roots that are wanted. They rank before all else, so that the ground is whole first. */
  #rootsFor(eyes: readonly Vec3[], splits: ReadonlyMap<string, Wish>): Map<string, Wish> {
    const { top: level, distance } = this.#settings;
    const width = this.widthOf(level);
    const roots = new Map<string, Wish>();
    for (const [key, wish] of splits) if (wish.level === level) roots.set(key, { ...wish, rank: -1 });
    for (const [x, , z] of eyes)
      for (const [column, row] of squaresNear(x, z, LINGER * distance, width)) {
        const [key, gap] = [keyOf(level, column, row), gapTo(x, z, column * width, row * width, width)];
        if (gap < distance || this.roots.has(key)) roots.set(key, { level, column, row, rank: gap - 2 * distance - 1 });
      }
    return roots;
  }

  #add(made: Made, level: number, left: number, top: number, parent?: Node): Node[] {
    return (made as PaintedChunk[]).map((chunk, index) => {
      const [column, row] = [left + (index & 1), top + (index >> 1)];
      const key = keyOf(level, column, row);
      const node = { key, level, column, row, chunk, parent, isSplit: false, isKept: true, isOpen: false, range: 0 };
      this.nodes.set(key, node);
      return node;
    });
  }

  #dropChildren(node: Node): void {
    for (const child of node.children ?? []) this.#drop(child);
    node.children = undefined;
  }

  #drop(node: Node): void {
    this.#dropChildren(node);
    this.nodes.delete(node.key);
    this.roots.delete(node.key);
  }
}
