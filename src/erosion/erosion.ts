// Eroded land as a function of position. docs/erosion-method.md describes the method.
import { exp } from './integers.js';
import { lawOf, unitOf, type Law } from './law.js';
import { computeLevel, type LevelJob } from './level.js';
import type { ErosionSettings, InputHeights } from './settings.js';
import {
  grown,
  KEPT,
  parentWindow,
  planesKept,
  sheetOf,
  SHOWN,
  wrapped,
  type NodeWindow,
  type Parent,
} from './sheet.js';
import { findTile, keepTile, TILE, tilesOver } from './tiles.js';
import { LARGEST_SIDE } from './workspace.js';

export type { NodeWindow } from './sheet.js';

/**
 * - `height`: the eroded ground, within `erodedBound`.
 * - `land`: 1 on land, going to 0 at the coast, where the input itself should show.
 * - `flow`: the drained area, in square units, to within about a factor of two.
 * - `sediment`: its thickness.
 * - `water`: the water's surface less the ground. It is negative on dry ground, so it can be interpolated.
 * - `rough`: 1 on steep rock, and 0 on channels, floors and water.
 */
export type Channel = 'height' | 'land' | 'flow' | 'sediment' | 'water' | 'rough';

/** A tile on its way to another thread. */
export interface ErosionTile {
  readonly level: number;
  readonly column: number;
  readonly row: number;
  readonly words: Int32Array;
}

/** Fills `dst` from `to` up to `end`. `unit` is that of the heights, or for flow the level's spacing. */
type Decoder = (words: Int32Array, from: number, dst: Float32Array, to: number, end: number, unit: number) => void;

const decodeLengths: Decoder = (words, from, dst, to, end, unit) => {
  while (to < end) dst[to++] = words[from++] * unit;
};

const DECODERS: Record<Channel, Decoder> = {
  height: decodeLengths,
  water: decodeLengths,
  land(words, from, dst, to, end) {
    while (to < end) dst[to++] = (words[from++] & 255) * (1 / 255);
  },
  rough(words, from, dst, to, end) {
    while (to < end) dst[to++] = ((words[from++] >> 8) & 255) * (1 / 255);
  },
  sediment(words, from, dst, to, end, unit) {
    while (to < end) dst[to++] = (exp(words[from++] >> 16) - 1) * unit;
  },
  flow(words, from, dst, to, end, spacing) {
    while (to < end) dst[to++] = Math.max(1, words[from++] >> 4) * spacing * spacing;
  },
};

const TILE_NODES = TILE * TILE;
/** Keys are remembered by a short number. One that is forgotten only loses its tiles. */
const MOST_KEYS = 256;

const numbers = new Map<string, number>();
let lastNumber = 0;

export class Erosion {
  readonly settings: ErosionSettings;
  readonly laws: readonly Law[];
  readonly #ground: InputHeights;
  readonly #number: number;
  readonly #unit: number;

  protected constructor(number: number, settings: ErosionSettings, ground: InputHeights) {
    this.settings = settings;
    this.laws = Array.from({ length: settings.levels }, (_, level) => lawOf(settings, level));
    this.#ground = ground;
    this.#number = number;
    this.#unit = unitOf(settings);
  }

  /** `key` names the ground. Erosions with equal keys and settings share their tiles. */
  static of(key: string, settings: ErosionSettings, ground: InputHeights): Erosion {
    const name = JSON.stringify(Object.entries(settings).sort()) + key;
    const number = numbers.get(name) ?? ++lastNumber;
    numbers.delete(name);
    numbers.set(name, number);
    if (numbers.size > MOST_KEYS) numbers.delete([...numbers.keys()][0]);
    return new this(number, settings, ground);
  }

  /** Fills `dst` with rows of `columns` nodes, in world units. It computes the tiles that are missing. */
  read(level: number, channel: Channel, left: number, top: number, columns: number, dst: Float32Array): Float32Array {
    const unit = this.#unit;
    const spacing = this.settings.cell * (1 << level);
    const isPlain = channel === 'height' || channel === 'water';
    const plane = TILE_NODES * SHOWN.indexOf(isPlain || channel === 'flow' ? channel : 'cover');
    const decode = DECODERS[channel];
    this.#visit(level, { left, top, columns, rows: Math.floor(dst.length / columns) }, (tile, from, to, count) =>
      decode(tile, plane + from, dst, to, to + count, channel === 'flow' ? spacing : unit),
    );
    return dst;
  }

  /** Whether reading this window would compute nothing. */
  has(level: number, left: number, top: number, columns: number, rows: number): boolean {
    return this.missing(level, { left, top, columns, rows }, 1).next().done === true;
  }

  /** The tiles of a window, computed if need be, for `importTiles` on another thread. Copy them: do not transfer them. */
  exportTiles(level: number, area: NodeWindow): ErosionTile[] {
    const tiles = tilesOver(area);
    return Array.from({ length: tiles.columns * tiles.rows }, (_, index) => {
      const [column, row] = [tiles.left + (index % tiles.columns), tiles.top + Math.floor(index / tiles.columns)];
      return { level, column, row, words: this.#tile(level, column, row, tiles) };
    });
  }

  /** Takes tiles from an erosion with the same ground and settings. */
  importTiles(tiles: readonly ErosionTile[]): void {
    for (const { level, column, row, words } of tiles) keepTile(this.#name(level, column, row), words);
  }

  /** Runs of missing tiles in a window, at most `side` tiles each way. Keep each before asking for the next. */
  *missing(level: number, area: NodeWindow, side: number): Generator<NodeWindow> {
    const tiles = tilesOver(area);
    for (let row = tiles.top; row < tiles.top + tiles.rows; row++)
      for (let column = tiles.left; column < tiles.left + tiles.columns; column++)
        if (!this.#find(level, column, row)) yield this.#runFrom(level, column, row, tiles, side);
  }

  /** What a run of tiles is computed from. It computes the parent's tiles that are missing. */
  jobFor(level: number, run: NodeWindow): LevelJob {
    const law = this.laws[level];
    const area = grown(run, law.apron);
    const parent = law.isTop ? undefined : this.parentOf(level, area);
    return { law, area, parent, input: law.readsInput ? this.inputOf(level, area) : undefined };
  }

  /** The input at a window's nodes, in units. */
  inputOf(level: number, { left, top, columns, rows }: NodeWindow): Int32Array {
    const { period, ceiling, isKept } = this.laws[level];
    const spacing = this.settings.cell * (1 << level);
    const [xs, zs] = [new Float64Array(columns * rows), new Float64Array(columns * rows)];
    for (let x = 0; x < columns; x++) xs[x] = wrapped(left + x, period) * spacing;
    for (let z = 0; z < rows; z++) {
      xs.copyWithin(z * columns, 0, columns);
      zs.fill(wrapped(top + z, period) * spacing, z * columns, (z + 1) * columns);
    }
    const heights = this.#ground(xs, zs, isKept ? spacing : spacing / 2);
    const input = new Int32Array(columns * rows);
    for (let at = 0; at < input.length; at++)
      input[at] = Math.min(Math.max(Math.round(heights[at] / this.#unit), -ceiling), ceiling);
    return input;
  }

  /** What a window of `level` is refined from. */
  parentOf(level: number, area: NodeWindow): Parent {
    const above = parentWindow(area);
    const size = above.columns * above.rows;
    const words = new Int32Array(KEPT.length * size);
    this.#visit(level + 1, above, (tile, from, to, count) => {
      const stretch = (plane: number): Int32Array =>
        tile.subarray(plane * TILE_NODES + from, plane * TILE_NODES + from + count);
      for (let plane = 0; plane < KEPT.length; plane++) words.set(stretch(plane), plane * size + to);
    });
    return sheetOf(above, KEPT, words);
  }

  /** Cuts a run's tiles out of the planes of a window that holds it. */
  keep(level: number, run: NodeWindow, area: NodeWindow, words: Int32Array): void {
    const planes = planesKept(level);
    for (let top = run.top; top < run.top + run.rows; top += TILE)
      for (let left = run.left; left < run.left + run.columns; left += TILE) {
        const tile = new Int32Array(planes * TILE_NODES);
        for (let plane = 0; plane < planes; plane++)
          for (let z = 0; z < TILE; z++) {
            const from = (plane * area.rows + top - area.top + z) * area.columns + left - area.left;
            tile.set(words.subarray(from, from + TILE), plane * TILE_NODES + z * TILE);
          }
        keepTile(this.#name(level, left / TILE, top / TILE), tile);
      }
  }

  #name(level: number, column: number, row: number): string {
    return `${this.#number} ${level} ${column} ${row}`;
  }

  #find(level: number, column: number, row: number): Int32Array | undefined {
    return findTile(this.#name(level, column, row));
  }

  /** A rectangle of missing tiles that starts at one and stays among `tiles`, in nodes. */
  #runFrom(level: number, column: number, row: number, tiles: NodeWindow, side: number): NodeWindow {
    const evenly = (rest: number): number => Math.ceil(rest / Math.ceil(rest / side));
    const [widest, tallest] = [evenly(tiles.left + tiles.columns - column), evenly(tiles.top + tiles.rows - row)];
    let [columns, rows] = [1, 1];
    while (columns < widest && !this.#find(level, column + columns, row)) columns++;
    const isMissing = (z: number): boolean =>
      Array.from({ length: columns }, (_, x) => this.#find(level, column + x, z)).every((tile) => !tile);
    while (rows < tallest && isMissing(row + rows)) rows++;
    return { left: column * TILE, top: row * TILE, columns: columns * TILE, rows: rows * TILE };
  }

  /** One of `tiles`. If it is missing, so may others be, and they are computed with it. */
  #tile(level: number, column: number, row: number, tiles: NodeWindow): Int32Array {
    const found = this.#find(level, column, row);
    if (found) return found;
    const side = Math.floor((LARGEST_SIDE - 2 * this.laws[level].apron) / TILE);
    const run = this.#runFrom(level, column, row, tiles, side);
    const job = this.jobFor(level, run);
    this.keep(level, run, job.area, computeLevel(job).words);
    return this.#tile(level, column, row, tiles);
  }

  /** Calls back with each stretch of a row that a tile shares with a window, and where it starts in both. */
  #visit(
    level: number,
    area: NodeWindow,
    copy: (tile: Int32Array, from: number, to: number, count: number) => void,
  ): void {
    const { left, top, columns, rows } = area;
    const tiles = tilesOver(area);
    for (let row = tiles.top; row < tiles.top + tiles.rows; row++)
      for (let column = tiles.left; column < tiles.left + tiles.columns; column++) {
        const tile = this.#tile(level, column, row, tiles);
        const x = Math.max(left, column * TILE);
        const count = Math.min(left + columns, (column + 1) * TILE) - x;
        for (let z = Math.max(top, row * TILE); z < Math.min(top + rows, (row + 1) * TILE); z++)
          copy(tile, (z - row * TILE) * TILE + x - column * TILE, (z - top) * columns + x - left, count);
      }
  }
}
