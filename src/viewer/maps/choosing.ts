// The buttons that ask the user for a height map: as the land, as an addition to it, or for a recipe that lacks one.
import { blaming, InputError } from '../../errors.js';
import { listed } from '../../io/mesh/names.js';
import type { Recipe } from '../../recipe/schema.js';
import type { Raster } from '../../sources/raster/raster.js';
import { chooseFilesFor, fileLane, tellOfFiles } from '../files.js';
import { dismiss, say } from '../messages.js';
import type { Store } from '../store.js';
import type { Task } from '../tasks.js';
import { LINK_NOTE, notesOn } from './notes.js';
import { fileNameOf, namesOf, unreadUses, type MapFile, type OpenMap, type Use } from './open-map.js';
import { mapFilesIn, openAsLand, putInPlace, readInWorker } from './opening.js';
import { withSourceRenamed } from './recipes.js';

const MOST_BUTTONS = 6;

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
