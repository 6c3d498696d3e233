// Opening height maps: by themselves, with a recipe, or for a recipe that lacks them.
import { blaming, InputError } from '../../errors.js';
import { companionsOf, isHeightmapName } from '../../io/heightmap/formats.js';
import { listed } from '../../io/mesh/names.js';
import { formatSize, sidesOf } from '../../recipe/overrides.js';
import type { Recipe } from '../../recipe/schema.js';
import { tellOfFiles } from '../files.js';
import { attempt, type Extras } from '../messages.js';
import type { Store } from '../store.js';
import { inWorker, type Task } from '../tasks.js';
import { LINK_NOTE, notesOn, otherFileNote } from './notes.js';
import {
  companionNames,
  fileNameOf,
  isAmbiguous,
  namedSources,
  namesOf,
  unreadUses,
  usesOf,
  type MapFile,
  type Maps,
  type OpenMap,
  type Use,
} from './open-map.js';
import { landOf, withMapReplaced } from './recipes.js';

/** What came of opening some files. */
export interface Opened {
  /** The names of those that were taken. */
  readonly used: string[];
  readonly notes: string[];
  readonly buttons?: Extras['buttons'];
}

export function readInWorker(file: MapFile, encoding: Use['encoding'], task: Task): Promise<OpenMap> {
  const { name, content, sidecar, prj, served } = file;
  task.progress(`Reading ${name}`);
  return inWorker('readMap', [{ name, content, sidecar, prj, served }, encoding], task);
}

/** The height maps among some files, each with its companions. Companions that come alone go with a map that is open. */
export function mapFilesIn(files: File[], open: Maps): MapFile[] {
  const described = ({ name, content }: MapFile): MapFile => {
    const names = companionsOf(name);
    const [sidecar, prj] = [names.sidecar, names.prj].map((wanted) => files.find((each) => each.name === wanted));
    return { name, content, sidecar, prj };
  };
  const dropped = files.filter(({ name }) => isHeightmapName(name));
  if (dropped.length > 0) return dropped.map((content) => described({ name: content.name, content }));
  return [...open.values()].map(described).filter((file) => companionNames(file).length > 0);
}

/** Whether a map is the old one, but for the files that describe it. */
function isDescribedAnew(old: OpenMap, map: OpenMap): boolean {
  return old.content.size === map.content.size && companionNames(map).length > companionNames(old).length;
}

/** Reads those of the files that the recipe names. */
export async function readNamedBy(recipe: Recipe, files: MapFile[], task: Task): Promise<Opened & { maps: Maps }> {
  const maps = new Map<string, OpenMap>();
  for (const source of namedSources(recipe)) {
    const file = files.find(({ name }) => name.normalize() === fileNameOf(source).normalize());
    if (!file || isAmbiguous(recipe, source)) continue;
    const encoding = usesOf(recipe).find((use) => use.source === source)?.encoding;
    maps.set(source, await readInWorker({ ...file, name: fileNameOf(source) }, encoding, task));
  }
  const notes = [...maps].map(([source, map]) => notesOn(recipe, source, map));
  return { maps, used: [...maps.values()].flatMap(namesOf), notes: maps.size > 0 ? [...notes, LINK_NOTE] : [] };
}

/** Shows a map as the whole land. Returns what the user should know of it. */
export function openAsLand(store: Store, map: OpenMap): string[] {
  const { name, raster, encoding } = map;
  const recipe = blaming(name, () => landOf(name, raster, { encoding }));
  const change = { recipe, maps: new Map([[name, map]]), sizeGiven: false };
  blaming(name, () => store.open({ ...change, mesh: undefined, awaited: undefined }));
  const longest = Math.max(raster.columns, raster.rows);
  const shrunk = Math.max(...sidesOf(recipe.grid.size)) < longest;
  return [
    notesOn(recipe, name, map),
    ...(shrunk ? [`It is drawn at ${formatSize(recipe.grid.size)}. For every sample, export at ${longest}.`] : []),
    LINK_NOTE,
  ];
}

/** Gives the recipe these files, in place of any that it has, as a step to undo. */
export function putInPlace(store: Store, recipe: Recipe, given: Maps): Opened {
  const { maps, checksums } = store.state;
  const notes: (string | undefined)[] = [];
  for (const [source, map] of given) {
    const old = maps.get(source);
    if (old) recipe = withMapReplaced(recipe, source, old.raster, map.raster);
    if (!old) notes.push(`${map.name} is shown with the recipe.`, otherFileNote(checksums, source, map));
    else if (isDescribedAnew(old, map)) notes.push(`${map.name} is read again, with ${listed(companionNames(map))}.`);
    else if (old.checksum !== map.checksum)
      notes.push(`This ${map.name} differs from the one that was open, and takes its place. Undo goes back.`);
    notes.push(notesOn(recipe, source, map));
  }
  store.edit({ recipe, maps: new Map([...maps, ...given]) });
  return { used: [...given.values()].flatMap(namesOf), notes: notes.filter((note) => note !== undefined) };
}

/** Files that the recipe names, and lacks or has in another version, go into it. Otherwise the first is the new land. */
export async function openMaps(store: Store, files: MapFile[], task: Task): Promise<Opened> {
  const twice = unreadUses(store.state).filter(
    ({ source }) => isAmbiguous(store.state.recipe, source) && files.some(({ name }) => name === fileNameOf(source)),
  );
  if (twice.length > 0) {
    throw new InputError(
      `The recipe names ${fileNameOf(twice[0].source)} in several folders, and a browser does not tell a file's folder. ` +
        `Open each with its own button, such as Open ${twice[0].source}.`,
    );
  }
  const named = (await readNamedBy(store.state.recipe, files, task)).maps;
  const first = [...named.values()][0] ?? (await readInWorker(files[0], undefined, task));
  task.signal.throwIfAborted();
  const { recipe, maps } = store.state;
  if ([...named].every(([source, { checksum }]) => maps.get(source)?.checksum === checksum))
    return { used: namesOf(first), notes: openAsLand(store, first) };
  const alone = (): void => void attempt(() => tellOfFiles(openAsLand(store, first)));
  const replaces = [...named].some(([source, map]) => maps.has(source) && companionNames(map).length === 0);
  return { ...putInPlace(store, recipe, named), buttons: replaces ? { 'Open it by itself': alone } : undefined };
}
