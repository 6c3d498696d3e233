import { blame, InputError } from '../../errors.js';
import { checkMesh, counting } from '../../mesh/mesh.js';
import type { Shading } from '../../mesh/shading.js';
import { warnOfMistakes } from '../../recipe/mistaken-options.js';
import { asBytes, concatBytes, decodeText, type Bytes } from '../bytes.js';
import { createContext, type ReadMeshOptions } from './context.js';
import { lazyMeshOf, type LazyFile, type LazyMesh, type NormalsPlace } from './lazy-mesh.js';
import { meshLimits, requireMeshSize } from './limits.js';
import { lostBeside3mf, lostIn3mf, lostInGlb, lostInObj, lostInPly, lostInStl } from './losses.js';
import type { FullMaterial, Model, NamedFile, ReadContext, ReadModel } from './model.js';
import { extensionOf } from './names.js';
import { readObj } from './obj-read.js';
import { writeObj } from './obj-write.js';
import { withPlacedUvs } from './placement.js';
import { readPly } from './ply-read.js';
import { writePly } from './ply-write.js';
import { readStl, writeStl } from './stl.js';

type Reader = (bytes: Uint8Array, context: ReadContext) => ReadModel | Promise<ReadModel>;

interface Writer {
  /** `name` has no folder. The first file is the mesh. */
  write(this: void, mesh: LazyMesh, name: string): LazyFile[] | Promise<LazyFile[]>;
  /** What the files will lack, in sentences. */
  losses(mesh: LazyMesh): string[];
  /** Default: on its vertices. */
  readonly normals?: NormalsPlace;
  /** Whether the UVs can stay as they are under this material's placement. */
  holdsPlacement(material: FullMaterial, model: Model): boolean;
}

// The libraries for glTF and XML are large, so each is loaded when first needed.
const readGltf: Reader = async (bytes, context) => (await import('./gltf-read.js')).readGltf(bytes, context);
const writeGlb: Writer['write'] = async (mesh, name) => (await import('./gltf-write.js')).writeGlb(mesh, name);
const read3mf: Reader = async (bytes, context) => (await import('./3mf/read.js')).read3mf(bytes, context);
const write3mf: Writer['write'] = async (mesh, name) => (await import('./3mf/write.js')).write3mf(mesh, name);

/** Every mesh format, by its extension. */
const formats = new Map<string, { read: Reader; writer?: Writer }>([
  ['glb', { read: readGltf, writer: { write: writeGlb, losses: lostInGlb, holdsPlacement: (_, { gltf }) => !!gltf } }],
  ['gltf', { read: readGltf }],
  [
    'obj',
    {
      read: readObj,
      writer: { write: writeObj, losses: lostInObj, normals: 'apart', holdsPlacement: ({ mtl }) => !!mtl },
    },
  ],
  [
    'stl',
    { read: readStl, writer: { write: writeStl, losses: lostInStl, normals: 'none', holdsPlacement: () => true } },
  ],
  ['ply', { read: readPly, writer: { write: writePly, losses: lostInPly, holdsPlacement: () => false } }],
  [
    '3mf',
    { read: read3mf, writer: { write: write3mf, losses: lostIn3mf, normals: 'none', holdsPlacement: () => true } },
  ],
]);

export const meshInputs = [...formats.keys()];
export const meshOutputs = [...formats].flatMap(([extension, { writer }]) => (writer ? [extension] : []));

export function isMeshName(name: string): boolean {
  return formats.has(extensionOf(name));
}

export function keepsParts(name: string): boolean {
  return extensionOf(name) === '3mf';
}

/** What a file's float32 coordinates are measured from, where that is fixed. Other formats cope with a mesh that lies far out. */
export function fixedOriginOf(name: string): number[] | undefined {
  return extensionOf(name) === 'stl' ? [0, 0, 0] : undefined;
}

/** Refuses a name that no reader takes. */
export function readerFor(name: string): Reader {
  const extension = extensionOf(name);
  const read = formats.get(extension)?.read;
  if (read) return read;
  const supported = `.${meshInputs.join(', .')}`;
  throw new InputError(
    extension
      ? `${name}: .${extension} is not a supported mesh format. Convert it to one that is: ${supported}.`
      : `${name}: its name has no extension to tell its format by. The supported ones are ${supported}.`,
  );
}

function writerFor(name: string): Writer {
  const writer = formats.get(extensionOf(name))?.writer;
  if (writer) return writer;
  throw new InputError(
    `${name}: that is not a supported format to write. Use one that is: .${meshOutputs.join(', .')}.`,
  );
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
 * Reads STL, OBJ, PLY, glTF, GLB or 3MF, as the name's extension says, into one mesh.
 *
 * @throws InputError with the file's name, the place and the cause.
 */
export async function readMesh(file: Bytes, name: string, options: ReadMeshOptions = {}): Promise<ReadModel> {
  warnOfMistakes('readMesh', options);
  const bytes = asBytes(file);
  const read = readerFor(name);
  const warnings = new Set<string>();
  try {
    requireContent(bytes);
    const model = await read(bytes, createContext(options, warnings));
    requireShape(model);
    const { positions, indices } = model;
    const shading: Shading = { positions, indices, ...model.shading };
    return { ...model, sourceFaces: counting(indices.length / 3), shading, warnings: [...warnings] };
  } catch (error) {
    throw blame(name, error);
  }
}

/** The files of a mesh, each made as it is read. The first is the mesh; any others are in its folder. */
export async function lazyFilesOf(mesh: LazyMesh, name: string): Promise<LazyFile[]> {
  const folder = name.replace(/[^/\\]*$/, '');
  const files = await writerFor(name).write(mesh, name.slice(folder.length));
  return files.map((file) => ({ ...file, name: folder + file.name }));
}

/** The files of a model, and what they lack of it. */
export async function streamMesh(model: Model, name: string): Promise<{ files: LazyFile[]; warnings: string[] }> {
  const writer = writerFor(name);
  checkMesh(model);
  const mesh = lazyMeshOf(
    withPlacedUvs(model, (material) => writer.holdsPlacement(material, model)),
    writer.normals ?? 'vertices',
  );
  return {
    files: await lazyFilesOf(mesh, name),
    warnings: [...writer.losses(mesh), ...lostBeside3mf(model, extensionOf(name))],
  };
}

/**
 * Writes GLB, OBJ, STL, PLY or 3MF, as the name's extension says. The first file is the mesh, and has `warnings` if the format
 * left anything out. Any others are in its folder.
 */
export async function writeMesh(model: Model, name: string): Promise<NamedFile[]> {
  const { files, warnings } = await streamMesh(model, name);
  return files.map((file, index) => ({
    name: file.name,
    bytes: concatBytes([...file.chunks]),
    ...(index === 0 && warnings.length > 0 && { warnings }),
  }));
}
