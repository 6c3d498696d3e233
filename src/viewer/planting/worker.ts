// Grows the parts of a forest off the page's thread. nursery.ts is the other end.
import type { ErosionTile } from '../../erosion/erosion.js';
import { createField, type Field } from '../../field/field.js';
import type { Recipe } from '../../recipe/schema.js';
import { Grower, type Order } from '../../scatter/forest/grower.js';
import type { Rasters } from '../../sources/raster/raster.js';
import { answerWith } from '../lasting-worker.js';

export interface GrowRequest {
  /** Only if they differ from those of the last request. */
  readonly recipe?: Recipe;
  readonly rasters?: Rasters;
  /** What the page has already, for each of the field's erosions. */
  readonly tiles: readonly (readonly ErosionTile[])[];
  readonly orders: readonly Order[];
}

let rasters: Rasters = {};
let land: { field: Field; grower: Grower } | undefined;

function grow({ recipe, tiles, orders, ...request }: GrowRequest): Uint32Array<ArrayBuffer>[] {
  rasters = request.rasters ?? rasters;
  if (recipe) {
    const field = createField(recipe, { rasters });
    land = { field, grower: new Grower(field) };
  }
  if (!land) throw new Error('The first request names no recipe.');
  const { field, grower } = land;
  tiles.forEach((own, index) => field.erosions.at(index)?.importTiles(own));
  return orders.map((order) => grower.grow(order));
}

answerWith(grow);
