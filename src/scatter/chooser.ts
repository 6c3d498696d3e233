import type { Field } from '../field/field.js';
import type { ScatterRule } from '../field/scatter-rules.js';
import type { Box } from '../sources/region.js';
import { Candidates, tilingOf, type ScatterTiling } from './candidates.js';
import { MaskGround } from './mask-ground.js';
import { MOST_VERTICES_APART } from './triangles.js';
import { Weigher } from './weigher.js';

/** Ground is computed for about this many vertices along a side at once. */
const BLOCK_VERTICES = 1024;

/** Tiles in a row, within one period. */
interface Run {
  /** In the period that starts at the origin. */
  readonly first: number;
  readonly count: number;
  /** From there to where they lie. */
  readonly shift: number;
}

/** Tiles whose ground is computed together. */
export interface Block {
  /** What is wanted of them. */
  readonly box: Box;
  readonly runs: readonly [across: Run, down: Run];
}

/** Decides where one rule's objects stand in x and z. That depends on the place alone, and on no grid. */
export class Chooser {
  readonly tiling: ScatterTiling;
  readonly #field: Field;
  readonly #rule: ScatterRule;
  readonly #ground: MaskGround;
  readonly #candidates = new Candidates();
  readonly #weigher: Weigher;

  constructor(field: Field, rule: ScatterRule) {
    this.tiling = tilingOf(rule, field.period);
    this.#field = field;
    this.#rule = rule;
    this.#weigher = new Weigher(field, rule, this.#candidates);
    this.#ground = new MaskGround(field, rule, this.#weigher.edges);
  }

  /** The blocks that cover a box. They are small enough for a grid of this spacing to be computed under each, too. */
  *blocksIn([west, north, east, south]: Box, spacing = Infinity): Generator<Block> {
    const { side } = this.tiling;
    const finest = Math.max(Math.min(spacing, this.#ground.spacing), this.#rule.spacing / MOST_VERTICES_APART);
    const most = Math.max(1, Math.floor((BLOCK_VERTICES * finest) / side));
    const clipped = ({ first, count, shift }: Run, low: number, high: number): [number, number] => [
      Math.max(low, first * side + shift),
      Math.min(high, (first + count) * side + shift),
    ];
    for (const down of this.#runsOver(north, south, most))
      for (const across of this.#runsOver(west, east, most)) {
        const [[left, right], [top, bottom]] = [clipped(across, west, east), clipped(down, north, south)];
        yield { box: [left, top, right, bottom], runs: [across, down] };
      }
  }

  /** Gives the objects of each tile in turn, in arrays that the next overwrites. */
  *choose({ box, runs: [across, down] }: Block): Generator<Candidates> {
    const [field, candidates] = [this.#field, this.#candidates];
    const shift = [across.shift, down.shift];
    // Every period is judged by the ground of the first, so that rounding cannot make them differ.
    const judged: Box = [box[0] - shift[0], box[1] - shift[1], box[2] - shift[0], box[3] - shift[1]];
    const read = this.#ground.readerIn(judged);
    const { xs, zs, grounds } = candidates;
    for (let row = down.first; row < down.first + down.count; row++)
      for (let column = across.first; column < across.first + across.count; column++) {
        candidates.fill(this.#rule, this.tiling, [column, row], box, shift);
        read?.(xs, zs, grounds.subarray(0, candidates.count));
        this.#weigher.weigh();
        for (let n = 0; field.period && n < candidates.count; n++) {
          xs[n] += across.shift;
          zs[n] += down.shift;
        }
        if (candidates.count > 0) yield candidates;
      }
  }

  *#runsOver(low: number, high: number, most: number): Generator<Run> {
    const { side, wrap } = this.tiling;
    for (let tile = Math.floor(low / side), end = Math.ceil(high / side); tile < end;) {
      const periods = wrap && Math.floor(tile / wrap);
      const first = tile - periods * wrap;
      const count = Math.min(most, end - tile, wrap ? wrap - first : Infinity);
      yield { first, count, shift: periods * (this.#field.period ?? 0) };
      tile += count;
    }
  }
}
