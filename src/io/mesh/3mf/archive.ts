// A 3MF is a zip archive of XML files.
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { SaxesParser } from 'saxes';
import { blaming, InputError, messageOf } from '../../../errors.js';
import { decodeText } from '../../bytes.js';
import { passesChecksum } from '../../zip-checksum.js';
import { meshLimits, requireCount } from '../limits.js';
import { quoted } from '../names.js';

export type Attributes = Partial<Record<string, string>>;

/** Told of each element as it opens, with the name of the one that holds it. */
export type Visit = (name: string, attributes: Attributes, parent: string) => void;

/** The archive's names ignore case, and a reference to one is a URI. */
export function keyOf(path: string): string {
  const unescaped = path.replace(/(%[\da-f]{2})+/gi, (run) =>
    decodeText(Uint8Array.from(run.slice(1).split('%'), (code) => parseInt(code, 16))),
  );
  return unescaped
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')
    .toLowerCase();
}

function damaged(reason: string): InputError {
  return new InputError(`it is cut short, damaged or no 3MF (${reason}). Export it again.`);
}

export class Archive {
  readonly #bytes: Uint8Array;
  readonly #entries = new Map<string, UnzipFileInfo>();
  #unpacked = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#unzip((entry) => !this.#entries.set(keyOf(entry.name), entry));
  }

  has(path: string): boolean {
    return this.#entries.has(keyOf(path));
  }

  text(path: string): string {
    const entry = this.#entries.get(keyOf(path));
    if (!entry) throw damaged(`it lacks ${quoted(path)}`);
    requireCount((this.#unpacked += entry.originalSize), 'bytes once unzipped', meshLimits.bytes);
    const [bytes] = Object.values(this.#unzip(({ name }) => name === entry.name));
    if (!passesChecksum(this.#bytes, bytes)) throw damaged(`${quoted(entry.name)} fails its checksum`);
    return decodeText(bytes);
  }

  walk(path: string, visit: Visit): void {
    const text = this.text(path);
    const parser = new SaxesParser();
    const open = [''];
    parser.on('error', ({ message }) => {
      throw new InputError(`its XML is broken, at ${message} Export it again.`);
    });
    parser.on('opentag', ({ name, attributes }) => {
      visit(name, attributes, open[open.length - 1]);
      requireCount(open.push(name), 'elements inside elements', meshLimits.nesting);
    });
    parser.on('closetag', () => open.pop());
    blaming(quoted(path), () => parser.write(text).close());
  }

  #unzip(filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
    try {
      return unzipSync(this.#bytes, { filter });
    } catch (error) {
      throw damaged(messageOf(error));
    }
  }
}
