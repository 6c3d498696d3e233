import { Document, ImageUtils, type Accessor, type JSONDocument, type Texture } from '@gltf-transform/core';
import { boxOf, checkMesh } from '../../mesh/mesh.js';
import { createIo, decodeGltf } from './gltf-io.js';
import {
  isFarOut,
  normalsFor,
  toLinear,
  trianglesByMaterial,
  type Material,
  type Model,
  type NamedFile,
} from './model.js';

function documentWith(materials: readonly Material[]): Document {
  const document = new Document();
  const textures = new Map<Uint8Array, Texture>();
  const textureOf = (image: NamedFile | undefined): Texture | null => {
    const type = image && ImageUtils.getMimeType(image.bytes);
    if (!image || (type !== 'image/png' && type !== 'image/jpeg')) return null;
    const texture = textures.get(image.bytes) ?? document.createTexture().setImage(image.bytes).setMimeType(type);
    textures.set(image.bytes, texture);
    return texture;
  };
  for (const { name, color, texture, normalMap } of materials) {
    const [red, green, blue, opacity] = color.map((value) => Math.min(1, Math.max(0, value)));
    document
      .createMaterial(name)
      .setBaseColorFactor([toLinear(red), toLinear(green), toLinear(blue), opacity])
      .setAlphaMode(opacity < 1 ? 'BLEND' : 'OPAQUE')
      .setMetallicFactor(0)
      .setBaseColorTexture(textureOf(texture))
      .setNormalTexture(textureOf(normalMap));
  }
  return document;
}

/** One node with a primitive for each material. A mesh far from the origin is centred, and its node carries the offset. */
export async function writeGlb(model: Model, name: string): Promise<NamedFile[]> {
  const { positions, indices } = checkMesh(model);
  const document = model.gltf ? await decodeGltf(model.gltf as JSONDocument) : documentWith(model.materials ?? []);
  const root = document.getRoot();
  for (const buffer of root.listBuffers()) buffer.dispose();
  for (const texture of root.listTextures()) if (!texture.getImage()?.length) texture.dispose();
  const buffer = document.createBuffer();
  const box = boxOf(positions);
  const origin: [number, number, number] = [0, 0, 0];
  box.center.forEach((middle, axis) => isFarOut(box, axis) && (origin[axis] = middle));

  const accessor = (
    size: number,
    values: ArrayLike<number>,
    convert: (value: number, part: number) => number = (value) => value,
  ): Accessor =>
    document
      .createAccessor('', buffer)
      .setType(`VEC${size}` as 'VEC3')
      .setArray(new Float32Array(values.length).map((_, at) => convert(values[at], at % size)));
  const shared = new Map([
    ['POSITION', accessor(3, positions, (value, axis) => value - origin[axis])],
    ['NORMAL', accessor(3, normalsFor(model))],
  ]);
  for (const [key, { size, values }] of Object.entries(model.attributes ?? {})) {
    if (/^uv\d?$/.test(key))
      shared.set(
        `TEXCOORD_${key[2] ?? 0}`,
        accessor(2, values, (value, part) => (part ? 1 - value : value)),
      );
    if (key === 'color')
      shared.set(
        'COLOR_0',
        accessor(size, values, (value, part) => Math.min(1, Math.max(0, part < 3 ? toLinear(value) : value))),
      );
    if (key === 'tangent') shared.set('TANGENT', accessor(4, values));
  }

  const mesh = document.createMesh();
  for (const [material, triangles] of trianglesByMaterial(model)) {
    const corners = new Uint32Array(3 * triangles.length).map(
      (_, at) => indices[3 * triangles[Math.floor(at / 3)] + (at % 3)],
    );
    const primitive = document.createPrimitive().setIndices(document.createAccessor('', buffer).setArray(corners));
    for (const [semantic, values] of shared) primitive.setAttribute(semantic, values);
    mesh.addPrimitive(primitive.setMaterial(root.listMaterials()[material] ?? null));
  }
  root.setDefaultScene(document.createScene().addChild(document.createNode().setMesh(mesh).setTranslation(origin)));
  root.getAsset().generator = 'terrawave';
  return [{ name, bytes: await createIo().writeBinary(document) }];
}
