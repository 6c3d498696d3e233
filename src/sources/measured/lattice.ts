import type { Ground, Lattice } from '../lattice.js';
import type { Measure } from './measures.js';

/** Nodes along the side of a tile. */
const TILE = 64;

/** 16 MB of them. */
const MOST_TILES = 1024;

/** A measure at the nodes of a lattice that is fixed to the world. It is worked out a tile at a time, when asked for. */
export class MeasuredLattice implements Lattice {
  readonly cell: number;
  readonly #measure: Measure;
  readonly #ground: Ground;
  readonly #tiles = new Map<string, Float32Array>();
  #last: { column: number; row: number; t: number; values: Float32Array } | undefined;

  constructor(measure: Measure, ground: Ground, cell: number) {
    this.#measure = measure;
    this.#ground = ground;
    this.cell = cell;
  }

  read(left: number, top: number, columns: number, t: number, dst: Float32Array): Float32Array {
    const rows = dst.length / columns;
    for (let row = Math.floor(top / TILE); row * TILE < top + rows; row++) {
      for (let column = Math.floor(left / TILE); column * TILE < left + columns; column++) {
        const values = this.#tile(column, row, t);
        const east = left - column * TILE;
        const south = top - row * TILE;
        for (let j = Math.max(0, -south); j < Math.min(rows, TILE - south); j++)
          for (let i = Math.max(0, -east); i < Math.min(columns, TILE - east); i++)
            dst[j * columns + i] = values[(j + south) * TILE + i + east];
      }
    }
    return dst;
  }

  #tile(column: number, row: number, t: number): Float32Array {
    const last = this.#last;
    if (last?.column === column && last.row === row && last.t === t) return last.values;
    const key = `${column} ${row} ${t}`;
    const values = this.#tiles.get(key) ?? this.#compute(column, row, t);
    // A map keeps its order, so its first is the one that has waited longest.
    this.#tiles.delete(key);
    this.#tiles.set(key, values);
    if (this.#tiles.size > MOST_TILES) this.#tiles.delete(this.#tiles.keys().next().value ?? key);
    this.#last = { column, row, t, values };
    return values;
  }

  #compute(column: number, row: number, t: number): Float32Array {
    const side = TILE + 2;
    const xs = new Float64Array(side * side).map((_, at) => (column * TILE - 1 + (at % side)) * this.cell);
    const zs = xs.map((_, at) => (row * TILE - 1 + Math.floor(at / side)) * this.cell);
    const heights = this.#ground(xs, zs, this.cell, t);
    return new Float32Array(TILE * TILE).map((_, at) =>
      this.#measure(heights, (Math.floor(at / TILE) + 1) * side + (at % TILE) + 1, side, this.cell),
    );
  }
}
