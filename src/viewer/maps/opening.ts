// Opening height maps: by themselves, with a recipe, for a recipe that lacks them, or into the present land.
import { blaming, InputError } from '../../errors.js';
import { companionsOf, isHeightmapName } from '../../io/heightmap/formats.js';
import { listed } from '../../io/mesh/names.js';
import { formatSize, sidesOf } from '../../recipe/overrides.js';
import type { Recipe } from '../../recipe/schema.js';
import type { Raster } from '../../sources/raster/raster.js';
import { chooseFilesFor, fileLane, tellOfFiles } from '../files.js';
import { attempt, dismiss, say, type Extras } from '../messages.js';
import type { Store } from '../store.js';
import { inWorker, type Task } from '../tasks.js';
import { LINK_NOTE, notesOn, otherFileNote } from './notes.js';
import {
  companionNames,
  fileNameOf,
  namedSources,
  unreadUses,
  usesOf,
  type MapFile,
  type Maps,
  type OpenMap,
  type Use,
} from './open-map.js';
import { landOf, withMapReplaced, withSourceRenamed } from './recipes.js';

/** What came of opening some files. */
export interface Opened {
  /** The names of those that were taken. */
  readonly used: string[];
  readonly notes: string[];
  readonly buttons?: Extras['buttons'];
}

const MOST_BUTTONS = 6;

export function readInWorker(file: MapFile, encoding: Use['encoding'], task: Task): Promise<OpenMap> {
  const { name, content, sidecar, prj, served } = file;
  task.progress(`Reading ${name}`);
  return inWorker('readMap', [{ name, content, sidecar, prj, served }, encoding], task);
}

/** The height maps among some files, each with those that describe it. Those alone go with the map that is open. */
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

function namesOf(file: MapFile): string[] {
  return [file.name, ...companionNames(file)];
}

/** Whether a map is the old one, but for the files that describe it. */
function isDescribedAnew(old: OpenMap, map: OpenMap): boolean {
  return old.content.size === map.content.size && companionNames(map).length > companionNames(old).length;
}

/** Whether another source has the same name in another folder. A browser does not tell a file's folder. */
export function isAmbiguous(recipe: Recipe, source: string): boolean {
  return namedSources(recipe).some((other) => other !== source && fileNameOf(other) === fileNameOf(source));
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
function openAsLand(store: Store, map: OpenMap): string[] {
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
function putInPlace(store: Store, recipe: Recipe, given: Maps): Opened {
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

/** Asks for one height map, with its sidecar if it has one, and says what `take` makes of it. */
function chooseMap(take: (file: MapFile, task: Task) => Promise<string[]>): void {
  chooseFilesFor((files) => {
    void fileLane.run(async (task) => {
      const [file = { name: files[0].name, content: files[0] }] = mapFilesIn(files, new Map());
      const notes = await take(file, task);
      const ignored = files.map(({ name }) => name).filter((name) => !namesOf(file).includes(name));
      if (ignored.length > 0) notes.push(`Ignored ${listed(ignored)}: this takes one height map, with its sidecar.`);
      tellOfFiles(notes);
    });
  });
}

function requireFreeName(store: Store, map: OpenMap): void {
  const other = store.state.maps.get(map.name);
  if (!other || other.checksum === map.checksum) return;
  throw new InputError(
    `The recipe already uses another file called ${map.name}. Rename this one, or drop it on the page to replace that one.`,
  );
}

export function chooseLand(store: Store): void {
  chooseMap(async (file, task) => openAsLand(store, await readInWorker(file, undefined, task)));
}

/** `role` ends the sentence that tells of it: "Added x as …". */
export function chooseAddition(
  store: Store,
  role: string,
  add: (recipe: Recipe, source: string, raster: Raster) => Recipe,
): void {
  chooseMap(async (file, task) => {
    const map = await readInWorker(file, store.state.maps.get(file.name)?.encoding, task);
    requireFreeName(store, map);
    const { maps } = store.state;
    const recipe = add(store.state.recipe, map.name, map.raster);
    blaming(map.name, () => store.edit({ recipe, maps: new Map([[map.name, map], ...maps]) }));
    return [`Added ${map.name} as ${role}.`, notesOn(recipe, map.name, map), LINK_NOTE];
  });
}

/** A file of another name is taken too, and the recipe then names that, so that it still works beside its files. */
export function chooseMissing(store: Store, { source, encoding }: Use): void {
  chooseMap(async (file, task) => {
    const map = await readInWorker(file, encoding, task);
    const { recipe } = store.state;
    if (map.name === fileNameOf(source)) return putInPlace(store, recipe, new Map([[source, map]])).notes;
    requireFreeName(store, map);
    const { notes } = putInPlace(store, withSourceRenamed(recipe, source, map.name), new Map([[map.name, map]]));
    return [...notes, `The recipe now names it in place of ${source}.`];
  });
}

export function askForMissing(store: Store): void {
  const missing = store.state.readingMaps ? [] : unreadUses(store.state);
  if (missing.length === 0) return dismiss('missing');
  const [it, is] = missing.length > 1 ? ['them', 'they are'] : ['it', 'it is'];
  say(
    'missing',
    `This recipe needs ${listed(missing.map(({ source }) => source))}. Neither a link nor a recipe carries a height map, ` +
      `so open or drop ${it}. Until then ${is} taken as flat, and the recipe is kept whole.`,
    {
      buttons: Object.fromEntries(
        missing.slice(0, MOST_BUTTONS).map((use) => [`Open ${use.source}`, () => chooseMissing(store, use)]),
      ),
    },
  );
}
