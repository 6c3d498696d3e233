// A partial is the hidden file that an output is written to before it takes its name.
import { createHash } from 'node:crypto';
import { renameSync, rmSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { printNote } from './progress.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Whether a run on another machine is alive cannot be asked, but a live one writes far more often than this. */
const ABANDONED_MS = 24 * 3600 * 1000;

/** A file's name may have 255 bytes, and a partial's adds to it. */
const LONGEST_NAME_BYTES = 200;

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Shards on several machines may share a folder, where a process id alone does not tell them apart. */
const MACHINE = digestOf(hostname());

/** How the name of each hidden file that belongs to `path` starts. */
export function hiddenStem(path: string): string {
  const name = basename(path);
  return `.${Buffer.byteLength(name) > LONGEST_NAME_BYTES ? digestOf(name) : name}`;
}

const open = new Set<string>();

/** How many files have taken their names, and what to tell a user who stops the command after some have. */
const finished = { count: 0, advice: '' };

function stop(signal: NodeJS.Signals): void {
  for (const partial of open) discardPartial(partial);
  const { count, advice } = finished;
  printNote(
    count === 0
      ? 'terrawave: Stopped. No file was written or changed.'
      : `terrawave: Stopped. ${count === 1 ? 'One file was' : `${count} files were`} finished, and no other was changed.${advice}`,
  );
  process.off(signal, stop).kill(process.pid, signal);
}

/**
 * From now on, a signal removes every partial and says what is left, before it ends the process. It must wait for the event
 * loop to do so, so this is not for work that never yields.
 */
export function handleSignals(advice?: string): void {
  if (advice) finished.advice = ` ${advice}`;
  // The listeners stay, since a signal is lost if its listener goes between its arrival and its turn.
  for (const signal of SIGNALS) if (!process.listeners(signal).includes(stop)) process.on(signal, stop);
}

/** Names this process's partial of `path`. */
export function claimPartial(path: string): string {
  const partial = join(dirname(path), `${hiddenStem(path)}.${process.pid}@${MACHINE}.partial`);
  handleSignals();
  open.add(partial);
  return partial;
}

export function finishPartial(partial: string, path: string): void {
  renameSync(partial, path);
  finished.count++;
}

/** Removes it, unless it has been renamed or was never made. */
export function discardPartial(partial: string): void {
  open.delete(partial);
  try {
    rmSync(partial);
  } catch {
    // What kept it from being made has been reported.
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what killed runs left of these files, and nothing of a live run's. Call it before writing any. */
export async function discardAbandoned(paths: readonly string[]): Promise<void> {
  const stems = new Set(paths.map((path) => join(dirname(path), hiddenStem(path))));
  for (const folder of new Set(paths.map((path) => dirname(path)))) {
    for (const entry of await readdir(folder).catch(() => [])) {
      const [, stem, pid, machine = MACHINE] = /^(.+)\.(\d+)(?:@(\w+))?\.partial$/.exec(entry) ?? [];
      if (!stem || !stems.has(join(folder, stem))) continue;
      const partial = join(folder, entry);
      const written = statSync(partial, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - written > ABANDONED_MS || (machine === MACHINE && !isRunning(Number(pid))))
        discardPartial(partial);
    }
  }
}
