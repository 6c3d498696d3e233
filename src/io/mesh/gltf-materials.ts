// Materials into and out of glTF.
import { Document, ImageUtils, TextureInfo, type Material as GltfMaterial, type Texture } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { saturate, toLinear, toSrgb } from '../../cpu/colors.js';
import { glbImageType, type FullMaterial, type NamedFile, type Placement } from './model.js';

const { REPEAT, CLAMP_TO_EDGE } = TextureInfo.WrapMode;

/** KHR_texture_transform scales, turns and then moves, with v downwards. Ours is upwards, both before and after. */
function placementOf(info: TextureInfo): Placement {
  const transform = info.getExtension<Transform>('KHR_texture_transform');
  const [scaleU, scaleV] = transform?.getScale() ?? [1, 1];
  const [offsetU, offsetV] = transform?.getOffset() ?? [0, 0];
  const angle = transform?.getRotation() ?? 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return {
    uvs: `uv${(transform?.getTexCoord() ?? info.getTexCoord()) || ''}`,
    matrix: [
      cos * scaleU,
      -sin * scaleV,
      sin * scaleV + offsetU,
      sin * scaleU,
      cos * scaleV,
      1 - cos * scaleV - offsetV,
    ],
    clamped: info.getWrapS() !== REPEAT || info.getWrapT() !== REPEAT,
  };
}

function extrasOf(material: GltfMaterial): string[] {
  const has = {
    'normal map': material.getNormalTexture(),
    'occlusion map': material.getOcclusionTexture(),
    emission: material.getEmissiveFactor().some(Boolean),
    "texture's transparency": material.getBaseColorTexture() && material.getAlphaMode() !== 'OPAQUE',
    'metalness and roughness':
      material.getMetallicRoughnessTexture() ?? (material.getMetallicFactor() > 0 || material.getRoughnessFactor() < 1),
  };
  return [
    ...Object.entries(has).flatMap(([name, present]) => (present ? name : [])),
    ...material.listExtensions().map(({ extensionName }) => extensionName),
  ];
}

export function fromGltf(material: GltfMaterial): FullMaterial {
  const [red, green, blue, opacity] = material.getBaseColorFactor();
  const [texture, info] = [material.getBaseColorTexture(), material.getBaseColorTextureInfo()];
  const bytes = texture?.getImage();
  return {
    name: material.getName(),
    color: [...[red, green, blue].map(toSrgb), material.getAlphaMode() === 'OPAQUE' ? 1 : opacity],
    ...(texture &&
      info &&
      bytes?.length && {
        texture: { name: `image.${ImageUtils.mimeTypeToExtension(texture.getMimeType())}`, bytes },
        placement: placementOf(info),
      }),
    extras: extrasOf(material),
  };
}

/** A document of these materials alone. None is metal, which is glTF's default. */
export function documentWith(materials: readonly FullMaterial[], hasUvs: boolean): Document {
  const document = new Document();
  const textures = new Map<Uint8Array, Texture>();
  const textureOf = (image: NamedFile | undefined): Texture | null => {
    const type = hasUvs && image && glbImageType(image);
    if (!type) return null;
    const texture = textures.get(image.bytes) ?? document.createTexture().setImage(image.bytes).setMimeType(type);
    textures.set(image.bytes, texture);
    return texture;
  };
  for (const { name, color, texture, normalMap, placement } of materials) {
    const [red, green, blue, opacity] = color.map(saturate);
    const material = document
      .createMaterial(name)
      .setBaseColorFactor([toLinear(red), toLinear(green), toLinear(blue), opacity])
      .setAlphaMode(opacity < 1 ? 'BLEND' : 'OPAQUE')
      .setMetallicFactor(0)
      .setBaseColorTexture(textureOf(texture))
      .setNormalTexture(textureOf(normalMap));
    if (placement?.clamped)
      for (const info of [material.getBaseColorTextureInfo(), material.getNormalTextureInfo()])
        info?.setWrapS(CLAMP_TO_EDGE).setWrapT(CLAMP_TO_EDGE);
  }
  return document;
}
