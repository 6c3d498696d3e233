// What Download makes of a state, and the command that makes the same file.
import { createDraft, isAnimated } from '../field/field.js';
import { describeGated, gatedBy } from '../field/gated.js';
import { resolveGrid } from '../field/grid.js';
import { materialNames } from '../field/materials.js';
import { formatFigure } from '../format.js';
import type { BakeOptions } from '../io/bake/bake.js';
import { planSet } from '../io/bake/engine-set.js';
import { engines, nearestSide, type Engine } from '../io/bake/engines.js';
import { formatsOfMap, type MapName } from '../io/bake/maps.js';
import { flagOf, meshSettingsOf, requireMeshSuits, upOf, type MeshSettings } from '../io/bake/mesh/settings.js';
import { bakeOutputs, hasRoom } from '../io/bake/request.js';
import { refinedSide } from '../io/bake/strips.js';
import { meshOutputs } from '../io/mesh/formats.js';
import { listed, stemOf } from '../io/mesh/names.js';
import { rubbleRecipe } from '../mesh/bodies/rubble-pile.js';
import { boxOf } from '../mesh/mesh.js';
import { isMeshScene, meshScenes } from '../mesh/scenes.js';
import { recipeForRaster } from '../recipe/layers/heightmap.js';
import { applyOverrides, formatSize, shrunkSize, sidesOf, type GridSize } from '../recipe/overrides.js';
import { parseRecipe, type Recipe } from '../recipe/schema.js';
import type { Rasters } from '../sources/raster/raster.js';
import { areaCenterOf } from './camera-figures.js';
import { commandLine, pathArgument } from './command-line.js';
import { companionNames, fileNameOf, unreadUses, usesOf } from './maps/open-map.js';
import { heightmapLayersOf } from './maps/recipes.js';
import { usualRelief } from './opening.js';
import { isVariantOf, presetBehind, presetOf, presetRecipe } from './preset-match.js';
import { subdividedOf, type ExportChoices, type MeshChoice, type State } from './state.js';
import { lackingIn } from './subdivision.js';

export interface ExportPlan {
  /** The file's name. */
  readonly name: string;
  readonly recipe: Recipe;
  /** In seconds. */
  readonly time: number;
  readonly work:
    | { readonly mesh: MeshChoice }
    | { readonly mesh?: undefined; readonly rasters: Rasters; readonly options: BakeOptions };
  readonly command: string;
  /** The name under which the command expects the saved recipe, unless it can do without. */
  readonly recipeFile?: string;
  /** The height maps that the command expects in its folder. */
  readonly inputs?: readonly string[];
  /** What the file holds, in a line. */
  readonly summary: string;
  /** What the picture shows and the file will lack. */
  readonly lacks?: string;
  /** Why the viewer cannot make this file. */
  readonly refusal?: string;
}

/** A download is held in memory, several times over. */
const [MOST_SIDE, MOST_SET_SIDE] = [16_385, 8193];

function stemFor({ mesh, recipe }: State): string {
  if (mesh) return `${stemOf(mesh.name)}-displaced`;
  // A download must not take the name of the map that it is made from.
  const source = heightmapLayersOf(recipe).at(0)?.layer.source;
  return source ? `${stemOf(fileNameOf(source))}-terrain` : (presetOf(recipe) ?? 'terrain');
}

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

export function recipeFileName(state: State): string {
  return `${stemFor(state)}.json`;
}

/** The formats that suit a map and an engine, the usual one first. */
export function formatsFor({ map, engine }: ExportChoices): string[] {
  if (map === 'height' && engine) return [...engines[engine].formats, ...meshOutputs];
  return [...new Set(['png', ...(map === 'height' ? bakeOutputs : formatsOfMap(map))])];
}

export function formatOf(choices: ExportChoices): string {
  if (choices.set) return 'zip';
  const formats = formatsFor(choices);
  return formats.find((each) => each === choices.format) ?? formats[0];
}

/** Land that has a place on Earth is saved as a GeoTIFF, which keeps that, unless the user chooses otherwise. */
export function choicesOf({ exportChoices: choices, recipe, maps }: State): ExportChoices {
  if (choices.set && choices.engine) return { ...choices, map: 'height' };
  const placed = heightmapLayersOf(recipe).some(({ layer }) => maps.get(layer.source)?.raster.place);
  return placed && choices.map === 'height' && !choices.engine ? { format: 'tif', ...choices } : choices;
}

function sharesEdges({ set, engine, tiles = 1 }: ExportChoices): boolean {
  return !(set && tiles > 1 && engine && engines[engine].tileStep);
}

export function isMeshExport(choices: ExportChoices): boolean {
  return meshOutputs.includes(formatOf(choices));
}

/** What was chosen for a mesh, less what does not suit the format or changes nothing. */
export function shapeOf(choices: ExportChoices): MeshSettings {
  if (!isMeshExport(choices)) return {};
  const format = formatOf(choices);
  const { maxError, maxTriangles, meshopt, solid, printSize, exaggeration, base, up } = choices.shape ?? {};
  return meshSettingsOf({
    ...{ maxError, maxTriangles, solid },
    ...(format === 'glb' ? { meshopt } : up !== upOf({ solid }, format) && { up }),
    ...(solid && { printSize, base, exaggeration: exaggeration === 1 ? undefined : exaggeration }),
  });
}

export function takesDetail(choices: ExportChoices): boolean {
  if (choices.set) return sharesEdges(choices);
  return choices.map !== 'height' || (formatOf(choices) === 'glb' && !choices.shape?.solid);
}

/** The size nearest to the recipe's whose tiles the engine takes. */
function tiledSize(own: GridSize, engine: Engine, tiles: number): GridSize {
  const { tileStep, square } = engine;
  const [columns, rows] = sidesOf(own).map((whole) =>
    tileStep
      ? tiles * tileStep * Math.max(1, Math.round(whole / tiles / tileStep))
      : tiles * (nearestSide(engine, Math.ceil((whole - 1) / tiles) + 1) - 1) + 1,
  );
  return columns === rows || square ? columns : [columns, rows];
}

/** The recipe's size, or the nearest that the engine takes, unless a side was typed. */
function sizeFor(own: GridSize, { side, engine, set, tiles = 1 }: ExportChoices): GridSize {
  if (side === 0 && engine && set && tiles > 1) return tiledSize(own, engines[engine], tiles);
  const sides = sidesOf(own);
  if (side === 0 && !engine) return own;
  const [columns, rows] =
    side === 0 && engine
      ? sides.map((each) => nearestSide(engines[engine], each))
      : shrunkSize([(sides[0] - 1) * side + 1, (sides[1] - 1) * side + 1], side);
  return columns === rows || (side === 0 && engine && engines[engine].square) ? columns : [columns, rows];
}

/** Time makes no difference to a still terrain, so its files and commands say nothing of it. */
function timeOf({ field, moment }: State): { time: number; when: string } {
  return isAnimated(field) ? { time: moment, when: `, at time ${moment} s` } : { time: 0, when: '' };
}

function materialsIn(map: MapName, recipe: Recipe): string {
  const names = materialNames(recipe).join(', ');
  return map === 'weights' ? `, a file each for ${names}` : map === 'splat' ? `, four to a file of ${names}` : '';
}

function planTerrain(state: State): ExportPlan {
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

function planMesh(state: State, mesh: MeshChoice): ExportPlan {
  const { recipe, field } = state;
  const { time, when } = timeOf(state);
  const name = `${stemFor(state)}.${state.exportChoices.meshFormat}`;
  const { diagonal } = boxOf(mesh.model.positions);
  const usual = parseRecipe(isMeshScene(mesh.name) ? meshScenes[mesh.name].recipe() : usualRelief(diagonal));
  const isUsual = isVariantOf(usual, recipe);
  const rubble = !isUsual && recipe.body !== undefined && isVariantOf(parseRecipe(rubbleRecipe(diagonal)), recipe);
  const recipeFile = isUsual || rubble ? undefined : recipeFileName(state);
  const command = commandLine(['displace', pathArgument(mesh.name)], name, {
    recipe: recipeFile && pathArgument(recipeFile),
    rubble,
    seed: !recipeFile && recipe.seed !== usual.seed && recipe.seed,
    'target-edge': mesh.targetEdge !== 0 && mesh.targetEdge,
    // With neither flag, the command would subdivide a mesh that is to be rounded.
    levels: mesh.targetEdge === 0 && recipe.body?.round && 0,
    'only-missing': mesh.onlyMissing,
    repair: mesh.printing?.repair,
    'keep-flat': mesh.printing?.keepFlat?.join() || undefined,
    'keep-material': mesh.printing?.keepMaterials,
    'keep-faces': mesh.printing?.keepFaces?.join() || undefined,
    time: time !== 0 && time,
  });
  const subdivided = subdividedOf(state);
  const lacking = subdivided && lackingIn(subdivided, field);
  const [vertices, triangles] = subdivided ? [subdivided.vertices, subdivided.rings.indices.length / 3] : [];
  const boulders = subdivided?.boulders
    ? `, and ${subdivided.boulders.faces.length.toLocaleString('en')} boulders`
    : '';
  const mend = lacking?.edge
    ? `A target edge of ${lacking.edge} keeps all of it.`
    : 'A shorter target edge keeps more.';
  return {
    name,
    recipe,
    time,
    work: { mesh },
    command,
    recipeFile,
    summary: subdivided
      ? `${vertices?.toLocaleString('en')} vertices, ${triangles?.toLocaleString('en')} triangles${boulders}${when}`
      : 'The mesh is being subdivided',
    lacks:
      lacking && `The lit view shades detail that the file lacks in whole or in part: ${lacking.wavelengths}. ${mend}`,
  };
}

/** A clause to follow "This command makes the same file". */
export function describeInputs({ inputs = [] }: ExportPlan): string {
  return inputs.length > 0 ? `, in a folder with ${listed(inputs)}` : '';
}

/** Throws an InputError where the chosen size is none that a grid can have. */
export function planExport(state: State): ExportPlan {
  return state.mesh ? planMesh(state, state.mesh) : planTerrain(state);
}
