import { InputError } from '../../errors.js';
import type { RecipeJson } from '../../recipe/parts.js';
import { parseRecipe, type RecipeInput } from '../../recipe/schema.js';
import { sourcesOf } from '../../recipe/sources.js';
import { show } from '../../recipe/validate.js';
import type { Bytes } from '../bytes.js';
import { companionsOf, heightmapInputs, isHeightmapName } from './formats.js';
import type { Heightmap } from './heightmap.js';
import { readHeightmap } from './read.js';

/** Gives the content of a file that a recipe names, or nothing if there is no such file. */
export type ReadSource = (source: string) => Bytes | undefined | Promise<Bytes | undefined>;

/**
 * Reads each height map and image that a recipe names. `read` is also asked for the sidecar or the `.prj` beside each.
 * It gets the paths as the recipe has them, so for a recipe that you do not trust it must keep them to one folder.
 *
 * @example
 * const rasters = await readRasters(recipe, (source) => files.get(source));
 * const field = createField(recipe, { rasters });
 */
export function readRasters<Version extends number>(
  recipe: RecipeJson<Version>,
  read: ReadSource,
): Promise<Record<string, Heightmap>>;
export function readRasters(recipe: RecipeInput, read: ReadSource): Promise<Record<string, Heightmap>>;
export async function readRasters(recipe: unknown, read: ReadSource): Promise<Record<string, Heightmap>> {
  if (typeof read !== 'function')
    throw new InputError(`read is ${show(read)}. Give a function from a source's path to its bytes.`);
  const uses = sourcesOf(parseRecipe(recipe));
  const rasters = new Map<string, Heightmap>();
  for (const { source, path } of uses) {
    if (rasters.has(source)) continue;
    if (!isHeightmapName(source))
      throw new InputError(
        `${path} is ${show(source)}, which is no height map. Give a .${heightmapInputs.join(', .')}.`,
      );
    const [encoding, other] = new Set(uses.flatMap((use) => (use.source === source && use.encoding) || []));
    if (other) throw new InputError(`${source} is given both encodings, ${encoding} and ${other}. Keep one.`);
    const bytes = await read(source);
    if (!bytes)
      throw new InputError(
        `${path} names ${source}, and there is no such file. Give its path from the recipe's folder.`,
      );
    const names = companionsOf(source);
    const sidecar = names.sidecar === undefined ? undefined : await read(names.sidecar);
    const prj = names.prj === undefined ? undefined : await read(names.prj);
    rasters.set(source, await readHeightmap(bytes, source, { encoding, sidecar, prj }));
  }
  return Object.fromEntries(rasters);
}
