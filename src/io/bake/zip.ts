// An engine's set in one archive, which is made whole in memory.
import { zipSync, type Zippable } from 'fflate';
import { InputError } from '../../errors.js';
import type { NamedFile } from '../mesh/model.js';
import { extensionOf } from '../mesh/names.js';
import { withoutFolder } from '../paths.js';
import { samplesPerFile } from './progress.js';
import type { BakeRequest } from './request.js';

/** A zip stores local time, so this gives the same bytes in every zone. */
const FIXED_TIME = new Date(2000, 0, 1);

/** Of all its rasters together. Unreal's largest landscape with 12 materials fits. */
const MOST_SAMPLES = 2 ** 30;

/** A zip lists at most 65,535 files, and a raster may bring a sidecar. */
const MOST_RASTERS = 30_000;

export function isZip(name: string): boolean {
  return extensionOf(name) === 'zip';
}

export function requireFitsZip(name: string, requests: readonly BakeRequest[]): void {
  const rasters = requests.reduce((sum, { tiles }) => sum + tiles.length, 0);
  const samples = requests.reduce((sum, request) => sum + request.tiles.length * samplesPerFile(request), 0);
  if (samples > MOST_SAMPLES || rasters > MOST_RASTERS)
    throw new InputError(
      `${name} would hold ${samples} samples in ${rasters} maps, and a zip takes at most ${MOST_SAMPLES} in ${MOST_RASTERS}. ` +
        'Leave out .zip to get the files side by side, or use a smaller size or detail.',
    );
}

export function zipOf(name: string, files: readonly NamedFile[]): NamedFile {
  const entries: Zippable = {};
  // A PNG is compressed already.
  for (const file of files)
    entries[withoutFolder(file.name)] = [file.bytes, { level: file.name.endsWith('.png') ? 0 : 1 }];
  return { name, bytes: zipSync(entries, { mtime: FIXED_TIME }) };
}
