// Computes the parts of a forest. The viewer does that in a worker, and the command line on the spot.
import { computeGrid } from '../../cpu/generate-grid.js';
import type { Field } from '../../field/field.js';
import { fixedGrid } from '../../field/grid.js';
import { parseColor } from '../../recipe/palettes.js';
import type { Box } from '../../sources/region.js';
import { Candidates, MOST_PER_TILE } from '../candidates.js';
import { Chooser } from '../chooser.js';
import { models } from '../models/registry.js';
import { Weigher } from '../weigher.js';
import { speciesOf, type Species } from './species.js';

/** A stand: the objects of one rule in one tile. */
export interface StandOrder {
  readonly rule: number;
  readonly column: number;
  readonly row: number;
}

/** A cover: a square map of all the rules' crowns. Its first texel lies at (column, row) · spacing. */
export interface CoverOrder {
  readonly level: number;
  readonly column: number;
  readonly row: number;
  readonly spacing: number;
  /** A multiple of `PATCH`. */
  readonly side: number;
}

export type Order = StandOrder | CoverOrder;

/** Texels along the side of what is weighed at once. */
export const PATCH = Math.sqrt(MOST_PER_TILE);

/** A cover's alpha is the square root of its density over this. shaders/render/forest/forest.wgsl reads it. */
const MOST_DENSITY = 4;

/** A texel has this rank, so that any weight which would show keeps it. */
const FAINTEST = 1 / 512;

export function boxOf(order: Order, species: readonly Species[]): Box {
  const { column, row } = order;
  const [step, steps] = 'rule' in order ? [species[order.rule].side, 1] : [order.spacing, order.side];
  return [column * step, row * step, (column + steps) * step, (row + steps) * step];
}

export class Grower {
  readonly #field: Field;
  readonly #species: Species[];
  readonly #choosers: Chooser[] = [];

  constructor(field: Field) {
    this.#field = field;
    this.#species = speciesOf(field);
  }

  /**
   * A stand has two words for each object: its place in the tile, and its scale and rotation, each as 16 bits from 0 to 1.
   * A cover has one for each texel: the colour, and the density.
   */
  grow(order: Order): Uint32Array<ArrayBuffer> {
    return 'rule' in order ? this.#stand(order) : this.#cover(order);
  }

  #stand(order: StandOrder): Uint32Array<ArrayBuffer> {
    const species = this.#species[order.rule];
    const chooser = (this.#choosers[order.rule] ??= new Chooser(this.#field, species));
    const box = boxOf(order, this.#species);
    const share = (from: number, to: number): number => Math.round(((to - from) / species.side) * 0xffff);
    const found: number[] = [];
    for (const block of chooser.blocksIn(box))
      for (const { count, xs, zs, words } of chooser.choose(block))
        for (let n = 0; n < count; n++) found.push(share(box[0], xs[n]) | (share(box[1], zs[n]) << 16), words[n]);
    return Uint32Array.from(found).slice(0, 2 * MOST_PER_TILE);
  }

  #cover(order: CoverOrder): Uint32Array<ArrayBuffer> {
    const { column, row, spacing, side } = order;
    const grid = fixedGrid(spacing, { column, row, columns: side, rows: side });
    const { heights } = computeGrid({ ...this.#field, unchecked: true }, grid, 0);
    const texels = new Candidates();
    // Red, green and blue, each times the density, and the density. Bare ground has a trace of all, for filtering.
    const sums = new Float32Array(4 * side * side);
    for (const species of this.#species) {
      const weigher = new Weigher(this.#field, species, texels, grid);
      const tone = models[species.model].tone ** (1 / 2.2);
      const parts = [...parseColor(species.color).map((part) => part * tone), 1].map((part) => part * species.density);
      for (let at = 0; at < sums.length; at++) sums[at] += 1e-7 * parts[at & 3];
      for (let top = 0; top < side; top += PATCH)
        for (let left = 0; left < side; left += PATCH) {
          placeTexels(texels, order, left, top, heights);
          weigher.weigh();
          for (let n = 0; n < texels.count; n++)
            for (let part = 0; part < 4; part++)
              sums[4 * texels.words[n] + part] += parts[part] * Math.min(1, FAINTEST / texels.ranks[n]);
        }
    }
    const bytes = new Uint8ClampedArray(sums.length);
    for (let at = 0; at < sums.length; at++)
      bytes[at] = 255 * ((at & 3) < 3 ? sums[at] / sums[at | 3] : Math.sqrt(sums[at] / MOST_DENSITY));
    return new Uint32Array(bytes.buffer);
  }
}

/** Makes the texels of one patch the candidates, each with its index as its word. */
function placeTexels(texels: Candidates, order: CoverOrder, left: number, top: number, heights: Float32Array): void {
  const { column, row, spacing, side } = order;
  texels.count = MOST_PER_TILE;
  texels.ranks.fill(FAINTEST);
  for (let j = top, n = 0; j < top + PATCH; j++)
    for (let i = left; i < left + PATCH; i++, n++) {
      texels.xs[n] = (column + i) * spacing;
      texels.zs[n] = (row + j) * spacing;
      texels.words[n] = j * side + i;
      texels.grounds[n] = heights[j * side + i];
    }
}
