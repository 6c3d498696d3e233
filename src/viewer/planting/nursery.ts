import type { ErosionTile } from '../../erosion/erosion.js';
import { TILE, tilesOver } from '../../erosion/tiles.js';
import type { Field } from '../../field/field.js';
import { boxOf, type Order } from '../../scatter/forest/grower.js';
import { speciesOf } from '../../scatter/forest/species.js';
import { nodesUnder } from '../../sources/lattice.js';
import type { Rasters } from '../../sources/raster/raster.js';
import { isSameRasters } from '../refining/supply.js';
import type { Harvest, Request } from './worker.js';

/** Of one level, under one order. A cover has no use for a level that needs more. */
const MOST_TILES = 200;

/** The page's end of the worker that grows forests. It takes one request at a time. */
export class Nursery {
  #worker: Worker | undefined;
  #field: Field | undefined;
  #rasters: Rasters = {};
  readonly #sentTiles = new Set<string>();

  async grow(field: Field, orders: readonly Order[]): Promise<Uint32Array<ArrayBuffer>[]> {
    const worker = (this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));
    if (field !== this.#field) this.#sentTiles.clear();
    worker.postMessage({
      recipe: field === this.#field ? undefined : field.recipe,
      rasters: isSameRasters(field.rasters, this.#rasters) ? undefined : field.rasters,
      tiles: this.#tilesUnder(field, orders),
      orders,
    } satisfies Request);
    [this.#field, this.#rasters] = [field, field.rasters];
    const harvest = await new Promise<Harvest>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Harvest>) => resolve(data);
      worker.onerror = () => resolve({ error: 'The work in the background failed. Reload the page.' });
    });
    if ('grown' in harvest) return harvest.grown;
    worker.terminate();
    [this.#worker, this.#field, this.#rasters] = [undefined, undefined, {}];
    throw new Error(harvest.error);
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
