import { InputError, messageOf } from '../../errors.js';
import { dismiss, say } from '../messages.js';
import type { Store } from '../store.js';
import { Lane, type Task } from '../tasks.js';
import { askForMissing } from './choosing.js';
import { notesOn, otherFileNote } from './notes.js';
import { fileNameOf, isAmbiguous, unreadUses, type MapFile, type OpenMap, type Use } from './open-map.js';
import { readInWorker } from './opening.js';
import { withMapReplaced } from './recipes.js';
import { findServed } from './served.js';
import { findKept } from './storage.js';

const isOpen = (file: MapFile): file is OpenMap => 'raster' in file;

/**
 * Reads whatever the recipe names and the state lacks: again for another encoding, or from the history, the browser's
 * storage or the page's server. It asks the user for the rest.
 */
export class MapFinder {
  readonly #store: Store;
  readonly #lane = new Lane('find', { errorTopic: 'input', onStop: () => this.#giveUp() });
  /** The uses that have been looked for in vain. */
  readonly #absent = new Set<string>();
  #sought = '';

  constructor(store: Store) {
    this.#store = store;
    store.watch(['opening'], () => dismiss('found'));
    store.watch(['recipe', 'maps', 'opening'], () => this.#follow());
    this.#follow();
  }

  #keyOf({ source, encoding }: Use): string {
    return JSON.stringify([this.#store.state.opening, source, encoding]);
  }

  get #wanted(): Use[] {
    return unreadUses(this.#store.state).filter((use) => !this.#absent.has(this.#keyOf(use)));
  }

  #follow(): void {
    const wanted = this.#wanted;
    const sought = wanted.map((use) => this.#keyOf(use)).join();
    const readingMaps = wanted.length > 0;
    if (sought !== this.#sought) {
      this.#sought = sought;
      if (readingMaps) void this.#lane.run((task) => this.#readAll(wanted, task));
      else this.#lane.clear();
      this.#store.set({ readingMaps });
    }
    askForMissing(this.#store);
  }

  /** An edit that needed a file to be read again is taken back. Any other file is asked for. */
  #giveUp(): void {
    const store = this.#store;
    const wanted = this.#wanted;
    if (wanted.some(({ source }) => store.state.maps.has(source))) store.goBack();
    for (const use of this.#wanted) this.#absent.add(this.#keyOf(use));
    this.#follow();
  }

  async #readAll(wanted: Use[], task: Task): Promise<void> {
    const store = this.#store;
    const found = new Map<string, OpenMap>();
    const faults: string[] = [];
    const notes: (string | undefined)[] = [];
    for (const { source, encoding } of wanted) {
      const held = store.state.maps.get(source);
      try {
        task.progress(`Reading ${source}`);
        const file = held ?? (await this.#find(source, task.signal));
        if (!file) continue;
        const map = isOpen(file) && file.encoding === encoding ? file : await readInWorker(file, encoding, task);
        found.set(source, map);
        if (!held) notes.push(this.#doubtAbout(source, map));
      } catch (error) {
        if (held) throw new InputError(`${messageOf(error)} The encoding stays as it was.`);
        faults.push(messageOf(error));
      }
    }
    task.signal.throwIfAborted();

    const absent = wanted.filter(({ source }) => !found.has(source));
    for (const use of absent) this.#absent.add(this.#keyOf(use));
    let { recipe } = store.state;
    for (const [source, map] of found) {
      const held = store.state.maps.get(source);
      if (held) recipe = withMapReplaced(recipe, source, held.raster, map.raster);
      if (held || map.served) notes.push(notesOn(recipe, source, map));
    }
    store.supply(recipe, found);
    this.#follow();
    if (faults.length > 0) say('input', faults.join('\n'));
    if (notes.some(Boolean)) say('found', notes.filter(Boolean).join('\n'));
    else dismiss('found');
  }

  async #find(source: string, signal: AbortSignal): Promise<MapFile | undefined> {
    const store = this.#store;
    const [name, checksum] = [fileNameOf(source), store.state.checksums?.get(source)];
    const earlier = async (): Promise<MapFile | undefined> =>
      store.findMap((map) => map.name === name && map.checksum === (checksum ?? map.checksum)) ??
      // keeping.ts tells the user if the browser's storage is blocked.
      (await findKept(name, checksum).catch(() => undefined));
    if (checksum) return (await earlier()) ?? (await findServed(source, signal));
    return (await findServed(source, signal)) ?? (isAmbiguous(store.state.recipe, source) ? undefined : earlier());
  }

  #doubtAbout(source: string, map: OpenMap): string | undefined {
    const { checksums } = this.#store.state;
    if (map.served || checksums?.has(source)) return otherFileNote(checksums, source, map);
    const { columns, rows } = map.raster;
    return `${source} is the file of that name that you opened last (${columns}×${rows}). If you mean another, drop it on the page.`;
  }
}
