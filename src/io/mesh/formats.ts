import { blame, InputError } from '../../errors.js';
import { asBytes, decodeText, type Bytes } from '../bytes.js';
import { warnOfMistakes } from '../../recipe/mistaken-options.js';
import { createContext, type ReadMeshOptions } from './context.js';
import { meshLimits, requireMeshSize } from './limits.js';
import type { Model, NamedFile, ReadContext, ReadModel } from './model.js';
import { readObj, writeObj } from './obj.js';
import { readPly, writePly } from './ply.js';
import { readStl, writeStl } from './stl.js';

type Reader = (bytes: Uint8Array, context: ReadContext) => ReadModel | Promise<ReadModel>;

/** `name` has no folder. The first file is the mesh. */
type Writer = (model: Model, name: string) => NamedFile[] | Promise<NamedFile[]>;

// The glTF library is large, so it is loaded when first needed.
const readGltf: Reader = async (bytes, context) => (await import('./gltf-read.js')).readGltf(bytes, context);
const writeGlb: Writer = async (model, name) => (await import('./gltf-write.js')).writeGlb(model, name);

/** Every mesh format, by its extension. */
const formats = new Map<string, { read: Reader; write?: Writer }>([
  ['glb', { read: readGltf, write: writeGlb }],
  ['gltf', { read: readGltf }],
  ['obj', { read: readObj, write: writeObj }],
  ['stl', { read: readStl, write: writeStl }],
  ['ply', { read: readPly, write: writePly }],
]);

export const meshOutputs = [...formats].flatMap(([extension, { write }]) => (write ? [extension] : []));

export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

export function isMeshName(name: string): boolean {
  return formats.has(extensionOf(name));
}

function unknownFormat(name: string, extensions: readonly string[]): InputError {
  return new InputError(`${name}: its name gives no mesh format. End it in .${extensions.join(', .')}.`);
}

function requireContent(bytes: Uint8Array): void {
  requireMeshSize(bytes.length);
  if (bytes.length === 0) throw new InputError('the file is empty. Export it again.');
  if (decodeText(bytes.subarray(0, 64)).startsWith('version https://git-lfs'))
    throw new InputError('it is a Git LFS pointer, and not the mesh. Run: git lfs pull');
}

function requireShape({ positions, indices }: ReadModel): void {
  if (indices.length === 0) throw new InputError('it holds no triangles. Export it as a mesh with faces.');
  const far = positions.findIndex((value) => Math.abs(value) > meshLimits.coordinate);
  if (far >= 0)
    throw new InputError(
      `vertex ${Math.floor(far / 3) + 1} has the coordinate ${positions[far]}, over the limit of ${meshLimits.coordinate.toExponential()}. The file may be damaged.`,
    );
}

/**
 * Reads STL, OBJ, PLY, glTF or GLB, as the name's extension says, into one mesh.
 *
 * @throws InputError with the file's name, the place and the cause.
 */
export async function readMesh(file: Bytes, name: string, options: ReadMeshOptions = {}): Promise<ReadModel> {
  warnOfMistakes('readMesh', options);
  const bytes = asBytes(file);
  const read = formats.get(extensionOf(name))?.read;
  if (!read) throw unknownFormat(name, [...formats.keys()]);
  const warnings = new Set<string>();
  try {
    requireContent(bytes);
    const model = await read(bytes, createContext(options, warnings));
    requireShape(model);
    return { ...model, warnings: [...warnings] };
  } catch (error) {
    throw blame(name, error);
  }
}

/** Writes GLB, OBJ, STL or PLY, as the name's extension says. The first file is the mesh; any others are in its folder. */
export async function writeMesh(model: Model, name: string): Promise<NamedFile[]> {
  const write = formats.get(extensionOf(name))?.write;
  if (!write) throw unknownFormat(name, meshOutputs);
  const folder = name.replace(/[^/\\]*$/, '');
  return (await write(model, name.slice(folder.length))).map((file) => ({ ...file, name: folder + file.name }));
}
