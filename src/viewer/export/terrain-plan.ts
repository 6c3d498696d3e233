// The plan for a download of land: a height map, another map, a mesh or an engine's whole set.
import { createDraft } from '../../field/drafts.js';
import { describeGated, gatedBy } from '../../field/gated.js';
import { resolveGrid } from '../../field/grid.js';
import { materialNames } from '../../field/materials.js';
import { formatFigure } from '../../format.js';
import { planSet } from '../../io/bake/engine-set.js';
import type { MapName } from '../../io/bake/maps.js';
import { flagOf, requireMeshSuits, type MeshSettings } from '../../io/bake/mesh/settings.js';
import { hasRoom } from '../../io/bake/request.js';
import { refinedSide } from '../../io/bake/strips.js';
import { listed } from '../../io/mesh/names.js';
import { recipeForRaster } from '../../recipe/layers/heightmap.js';
import { applyOverrides, formatSize, sidesOf } from '../../recipe/overrides.js';
import { parseRecipe, type Recipe } from '../../recipe/schema.js';
import { areaCenterOf } from '../camera/figures.js';
import { commandLine, pathArgument } from '../command-line.js';
import { companionNames, unreadUses, usesOf } from '../maps/open-map.js';
import { isVariantOf, presetBehind, presetRecipe } from '../preset-match.js';
import type { State } from '../state.js';
import { choicesOf, formatOf, isMeshExport, shapeOf, sharesEdges, sizeFor, takesDetail } from './choices.js';
import { recipeFileName, stemFor, timeOf } from './names.js';
import type { ExportPlan } from './plan.js';

/** A download is held in memory, several times over. */
const [MOST_SIDE, MOST_SET_SIDE] = [16_385, 8193];

/** What a command can name in place of a saved recipe, with the recipe that it stands for: a preset, or a height map. */
function shorthandFor({ recipe, maps }: State): { word: string; base: Recipe } | undefined {
  const preset = presetBehind(recipe);
  if (preset) return { word: preset, base: presetRecipe(preset) };
  const [source, map] = [...maps].at(0) ?? [];
  if (!source || !map) return undefined;
  const base = parseRecipe(recipeForRaster(source, map.raster));
  const isMap = isVariantOf(base, recipe) && base.grid.extent === recipe.grid.extent;
  return isMap ? { word: pathArgument(source), base } : undefined;
}

/** The files that a command for this state reads, but for the recipe. */
function inputsOf({ recipe, maps }: State): string[] {
  return usesOf(recipe).flatMap(({ source }) => {
    const map = maps.get(source);
    return [source, ...(map ? companionNames(map) : [])];
  });
}

/** A recipe reads outside its own folder only where it is allowed to. */
function folderFlags(recipe: Recipe): string[] {
  const paths = usesOf(recipe).map(({ source }) => source.replaceAll('\\', '/'));
  const outside = paths.filter((path) => /^\/|^[a-z]:\/|(^|\/)\.\.\//i.test(path));
  const folders = new Set(outside.map((path) => path.replace(/[^/]*$/, '')));
  return [...folders].flatMap((folder) => ['--allow-folder', pathArgument(folder)]);
}

function refusalOf(state: State, name: string, fits: boolean, detail: number): string | undefined {
  const lacking = unreadUses(state).map(({ source }) => source);
  if (lacking.length > 0) return `${name} cannot be made without ${listed(lacking)}. Open that first.`;
  if (fits) return undefined;
  return `${name} would be too large for the viewer to make. Choose a smaller size${detail > 1 ? ' or detail' : ''} under Export.`;
}

function materialsIn(map: MapName, recipe: Recipe): string {
  const names = materialNames(recipe).join(', ');
  return map === 'weights' ? `, a file each for ${names}` : map === 'splat' ? `, four to a file of ${names}` : '';
}

export function planTerrain(state: State): ExportPlan {
  const { recipe } = state;
  const choices = choicesOf(state);
  const { engine, map, set } = choices;
  const tiles = set && choices.tiles !== 1 ? choices.tiles : undefined;
  const sharedEdges = sharesEdges(choices);
  const [format, size, center] = [formatOf(choices), sizeFor(recipe.grid.size, choices), areaCenterOf(state)];
  const detail = takesDetail(choices) ? choices.detail : 1;
  const shape = shapeOf(choices);
  const { time, when } = timeOf(state);
  const name = `${stemFor(state)}${set ? `-${engine}` : map === 'height' ? '' : `-${map}`}.${format}`;

  const shorthand = shorthandFor(state);
  const base = shorthand?.base ?? recipe;
  const subject = shorthand ? [shorthand.word] : [pathArgument(recipeFileName(state)), ...folderFlags(recipe)];
  const command = commandLine(['bake', ...subject], name, {
    seed: recipe.seed !== base.seed && recipe.seed,
    size: formatSize(size) !== formatSize(base.grid.size) && formatSize(size),
    extent: recipe.grid.extent !== base.grid.extent && recipe.grid.extent,
    center: center.join() !== base.grid.center.join() && center.join(),
    time: time !== 0 && time,
    for: engine,
    set,
    tiles,
    'no-shared-edges': !sharedEdges,
    map: map !== 'height' && map,
    detail: detail > 1 && detail,
    ...Object.fromEntries(
      Object.entries(shape).map(([key, value]) => [flagOf(key), value as MeshSettings[keyof MeshSettings]]),
    ),
  });
  requireMeshSuits(name, { ...shape, format, detail, isMesh: isMeshExport(choices), recenter: false });

  const field = createDraft(applyOverrides(recipe, { size, center }), state.field);
  // The detail of a GLB goes to its normal map, and leaves its grid as it is.
  const perCell = map === 'height' ? 1 : detail;
  const [columns, rows] = sidesOf(size).map((side) => refinedSide(side, perCell));
  const spacing = formatFigure(resolveGrid(field).spacing / perCell, 6);
  const gated = gatedBy(field, perCell);
  const options = { engine, map, detail, size, center, time, ...shape, ...(set && { set, tiles, sharedEdges }) };
  const held = set && planSet(field, name, options).members.map(({ request }) => request.map);
  const fits = set
    ? columns * rows * detail ** 2 <= MOST_SET_SIDE ** 2
    : hasRoom(format, sidesOf(size), options) && columns * rows <= MOST_SIDE ** 2;
  return {
    name,
    recipe,
    time,
    work: { rasters: field.rasters, options },
    command,
    recipeFile: shorthand ? undefined : recipeFileName(state),
    inputs: inputsOf(state),
    summary: `${columns}×${rows}, ${spacing} apart, centred on ${center.join(', ')}${when}${held ? `, with the maps ${listed(held)}` : materialsIn(map, recipe)}`,
    lacks: gated.wavelengths.length > 0 ? describeGated(gated, 'Only a finer grid') : undefined,
    refusal: refusalOf(state, name, fits, detail),
  };
}
