// Computes tiles of erosion off the page's thread. It lives as long as the page, to keep the coarser tiles.
import type { ErosionTile, NodeWindow } from '../../erosion/erosion.js';
import type { Field } from '../../field/field.js';
import { guessedField, previewOf } from '../../field/drafts.js';
import type { Recipe } from '../../recipe/schema.js';
import type { Rasters } from '../../sources/raster/raster.js';
import { answerWith } from '../lasting-worker.js';

export interface TileOrder {
  /** Only if they differ from those of the last order. */
  readonly land?: { readonly recipe: Recipe; readonly finestLevel: number };
  readonly rasters?: Rasters;
  readonly index: number;
  readonly level: number;
  readonly run: NodeWindow;
}

let land: TileOrder['land'];
let rasters: Rasters = {};
let fields: { draft?: Field; whole?: Field } = {};

function tilesFor({ index, level, run, ...order }: TileOrder): ErosionTile[] {
  if (order.land ?? order.rasters) [land, rasters, fields] = [order.land ?? land, order.rasters ?? rasters, {}];
  if (!land) throw new Error('The first order names no recipe.');
  const draft = (fields.draft ??= guessedField(land.recipe, rasters, land.finestLevel).draft);
  // The first erosion lies on no other, so it need not wait for those that a later layer reads.
  const field = index === 0 ? draft : (fields.whole ??= previewOf(draft, land.finestLevel));
  return field.erosions[index].exportTiles(level, run);
}

answerWith(tilesFor);
