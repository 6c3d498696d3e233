// What a bake keeps of the height map that it was made from.
import type { Range } from '../../cpu/range.js';
import type { Field } from '../../field/field.js';
import { placementOf } from '../../recipe/layers/heightmap.js';
import { sidesOf } from '../../recipe/overrides.js';
import type { Recipe } from '../../recipe/schema.js';
import type { Heightmap, Place } from '../heightmap/heightmap.js';
import { pointAt } from '../heightmap/locate.js';

export type HeightmapLayer = Extract<Recipe['layers'][number], { kind: 'heightmap' }>;

/** A raster that no file gave has none of a height map's further keys. */
type MaybeRead = Field['rasters'][string] & Partial<Heightmap>;

/** The heightmap layers that are not muted, each with its raster. */
export function mapsOf({ recipe, rasters }: Field): { layer: HeightmapLayer; map: MaybeRead }[] {
  return recipe.layers.flatMap((layer) =>
    layer.kind === 'heightmap' && !layer.muted ? [{ layer, map: rasters[layer.source] }] : [],
  );
}

/** Where on Earth the samples from `corner` on lie, by the first height map that has a place. */
export function placeOnEarth(field: Field, corner: readonly [number, number], spacing: number): Place | undefined {
  const found = mapsOf(field).find(({ map }) => map.place);
  if (!found?.map.place) return undefined;
  const { layer, map } = found;
  const { center = [0, 0], rotation = 0 } = layer;
  const cell = placementOf(layer, map).spacing;
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  const inCells = (x: number, z: number): [number, number] => [
    (cos * x + sin * z) / cell[0],
    (cos * z - sin * x) / cell[1],
  ];
  // Rounding must not move a map that is baked back onto its own samples.
  const snapped = (cells: number): number => (Math.abs(cells - Math.round(cells)) < 1e-9 ? Math.round(cells) : cells);
  const [column, row] = inCells(corner[0] - center[0], corner[1] - center[1]);
  const place = found.map.place;
  const stepOf = (cells: [number, number]): Place['across'] =>
    pointAt({ ...place, first: [0, 0] }, snapped(cells[0]), snapped(cells[1]));
  return {
    first: pointAt(place, snapped(column + (map.columns - 1) / 2), snapped(row + (map.rows - 1) / 2)),
    across: stepOf(inCells(spacing, 0)),
    down: stepOf(inCells(0, spacing)),
    geoKeys: place.geoKeys,
  };
}

/** Where a field is one grey image on its own samples: the range that gives its levels back. */
export function ownRange(field: Field): Range | undefined {
  const { layers, curve, grid } = field.recipe;
  const [only] = mapsOf(field);
  if (!only?.map.levels || curve || layers.filter(({ muted }) => !muted).length > 1) return undefined;
  const { layer, map } = only;
  const { amplify, mask, offset, rotation, blend = 'add', center = [0, 0] } = layer;
  const { spacing, range } = placementOf(layer, map);
  const isChanged = amplify || mask || offset || rotation || blend !== 'add' || (layer.range && !map.plain);
  const isOwnGrid =
    sidesOf(grid.size).join() === [map.columns, map.rows].join() &&
    grid.center.join() === center.join() &&
    Math.abs(grid.extent / (map.columns - 1) / spacing[0] - 1) < 1e-9;
  const [low, high] = map.plain ? range : only.map.levels.range;
  return !isChanged && isOwnGrid && low < high ? [low, high] : undefined;
}
