import { saturate } from '../../cpu/colors.js';
import { float32Origin } from '../../mesh/mesh.js';
import { encodeText } from '../bytes.js';
import { records, type Chunk } from './chunks.js';
import { lazyFileOf, type Channel, type LazyFile, type LazyMesh } from './lazy-mesh.js';
import { isWhite, WHITE, type NamedFile } from './model.js';
import { copyName, stemOf } from './names.js';

const TYPES = {
  double: { bytes: 8, write: (chunk: Chunk, value: number) => chunk.float64(value) },
  float: { bytes: 4, write: (chunk: Chunk, value: number) => chunk.float32(value) },
  int: { bytes: 4, write: (chunk: Chunk, value: number) => chunk.int32(value) },
  uchar: { bytes: 1, write: (chunk: Chunk, value: number) => chunk.uint8(Math.round(255 * saturate(value))) },
};

/** A channel as one property for each of its numbers, or as one list of them all. */
interface Properties {
  readonly type: keyof typeof TYPES;
  readonly channel: Channel;
  readonly names: readonly string[];
  readonly isList?: true;
}

const COLOR_NAMES = ['red', 'green', 'blue', 'alpha'];

/** An element's lines in the header, and its values. */
function element(
  name: string,
  count: number,
  given: (Properties | undefined | false)[],
): { header: string[]; chunks: Iterable<Uint8Array> } {
  const all = given.flatMap((each) => (each ? { isList: false, ...each, ...TYPES[each.type] } : []));
  const values = new Float64Array(6);
  const recordBytes = all.reduce((sum, { isList, bytes, channel }) => sum + Number(isList) + bytes * channel.size, 0);
  return {
    header: [
      `element ${name} ${count}`,
      ...all.flatMap(({ names, type, isList }) =>
        names.map((each) => `property ${isList ? 'list uchar ' : ''}${type} ${each}`),
      ),
    ],
    chunks: records(count, recordBytes, (index, chunk) => {
      for (const { channel, isList, write } of all) {
        channel.read(index, values);
        if (isList) chunk.uint8(channel.size);
        for (let part = 0; part < channel.size; part++) write(chunk, values[part]);
      }
    }),
  };
}

/** The distinct textures, and each material's number among them. */
function texturesOf({ materials }: LazyMesh, stem: string): { images: NamedFile[]; numbers: (number | undefined)[] } {
  const distinct = new Map(
    materials.flatMap(({ texture }) => (texture ? [[texture.bytes, texture.name] as const] : [])),
  );
  const places = new Map(Array.from(distinct.keys(), (bytes, index) => [bytes, index]));
  return {
    images: Array.from(distinct, ([bytes, name], index) => ({
      name: copyName(distinct.size > 1 ? `${stem}_${index}` : stem, name),
      bytes,
    })),
    numbers: materials.map(({ texture }) => texture && places.get(texture.bytes)),
  };
}

/** As MeshLab writes faces that differ in their texture: each with its UVs and its texture's number, or −1 for none. */
function faceTextures({ corners, materialOf }: LazyMesh, uv: Channel, numbers: (number | undefined)[]): Properties[] {
  const [vertices, pair] = [new Float64Array(3), new Float64Array(2)];
  const readUvs = (triangle: number, dst: Float64Array): void => {
    corners.read(triangle, vertices);
    vertices.forEach((vertex, corner) => {
      uv.read(vertex, pair);
      dst.set(pair, 2 * corner);
    });
  };
  const readNumber = (triangle: number, dst: Float64Array): void => {
    dst[0] = numbers[materialOf(triangle)] ?? -1;
  };
  return [
    { names: ['texcoord'], type: 'float', isList: true, channel: { size: 6, read: readUvs } },
    { names: ['texnumber'], type: 'int', channel: { size: 1, read: readNumber } },
  ];
}

/** Little-endian binary. Where the vertices have no colours, the faces take those of their materials. */
export function writePly(mesh: LazyMesh, name: string): LazyFile[] {
  const { box, materials, groups, materialOf } = mesh;
  const { uv, color } = mesh.attributes;
  const { images, numbers } = texturesOf(mesh, stemOf(name));
  const isFar = float32Origin(box).some(Boolean);
  const colorOf = (material: number): readonly number[] => materials[material]?.color ?? WHITE;
  const texturesDiffer = images.length > 1 || new Set(groups.map(({ material }) => numbers[material])).size > 1;
  const elements = [
    element('vertex', mesh.vertices, [
      { names: ['x', 'y', 'z'], type: isFar ? 'double' : 'float', channel: mesh.position },
      !mesh.faceted && { names: ['nx', 'ny', 'nz'], type: 'float', channel: mesh.normal },
      uv && { names: ['s', 't'], type: 'float', channel: uv },
      color && { names: COLOR_NAMES.slice(0, color.size), type: 'uchar', channel: color },
    ]),
    element('face', mesh.triangles, [
      { names: ['vertex_indices'], type: 'int', isList: true, channel: mesh.corners },
      ...(uv && texturesDiffer ? faceTextures(mesh, uv, numbers) : []),
      !color &&
        groups.some(({ material }) => !isWhite(colorOf(material))) && {
          names: COLOR_NAMES,
          type: 'uchar',
          channel: { size: 4, read: (triangle, dst) => dst.set(colorOf(materialOf(triangle))) },
        },
    ]),
  ];
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    ...images.map((image) => `comment TextureFile ${image.name}`),
    ...elements.flatMap((each) => each.header),
    'end_header\n',
  ];
  function* chunks(): Iterable<Uint8Array> {
    yield encodeText(header.join('\n'));
    for (const each of elements) yield* each.chunks;
  }
  return [{ name, chunks: chunks() }, ...images.map(lazyFileOf)];
}
