// What the choices under Export come to: the format, the size and the settings that suit each other.
import { engines, nearestSide, type Engine } from '../../io/bake/engines.js';
import { formatsOfMap } from '../../io/bake/maps.js';
import { meshSettingsOf, upOf, type MeshSettings } from '../../io/bake/mesh/settings.js';
import { bakeOutputs } from '../../io/bake/request.js';
import { meshOutputs } from '../../io/mesh/formats.js';
import { shrunkSize, sidesOf, type GridSize } from '../../recipe/overrides.js';
import { shortestSize } from '../grid-size.js';
import { heightmapLayersOf } from '../maps/recipes.js';
import type { ExportChoices, State } from '../state.js';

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

/** Whether neighbouring tiles share their border. They do not in an engine whose tiles go by whole steps. */
export function sharesEdges({ set, engine, tiles = 1 }: ExportChoices): boolean {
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
  return square ? columns : shortestSize([columns, rows]);
}

/** The recipe's size, or the nearest that the engine takes, unless a side was typed. */
export function sizeFor(own: GridSize, { side, engine, set, tiles = 1 }: ExportChoices): GridSize {
  const [columns, rows] = sidesOf(own);
  if (side > 0) return shortestSize(shrunkSize([(columns - 1) * side + 1, (rows - 1) * side + 1], side));
  if (!engine) return own;
  const taker = engines[engine];
  if (set && tiles > 1) return tiledSize(own, taker, tiles);
  const width = nearestSide(taker, columns);
  return taker.square ? width : shortestSize([width, nearestSide(taker, rows)]);
}
