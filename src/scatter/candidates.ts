// The places that a rule may fill. The world is cut into square tiles, and each holds one pattern, which the rule's
// seed slides across it and which is shaken a little.
import type { ScatterRule } from '../field/scatter-rules.js';
import { hashPoint, seedKey } from '../noise/hash.js';
import type { Box } from '../sources/region.js';
import { poissonDiskOf } from './poisson-disk.js';

/** A tile is at most this many spacings wide. */
const TILE_SPACINGS = 64;

export const MOST_PER_TILE = TILE_SPACINGS ** 2;

/** In spacings: the width of the square that a point is shaken in. */
const SHAKE = 0.12;

/** A point's rank is blurred by this share, so that thin stands do not repeat from tile to tile. */
const RANK_BLUR = 0.15;

export interface ScatterTiling {
  /** Tile (column, row) starts at (column, row) · side. */
  readonly side: number;
  /** Tiles to a period, or 0 if the land does not repeat. */
  readonly wrap: number;
  /** Points in each. */
  readonly count: number;
}

export function tilingOf({ spacing }: Pick<ScatterRule, 'spacing'>, period?: number): ScatterTiling {
  const wrap = period ? Math.ceil(period / (TILE_SPACINGS * spacing)) : 0;
  const side = period ? period / wrap : TILE_SPACINGS * spacing;
  return { side, wrap, count: Math.max(1, Math.round((side / spacing) ** 2)) };
}

/** The values at some indices. */
export function picked(values: Float64Array, indices: readonly number[]): Float64Array {
  const found = new Float64Array(indices.length);
  for (let at = 0; at < found.length; at++) found[at] = values[indices[at]];
  return found;
}

/** Mirrors a value at 0 and at 1, and keeps it under 1. */
function folded(value: number): number {
  return (1 - 2 ** -30) * (1 - Math.abs(1 - Math.abs(value)));
}

/** The candidates of one tile that are still in the running. */
export class Candidates {
  count = 0;
  readonly xs = new Float64Array(MOST_PER_TILE);
  readonly zs = new Float64Array(MOST_PER_TILE);
  /** One stays if its weight is above this. Each mask divides it by its own. */
  readonly ranks = new Float64Array(MOST_PER_TILE);
  /** The height that the masks and the water go by. */
  readonly grounds = new Float64Array(MOST_PER_TILE);
  /** Random bits: the high half is for its rotation, and the low half for its scale. */
  readonly words = new Int32Array(MOST_PER_TILE);

  /** Starts again, with those of a tile that lie in a box once they are moved by `shift`. Its far edges are left out. */
  fill(
    rule: ScatterRule,
    tiling: ScatterTiling,
    [column, row]: readonly number[],
    box: Box,
    shift: readonly number[],
  ): void {
    const { side, count } = tiling;
    const { us, vs, ranks } = poissonDiskOf(count);
    const slideU = seedKey(rule.seed, 0) / 2 ** 32;
    const slideV = seedKey(rule.seed, 1) / 2 ** 32;
    const key = hashPoint(seedKey(rule.seed, 2), column | 0, 0, row | 0);
    const shake = SHAKE / Math.sqrt(count) / 1024;
    const [west, north, east, south] = box;
    const [byX, byZ] = shift;
    const { xs, zs } = this;
    let kept = 0;
    for (let n = 0; n < count; n++) {
      const word = hashPoint(key, n, 0, 0);
      const slidU = us[n] + slideU;
      const slidV = vs[n] + slideV;
      // A point that is shaken over the tile's edge is turned back, so that each belongs to one tile.
      const u = folded(slidU - Math.floor(slidU) + shake * ((word >> 22) + 0.5));
      const v = folded(slidV - Math.floor(slidV) + shake * (((word << 10) >> 22) + 0.5));
      const x = (column + u) * side;
      const z = (row + v) * side;
      if (!(x + byX >= west && x + byX < east && z + byZ >= north && z + byZ < south)) continue;
      xs[kept] = x;
      zs[kept] = z;
      // Folding keeps the ranks uniform, and so the number of objects in step with the weight.
      this.ranks[kept] = folded(ranks[n] + (RANK_BLUR / 2048) * (((word << 20) >> 20) + 0.5));
      this.words[kept++] = hashPoint(key, n, 0, 1);
    }
    this.count = kept;
  }

  /** Divides each rank by its weight, and keeps those that are then under `most`. */
  thin(weights: Float64Array, most = 1): void {
    const { xs, zs, ranks, grounds, words, count } = this;
    let kept = 0;
    for (let n = 0; n < count; n++) {
      const rank = ranks[n];
      xs[kept] = xs[n];
      zs[kept] = zs[n];
      ranks[kept] = rank / weights[n];
      grounds[kept] = grounds[n];
      words[kept] = words[n];
      kept += +(rank < most * weights[n]);
    }
    this.count = kept;
  }
}

/** Writes 1 for each value over the limit, and 0 for the rest. */
export function markOver(values: Float64Array, limit: number, dst: Float64Array): Float64Array {
  for (let n = 0; n < dst.length; n++) dst[n] = +(values[n] > limit);
  return dst;
}
