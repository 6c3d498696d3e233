// The edits that put a height map into a recipe.
import { rounded } from '../../format.js';
import { placementOf, recipeForRaster } from '../../recipe/layers/heightmap.js';
import type { Layer } from '../../recipe/layers/registry.js';
import { parseRecipe, type Recipe } from '../../recipe/schema.js';
import { appendLayer } from '../../recipe/seeds.js';
import { drawableSize } from '../../render/grid/scene.js';
import type { Raster } from '../../sources/raster/raster.js';
import { isAlike } from '../alike.js';

export type HeightmapLayer = Extract<Layer, { kind: 'heightmap' }>;

/** The keys that say how to read a file and how large it is. */
export type Scale = Pick<HeightmapLayer, 'encoding' | 'extent' | 'range'>;

/** Shares of the land's width: the most that an added map takes, and a stamp's radius. */
const [ADDED_WIDTH, STAMP_RADIUS] = [0.6, 1 / 14];

export function heightmapLayersOf({ layers }: Recipe): { layer: HeightmapLayer; index: number }[] {
  return layers.flatMap((layer, index) => (layer.kind === 'heightmap' && !layer.muted ? [{ layer, index }] : []));
}

/** A map by itself, as the command line shows it, on a grid that the viewer can draw. */
export function landOf(source: string, raster: Raster, { encoding, extent, range }: Scale = {}): Recipe {
  const recipe = parseRecipe(recipeForRaster(source, raster, { encoding, extent, range }));
  recipe.grid.size = drawableSize(recipe.grid.size);
  return recipe;
}

/** The grid and the look go from those of `before` to those of `after`, in as far as the user has left them alone. */
function following(recipe: Recipe, before: Recipe, after: Recipe): Recipe {
  if (recipe.grid.extent !== before.grid.extent) return recipe;
  const size = isAlike(recipe.grid.size, before.grid.size) ? after.grid.size : recipe.grid.size;
  return {
    ...recipe,
    grid: { ...recipe.grid, extent: after.grid.extent, size },
    look: isAlike(recipe.look, before.look) ? after.look : recipe.look,
  };
}

/** A grid that fitted the map goes on fitting it. */
export function withScale(recipe: Recipe, index: number, raster: Raster, change: Scale): Recipe {
  const old = recipe.layers[index] as HeightmapLayer;
  const layer = { ...old, ...change };
  const changed = { ...recipe, layers: recipe.layers.with(index, layer) };
  return following(changed, landOf(old.source, raster, old), landOf(old.source, raster, layer));
}

/** A grid that fitted the old raster fits the new. */
export function withMapReplaced(recipe: Recipe, source: string, old: Raster, raster: Raster): Recipe {
  const layer = heightmapLayersOf(recipe).find(({ layer }) => layer.source === source)?.layer;
  return layer ? following(recipe, landOf(source, old, layer), landOf(source, raster, layer)) : recipe;
}

export function withSourceRenamed(recipe: Recipe, source: string, name: string): Recipe {
  return JSON.parse(JSON.stringify(recipe), (key, value: unknown) =>
    key === 'source' && value === source ? name : value,
  ) as Recipe;
}

/** The map's width, and the span of its heights. */
function sizeOf(raster: Raster): { width: number; rise: number } {
  const { spacing, range } = placementOf({}, raster);
  return { width: spacing[0] * (raster.columns - 1), rise: range[1] - range[0] };
}

function withAppended(recipe: Recipe, layer: Layer): Recipe {
  const draft = structuredClone(recipe);
  appendLayer(draft, layer);
  return draft;
}

/** It rises from the ground at the grid's middle. It keeps its own size if it has one that fits, and always its slopes. */
export function withMapAsLayer(recipe: Recipe, source: string, raster: Raster): Recipe {
  const { width, rise } = sizeOf(raster);
  const { extent: room, center } = recipe.grid;
  const extent = raster.spacing && width <= room ? undefined : rounded(ADDED_WIDTH * room);
  const range: [number, number] = [0, rounded((rise * (extent ?? width)) / width)];
  return withAppended(recipe, { kind: 'heightmap', name: source, source, extent, range, center });
}

export function withMapAsStamp(recipe: Recipe, source: string, raster: Raster): Recipe {
  const { width, rise } = sizeOf(raster);
  const { extent, center } = recipe.grid;
  const radius = rounded(STAMP_RADIUS * extent, 2);
  const height = rounded(Math.max(radius / 2, (2 * radius * rise) / width), 2);
  return withAppended(recipe, { kind: 'stamp', name: source, source, center, radius, height, spacing: 3 * radius });
}

/** It covers the grid, and joins any masks that the layer has. */
export function withMapAsMask(recipe: Recipe, source: string, index: number): Recipe {
  const { extent, center } = recipe.grid;
  const layer = recipe.layers[index];
  const own = { source, extent, center, range: [0, 1] };
  const mask = layer.mask ? [layer.mask, own].flat() : own;
  return { ...recipe, layers: recipe.layers.with(index, { ...layer, mask } as Layer) };
}
