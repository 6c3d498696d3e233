// Cuts a window into tiles whose working memory fits any device, however many terms the field has.
import type { FieldLayer } from '../../field/terms.js';
import type { Grid, GridWindow } from '../../field/grid.js';
import { RECORD_BYTES } from '../bindings.js';
import { BLOCK, planProducts, type Plan } from './plan.js';

/** The most working memory of one grid: half of the default binding limit. It also keeps dispatches within theirs. */
const BUDGET_BYTES = 64 * 2 ** 20;

/** The direct pass covers such a tile in fewer than 65,535 workgroups. */
const LARGEST_SIDE = 2304;

/** Product in shaders/grid/tile.wgsl. */
const PRODUCT_BYTES = 48;

/** Outputs are bound from a multiple of this many vertices, which suits both 4- and 12-byte elements. */
const VERTEX_ALIGNMENT = 64;

export interface Tile {
  readonly window: GridWindow;
  /** Index of the first sum, counted from the halo. */
  readonly first: readonly [number, number];
  readonly blocks: readonly [number, number];
  /** The range of the output's vertices to bind, and where in it the tile starts. */
  readonly bound: { readonly first: number; readonly count: number; readonly start: number };
}

export interface Tiling {
  readonly tiles: Tile[];
  readonly plan: Plan;
  readonly bytes: { readonly table: number; readonly products: number; readonly sums: number };
}

/** The most blocks that this many vertices and their halo can touch. */
function mostBlocks(vertices: number): number {
  return Math.ceil((vertices + 1) / BLOCK) + 1;
}

/** Rows hold an even number of blocks, so that the product pass can take them in pairs. */
function even(blocks: number): number {
  return blocks + (blocks % 2);
}

/** Cuts a length into near-equal [start, length] pieces of at most `most`. */
function cut(length: number, most: number): [number, number][] {
  const piece = Math.ceil(length / Math.ceil(length / most));
  return Array.from({ length: Math.ceil(length / piece) }, (_, n) => [n * piece, Math.min(piece, length - n * piece)]);
}

function createTile(whole: GridWindow, [left, columns]: [number, number], [top, rows]: [number, number]): Tile {
  const window = { column: whole.column + left, row: whole.row + top, columns, rows };
  const first = [window.column - (window.column % BLOCK), window.row - (window.row % BLOCK)] as const;
  const blocks = [
    even(Math.ceil((window.column + columns + 2 - first[0]) / BLOCK)),
    Math.ceil((window.row + rows + 2 - first[1]) / BLOCK),
  ] as const;
  const vertex = top * whole.columns + left;
  const start = vertex % VERTEX_ALIGNMENT;
  return {
    window,
    first,
    blocks,
    bound: { first: vertex - start, start, count: start + (rows - 1) * whole.columns + columns },
  };
}

/** `mostVertices` is how many vertices of the widest output one binding can hold. */
export function planTiling({ window, spacing }: Grid, separable: readonly FieldLayer[], mostVertices: number): Tiling {
  const mostRows = Math.max(1, Math.floor((mostVertices - VERTEX_ALIGNMENT) / window.columns));
  for (let side = LARGEST_SIDE; ; side = Math.ceil(side * 0.7)) {
    const across = cut(window.columns, side);
    const down = cut(window.rows, Math.min(side, mostRows));
    const blockRows = mostBlocks(down[0][1]);
    const plan = planProducts(separable, spacing, blockRows);
    const rowBytes = 4 * BLOCK * even(mostBlocks(across[0][1]));
    const bytes = {
      table: plan.tableRows * rowBytes,
      products: plan.productJobs.length * blockRows * PRODUCT_BYTES,
      sums: (separable.length > 1 ? 2 : 1) * BLOCK * blockRows * rowBytes,
    };
    if (bytes.table + bytes.products + bytes.sums <= BUDGET_BYTES) {
      return { tiles: down.flatMap((rows) => across.map((columns) => createTile(window, columns, rows))), plan, bytes };
    }
  }
}

/** What a tile has of `part`, which may be nothing. It fits the same plan, and binds the same range of the output. */
export function cropTile(whole: GridWindow, { window, bound }: Tile, part: GridWindow): Tile {
  const span = (start: 'column' | 'row', length: 'columns' | 'rows'): [number, number] => {
    const first = Math.max(window[start], part[start]);
    const end = Math.min(window[start] + window[length], part[start] + part[length]);
    return [first - whole[start], Math.max(end - first, 0)];
  };
  const tile = createTile(whole, span('column', 'columns'), span('row', 'rows'));
  return { ...tile, bound: { ...bound, start: tile.bound.first + tile.bound.start - bound.first } };
}

/** The columns of a tile that the output pass takes four at a time. */
export function wideColumns({ columns }: GridWindow, wide: boolean): number {
  return wide ? columns - (columns % 4) : 0;
}

/** The tiles as records of Tile in shaders/grid/tile.wgsl. */
export function packTiles(grid: Grid, { tiles, plan }: Tiling, wide: boolean): Uint32Array {
  const words = new Uint32Array((tiles.length * RECORD_BYTES) / 4);
  const floats = new Float32Array(words.buffer);
  tiles.forEach(({ window, first, blocks, bound }, index) => {
    const at = (index * RECORD_BYTES) / 4;
    const inset = [window.column + 1 - first[0], window.row + 1 - first[1]];
    words.set([...first, ...blocks, ...inset, window.columns, window.rows], at);
    floats.set([window.column - (grid.columns - 1) / 2, window.row - (grid.rows - 1) / 2], at + 8);
    words.set([bound.start, grid.window.columns], at + 10);
    floats[at + 12] = grid.spacing;
    words.set([plan.productJobs.length, wideColumns(window, wide)], at + 13);
  });
  return words;
}
