// Gathers a mesh's own colours and textures for drawing. The browser decodes the images.
import {
  isWhite,
  trianglesByMaterial,
  WHITE,
  type FullMaterial,
  type Model,
  type NamedFile,
} from '../io/mesh/model.js';
import { listed } from '../io/mesh/names.js';
import { IN_PLACE } from '../io/mesh/placement.js';
import type { SkinPatch, Skin } from '../render/mesh/skin.js';

/** Images are drawn smaller where one has a longer side than this, or where together they would pass this many pixels. */
const [LONGEST_SIDE, MOST_PIXELS] = [4096, 2 ** 26];

/** The image and its halves, or undefined if the browser cannot read it. */
async function decoded({ bytes }: NamedFile, longest: number): Promise<ImageData[] | undefined> {
  const bitmap = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' }).catch(() => undefined);
  if (!bitmap) return undefined;
  const scale = Math.min(1, longest / Math.max(bitmap.width, bitmap.height));
  const sides = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(scale * side)));
  const levels: ImageData[] = [];
  let last: CanvasImageSource = bitmap;
  for (let level = 0; Math.max(...sides) >> level > 0; level++) {
    const [width, height] = sides.map((side) => Math.max(1, side >> level));
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!context) return undefined;
    context.drawImage(last, 0, 0, width, height);
    levels.push(context.getImageData(0, 0, width, height));
    last = context.canvas;
  }
  bitmap.close();
  return levels;
}

/** A mesh that is white all over has no skin, and takes the palette. `note` tells of what cannot be drawn. */
export async function skinOf(model: Model): Promise<{ skin?: Skin; note?: string }> {
  const { positions, attributes = {}, materials = [] } = model;
  const { color } = attributes as Partial<typeof attributes>;
  if (!color && materials.length === 0) return {};
  const groups = [...trianglesByMaterial(model)].map(([index, triangles]) => {
    const { color = WHITE, texture, placement = IN_PLACE }: Partial<FullMaterial> = materials[index] ?? {};
    return { triangles, color, placement, texture: placement.uvs in attributes ? texture : undefined };
  });

  const files = new Map(groups.flatMap(({ texture }) => (texture ? [[texture.bytes, texture] as const] : [])));
  const longest = Math.min(LONGEST_SIDE, Math.floor(Math.sqrt(MOST_PIXELS / files.size)));
  const images = new Map<Uint8Array, ImageData[]>();
  const unread: string[] = [];
  for (const [bytes, file] of files) {
    const levels = await decoded(file, longest);
    if (levels) images.set(bytes, levels);
    else unread.push(file.name);
  }
  const note =
    unread.length > 0
      ? `The browser cannot read ${listed(unread)}, so the picture goes without. Save textures as PNG or JPEG to see them.`
      : undefined;
  if (!color && images.size === 0 && groups.every((group) => isWhite(group.color.slice(0, 3)))) return { note };

  const sets = [...new Set(groups.map(({ placement }) => placement.uvs))];
  const order = [...images.keys()];
  const indices = new Uint32Array(model.indices.length);
  let end = 0;
  const patches = groups.map(({ triangles, color, placement, texture }): SkinPatch => {
    const start = end;
    for (const triangle of triangles)
      for (let corner = 0; corner < 3; corner++) indices[end++] = model.indices[3 * triangle + corner];
    const image = texture && images.has(texture.bytes) ? order.indexOf(texture.bytes) : undefined;
    return { ...placement, start, count: end - start, color, image, uvs: sets.indexOf(placement.uvs) };
  });
  const count = positions.length / 3;
  const colors = new Uint8ClampedArray(4 * count).map((_, at) =>
    color && at % 4 < 3 ? 255 * color.values[color.size * (at >> 2) + (at % 4)] : 255,
  );
  const uvs = sets.map((set) =>
    set in attributes ? new Float32Array(attributes[set].values) : new Float32Array(2 * count),
  );
  return { skin: { indices, patches, colors, uvs, images: [...images.values()] }, note };
}
