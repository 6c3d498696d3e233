// Cuts a window into tiles whose working memory fits any device, however many terms the field has.
import type { Grid, GridWindow } from '../../field/grid.js';
import { SHORTEST_SHARED, type Capacity, type Plan } from '../../field/plan.js';
import { RECORD_BYTES } from '../bindings.js';
import { BLOCK } from '../constants.js';
import { bytesOf, pack } from '../records.js';
import { listProducts, type Products } from './products.js';
import { listTables, type Tables } from './tables.js';
import { placeSteps, type PlacedStep } from './work.js';

/** The most working memory of one grid: half of the default binding limit. It also keeps dispatches within theirs. */
const BUDGET_BYTES = 64 * 2 ** 20;

/** Four columns of a separable octave must lie within three cells, and the tables of the least tile within the budget. */
export const GPU_CAPACITY: Capacity = { shortestSeparable: SHORTEST_SHARED, mostTableCells: 2 ** 18, sumsAside: true };

/** The pointwise pass covers such a tile in fewer than 65,535 workgroups. */
const LARGEST_SIDE = 2304;

/** A mat3x4f, in a table. */
const CELL_BYTES = 48;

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
  readonly steps: readonly PlacedStep[];
  readonly products: Products;
  readonly tables: Tables;
  /** Beside the ground's sheet of the sums: one for a separable mask or an overlay's value, and one that keeps the still ground. */
  readonly sheets: { readonly mask?: number; readonly kept?: number };
  readonly bytes: Readonly<Record<'factors' | 'products' | 'tables' | 'sums', number>>;
}

/** In words, of each plane of a window's checkpoints. */
export function planeLength({ columns, rows }: Pick<GridWindow, 'columns' | 'rows'>): number {
  return VERTEX_ALIGNMENT * Math.ceil((columns * rows) / VERTEX_ALIGNMENT);
}

/** The most blocks that this many vertices and their halo can touch. */
function mostBlocks(vertices: number): number {
  return Math.ceil((vertices + 1) / BLOCK) + 1;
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
    Math.ceil((window.column + columns + 2 - first[0]) / BLOCK),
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
export function planTiling({ window, spacing }: Grid, plan: Plan, mostVertices: number): Tiling {
  const steps = placeSteps(plan);
  const masked = steps.some(({ method, layers, aside }) => aside ?? (method === 'separable' && layers[0].mask));
  const partlyStill = !steps[0].moving && steps.some(({ moving }) => moving);
  const mostRows = Math.max(1, Math.floor((mostVertices - VERTEX_ALIGNMENT) / window.columns));
  for (let side = LARGEST_SIDE; ; side = Math.floor(side * 0.7)) {
    const across = cut(window.columns, side);
    const down = cut(window.rows, Math.min(side, mostRows));
    const [width, height] = [BLOCK * mostBlocks(across[0][1]), BLOCK * mostBlocks(down[0][1])];
    const products = listProducts(steps, spacing, height / BLOCK);
    const tables = listTables(steps, [width * spacing, height * spacing]);
    // Tiles take turns in the sums, so only a lone one can keep anything there.
    const keeps = partlyStill && across.length * down.length === 1;
    const bytes = {
      factors: 4 * width * products.factorRows,
      products: ((products.weightJobs.length * height) / BLOCK) * bytesOf('Product'),
      tables: tables.cells * CELL_BYTES,
      sums: 4 * width * height * (1 + Number(masked) + Number(keeps)),
    };
    if (Object.values(bytes).reduce((sum, each) => sum + each) > BUDGET_BYTES && side > 1) continue;
    const tiles = down.flatMap((rows) => across.map((columns) => createTile(window, columns, rows)));
    const sheets = { mask: masked ? 1 : undefined, kept: keeps ? 1 + Number(masked) : undefined };
    return { tiles, steps, products, tables, sheets, bytes };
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

/** The tiles as records of Tile in shaders/grid/tile.wgsl. */
export function packTiles(grid: Grid, { tiles, products }: Tiling): Uint32Array {
  const list = tiles.map(({ window, first, blocks, bound }) => ({
    first,
    blocks,
    inset: [window.column + 1 - first[0], window.row + 1 - first[1]],
    size: [window.columns, window.rows],
    corner: [window.column - (grid.columns - 1) / 2, window.row - (grid.rows - 1) / 2],
    outputStart: bound.start,
    firstVertex: bound.first + bound.start,
    outputStride: grid.window.columns,
    planeLength: planeLength(grid.window),
    spacing: grid.spacing,
    productsPerBlock: products.weightJobs.length,
  }));
  return pack('Tile', list, RECORD_BYTES);
}
