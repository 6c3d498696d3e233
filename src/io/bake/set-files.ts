// The files of an engine's set besides its rasters: its objects, and its import settings.
import { columnX, resolveGrid, rowZ } from '../../field/grid.js';
import { materialNames } from '../../field/materials.js';
import { riversOf } from '../../field/rivers.js';
import { scatter } from '../../scatter/scatter.js';
import { writeJson } from '../json.js';
import type { NamedFile } from '../mesh/model.js';
import { withoutFolder } from '../paths.js';
import { writeScatter } from '../scatter/formats.js';
import type { EngineSet } from './engine-set.js';
import { engines, mergeSettings, type ImportSettings } from './engines.js';
import { tidy } from './engines/engine.js';
import { maps } from './maps.js';
import type { BakeRequest } from './request.js';

/** One file, or none where the recipe scatters nothing. It may be refused, so it is made before any other. */
export async function objectsOf({ stem, members: [{ field, request }] }: EngineSet): Promise<NamedFile[]> {
  const rules = scatter(field, { time: request.time });
  return rules.length > 0 ? [await writeScatter(rules, `${stem}_objects.csv`)] : [];
}

function namesOf({ stem, extension, tiles }: BakeRequest): string[] {
  return tiles.map(({ suffix }) => withoutFolder(stem + suffix + extension));
}

function settingsOf({ engine, members }: EngineSet, hasObjects: boolean): ImportSettings {
  const [{ field }, { request: painted }] = members;
  const grid = resolveGrid(field);
  const sea = field.recipe.look?.water?.level;
  const bounds = {
    ...{ west: columnX(grid, 0), east: columnX(grid, grid.columns - 1) },
    ...{ north: rowZ(grid, 0), south: rowZ(grid, grid.rows - 1) },
  };
  return {
    ...engines[engine].paint.settings(materialNames(field.recipe), painted.tiles[0].window.columns),
    ...(sea !== undefined && { 'Sea Level (m)': tidy(sea) }),
    ...(riversOf(field) && { 'Water Depth at White (m)': maps.water.range(field)[1] }),
    ...(hasObjects && { 'Object Position': engines[engine].objectPosition(bounds) }),
  };
}

/** The import settings, and their file. `ofHeights` has those that came with each file of heights. */
export function importOf(
  set: EngineSet,
  objects: readonly NamedFile[],
  ofHeights: Iterable<readonly [string, ImportSettings]>,
): { file: NamedFile; settings: ImportSettings } {
  const { engine, stem, members } = set;
  const [{ field, request }] = members;
  const byFile = new Map(Array.from(ofHeights, ([path, own]) => [withoutFolder(path), own]));
  const settings = { ...mergeSettings(byFile), ...settingsOf(set, objects.length > 0) };
  const files = Object.fromEntries<readonly string[]>([
    ...members.map((member) => [member.request.map, namesOf(member.request)] as const),
    ...objects.map(({ name }) => ['objects', [withoutFolder(name)]] as const),
  ]);
  const bytes = writeJson({ engine, time: request.time, materials: materialNames(field.recipe), files, settings });
  return { file: { name: `${stem}_import.json`, bytes }, settings };
}
