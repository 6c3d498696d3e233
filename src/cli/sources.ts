// The files that a recipe names. It may come from anyone, so it reads only from its own folder and those allowed.
import { createReadStream, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InputError } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { isHeightmapName } from '../io/heightmap/formats.js';
import { requireHeightmapSize } from '../io/heightmap/limits.js';
import { checkHeader } from '../io/heightmap/read.js';
import type { RecipeInput } from '../recipe/schema.js';
import { placesOf, readInput } from './input-files.js';

/** A larger map has its header checked before it is read whole. */
const [LARGE_BYTES, HEADER_BYTES] = [2 ** 25, 2 ** 16];

/** A file that cannot be read gives nothing here, and its reason when it is read whole. */
function startOf(path: string): Promise<Uint8Array> {
  return buffer(createReadStream(path, { end: HEADER_BYTES - 1 })).catch(() => new Uint8Array(0));
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

function realFolder(flag: string, path: string): string {
  const [real] = placesOf(path);
  if (real !== undefined && statSync(real, { throwIfNoEntry: false })?.isDirectory()) return real;
  throw new InputError(`${flag} is ${path}, which is not a folder. Give one that exists.`);
}

export function isFile(path: string): boolean {
  return placesOf(path).some((real) => statSync(real, { throwIfNoEntry: false })?.isFile());
}

export class SourceFolder {
  /** The real path of each file that has been read, by the name that it was asked for. */
  readonly files = new Map<string, string>();

  /** Without a list of `allowed` folders, any file may be read. */
  private constructor(
    private readonly folder: string,
    private readonly allowed?: readonly string[],
  ) {}

  /** A recipe that comes down a pipe has the working folder. */
  static ofRecipe(path: string, allowed: readonly string[] = []): SourceFolder {
    const folder = isFile(path) ? dirname(placesOf(path)[0]) : realpathSync.native('.');
    return new SourceFolder(folder, [folder, ...allowed.map((each) => realFolder('--allow-folder', each))]);
  }

  /** For a height map that the user has named, wherever a link may lead. */
  static around(path: string): SourceFolder {
    return new SourceFolder(realpathSync.native(dirname(path)));
  }

  /** A recipe from Windows may have backslashes. */
  private pathOf(source: string): string {
    return resolve(this.folder, this.allowed ? source.replaceAll('\\', '/') : source);
  }

  async read(source: string): Promise<Uint8Array | undefined> {
    const path = this.pathOf(source);
    const [real = path] = placesOf(path);
    if (this.allowed && !this.allowed.some((folder) => isWithin(folder, real)))
      throw new InputError(
        `${source} ${real === path ? 'lies' : 'leads'} outside the recipe's folder. Move it in, or if you trust the recipe, add: --allow-folder ${JSON.stringify(dirname(real))}`,
      );
    if (!isFile(real)) return undefined;
    this.files.set(source, real);
    if (isHeightmapName(source) && statSync(real).size > LARGE_BYTES) await checkHeader(await startOf(real), source);
    return readInput(real, (bytes) => requireHeightmapSize(bytes, source));
  }

  /** The same field, with its sources named from the folder of `output`, where its sidecar goes. */
  seenFrom(output: string, field: Field): Field {
    const folder = realpathSync.native(dirname(output));
    const rename = (source: string): string => {
      const path = this.pathOf(source);
      // The last link stays, since a sidecar lies beside that.
      const [parent = dirname(path)] = placesOf(dirname(path));
      return relative(folder, join(parent, basename(path))).replaceAll(sep, '/');
    };
    const recipe = JSON.parse(JSON.stringify(field.recipe), (key, value: unknown) =>
      key === 'source' && typeof value === 'string' ? rename(value) : value,
    ) as RecipeInput;
    const rasters = Object.entries(field.rasters).map(([source, raster]) => [rename(source), raster] as const);
    return createField(recipe, { rasters: Object.fromEntries(rasters) });
  }

  /** Those that a recipe beside `output` would need to be allowed. */
  foldersOutside(output: string): string[] {
    const folder = realpathSync.native(dirname(output));
    return [...new Set([...this.files.values()].filter((path) => !isWithin(folder, path)).map(dirname))];
  }
}
