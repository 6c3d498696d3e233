import { blame, InputError } from '../../errors.js';
import { show } from '../../recipe/validate.js';
import type { Model, NamedFile, ReadContext, ReadModel } from './model.js';
import { readObj, writeObj } from './obj.js';
import { readPly, writePly } from './ply.js';
import { readStl, writeStl } from './stl.js';

type Reader = (bytes: Uint8Array, context: ReadContext) => ReadModel | Promise<ReadModel>;
type Writer = (model: Model, name: string) => NamedFile[] | Promise<NamedFile[]>;

// The glTF library is large, so it is loaded when first needed.
const readGltf: Reader = async (bytes, context) => (await import('./gltf-read.js')).readGltf(bytes, context);
const writeGlb: Writer = async (model, name) => (await import('./gltf-write.js')).writeGlb(model, name);

const readers: Record<string, Reader> = { glb: readGltf, gltf: readGltf, obj: readObj, stl: readStl, ply: readPly };
const writers: Record<string, Writer> = { glb: writeGlb, obj: writeObj, stl: writeStl, ply: writePly };

export const meshOutputs = Object.keys(writers);

/** Text must fit in one string. */
const MOST_BYTES = 500 * 2 ** 20;

export interface ReadMeshOptions {
  /** Gives a file that the mesh names, such as an MTL, a buffer or a texture. `path` never leaves the mesh's folder. */
  readFile?: (path: string) => Promise<Uint8Array | undefined> | Uint8Array | undefined;
  /** In a browser, where `draco3dgltf/draco_decoder_gltf.wasm` is served. */
  dracoWasmUrl?: string;
}

export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

export function isMeshName(name: string): boolean {
  return Object.hasOwn(readers, extensionOf(name));
}

export function requireMeshSize(bytes: number): void {
  if (bytes > MOST_BYTES)
    throw new InputError(`it holds ${bytes} bytes, over the limit of ${MOST_BYTES}. Decimate or split it.`);
}

function formatOf<T>(table: Record<string, T>, name: string): T {
  if (Object.hasOwn(table, extensionOf(name))) return table[extensionOf(name)];
  throw new InputError(`${name}: its name gives no mesh format. End it in .${Object.keys(table).join(', .')}.`);
}

function createContext({ readFile, dracoWasmUrl }: ReadMeshOptions, warnings: Set<string>): ReadContext {
  const files = new Map<string, Promise<NamedFile | undefined>>();
  const load = async (name: string): Promise<NamedFile | undefined> => {
    const outside = /^\/|:|(^|\/)\.\.(\/|$)/.test(name);
    const bytes = outside ? undefined : await readFile?.(name);
    if (!bytes)
      warnings.add(`${show(name)} ${outside ? 'lies outside its folder' : 'was not found'}, and is left out.`);
    return bytes && { name, bytes: new Uint8Array(bytes) };
  };
  return {
    dracoWasmUrl,
    warn: (text) => warnings.add(text),
    companion(reference) {
      const name = reference.replaceAll('\\', '/');
      const file = files.get(name) ?? load(name);
      files.set(name, file);
      return file;
    },
  };
}

/**
 * Reads STL, OBJ, PLY, glTF or GLB, as the name's extension says, into one mesh.
 *
 * @throws InputError with the file's name, the place and the cause.
 */
export async function readMesh(bytes: Uint8Array, name: string, options: ReadMeshOptions = {}): Promise<ReadModel> {
  const read = formatOf(readers, name);
  const warnings = new Set<string>();
  try {
    requireMeshSize(bytes.length);
    if (bytes.length === 0) throw new InputError('the file is empty. Export it again.');
    const model = await read(bytes, createContext(options, warnings));
    if (model.indices.length === 0) throw new InputError('it holds no triangles. Export it as a mesh with faces.');
    const far = model.positions.findIndex((value) => Math.abs(value) > 1e18);
    if (far >= 0)
      throw new InputError(
        `vertex ${Math.floor(far / 3) + 1} has the coordinate ${model.positions[far]}, over the limit of 1e18. The file may be damaged.`,
      );
    return { ...model, warnings: [...warnings] };
  } catch (error) {
    throw blame(name, error);
  }
}

/** Writes GLB, OBJ, STL or PLY, as the name's extension says. The first file is the mesh; any others go beside it. */
export async function writeMesh(model: Model, name: string): Promise<NamedFile[]> {
  return formatOf(writers, name)(model, name);
}
