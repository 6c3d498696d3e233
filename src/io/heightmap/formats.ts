import { InputError } from '../../errors.js';
import { extensionOf } from '../mesh/names.js';
import { sidecarName } from '../paths.js';
import type { Reader } from './heightmap.js';

const geotiff = async (): Promise<Reader> => (await import('./geotiff.js')).readGeotiff;
const r16 = async (): Promise<Reader> => (await import('./r16.js')).readR16;

/** Every format of height map, by its extension. Each is loaded when it is first needed. */
const readers = new Map<string, () => Promise<Reader>>(
  Object.entries({
    tif: geotiff,
    tiff: geotiff,
    hgt: async () => (await import('./hgt.js')).readHgt,
    zip: async () => (await import('./zip.js')).readZip,
    asc: async () => (await import('./asc.js')).readAsc,
    png: async () => (await import('./png.js')).readPng,
    r16,
    raw: r16,
    npy: async () => (await import('./npy.js')).readNpy,
    exr: async () => (await import('./exr.js')).readExr,
  }),
);

export const heightmapInputs = [...readers.keys()];

/** Whether a file's extension is one that `readHeightmap` takes. */
export function isHeightmapName(name: string): boolean {
  return readers.has(extensionOf(name));
}

export function readerFor(name: string): Promise<Reader> {
  const load = readers.get(extensionOf(name));
  if (!load) throw new InputError(`its name is not that of a height map. Give a .${heightmapInputs.join(', .')}.`);
  return load();
}

/** The names of the files that may lie beside a height map and describe it, by the option that takes each. */
export function companionsOf(name: string): { sidecar?: string; prj?: string } {
  const extension = extensionOf(name);
  if (extension === 'asc') return { prj: name.slice(0, -3) + (name.endsWith('ASC') ? 'PRJ' : 'prj') };
  return ['png', 'r16', 'raw', 'npy', 'exr'].includes(extension) ? { sidecar: sidecarName(name) } : {};
}
