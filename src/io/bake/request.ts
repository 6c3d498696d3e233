// Turns a bake's settings into the files to make, or refuses them.
import type { Range } from '../../cpu/range.js';
import { InputError } from '../../errors.js';
import type { Field } from '../../field/field.js';
import { mapField } from '../../field/maps.js';
import { sidesOf } from '../../recipe/overrides.js';
import { validate } from '../../recipe/validate.js';
import { meshOutputs } from '../mesh/formats.js';
import { extensionOf } from '../mesh/names.js';
import { rasterFormats } from '../raster/formats.js';
import { isDerived } from './derived-maps.js';
import { engines, type EngineName } from './engines.js';
import { ownRange } from './from-heightmap.js';
import { formatsOfMap, maps, type TerrainMap } from './maps.js';
import { isSimplified, requireMeshSuits, type MeshSettings } from './mesh/settings.js';
import { settingsSchema, type BakeSettings, type CheckedSettings } from './settings.js';
import { refinedSide } from './strips.js';
import { cutTiles, requireEngineSize, requireEvenCut, tileSides, type Pair, type Tile } from './tiling.js';

export const bakeOutputs = [...rasterFormats.keys(), ...meshOutputs];

/** A mesh's heights and normals are held in memory, and so is the compressed normal map of a GLB. */
const [MOST_MESH_VERTICES, MOST_TEXELS] = [4097 ** 2, 8193 ** 2];

/** A compressed GLB is made whole, in memory. A simplified one has a limit of its own. */
const MOST_COMPRESSED_VERTICES = 2049 ** 2;

/** The files of one bake, with the settings that have been checked for them. */
export interface BakeRequest extends Omit<CheckedSettings, 'tiles'> {
  readonly stem: string;
  /** With its dot, as the caller spelt it. */
  readonly extension: string;
  readonly format: string;
  /** The whole grid's columns and rows, and the number of tiles along each. */
  readonly size: Pair;
  readonly counts: Pair;
  readonly tiled: boolean;
  /** One for each file. */
  readonly tiles: Tile[];
  /** For a grey image that is baked back with no range asked for: the one that keeps its levels. */
  readonly ownRange?: Range;
  /** Whether the heights came from `bakeHeights`. Their sidecar then has no recipe, and their tiles take the true range. */
  readonly edited?: boolean;
}

/** Whether the files hold heights as 16-bit levels, which have a range and a sidecar. */
export function holdsLevels({ map, format }: Pick<BakeRequest, 'map' | 'format'>): boolean {
  return map === 'height' && rasterFormats.get(format)?.quantised === true;
}

function requireFormat(name: string, allowed: readonly string[], purpose: string): void {
  if (!allowed.includes(extensionOf(name)))
    throw new InputError(`Cannot write ${purpose} to ${name}. End its name in .${allowed.join(', .')}.`);
}

function requireSuitable(
  name: string,
  { map, engine, detail, range, trueRange, tiles, sharedEdges, recenter }: CheckedSettings,
): void {
  const format = extensionOf(name);
  const raster = rasterFormats.get(format);
  if (map === 'height') requireFormat(name, bakeOutputs, 'a terrain');
  else requireFormat(name, formatsOfMap(map), `a ${map} map`);
  if (engine && raster && map === 'height') requireFormat(name, engines[engine].formats, `heights for ${engine}`);
  if (detail > 1 && map === 'height' && format !== 'glb')
    throw new InputError('detail needs a map other than the heights, or a GLB. For finer heights, raise the size.');
  if ((range || trueRange) && !holdsLevels({ map, format }))
    throw new InputError(
      `${range ? 'range' : 'the true range'} applies to 16-bit heights alone, and ${name} holds none. Leave it out.`,
    );
  if (recenter && raster) throw new InputError(`recenter applies to a mesh, and ${name} is none. Leave it out.`);
  if (range && trueRange) throw new InputError('both a range and the true range are asked for. Keep one.');
  if (!sharedEdges && (!tiles || !raster || detail > 1 || engine === 'unity'))
    throw new InputError(
      'only tiles of a raster, with no detail and not for unity, can do without shared edges. Let them share.',
    );
}

/** Whether one file of a format can hold a grid of this size. */
export function hasRoom(format: string, [columns, rows]: Pair, settings: MeshSettings & { detail: number }): boolean {
  const { detail, meshopt } = settings;
  const mostVertices = meshopt && !isSimplified(settings) ? MOST_COMPRESSED_VERTICES : MOST_MESH_VERTICES;
  const raster = rasterFormats.get(format);
  const samples = refinedSide(columns, detail) * refinedSide(rows, detail);
  return raster ? samples <= raster.mostSamples : samples <= MOST_TEXELS && columns * rows <= mostVertices;
}

/** The engine whose sides the files must have. Plain cuts are joined again by the importer, which pads the whole. */
export function sizingEngine({
  engine,
  map,
  format,
  sharedEdges,
}: Pick<BakeRequest, 'engine' | 'map' | 'format' | 'sharedEdges'>): EngineName | undefined {
  return map === 'height' && rasterFormats.has(format) && sharedEdges ? engine : undefined;
}

/** Checks all that can be checked before any work. An engine's own format is used where the name has no extension. */
export function checkRequest(field: Field, given: string, options: BakeSettings): BakeRequest {
  const settings = validate(settingsSchema, options, 'the options');
  const { map, engine, sharedEdges } = settings;
  const name =
    engine && extensionOf(given) === '' ? `${given}.${map === 'height' ? engines[engine].formats[0] : 'png'}` : given;
  const format = extensionOf(name);
  requireSuitable(name, settings);
  requireMeshSuits(name, { ...settings, format, isMesh: !rasterFormats.has(format) });
  const { from, parts }: TerrainMap = maps[map];
  // This refuses a map that the recipe cannot give.
  if (from && !isDerived(from)) mapField(field, from);

  const [size, counts] = [sidesOf(field.recipe.grid.size), sidesOf(settings.tiles ?? 1)];
  const sizing = sizingEngine({ ...settings, format });
  if (sizing) requireEngineSize(sizing, size, counts);
  const fits = (sides: Pair): boolean => hasRoom(format, sides, settings);
  if (!fits(tileSides(size, counts, sharedEdges, Math.floor)))
    throw new InputError(
      `${name} would hold too many samples for one ${settings.meshopt ? 'compressed ' : ''}.${format}. Cut the grid into more tiles, or use a smaller size or detail.`,
    );
  requireEvenCut(size, counts, sharedEdges, fits);
  const tiled = settings.tiles !== undefined;
  const tiles = cutTiles(size, counts, sharedEdges, engine && engines[engine]).flatMap(({ window, suffix }) =>
    (parts?.(field) ?? ['']).map((own, part) => ({ window, part, suffix: own + (tiled ? suffix : '') })),
  );
  const dot = name.length - format.length - 1;
  const request = {
    ...settings,
    stem: name.slice(0, dot),
    extension: name.slice(dot),
    format,
    size,
    counts,
    tiled,
    tiles,
  };
  return settings.range || settings.trueRange ? request : { ...request, ownRange: ownRange(field) };
}
