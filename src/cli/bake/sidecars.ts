// Keeps the sidecars on the disk true to their files.
import { readFileSync, rmSync, statSync } from 'node:fs';
import type { Job } from '../../io/bake/job.js';
import type { BakeSettings } from '../../io/bake/settings.js';
import { parseSidecar, type BakeRecord } from '../../io/bake/sidecar.js';
import { isHeightmapName } from '../../io/heightmap/formats.js';
import { sidecarName } from '../../io/paths.js';
import { limits } from '../../recipe/limits.js';
import { isInput, placesOf } from '../input-files.js';
import type { OutputFile } from '../output-files.js';
import { printNote } from '../progress.js';
import { writeFailure } from '../system-errors.js';
import type { Task } from './tasks.js';

/** Gives nothing unless a sidecar is there. */
export function readSidecar(path: string): BakeRecord | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= 2 * limits.recipeBytes ? parseSidecar(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** Those that describe the file at `path`: the one beside it, and if it is a link, the one beside its target. */
function sidecarsOf(path: string): string[] {
  const names = [path, ...placesOf(path)].map(sidecarName).filter(readSidecar);
  return names.length === 2 && placesOf(names[0])[0] === placesOf(names[1])[0] ? [names[0]] : names;
}

/** A sidecar that is baked may be replaced by its successor. A recipe that has a sidecar's name may not. */
export function sidecarOutputs(path: string, bytes: Uint8Array): OutputFile[] {
  const old = sidecarsOf(path);
  return [...new Set([sidecarName(path), ...old])].map((name) => ({
    path: name,
    chunks: [bytes],
    mayReplace: old.includes(name) ? name : undefined,
  }));
}

/** For a file that no longer holds 16-bit heights. Returns the names of those removed, which an input never is. */
export function removeStaleSidecars(path: string): string[] {
  const stale = sidecarsOf(path).filter((name) => !isInput(name));
  for (const name of stale) {
    try {
      rmSync(name, { force: true });
    } catch (error) {
      throw writeFailure(name, error);
    }
  }
  return stale;
}

/** The flags that would keep what a baked sidecar records and `job` does not, other than those that the user has set. */
function flagsToKeep(sidecar: BakeRecord, given: BakeSettings, job: Job): string[] {
  const [range, rangeNow] = [sidecar.range.join(','), job.range?.join(',')];
  return [
    given.time === undefined && sidecar.time !== 0 && `--time ${sidecar.time}`,
    rangeNow !== undefined && !given.range && !given.trueRange && rangeNow !== range && `--range ${range}`,
    rangeNow !== undefined && !given.engine && sidecar.firstRow === 'south' && '--for unity',
  ].filter((flag) => flag !== false);
}

/** Where `source` is a sidecar, says once what is dropped of it, before its record can be overwritten. */
export function watchSidecar(source: string, settings: BakeSettings, tasks: Task[]): (job: Job) => void {
  let sidecar = isInput(source) && !isHeightmapName(source) ? readSidecar(source) : undefined;
  return (job) => {
    const flags = sidecar ? flagsToKeep(sidecar, settings, job) : [];
    sidecar = undefined;
    if (flags.length === 0) return;
    const isReplaced = job.sidecar && tasks.some(({ path }) => isInput(sidecarName(path)));
    printNote(
      `${source} is a sidecar, and only its recipe is baked${isReplaced ? ', which overwrites the rest of its record' : ''}. To keep the rest, add: ${flags.join(' ')}`,
    );
  };
}
