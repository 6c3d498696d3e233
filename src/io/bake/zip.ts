import { zipSync } from 'fflate';
import type { NamedFile } from '../mesh/model.js';
import { withoutFolder } from './engine-set.js';

/** A zip stores local time, so this gives the same bytes in every zone. */
const FIXED_TIME = new Date(2000, 0, 1);

/** The files side by side in one archive. */
export function zipOf(name: string, files: readonly NamedFile[]): NamedFile {
  const entries = files.map(({ name, bytes }) => {
    // A PNG is compressed already.
    const options = { level: name.endsWith('.png') ? 0 : 1 } as const;
    return [withoutFolder(name), [bytes, options] as [Uint8Array, typeof options]] as const;
  });
  return { name, bytes: zipSync(Object.fromEntries(entries), { mtime: FIXED_TIME }) };
}
