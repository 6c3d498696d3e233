// Writes the command line's files whole, or not at all.
import { createWriteStream, openSync, statSync, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../errors.js';
import { isInput, placesOf, realPathOf } from './input-files.js';
import { claimPartial, discardPartial, finishPartial } from './partials.js';
import { reasonOf, writeFailure } from './system-errors.js';

/** Checks an output path before any long work, and returns its format. */
export async function checkOutput<Format extends string>(path: string, formats: readonly Format[]): Promise<Format> {
  const format = formats.find((each) => `.${each}` === extname(path).toLowerCase());
  if (!format) throw new InputError(`Cannot tell what to write to ${path}. End its name in .${formats.join(', .')}.`);
  const statOf = (each: string): Promise<Stats | undefined> =>
    stat(each).catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return undefined;
      throw new InputError(`Cannot write ${path}: ${reasonOf(error)}`);
    });
  if (!(await statOf(dirname(path)))?.isDirectory())
    throw new InputError(`Cannot write ${path}: the folder ${dirname(path)} does not exist. Make it first.`);
  if ((await statOf(path))?.isDirectory()) throw new InputError(`Cannot write ${path}: it is a folder. Name a file.`);
  return format;
}

export interface OutputFile {
  readonly path: string;
  readonly chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
  /** An input that this output may replace, since the user has asked for that. */
  readonly mayReplace?: string;
}

/** Refuses to replace an input, unless with the bytes that it has. Returns whether the output needs writing. */
async function checkAgainstInputs({ path, chunks, mayReplace }: OutputFile, main: string): Promise<boolean> {
  if (!isInput(path) || (mayReplace && placesOf(mayReplace).includes(realPathOf(path)))) return true;
  if (path !== main && (await buffer(Readable.from(chunks))).equals(await readFile(path))) return false;
  const what = path === main ? 'it' : `${path}, which goes with it,`;
  throw new InputError(
    `Cannot write ${main}: ${what} would replace a file that this command reads. Give the output another name or folder.`,
  );
}

/** Files that are written under hidden names, and then take their own together. A link stays, and its target is written. */
export class PendingFiles {
  /** By the real path of each. */
  readonly #files = new Map<string, { path: string; partial: string }>();

  /** Writes a file and its side files to the disk. */
  async add(outputs: readonly OutputFile[]): Promise<void> {
    const writes = new Map<string, OutputFile & { partial?: string }>();
    let current = outputs[0].path;
    try {
      for (const output of outputs) {
        const stats = statSync((current = output.path), { throwIfNoEntry: false });
        if (stats?.isDirectory())
          throw new InputError(`Cannot write ${current}: it is a folder. Move it, or use another name.`);
        // A pipe or a device has no content to keep, and must not be replaced by a file.
        if (stats && !stats.isFile()) writes.set(current, output);
        else if (await checkAgainstInputs(output, outputs[0].path)) {
          const real = realPathOf(current);
          const write = { ...output, partial: claimPartial(real) };
          writes.set(real, write);
          this.#files.set(real, { path: current, partial: write.partial });
        }
      }
      for (const { path, chunks, partial } of writes.values()) {
        current = path;
        // A stream would open its partial later, perhaps after a failure had discarded it.
        await pipeline(chunks, createWriteStream(path, partial ? { fd: openSync(partial, 'w'), flush: true } : {}));
      }
    } catch (error) {
      throw writeFailure(current, error);
    }
  }

  /** Gives all of them their names. No signal is handled between these. */
  commit(): void {
    for (const [real, { path, partial }] of this.#files) {
      try {
        finishPartial(partial, real);
      } catch (error) {
        throw writeFailure(path, error);
      }
    }
  }

  /** Removes those that have not taken their names. */
  discard(): void {
    for (const { partial } of this.#files.values()) discardPartial(partial);
  }
}

/**
 * Writes a file and its side files whole, and all or none: after a failure or Ctrl-C, whatever was at their paths is
 * untouched.
 *
 * @param confirm Asked once all are written. If it says no, what is at their paths stays.
 */
export async function writeWhole(outputs: readonly OutputFile[], confirm?: () => boolean): Promise<void> {
  const pending = new PendingFiles();
  try {
    await pending.add(outputs);
    if (confirm?.() !== false) pending.commit();
  } finally {
    pending.discard();
  }
}
