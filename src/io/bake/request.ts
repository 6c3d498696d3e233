import * as z from 'zod';
import { InputError } from '../../errors.js';
import type { Field } from '../../field/field.js';
import { sidesOf } from '../../recipe/overrides.js';
import { validate } from '../../recipe/validate.js';
import { pair } from '../../recipe/values.js';
import { extensionOf, meshOutputs } from '../mesh/formats.js';
import { rasterFormats } from '../raster/formats.js';
import { engineNames, engines, type EngineName } from './engines.js';
import { mapNames, type MapName } from './maps.js';
import { cutTiles, requireEngineSize, type Tile } from './tiling.js';

export interface BakeSettings {
  /** In seconds. Default 0. */
  time?: number;
  /** What a raster holds. Default `height`. */
  map?: MapName;
  /** Sets the default format, the row order and the normal convention, and checks the size. */
  engine?: EngineName;
  /** The heights that 16 bits span. Default: the true range for one file, and ± the amplitude bound for tiles. */
  range?: readonly [number, number];
  /** Columns and rows of tiles, which share their edge vertices. */
  tiles?: readonly [number, number];
  /** Samples of a normal, slope or hillshade map to each cell. Above 1, a GLB embeds such a normal map. Default 1. */
  detail?: number;
}

export const bakeOutputs = [...rasterFormats.keys(), ...meshOutputs];

/** A mesh is built whole in memory. */
const MOST_MESH_VERTICES = 4097 ** 2;

const tileCount = z.int().min(1).max(1024);
const settingsSchema = z.object({
  time: z.number().default(0),
  map: z.enum(mapNames).default('height'),
  engine: z.enum(engineNames).optional(),
  range: pair
    .refine(([low, high]) => low < high, { error: 'is empty. Give the lowest height, and then a higher one.' })
    .optional(),
  tiles: z.tuple([tileCount, tileCount]).optional(),
  detail: z.int().min(1).max(64).default(1),
});

/** A checked wish for files. */
export interface Request extends Omit<z.output<typeof settingsSchema>, 'tiles'> {
  readonly stem: string;
  /** With its dot, as the caller spelt it. */
  readonly extension: string;
  readonly format: string;
  readonly tiled: boolean;
  readonly tiles: Tile[];
}

function requireFormat(name: string, format: string, allowed: readonly string[], purpose: string): void {
  if (!allowed.includes(format))
    throw new InputError(`Cannot write ${purpose} to ${name}. End its name in .${allowed.join(', .')}.`);
}

/** Checks all that can be checked before any work. An engine's own format is used where the name has no extension. */
export function checkRequest({ recipe }: Field, given: string, options: BakeSettings): Request {
  const { tiles: counts, ...settings } = validate(settingsSchema, options, 'the options');
  const { map, engine, detail } = settings;
  const name =
    engine && extensionOf(given) === '' ? `${given}.${map === 'height' ? engines[engine].formats[0] : 'png'}` : given;
  const format = extensionOf(name);
  const raster = rasterFormats.get(format);
  const size = sidesOf(recipe.grid.size);
  requireFormat(
    name,
    format,
    map === 'height' ? bakeOutputs : map === 'normal' ? ['png'] : [...rasterFormats.keys()],
    map === 'height' ? 'a terrain' : `a ${map} map`,
  );
  if (engine && raster && map === 'height') {
    requireFormat(name, format, engines[engine].formats, `heights for ${engine}`);
    requireEngineSize(engine, size, counts ?? [1, 1]);
  }
  if (detail > 1 && map === 'height' && format !== 'glb')
    throw new InputError('detail needs a normal, slope or hillshade map, or a GLB. For finer heights, raise the size.');
  if (settings.range && (map !== 'height' || !raster?.quantised))
    throw new InputError(`range applies to 16-bit heights alone, and ${name} holds none. Leave it out.`);

  const southFirst = engine !== undefined && engines[engine].southFirst === true;
  const tiles = cutTiles(size, counts ?? [1, 1], southFirst).map((tile) => (counts ? tile : { ...tile, suffix: '' }));
  const { columns, rows } = tiles[0].window;
  const most = raster?.mostSamples ?? MOST_MESH_VERTICES;
  if (((columns - 1) * detail + 1) * ((rows - 1) * detail + 1) > (detail > 1 && !raster ? 8193 ** 2 : most)) {
    throw new InputError(
      `${name} would hold too many samples for one .${format}. Cut the grid into more tiles, or use a smaller size or detail.`,
    );
  }
  const dot = name.length - format.length - 1;
  return {
    ...settings,
    stem: name.slice(0, dot),
    extension: name.slice(dot),
    format,
    tiled: counts !== undefined,
    tiles,
  };
}
