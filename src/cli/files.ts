import { createReadStream, createWriteStream, openSync, renameSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { blaming, InputError, messageOf } from '../errors.js';
import { claimPartial, discardPartial } from './partials.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  EACCES: 'permission is denied. Check its owner and mode.',
  EISDIR: 'it is a folder. Name a file.',
  ENOSPC: 'the disk is full. Free some space.',
};

/** The system's complaint in words, or undefined for an error that is not the file system's. */
function reasonOf(error: unknown): string | undefined {
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  return syscall && (REASONS[code] ?? messageOf(error));
}

/** Reads a file whose size `checkSize` accepts. */
export async function readInput(path: string, checkSize: (bytes: number) => void): Promise<Uint8Array> {
  try {
    const stats = await stat(path);
    blaming(path, () => checkSize(stats.size));
    if (stats.isFile()) return await readFile(path);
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

/** Checks an output path before any long work, and returns its format. */
export async function checkOutput<Format extends string>(path: string, formats: readonly Format[]): Promise<Format> {
  const format = formats.find((each) => `.${each}` === extname(path).toLowerCase());
  if (!format) throw new InputError(`Cannot tell what to write to ${path}. End its name in .${formats.join(', .')}.`);
  const [folder, existing] = await Promise.all([dirname(path), path].map((each) => stat(each).catch(() => undefined)));
  if (!folder?.isDirectory())
    throw new InputError(`Cannot write ${path}: the folder ${dirname(path)} does not exist. Make it first.`);
  if (existing?.isDirectory()) throw new InputError(`Cannot write ${path}: ${REASONS.EISDIR}`);
  return format;
}

export interface Output {
  readonly path: string;
  readonly chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

/**
 * Writes files whole, and all or none: after a failure or Ctrl-C, whatever was at their paths is untouched. Each is on
 * the disk before it takes its name, so not even a power cut leaves a short one for --resume to trust.
 */
export async function writeWhole(outputs: readonly Output[]): Promise<void> {
  const partials = outputs.map(({ path }) => claimPartial(path));
  try {
    for (const [index, { chunks }] of outputs.entries()) {
      // A stream would open its file later, perhaps after a failure had discarded it.
      const fd = openSync(partials[index], 'w');
      await pipeline(chunks, createWriteStream(partials[index], { fd, flush: true }));
    }
    // No signal is handled between these.
    outputs.forEach(({ path }, index) => renameSync(partials[index], path));
  } catch (error) {
    const reason = reasonOf(error);
    throw reason ? new Error(`Cannot write ${outputs[0].path}: ${reason}`) : error;
  } finally {
    partials.forEach(discardPartial);
  }
}
