// How finer chunks take over from coarser ones with no crack and no pop.
//
// A chunk is drawn as a blend of its own ground and its parent's triangles, by weights at its four corners. Chunks of one
// level share their corners. A corner's weight rises only where four chunks are drawn around it, so along its rim a level
// is exactly the next. Children appear at weight 0, and only under a parent whose weights are all 1; and they go at 0.
import { keyOf } from './chunk.js';
import type { Node, Tree } from './tree.js';

/** How long a weight takes from 0 to 1, and how long where finer ground is waiting for it. */
const [FADE_SECONDS, HURRIED_SECONDS] = [0.5, 0.15];

/** The most that a weight changes in one update, however slow the frames are. */
const LONGEST_STEP = 1 / 4;

/** The chunks that one update may rewrite, and how many it may while more than `BACKLOG` corners hold up finer ground. */
const [BUDGET, HURRIED_BUDGET, BACKLOG] = [6, 24, 4];

/** Ground that is left this many times as far behind as it was wanted goes at once, since nobody can tell. */
const OUT_OF_SIGHT = 6;

interface Corner {
  readonly key: string;
  readonly nodes: Node[];
  weight: number;
  /** When it last moved, or had no need to, in seconds. */
  since: number;
}

/** Where a corner's weight should go. */
function goalOf({ nodes }: Corner): number {
  return Number(nodes.length === 4 && (nodes.every(({ isKept }) => isKept) || nodes.some(({ isOpen }) => isOpen)));
}

function isHoldingUp({ nodes }: Corner): boolean {
  return nodes.some(({ isSplit, children }) => isSplit && children);
}

export class Morph {
  /** The nodes that have come, gone or changed. The caller empties it. */
  readonly touched = new Set<Node>();
  readonly #tree: Tree;
  readonly #detail: number;
  readonly #corners = new Map<string, Corner>();
  /** For each node whose parent is open, row by row. */
  readonly #cornersOf = new Map<Node, Corner[]>();

  constructor(tree: Tree, detail: number) {
    this.#tree = tree;
    this.#detail = detail;
  }

  isDrawn(node: Node): boolean {
    return !node.isOpen && (node.parent ? this.#cornersOf.has(node) : this.#tree.roots.get(node.key) === node);
  }

  weightsOf(node: Node): number[] {
    return this.#cornersOf.get(node)?.map(({ weight }) => weight) ?? [1, 1, 1, 1];
  }

  /** Moves on a little. Returns whether anything was left to do. */
  step(now: number): boolean {
    const waiting: Corner[] = [];
    for (const corner of this.#corners.values())
      if (corner.weight === goalOf(corner)) corner.since = now;
      else waiting.push(corner);
    const budget = waiting.filter(isHoldingUp).length > BACKLOG ? HURRIED_BUDGET : BUDGET;
    const swapped = this.#swap(budget, now);
    for (const corner of waiting.sort((a, b) => a.since - b.since)) {
      const isFar = corner.nodes.every(({ range }) => range > 2 * OUT_OF_SIGHT * this.#detail);
      if (!isFar && this.touched.size >= budget && corner.nodes.some((node) => !this.touched.has(node))) continue;
      const seconds = isHoldingUp(corner) ? HURRIED_SECONDS : FADE_SECONDS;
      this.#move(corner, isFar ? 1 : Math.min(LONGEST_STEP, (now - corner.since) / seconds));
      corner.since = now;
    }
    return swapped || waiting.length > 0;
  }

  /** Goes all the way at once. */
  finish(now: number): void {
    for (let isBusy = true; isBusy;) {
      isBusy = this.#swap(Infinity, now);
      for (const corner of this.#corners.values()) isBusy = this.#move(corner, 1) || isBusy;
    }
  }

  clear(): void {
    for (const each of [this.touched, this.#corners, this.#cornersOf]) each.clear();
  }

  #move(corner: Corner, most: number): boolean {
    const goal = goalOf(corner);
    if (corner.weight === goal) return false;
    corner.weight = goal ? Math.min(1, corner.weight + most) : Math.max(0, corner.weight - most);
    for (const node of corner.nodes) this.touched.add(node);
    return true;
  }

  /** Puts children in their parent's place, or takes them out of it, wherever that changes nothing. */
  #swap(budget: number, now: number): boolean {
    const isAt = (node: Node, weight: number): boolean =>
      this.#cornersOf.get(node)?.every((corner) => corner.weight === weight) ?? !node.parent;
    let found = false;
    for (const node of this.#tree.nodes.values()) {
      const { children, isSplit, isOpen } = node;
      if (!children || isSplit === isOpen) continue;
      if (isOpen ? children.some((child) => child.isOpen || !isAt(child, 0)) : !isAt(node, 1)) continue;
      found = true;
      if (this.touched.size >= budget) break;
      node.isOpen = isSplit;
      this.touched.add(node);
      for (const child of children) {
        this.touched.add(child);
        if (isSplit) this.#attach(child, now);
        else this.#detach(child);
      }
    }
    return found;
  }

  #attach(node: Node, since: number): void {
    const corners = [0, 1, 2, 3].map((index) => {
      const key = keyOf(node.level, node.column + (index & 1), node.row + (index >> 1));
      const corner = this.#corners.get(key) ?? { key, nodes: [], weight: 0, since };
      corner.nodes.push(node);
      this.#corners.set(key, corner);
      return corner;
    });
    this.#cornersOf.set(node, corners);
  }

  #detach(node: Node): void {
    for (const { key, nodes } of this.#cornersOf.get(node) ?? []) {
      nodes.splice(nodes.indexOf(node), 1);
      if (nodes.length === 0) this.#corners.delete(key);
    }
    this.#cornersOf.delete(node);
  }
}
