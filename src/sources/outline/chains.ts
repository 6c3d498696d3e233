// Lines of short straight pieces, in a tree of boxes. shaders/field/chains.wgsl is the GPU's twin.
import { boxAround, grown, hullOf, type Box, type Point } from '../region.js';

/** A box, the node that follows all those inside it, and its piece or −1. */
const NODE = 6;

/** Its start, its end, its heights there, and the grades of the pieces before and after. */
const PIECE = 8;

/** Covers float32's rounding of a box. */
const SLACK = 1e-3;

/** The pieces are numbered through all the chains. Lengths are in cells. */
export class Chains {
  readonly #nodes: Float64Array;
  readonly #pieces: Float64Array;

  /** All have as many points, and the same `heights` at them. */
  constructor(chains: readonly (readonly Point[])[], heights: readonly number[] = []) {
    const pieces = chains.flatMap((points) => {
      const grades = points.slice(1).map(([x, z], n) => {
        const run = Math.hypot(x - points[n][0], z - points[n][1]);
        return (heights[n + 1] - heights[n]) / run || 0;
      });
      return points
        .slice(1)
        .map((end, n) => [
          ...points[n],
          ...end,
          heights[n] ?? 0,
          heights[n + 1] ?? 0,
          grades[n - 1] ?? 0,
          grades[n + 1] ?? 0,
        ]);
    });
    const nodes: number[] = [];
    const add = (first: number, end: number): Box => {
      const at = nodes.push(0, 0, 0, 0, 0, end - first === 1 ? first : -1) - NODE;
      const [x, z, endX, endZ] = pieces[first];
      const middle = (first + end) >> 1;
      const box =
        end - first === 1
          ? grown(
              boxAround([
                [x, z],
                [endX, endZ],
              ]),
              SLACK,
            )
          : hullOf([add(first, middle), add(middle, end)]);
      [...box, nodes.length].forEach((value, n) => (nodes[at + n] = value));
      return box;
    };
    add(0, pieces.length);
    this.#nodes = Float64Array.from(nodes);
    this.#pieces = Float64Array.from(pieces.flat());
  }

  /** For the GPU: the nodes' length, the nodes, and the pieces. Their ends are split into whole cells and the rest. */
  get operands(): Float32Array {
    const words = [this.#nodes.length, ...this.#nodes];
    for (let at = 0; at < this.#pieces.length; at += PIECE) {
      const ends = [...this.#pieces.subarray(at, at + 4)];
      words.push(...ends.map(Math.round), ...ends.map((each) => each - Math.round(each)));
      words.push(...this.#pieces.subarray(at + 4, at + PIECE));
    }
    return Float32Array.from(words);
  }

  /** To the nearest piece, or `limit` if that is less. */
  distance(x: number, z: number, limit: number): number {
    let nearest = limit * limit;
    for (let at = this.#nextLeaf(0, x, z, nearest); at >= 0; at = this.#nextLeaf(at + NODE, x, z, nearest))
      nearest = Math.min(nearest, this.#squaredDistance(PIECE * this.#nodes[at + 5], x, z));
    return Math.sqrt(nearest);
  }

  /** Whether a line due east from the point crosses an odd number of pieces. */
  encloses(x: number, z: number): boolean {
    const nodes = this.#nodes;
    const pieces = this.#pieces;
    let inside = false;
    for (let at = 0; at < nodes.length;) {
      if (z < nodes[at + 1] || z > nodes[at + 3] || x > nodes[at + 2]) {
        at = nodes[at + 4];
        continue;
      }
      const piece = PIECE * nodes[at + 5];
      if (piece >= 0) {
        const fromZ = pieces[piece + 1] - z;
        const toZ = pieces[piece + 3] - z;
        const turn = (pieces[piece] - x) * toZ - (pieces[piece + 2] - x) * fromZ;
        if (fromZ > 0 !== toZ > 0 && turn > 0 === toZ > 0) inside = !inside;
      }
      at += NODE;
    }
    return inside;
  }

  /**
   * The height abreast of the point. The nearest piece alone would tear the ground inside a bend, so all have a say
   * whose squared distance is within `spread` of the least, which is `nearest`².
   */
  height(x: number, z: number, nearest: number, spread: number): number {
    const pieces = this.#pieces;
    const within = nearest * nearest + spread;
    let sum = 0;
    let total = 0;
    for (let at = this.#nextLeaf(0, x, z, within); at >= 0; at = this.#nextLeaf(at + NODE, x, z, within)) {
      const piece = PIECE * this.#nodes[at + 5];
      const runX = pieces[piece + 2] - pieces[piece];
      const runZ = pieces[piece + 3] - pieces[piece + 1];
      const run = Math.sqrt(runX * runX + runZ * runZ);
      const along = ((x - pieces[piece]) * runX + (z - pieces[piece + 1]) * runZ) / run;
      const own = pieces[piece + 4] + (pieces[piece + 5] - pieces[piece + 4]) * Math.min(1, Math.max(0, along / run));
      const weight = run * Math.max(0, (within - this.#squaredDistance(piece, x, z)) / spread) ** 2;
      sum += weight * (own + pieces[piece + 6] * Math.min(0, along) + pieces[piece + 7] * Math.max(0, along - run));
      total += weight;
    }
    return sum / total;
  }

  /** From the node `at` on, the first leaf whose box is nearer than a squared distance, or −1. */
  #nextLeaf(at: number, x: number, z: number, within: number): number {
    const nodes = this.#nodes;
    while (at < nodes.length) {
      const across = Math.max(nodes[at] - x, x - nodes[at + 2], 0);
      const down = Math.max(nodes[at + 1] - z, z - nodes[at + 3], 0);
      if (across * across + down * down >= within) at = nodes[at + 4];
      else if (nodes[at + 5] >= 0) return at;
      else at += NODE;
    }
    return -1;
  }

  #squaredDistance(piece: number, x: number, z: number): number {
    const pieces = this.#pieces;
    const east = x - pieces[piece];
    const south = z - pieces[piece + 1];
    const runX = pieces[piece + 2] - pieces[piece];
    const runZ = pieces[piece + 3] - pieces[piece + 1];
    const share = Math.min(1, Math.max(0, (east * runX + south * runZ) / (runX * runX + runZ * runZ)));
    return (east - share * runX) ** 2 + (south - share * runZ) ** 2;
  }
}
