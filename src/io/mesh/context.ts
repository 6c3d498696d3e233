import { blaming } from '../../errors.js';
import { asBytes, type Bytes } from '../bytes.js';
import { requireMeshSize } from './limits.js';
import type { NamedFile, ReadContext } from './model.js';
import { isUtf8, quoted } from './names.js';

export interface ReadMeshOptions {
  /** Gives a file that the mesh names, such as an MTL, a buffer or a texture. `path` never leaves the mesh's folder. */
  readFile?: (path: string) => Promise<Bytes | undefined> | Bytes | undefined;
  /** In a browser, where `draco3dgltf/draco_decoder_gltf.wasm` is served. */
  dracoWasmUrl?: string;
}

/** An absolute path, a URL or a drive, or a step up. Windows drops the spaces after "..". */
const LEAVES_FOLDER = /^\/|:|(^|\/)\.\. *(\/|$)/;

/** A reference as a path from the mesh's folder, with each step up undone that can be. */
function pathOf(reference: string, folder: string): string {
  const path = reference.replaceAll('\\', '/');
  if (/^\/|:/.test(path)) return path;
  const steps: string[] = [];
  for (const step of (folder + path).split('/')) {
    if (step === '..' && !/^\.*$/.test(steps.at(-1) ?? '')) steps.pop();
    else steps.push(step);
  }
  return steps.join('/');
}

/** Where a file may be now, if its path is from its author's machine: in its last folder, or beside what names it. */
function nearbyPaths(path: string, folder: string): string[] {
  const steps = path.split('/');
  return [steps.slice(-2).join('/'), folder + steps[steps.length - 1], steps[steps.length - 1]];
}

function whyAbsent(path: string): string {
  if (!isUtf8(path))
    return 'was not found, since its name is not in UTF-8, and is left out. Save the file that names it as UTF-8.';
  return LEAVES_FOLDER.test(path)
    ? 'lies outside its folder, and is left out. Put a copy beside the mesh.'
    : 'was not found, and is left out.';
}

export function createContext({ readFile, dracoWasmUrl }: ReadMeshOptions, warnings: Set<string>): ReadContext {
  const files = new Map<string, NamedFile | undefined>();
  const load = async (name: string): Promise<NamedFile | undefined> => {
    if (files.has(name) || name === '' || LEAVES_FOLDER.test(name) || !isUtf8(name)) return files.get(name);
    const found = await readFile?.(name);
    if (found) blaming(quoted(name), () => requireMeshSize(found.byteLength));
    files.set(name, found ? { name, bytes: asBytes(found).slice() } : undefined);
    return files.get(name);
  };
  return {
    dracoWasmUrl,
    warn: (text) => warnings.add(text),
    async companion(reference, { folder = '', exact = false } = {}) {
      const path = pathOf(reference, folder);
      for (const each of [path, ...(exact ? [] : nearbyPaths(path, folder))]) {
        const file = await load(each);
        if (file && each !== path) warnings.add(`${quoted(each)} is used in place of ${quoted(reference)}.`);
        if (file) return file;
      }
      warnings.add(`${quoted(reference)} ${whyAbsent(path)}`);
      return undefined;
    },
  };
}
