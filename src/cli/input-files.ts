// Reads the command line's files, and remembers which, so that no output replaces one.
import { createReadStream, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { blaming, InputError } from '../errors.js';
import { reasonOf } from './system-errors.js';

/** The real paths of the files that this command has read. */
const inputs = new Set<string>();

export function forgetInputs(): void {
  inputs.clear();
}

/** Where `path` leads, through every link, whether or not a file is there yet. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  const folder = realpathSync.native(dirname(path));
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return join(folder, basename(path));
  // `join` would take a `..` out before the link in front of it was followed.
  const target = readlinkSync(path);
  return realPathOf(isAbsolute(target) ? target : folder + sep + target);
}

/** The real path, in a list that is empty for a path that leads nowhere. Writing to that will say why. */
export function placesOf(path: string): string[] {
  try {
    return [realPathOf(path)];
  } catch {
    return [];
  }
}

export function isInput(path: string): boolean {
  return placesOf(path).some((place) => inputs.has(place));
}

/** Reads a file whose size `checkSize` accepts. */
export async function readInput(path: string, checkSize: (bytes: number) => void): Promise<Uint8Array> {
  try {
    const stats = await stat(path);
    blaming(path, () => checkSize(stats.size));
    if (stats.isFile()) {
      for (const place of placesOf(path)) inputs.add(place);
      return await readFile(path);
    }
    // A pipe has no size until it ends.
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      blaming(path, () => checkSize((size += chunk.length)));
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const reason = reasonOf(error);
    throw reason ? new InputError(`Cannot read ${path}: ${reason}`) : error;
  }
}
