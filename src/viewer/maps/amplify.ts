import { generateGrid } from '../../cpu/generate-grid.js';
import type { Field } from '../../field/field.js';
import { columnX, resolveGrid, rowZ } from '../../field/grid.js';
import type { Vec3 } from '../../vec3.js';
import type { App } from '../app.js';
import { say } from '../messages.js';
import type { HeightmapLayer } from './recipes.js';

/** In the map's cells. From much further away, what is finer than a cell is finer than a pixel. */
const [CLOSE_DISTANCE, FAR_DISTANCE] = [40, 80];

const SEARCH_SIDE = 48;

/** The highest ground in the middle of a square, which no other ground hides. */
function summitOf(field: Field, center: [number, number], width: number): Vec3 {
  const options = { size: SEARCH_SIDE, extent: 0.7 * width, center };
  const { heights } = generateGrid(field, options);
  const top = heights.reduce((best, height, at) => (height > heights[best] ? at : best), 0);
  const grid = resolveGrid(field, options);
  return [columnX(grid, top % SEARCH_SIDE), heights[top], rowZ(grid, Math.floor(top / SEARCH_SIDE))];
}

/** Turns a layer's `amplify` on or off. A camera that is too far away to see it comes close. */
export function toggleAmplify({ store, orbit }: App, index: number, cell: number): void {
  const { recipe, maps, flying } = store.state;
  const layer = recipe.layers[index] as HeightmapLayer;
  const amplify = layer.amplify ? undefined : 1;
  store.edit({ recipe: { ...recipe, layers: recipe.layers.with(index, { ...layer, amplify }) } });
  const raster = maps.get(layer.source)?.raster;
  if (!amplify || !raster || flying || !(orbit.distance > FAR_DISTANCE * cell)) return;
  const width = Math.min(recipe.grid.extent, cell * (Math.min(raster.columns, raster.rows) - 1));
  orbit.approach(summitOf(store.state.field, layer.center ?? [0, 0], width), CLOSE_DISTANCE * cell);
  say('note', "The new detail is finer than the map's cells, so the camera has come close. Home goes back.");
}
