// The files that this browser keeps, so that a reload finds its height maps again.
import type { MapFile } from './open-map.js';

/** Beyond either, those that have gone unused for longest make way. */
export const [MOST_KEPT_BYTES, MOST_KEPT_FILES] = [2 ** 29, 32];

/** Apart from the file, so that noting a use does not write the file again. */
interface Entry {
  readonly key: string;
  readonly name: string;
  readonly checksum: string;
  readonly bytes: number;
  readonly usedAt: number;
}

type Checked = MapFile & { readonly checksum: string };

const STORES = ['entries', 'files'];

const keyOf = ({ name, checksum }: Checked): string => `${checksum} ${name}`;

function resultOf<Result>(request: IDBRequest): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result as Result);
    request.onerror = () => reject(request.error ?? new Error('The request failed.'));
  });
}

/** Does some work in one transaction. It is given every entry, the last used first. */
async function transact<Result>(
  mode: IDBTransactionMode,
  work: (known: Entry[], entries: IDBObjectStore, files: IDBObjectStore) => Result | Promise<Result>,
): Promise<Result> {
  const opening = indexedDB.open('terrawave-maps', 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  const database = await resultOf<IDBDatabase>(opening);
  try {
    const transaction = database.transaction(STORES, mode);
    const [entries, files] = STORES.map((name) => transaction.objectStore(name));
    // Full storage shows only when the transaction ends.
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error('The transaction was stopped.'));
    });
    const worked = resultOf<Entry[]>(entries.getAll()).then((known) =>
      work(
        known.sort((a, b) => b.usedAt - a.usedAt),
        entries,
        files,
      ),
    );
    return (await Promise.all([worked, ended]))[0];
  } finally {
    database.close();
  }
}

/** The file of this name and checksum. With no checksum, it is the last used of that name. */
export function findKept(name: string, checksum: string | undefined): Promise<MapFile | undefined> {
  return transact('readonly', (known, _, files) => {
    const entry = known.find((each) => each.name === name && each.checksum === (checksum ?? each.checksum));
    return entry && resultOf<MapFile | undefined>(files.get(entry.key));
  });
}

/** Keeps as many of these files as fit, ahead of all older ones, and gives those that did not. */
export function keep<File extends Checked>(wanted: readonly File[]): Promise<File[]> {
  return transact('readwrite', (known, entries, files) => {
    let [bytesLeft, filesLeft] = [MOST_KEPT_BYTES, MOST_KEPT_FILES];
    const takeRoom = (bytes: number): boolean => {
      if (bytes > bytesLeft || filesLeft === 0) return false;
      [bytesLeft, filesLeft] = [bytesLeft - bytes, filesLeft - 1];
      return true;
    };
    const bytesOf = ({ content, sidecar, prj }: MapFile): number =>
      content.size + (sidecar?.size ?? 0) + (prj?.size ?? 0);
    const fitting = wanted.filter((file) => takeRoom(bytesOf(file)));
    for (const { key, bytes } of known) {
      if (fitting.some((file) => keyOf(file) === key) || takeRoom(bytes)) continue;
      entries.delete(key);
      files.delete(key);
    }
    for (const file of fitting) {
      const { name, checksum, content, sidecar, prj } = file;
      const key = keyOf(file);
      entries.put({ key, name, checksum, bytes: bytesOf(file), usedAt: Date.now() } satisfies Entry, key);
      if (!known.some((each) => each.key === key)) files.put({ name, content, sidecar, prj } satisfies MapFile, key);
    }
    return wanted.filter((file) => !fitting.includes(file));
  });
}
