// What the worker does with height maps.
import crc32 from 'crc-32';
import { blaming, InputError } from '../../errors.js';
import { companionsOf } from '../../io/heightmap/formats.js';
import { requireHeightmapSize } from '../../io/heightmap/limits.js';
import { readHeightmap } from '../../io/heightmap/read.js';
import type { MapFile, OpenMap, Use } from './open-map.js';

export async function readMap(file: MapFile, encoding: Use['encoding']): Promise<OpenMap> {
  const { name, served } = file;
  const bytesOf = async (blob: Blob, blobName = name): Promise<Uint8Array<ArrayBuffer>> => {
    blaming(blobName, () => requireHeightmapSize(blob.size, blobName));
    const buffer = await blob.arrayBuffer().catch(() => {
      throw new InputError(`${blobName}: the browser could not read it. Check that it is a file and still there.`);
    });
    return new Uint8Array(buffer);
  };
  const bytes = await bytesOf(file.content);
  const names = companionsOf(name);
  const sidecar = file.sidecar && (await bytesOf(file.sidecar, names.sidecar));
  const prj = file.prj && (await bytesOf(file.prj, names.prj));
  const sum = [bytes, sidecar, prj].reduce((before, part) => crc32.buf(part ?? [], before), 0);
  const checksum = (sum >>> 0).toString(16).padStart(8, '0');
  // A file on disk can no longer be read once it has changed, so these are copies.
  const copies = { content: new Blob([bytes]), sidecar: sidecar && new Blob([sidecar]), prj: prj && new Blob([prj]) };
  const raster = await readHeightmap(bytes, name, { encoding, sidecar, prj });
  return { name, served, ...copies, checksum, encoding, raster };
}
