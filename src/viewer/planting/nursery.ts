import type { ErosionTile } from '../../erosion/erosion.js';
import { TILE, tilesOver } from '../../erosion/tiles.js';
import type { Field } from '../../field/field.js';
import { boxOf, type Order } from '../../scatter/forest/grower.js';
import { speciesOf } from '../../scatter/forest/species.js';
import { nodesUnder } from '../../sources/lattice.js';
import { isSameRasters } from '../alike.js';
import { LastingWorker } from '../lasting-worker.js';
import type { GrowRequest } from './worker.js';

/** A level of erosion with more tiles than this under one order is finer than that order reads, so it is not sent. */
const MOST_TILES = 200;

/** The page's end of the worker that grows forests. It takes one request at a time. */
export class Nursery {
  #worker: LastingWorker<GrowRequest, Uint32Array<ArrayBuffer>[]> | undefined;
  /** The field of the last request. */
  #sent: Field | undefined;
  readonly #sentTiles = new Set<string>();

  async grow(field: Field, orders: readonly Order[]): Promise<Uint32Array<ArrayBuffer>[]> {
    const worker = (this.#worker ??= new LastingWorker(
      new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
      'The work in the background failed. Reload the page.',
    ));
    const sent = this.#sent;
    this.#sent = field;
    if (field !== sent) this.#sentTiles.clear();
    try {
      return await worker.ask({
        recipe: field === sent ? undefined : field.recipe,
        rasters: isSameRasters(field.rasters, sent?.rasters ?? {}) ? undefined : field.rasters,
        tiles: this.#tilesUnder(field, orders),
        orders,
      });
    } catch (error) {
      worker.end();
      this.#worker = this.#sent = undefined;
      throw error;
    }
  }

  /** The erosion that the page has computed and not yet sent, which the worker then need not compute again. */
  #tilesUnder(field: Field, orders: readonly Order[]): ErosionTile[][] {
    const boxes = orders.map((order) => boxOf(order, speciesOf(field)));
    return field.erosions.map((erosion, index) => {
      const found: ErosionTile[] = [];
      for (const [west, north, east, south] of boxes)
        for (let level = 0; level < erosion.settings.levels; level++) {
          const cell = erosion.settings.cell * 2 ** level;
          const { left, top, columns, rows } = tilesOver(
            nodesUnder({ cell }, [west, north], [east - west, south - north]),
          );
          for (let at = 0; columns * rows <= MOST_TILES && at < columns * rows; at++) {
            const [column, row] = [TILE * (left + (at % columns)), TILE * (top + Math.floor(at / columns))];
            const name = `${index} ${level} ${column} ${row}`;
            if (this.#sentTiles.has(name) || !erosion.has(level, column, row, TILE, TILE)) continue;
            this.#sentTiles.add(name);
            found.push(...erosion.exportTiles(level, { left: column, top: row, columns: TILE, rows: TILE }));
          }
        }
      return found;
    });
  }
}
