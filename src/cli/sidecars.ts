// Keeps the sidecars on the disk true to their files.
import { readFileSync, rmSync, statSync } from 'node:fs';
import type { Job } from '../io/bake/job.js';
import type { BakeSettings } from '../io/bake/request.js';
import { parseSidecar, sidecarName, type Sidecar } from '../io/bake/sidecar.js';
import { limits } from '../recipe/limits.js';
import { isInput, placesOf, type Output } from './files.js';
import { writeFailure } from './system-errors.js';

/** Gives nothing unless a sidecar is there. */
export function readSidecar(path: string): Sidecar | undefined {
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
export function sidecarOutputs(path: string, bytes: Uint8Array): Output[] {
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
export function flagsToKeep(sidecar: Sidecar, given: BakeSettings, job: Job): string[] {
  const [range, rangeNow] = [sidecar.range.join(','), job.range?.join(',')];
  return [
    given.time === undefined && sidecar.time !== 0 && `--time ${sidecar.time}`,
    rangeNow !== undefined && !given.range && !given.trueRange && rangeNow !== range && `--range ${range}`,
    rangeNow !== undefined && !given.engine && sidecar.firstRow === 'south' && '--for unity',
  ].filter((flag) => flag !== false);
}
