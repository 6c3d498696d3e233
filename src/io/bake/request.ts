import * as z from 'zod';
import type { Range } from '../../cpu/range.js';
import { InputError } from '../../errors.js';
import type { Field } from '../../field/field.js';
import { mapField } from '../../field/maps.js';
import { sidesOf } from '../../recipe/overrides.js';
import { validate } from '../../recipe/validate.js';
import { pair } from '../../recipe/values.js';
import { extensionOf, meshOutputs } from '../mesh/formats.js';
import { rasterFormats } from '../raster/formats.js';
import { isDerived } from './derived-maps.js';
import { engineNames, engines, type EngineName } from './engines.js';
import { ownRange } from './from-heightmap.js';
import { formatsOfMap, mapNames, maps, type MapName, type TerrainMap } from './maps.js';
import { isSimplified, meshSettingsShape, requireMeshSuits, type MeshSettings } from './mesh/settings.js';
import { refinedSide } from './strips.js';
import { cutTiles, requireEngineSize, requireEvenCut, tileSides, type Pair, type Tile } from './tiling.js';

export interface BakeSettings extends MeshSettings {
  /** In seconds. Default 0. */
  time?: number;
  /** What a raster holds. Default `height`. */
  map?: MapName;
  /** Sets the default format, the row order and the normal convention, and checks the size. */
  engine?: EngineName;
  /** The heights that 16 bits span. Default: the true range for one file, and ± the amplitude bound for tiles. */
  range?: readonly [number, number];
  /** Gives tiles the true range of the whole grid, which takes a first pass over it. Default false. */
  trueRange?: boolean;
  /** Tiles along each side, or [columns, rows]. */
  tiles?: number | readonly [number, number];
  /** Whether neighbouring tiles both hold their common edge. Without it, they are plain cuts of one picture. Default true. */
  sharedEdges?: boolean;
  /** Samples of any map but the heights to each cell. Above 1, a GLB embeds such a normal map, and a simplified one its colours too. Default 1. */
  detail?: number;
  /** Measures a mesh's x and z from the grid's centre, where an STL is most precise. Default false. */
  recenter?: boolean;
}

export const bakeOutputs = [...rasterFormats.keys(), ...meshOutputs];

/** A mesh's heights and normals are held in memory, and so is the compressed normal map of a GLB. */
const [MOST_MESH_VERTICES, MOST_TEXELS] = [4097 ** 2, 8193 ** 2];

/** A compressed GLB is made whole, in memory. A simplified one has a limit of its own. */
const MOST_COMPRESSED_VERTICES = 2049 ** 2;

const tileCount = z.int().min(1).max(1024);
export const settingsSchema = z.object({
  time: z.number().default(0),
  map: z.enum(mapNames).default('height'),
  engine: z.enum(engineNames).optional(),
  range: pair
    .refine(([low, high]) => low < high, { error: 'is empty. Give the lowest height, and then a higher one.' })
    .optional(),
  trueRange: z.boolean().default(false),
  tiles: z
    .union([tileCount, z.tuple([tileCount, tileCount])], { error: 'Give a count, or [columns, rows].' })
    .optional(),
  sharedEdges: z.boolean().default(true),
  detail: z.int().min(1).max(64).default(1),
  recenter: z.boolean().default(false),
  ...meshSettingsShape,
});

type Settings = z.output<typeof settingsSchema>;

/** A checked wish for files. */
export interface Request extends Omit<Settings, 'tiles'> {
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
  /** Whether the heights are a caller's own. No recipe gives them again, and no bound is wanted for land beyond them. */
  readonly edited?: boolean;
}

/** Whether the files hold heights as 16-bit levels, which have a range and a sidecar. */
export function holdsLevels({ map, format }: Pick<Request, 'map' | 'format'>): boolean {
  return map === 'height' && rasterFormats.get(format)?.quantised === true;
}

function requireFormat(name: string, allowed: readonly string[], purpose: string): void {
  if (!allowed.includes(extensionOf(name)))
    throw new InputError(`Cannot write ${purpose} to ${name}. End its name in .${allowed.join(', .')}.`);
}

function requireSuitable(
  name: string,
  { map, engine, detail, range, trueRange, tiles, sharedEdges, recenter }: Settings,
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
}: Pick<Request, 'engine' | 'map' | 'format' | 'sharedEdges'>): EngineName | undefined {
  return map === 'height' && rasterFormats.has(format) && sharedEdges ? engine : undefined;
}

/** Checks all that can be checked before any work. An engine's own format is used where the name has no extension. */
export function checkRequest(field: Field, given: string, options: BakeSettings): Request {
  const settings = validate(settingsSchema, options, 'the options');
  const { map, engine, sharedEdges } = settings;
  const name =
    engine && extensionOf(given) === '' ? `${given}.${map === 'height' ? engines[engine].formats[0] : 'png'}` : given;
  const format = extensionOf(name);
  requireSuitable(name, settings);
  requireMeshSuits(name, { ...settings, format, isMesh: !rasterFormats.has(format) });
  const { from, parts }: TerrainMap = maps[map];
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
