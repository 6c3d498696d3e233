// The height maps that go with a recipe, and which of them are still to be read.
import { InputError } from '../../errors.js';
import { companionsOf } from '../../io/heightmap/formats.js';
import type { Heightmap } from '../../io/heightmap/heightmap.js';
import type { Recipe } from '../../recipe/schema.js';
import { sourcesOf } from '../../recipe/sources.js';
import type { Raster, Rasters } from '../../sources/raster/raster.js';

/** A source, and how the recipe wants it read. */
export type Use = Pick<ReturnType<typeof sourcesOf>[number], 'source' | 'encoding'>;

export interface MapFile {
  /** With no folder. */
  readonly name: string;
  readonly content: Blob;
  /** The files beside it that describe it. */
  readonly sidecar?: Blob;
  readonly prj?: Blob;
  /** Whether it came from the page's server, which will give it again. */
  readonly served?: boolean;
}

/** A file that has been read. It holds on to its bytes, which another encoding reads again. */
export interface OpenMap extends MapFile {
  /** Of the file and those beside it. It tells two files of one name apart. */
  readonly checksum: string;
  readonly encoding: Use['encoding'];
  readonly raster: Heightmap;
}

/** By the `source` that the recipe names. */
export type Maps = ReadonlyMap<string, OpenMap>;

export const NO_MAPS: Maps = new Map();

/** Stands in for a missing file, so that the rest of the recipe can be shown and edited. */
const BLANK: Raster = { columns: 2, rows: 2, samples: new Float32Array(4), plain: true };

export function fileNameOf(source: string): string {
  return source.replace(/^.*[/\\]/s, '');
}

/** The names of the files that came with a map. */
export function companionNames(file: MapFile): string[] {
  const { sidecar, prj } = companionsOf(file.name);
  return [file.sidecar && sidecar, file.prj && prj].filter((name) => name !== undefined);
}

/** A map's own name, and then its companions'. */
export function namesOf(file: MapFile): string[] {
  return [file.name, ...companionNames(file)];
}

/** Each source once. Those of muted layers count too, so that muting loses no file. */
export function namedSources(recipe: Recipe): string[] {
  const layers = recipe.layers.map((layer) => ({ ...layer, muted: false }));
  const scatter = recipe.scatter?.map((rule) => ({ ...rule, muted: false }));
  return [...new Set(sourcesOf({ ...recipe, layers, scatter }).map(({ source }) => source))];
}

/** Whether another source has the same name in another folder. A browser does not tell a file's folder. */
export function isAmbiguous(recipe: Recipe, source: string): boolean {
  return namedSources(recipe).some((other) => other !== source && fileNameOf(other) === fileNameOf(source));
}

/** Each source that the land needs, once. */
export function usesOf(recipe: Recipe): Use[] {
  const encodings = new Map<string, Use['encoding']>();
  for (const { source, encoding } of sourcesOf(recipe)) {
    const first = encodings.get(source) ?? encoding;
    if (encoding && encoding !== first)
      throw new InputError(`${source} is given both encodings, ${first} and ${encoding}. Keep one.`);
    encodings.set(source, first);
  }
  return Array.from(encodings, ([source, encoding]) => ({ source, encoding }));
}

/** The sources whose file is not here, or was read with another encoding. */
export function unreadUses({ recipe, maps }: { recipe: Recipe; maps: Maps }): Use[] {
  return usesOf(recipe).filter(({ source, encoding }) => !maps.has(source) || maps.get(source)?.encoding !== encoding);
}

/** Those of `maps` that the recipe names. It is `old` itself, if that holds the same. */
export function mapsFor(recipe: Recipe, maps: Maps, old: Maps): Maps {
  const named = namedSources(recipe);
  const kept = [...maps].filter(([source]) => named.includes(source));
  return kept.length === old.size && kept.every(([source, map]) => old.get(source) === map) ? old : new Map(kept);
}

export function rastersFor(recipe: Recipe, maps: Maps): Rasters {
  return Object.fromEntries(usesOf(recipe).map(({ source }) => [source, maps.get(source)?.raster ?? BLANK]));
}
