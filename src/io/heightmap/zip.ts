// An archive of one height map, as SRTM's tiles are downloaded.
import { Unzip, UnzipInflate, unzipSync, type UnzipFileInfo } from 'fflate';
import { blaming, InputError } from '../../errors.js';
import { passesChecksum } from '../zip-checksum.js';
import { companionsOf, isHeightmapName, readerFor } from './formats.js';
import type { Context, Decoded } from './heightmap.js';
import { inSteps, Unpacked } from './inflate.js';
import { damaged, requireHeightmapSize, requireStart } from './limits.js';
import { readSidecar } from './sidecar.js';

/** A tile of open sea packs 1000 to 1, but is small. Large land packs under 10 to 1. */
const [SMALL_BYTES, MOST_PACKING, MOST_BYTES] = [2 ** 25, 100, 2 ** 30];

function listEntries(archive: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  unzipSync(archive, { filter: (entry) => entries.push(entry) < 0 });
  // macOS adds a hidden twin of each file.
  return entries.filter(({ name }) => !/(^|\/)\._/.test(name));
}

function extract(archive: Uint8Array, { name, originalSize }: UnzipFileInfo): Uint8Array {
  if (originalSize > Math.min(MOST_BYTES, Math.max(SMALL_BYTES, MOST_PACKING * archive.length)))
    throw new InputError(
      `${name} in it would unpack to ${originalSize} bytes, from ${archive.length}. If you trust it, unzip it first.`,
    );
  blaming(`${name} in it`, () => requireHeightmapSize(originalSize, name));
  const bytes = new Uint8Array(originalSize);
  const unpacked = new Unpacked(originalSize, bytes);
  const unzip = new Unzip((file) => {
    if (file.name !== name) return;
    file.ondata = (error, part) => {
      if (error) throw error;
      unpacked.add(part);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (const step of inSteps(archive)) unzip.push(step);
  unzip.push(new Uint8Array(0), true);
  if (!passesChecksum(archive, bytes)) throw damaged(`${name} in it fails its checksum`);
  return bytes;
}

export async function readZip(archive: Uint8Array, context: Context): Promise<Decoded> {
  requireStart(archive, 'a zip archive', 'PK');
  const entries = listEntries(archive);
  const maps = entries.filter(({ name }) => isHeightmapName(name) && !/\.zip$/i.test(name));
  if (maps.length !== 1)
    throw new InputError(`it holds ${maps.length} height maps. Unzip it, and give the one file that you want.`);
  const [{ name }] = maps;
  const beside = (wanted?: string): Uint8Array | undefined => {
    const entry = entries.find((each) => each.name === wanted);
    return entry && extract(archive, entry);
  };
  const companions = companionsOf(name);
  const sidecar = beside(companions.sidecar);
  context.sidecar = sidecar && readSidecar(sidecar, context.notes);
  const read = await readerFor(name);
  return read(extract(archive, maps[0]), { ...context, name, prj: beside(companions.prj) });
}
