import { existsSync } from 'node:fs';
import { blame, blaming, InputError } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { followsSeed } from '../field/follows-seed.js';
import { readRecipeFile, requireSizeOfRecipeFile } from '../io/any-file.js';
import { isHeightmapName } from '../io/heightmap/formats.js';
import { placementOf, recipeForRaster } from '../recipe/layers/heightmap.js';
import { applyOverrides, type Overrides } from '../recipe/overrides.js';
import { isPresetName, presetNames, presets } from '../recipe/presets.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import { describeUnseeded } from '../recipe/unseeded.js';
import { suggest } from '../recipe/validate.js';
import type { Rasters } from '../sources/raster/raster.js';
import {
  firstGiven,
  HEIGHTMAP_HELP,
  layerKeysOf,
  loadHeightmap,
  loadRasters,
  withHeightmapFlags,
  withLayerKeys,
  type HeightmapFlags,
} from './heightmap-argument.js';
import { noteAssumed, noteBeyondEdge } from './heightmap-notes.js';
import { readInput } from './input-files.js';
import { isMeshArgument } from './mesh-argument.js';
import { printNote } from './progress.js';
import { SourceFolder } from './sources.js';

export const RECIPE_HELP = `a recipe file, ${HEIGHTMAP_HELP}, or a preset: ${presetNames.join(', ')}`;

export async function loadRecipe(source: string): Promise<Recipe> {
  if (isPresetName(source)) return parseRecipe(presets[source]);
  if (isMeshArgument(source))
    throw new InputError(
      `${source} is a mesh, and this needs a recipe. Give a mesh to displace, render or info, or drop it on the viewer.`,
    );
  if (isHeightmapName(source))
    throw new InputError(`${source} is a height map, which cannot give a mesh its relief. Give a recipe.`);
  if (!existsSync(source))
    throw new InputError(`${source} is neither a file nor a preset. ${suggest(source, presetNames)}`);
  const bytes = await readInput(source, (size) => requireSizeOfRecipeFile(source, size));
  return blaming(source, () => readRecipeFile(source, bytes));
}

/** Says what `--seed` or `--seeds` leaves as it is. */
export function noteUnseeded(recipe: Recipe, flags: { seed?: number; seeds?: number[] }): void {
  if (flags.seed === undefined && !flags.seeds) return;
  const flag = flags.seeds ? '--seeds' : '--seed';
  const causes = describeUnseeded(recipe).join(' ');
  if (!followsSeed(recipe))
    printNote(`${flag} changes nothing: every seed gives the same land. ${causes || 'No layer draws from the seed.'}`);
  else if (causes) printNote(`${flag} changes only part of the land. ${causes}`);
}

export interface LoadFlags extends Overrides, HeightmapFlags {
  /** Of a bake's 16 bits. */
  range?: readonly [number, number];
}

export interface Loaded {
  readonly field: Field;
  /** Where its sources came from. */
  readonly folder: SourceFolder;
  /** Whether `--range` gave the scale of a grey image. */
  readonly tookRange?: boolean;
}

const withFlags = (recipe: Recipe, flags: Overrides, rasters: Rasters): Field =>
  blaming('with these flags', () => createField(applyOverrides(recipe, flags), { rasters }));

async function loadLoneMap(path: string, flags: LoadFlags): Promise<Loaded> {
  const { source, map, folder } = await loadHeightmap(path, flags);
  // Where nothing else gives the map's scale, the flags for the grid's width and the file's range give that too.
  const keys = layerKeysOf(flags);
  const { assumed } = placementOf(keys, map);
  const tookRange = assumed.includes('range') && flags.range !== undefined;
  if (assumed.includes('extent') && flags.extent !== undefined) keys.extent = flags.extent;
  if (tookRange) keys.range = flags.range as [number, number];
  const recipe = blaming('with these flags', () => parseRecipe(recipeForRaster(source, map, keys)));
  const field = withFlags(recipe, flags, { [source]: map });
  noteAssumed(field, { extent: '--source-extent WIDTH', range: '--source-range LOW,HIGH' });
  noteBeyondEdge(field);
  return { field, folder, tookRange };
}

async function loadWithSources(source: string, flags: LoadFlags): Promise<Loaded> {
  const keys = layerKeysOf(flags);
  const recipe = withLayerKeys(await loadRecipe(source), keys);
  if (Object.keys(keys).length > 0 && !recipe.layers.some(({ kind, muted }) => kind === 'heightmap' && !muted))
    throw new InputError(
      `${firstGiven(withHeightmapFlags, flags)} applies to a height map, and ${source} has no heightmap layer. Leave it out.`,
    );
  const folder = SourceFolder.ofRecipe(source, flags.allowFolder);
  const rasters = await loadRasters(recipe, folder).catch((error: unknown) => {
    throw blame(source, error);
  });
  // Reading the recipe could not check what depends on its sources.
  if (folder.files.size > 0) blaming(source, () => createField(recipe, { rasters }));
  const field = withFlags(recipe, flags, rasters);
  noteAssumed(field, { extent: 'its layer\'s "extent"', range: 'its layer\'s "range"' });
  return { field, folder };
}

/** The field of a preset's name, a recipe or a height map, with the flags laid over it. */
export async function loadTerrain(source: string, flags: LoadFlags): Promise<Loaded> {
  const loaded = await (isHeightmapName(source) ? loadLoneMap : loadWithSources)(source, flags);
  noteUnseeded(loaded.field.recipe, flags);
  return loaded;
}

export async function loadField(source: string, flags: LoadFlags): Promise<Field> {
  return (await loadTerrain(source, flags)).field;
}
