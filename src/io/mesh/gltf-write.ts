// The library writes the materials and their images. It would need the geometry whole, so we lay that out ourselves,
// after the images.
import { Format, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { saturate, toLinear } from '../../cpu/colors.js';
import { InputError } from '../../errors.js';
import { float32Origin } from '../../mesh/mesh.js';
import { encodeText } from '../bytes.js';
import { createIo, decodeGltf } from './gltf-io.js';
import { padding, plainLayout, type Layout } from './gltf-layout.js';
import { documentWith } from './gltf-materials.js';
import { GLB_MAGIC } from './gltf-source.js';
import type { Channel, Group, LazyFile, LazyMesh } from './lazy-mesh.js';
import { WHITE } from './model.js';

const [JSON_CHUNK, BINARY_CHUNK] = [0x4e4f534a, 0x004e4942];

/** The mesh's materials, and after them a plain one if any triangle lacks its own. A glTF's are kept as they were. */
async function writeMaterials({ gltf, materials, groups, attributes }: LazyMesh): Promise<JSONDocument> {
  const plain = groups.some(({ material }) => !(material in materials)) ? [{ name: 'plain', color: WHITE }] : [];
  const document = gltf
    ? await decodeGltf(gltf as JSONDocument)
    : documentWith([...materials, ...plain], attributes.uv !== undefined);
  const root = document.getRoot();
  for (const buffer of root.listBuffers()) buffer.dispose();
  for (const texture of root.listTextures()) if (!texture.getImage()?.length) texture.dispose();
  document.createBuffer();
  return createIo().writeJSON(document, { format: Format.GLB });
}

function converted({ size, read }: Channel, convert: (values: Float64Array, vertex: number) => void): Channel {
  return {
    size,
    read(vertex, dst) {
      read(vertex, dst);
      convert(dst, vertex);
    },
  };
}

/** Displacement turns the normals, and a tangent must stay a unit vector at right angles to its own. */
function squaredUp(tangent: Channel, normal: Channel): Channel {
  const up = new Float64Array(3);
  return converted(tangent, (values, vertex) => {
    normal.read(vertex, up);
    const along = values[0] * up[0] + values[1] * up[1] + values[2] * up[2];
    for (let axis = 0; axis < 3; axis++) values[axis] -= along * up[axis];
    if (values[0] ** 2 + values[1] ** 2 + values[2] ** 2 < 1e-12)
      values.set(Math.abs(up[2]) < 0.9 ? [up[1], -up[0], 0] : [0, up[2], -up[1]]);
    const length = Math.sqrt(values[0] ** 2 + values[1] ** 2 + values[2] ** 2);
    for (let axis = 0; axis < 3; axis++) values[axis] /= length;
    values[3] = values[3] < 0 ? -1 : 1;
  });
}

/** Each vertex attribute by glTF's name, and in its conventions. */
function attributesOf({ position, normal, faceted, attributes }: LazyMesh, origin: number[]): Map<string, Channel> {
  const fromOrigin = (values: Float64Array): void => {
    for (let axis = 0; axis < 3; axis++) values[axis] -= origin[axis];
  };
  const linear = (values: Float64Array): void => {
    for (let part = 0; part < 3; part++) values[part] = saturate(toLinear(values[part]));
    values[3] = saturate(values[3]);
  };
  const flipped = (values: Float64Array): void => void (values[1] = 1 - values[1]);
  const channels = new Map([['POSITION', converted(position, fromOrigin)]]);
  if (!faceted) channels.set('NORMAL', normal);
  for (const [key, channel] of Object.entries(attributes)) {
    if (!channel) continue;
    if (/^uv\d?$/.test(key)) channels.set(`TEXCOORD_${key[2] ?? 0}`, converted(channel, flipped));
    if (key === 'color') channels.set('COLOR_0', converted(channel, linear));
    if (key === 'tangent') channels.set('TANGENT', squaredUp(channel, normal));
  }
  return channels;
}

/** A vertex that came with no tangent has 0 for its handedness. Its primitive leaves tangents to the reader, as before. */
function hasTangents({ attributes: { tangent }, corners }: LazyMesh, { count, triangle }: Group): boolean {
  if (!tangent) return false;
  const values = new Float64Array(4);
  for (let nth = 0; nth < count; nth++) {
    corners.read(triangle(nth), values);
    tangent.read(values[0], values);
    if (values[3] === 0) return false;
  }
  return true;
}

function* glbChunks(json: GLTF.IGLTF, binaryBytes: number, binary: Iterable<Uint8Array>[]): Iterable<Uint8Array> {
  const words = (...values: number[]): Uint8Array => new Uint8Array(Uint32Array.from(values).buffer);
  const text = encodeText(JSON.stringify(json));
  const textBytes = text.length + padding(text.length);
  const total = 28 + textBytes + binaryBytes;
  if (total >= 2 ** 32)
    throw new InputError(
      `the GLB would take ${total} bytes, and the format holds under 4 GiB. Write PLY, or fewer faces.`,
    );
  yield words(GLB_MAGIC, 2, total, textBytes, JSON_CHUNK);
  yield text;
  yield encodeText(' '.repeat(padding(text.length)));
  yield words(binaryBytes, BINARY_CHUNK);
  for (const part of binary) yield* part;
}

/** One node with a primitive for each material. A mesh far from the origin is centred, and its node carries the offset. */
export async function writeGlb(mesh: LazyMesh, name: string, layOut: Layout = plainLayout): Promise<LazyFile[]> {
  const { groups, box } = mesh;
  const { json, resources } = await writeMaterials(mesh);
  const [images = new Uint8Array(0)] = Object.values(resources);
  const { bufferViews: imageViews = [], materials = [] } = json;
  const origin = float32Origin(box);
  const channels = attributesOf(mesh, origin);
  const { arrays, buffers, extensions, chunks } = layOut(mesh, channels, images.length + padding(images.length));

  const accessors = arrays.map(({ accessor }, index) => ({ bufferView: imageViews.length + index, ...accessor }));
  const all = Object.fromEntries(Array.from(channels.keys(), (key, index) => [key, index]));
  const [min, max] = [box.low, box.high].map((corner) =>
    corner.map((value, axis) => Math.fround(value - origin[axis])),
  );
  Object.assign(accessors[all.POSITION], { min, max });
  const withoutTangents = Object.fromEntries(Object.entries(all).filter(([key]) => key !== 'TANGENT'));
  const plain = mesh.gltf ? undefined : mesh.materials.length;
  const primitives = groups.map((group, index) => ({
    attributes: mesh.gltf && !hasTangents(mesh, group) ? withoutTangents : all,
    indices: channels.size + index,
    material: group.material in materials ? group.material : plain,
  }));

  const whole = {
    ...json,
    asset: { ...json.asset, generator: 'terrawave' },
    buffers,
    bufferViews: [...imageViews, ...arrays.map(({ view }) => view)],
    accessors,
    meshes: [{ primitives }],
    nodes: [{ mesh: 0, ...(origin.some(Boolean) && { translation: origin }) }],
    scenes: [{ nodes: [0] }],
    scene: 0,
    ...(extensions && {
      extensionsUsed: [...(json.extensionsUsed ?? []), ...extensions],
      extensionsRequired: [...(json.extensionsRequired ?? []), ...extensions],
    }),
  };
  const binary = [[images, new Uint8Array(padding(images.length))], chunks];
  return [{ name, chunks: glbChunks(whole, buffers[0].byteLength, binary) }];
}
