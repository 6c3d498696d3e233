// The slow work of a stream, which is done in workers. Orders and results are plain data.
import { saturate, toLinear } from '../cpu/colors.js';
import { computeGrid } from '../cpu/generate-grid.js';
import { paintRows } from '../cpu/paint/paint.js';
import { rangeOf } from '../cpu/range.js';
import type { Field } from '../field/field.js';
import { fixedGrid, resolveGrid, type Grid } from '../field/grid.js';
import { mapField } from '../field/maps.js';
import { materialNames } from '../field/materials.js';
import { riversOf } from '../field/rivers.js';
import { lookOf, waterColorOf } from '../recipe/look.js';
import { parseColor } from '../recipe/palettes.js';
import { Chooser } from '../scatter/chooser.js';
import type { Box } from '../sources/region.js';
import { CELLS, SIDE, type PaintedChunk, type Square } from './chunk.js';
import type { Settings } from './options.js';

/** `count` × `count` chunks, from this one. */
export interface GroundOrder extends Square {
  readonly count: number;
}

/** The objects of one rule in a box. */
export interface ObjectsOrder {
  readonly rule: number;
  readonly box: Box;
}

export type ChunkOrder = GroundOrder | ObjectsOrder;

/** Chunks row by row; or for each object its x and z from the box's corner, its rotation in radians and its scale. */
export type Made = PaintedChunk[] | Float32Array;

/** As a share of the amplitude bound: the depth of sea that hides most of its bed. */
const MURKY_DEPTH = 0.004;

/** The part of a window's values that one chunk has, with `width` for each vertex. */
function cut<Values extends Float32Array | Uint32Array>(
  all: Values,
  columns: number,
  first: number,
  width: number,
): Values {
  const part = all.slice(0, SIDE * SIDE * width) as Values;
  for (let row = 0, from = first * width; row < SIDE; row++, from += columns * width)
    part.set(all.subarray(from, from + SIDE * width), row * SIDE * width);
  return part;
}

export class Maker {
  readonly #field: Field;
  readonly #settings: Settings;
  readonly #choosers: Chooser[] = [];

  constructor(field: Field, settings: Settings) {
    // Fine levels carry more octaves than the recipe's grid, and no GPU has to agree with them.
    this.#field = { ...field, unchecked: true };
    this.#settings = settings;
  }

  make(order: ChunkOrder): Made {
    return 'rule' in order ? this.#stand(order) : this.#ground(order);
  }

  #ground({ level, column, row, count }: GroundOrder): PaintedChunk[] {
    const field = this.#field;
    const spacing = this.#settings.spacing * 2 ** level;
    const columns = count * CELLS + 1;
    const fixed = fixedGrid(spacing, { column: column * CELLS, row: row * CELLS, columns, rows: columns });
    const grid = { ...fixed, gate: field.recipe.gate || fixed.gate };
    const { heights, normals = heights } = computeGrid(field, grid, field.recipe.timeScale * this.#settings.time, true);
    const { colors, weights } = this.#paint(grid, heights, normals);
    this.#flood(grid, heights, colors);
    for (let at = 0; at < colors.length; at++) colors[at] = toLinear(saturate(colors[at]));
    return Array.from({ length: count * count }, (_, index) => {
      const [across, down] = [index % count, Math.floor(index / count)];
      const first = CELLS * (down * columns + across);
      const own = cut(heights, columns, first, 1);
      const [low, high] = rangeOf(own);
      return {
        ...{ level, size: SIDE, spacing, heights: own, low, high },
        x: (column + across) * CELLS * spacing,
        z: (row + down) * CELLS * spacing,
        normals: cut(normals, columns, first, 3),
        colors: cut(colors, columns, first, 3),
        weights: weights.map((words) => cut(words, columns, first, 1)),
      };
    });
  }

  #paint(grid: Grid, heights: Float32Array, normals: Float32Array): { colors: Float32Array; weights: Uint32Array[] } {
    const field = this.#field;
    const colors = new Float32Array(normals.length);
    const groups = Math.ceil(materialNames(field.recipe).length / 4);
    const bytes = Array.from({ length: groups }, () => new Uint8Array(4 * heights.length));
    const land = { grid, patternGrid: resolveGrid(field), time: this.#settings.time, heights, normals };
    paintRows(field, land, (painted, first) => {
      colors.set(painted.colors, 3 * first);
      for (let column = 0; column < grid.window.columns; column++) {
        // Rounding the running sum makes the bytes sum to 255.
        for (let material = 0, sum = 0, given = 0; material < painted.weights.length; material++) {
          const total = Math.round(255 * (sum += painted.weights[material][column]));
          bytes[material >> 2][4 * (first + column) + (material & 3)] = total - given;
          given = total;
        }
      }
    });
    return { colors, weights: bytes.map(({ buffer }) => new Uint32Array(buffer)) };
  }

  /** Gives the beds of the sea, lakes and rivers the water's colour. */
  #flood(grid: Grid, heights: Float32Array, colors: Float32Array): void {
    const field = this.#field;
    const look = lookOf(field.recipe);
    const [sea, rivers] = [look.water?.level ?? -Infinity, riversOf(field)];
    const depths = rivers && computeGrid(mapField(field, 'water'), grid, 0).heights;
    const water = parseColor(waterColorOf(look));
    for (let at = 0; at < heights.length; at++) {
      const inland = depths && rivers ? (2 * depths[at]) / rivers.depth : 0;
      const murk = Math.max(inland, (sea - heights[at]) / (MURKY_DEPTH * field.bound));
      if (!(murk > 0)) continue;
      for (let channel = 0, share = 1 - Math.exp(-2 * murk); channel < 3; channel++)
        colors[3 * at + channel] += share * (water[channel] - colors[3 * at + channel]);
    }
  }

  #stand({ rule, box }: ObjectsOrder): Float32Array {
    const [least, most] = this.#field.scatter[rule].scale;
    const chooser = (this.#choosers[rule] ??= new Chooser(this.#field, this.#field.scatter[rule]));
    const found: number[] = [];
    for (const block of chooser.blocksIn(box))
      for (const { count, xs, zs, words } of chooser.choose(block))
        for (let n = 0; n < count; n++) {
          const scale = least + ((most - least) * (words[n] & 0xffff)) / 0xffff;
          found.push(xs[n] - box[0], zs[n] - box[1], ((words[n] >>> 16) * Math.PI) / 2 ** 15, scale);
        }
    return Float32Array.from(found);
  }
}
