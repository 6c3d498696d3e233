// A mesh's own colours and textures on the GPU.
import type { Buffers } from '../../gpu/buffers.js';
import { cached } from '../../gpu/device-cache.js';
import { pack } from '../../gpu/records.js';
import type { DrawShader } from '../pipeline.js';

/** Triangles of one material. */
export interface SkinPatch {
  /** Its run in the skin's indices. */
  readonly start: number;
  readonly count: number;
  /** In sRGB. */
  readonly color: readonly number[];
  /** Its place among the images. */
  readonly image?: number;
  /** Its place among the UVs, and the two rows that take (u, v, 1) to the texture's own. */
  readonly uvs: number;
  readonly matrix: readonly number[];
  readonly clamped: boolean;
}

/** It is plain data, so a worker can make it. */
export interface Skin {
  /** The triangles before welding, so that each side of a seam has its own UVs. */
  readonly indices: Uint32Array;
  readonly patches: readonly SkinPatch[];
  /** Four bytes a vertex, in sRGB. */
  readonly colors: Uint8ClampedArray;
  readonly uvs: readonly Float32Array[];
  /** Each image, and then its halves down to one pixel. */
  readonly images: readonly (readonly ImageData[])[];
}

function skinLayout(device: GPUDevice): GPUBindGroupLayout {
  const label = 'terrawave mesh skin';
  const kinds = [{ buffer: {} }, { texture: {} }, { sampler: {} }];
  const entries = kinds.map((kind, binding) => ({ binding, visibility: GPUShaderStage.FRAGMENT, ...kind }));
  return cached(device, label, () => device.createBindGroupLayout({ label, entries }));
}

const WHITE_PIXEL = { width: 1, height: 1, data: Uint8ClampedArray.of(255, 255, 255, 255) };

function textureOf(device: GPUDevice, levels: readonly (typeof WHITE_PIXEL)[]): GPUTexture {
  const texture = device.createTexture({
    label: 'terrawave mesh texture',
    size: [levels[0].width, levels[0].height],
    mipLevelCount: levels.length,
    format: 'rgba8unorm-srgb',
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  levels.forEach(({ width, height, data }, mipLevel) =>
    device.queue.writeTexture({ texture, mipLevel }, data, { bytesPerRow: 4 * width }, [width, height]),
  );
  return texture;
}

export class SkinDraws {
  /** What it adds to the surface's shader. Its attributes come after the ground's. */
  readonly inputs: Required<Pick<DrawShader, 'last' | 'attributes'>>;
  readonly #textures: GPUTexture[];
  readonly #indices: GPUBuffer;
  readonly #colors: GPUBuffer;
  readonly #draws: { patch: SkinPatch; group: GPUBindGroup; uvs: GPUBuffer }[];

  constructor(device: GPUDevice, buffers: Buffers, skin: Skin) {
    const { VERTEX, INDEX, UNIFORM } = GPUBufferUsage;
    const layout = skinLayout(device);
    this.inputs = {
      last: layout,
      attributes: [
        ['unorm8x4', 4],
        ['float32x2', 8],
      ],
    };
    this.#textures = [...skin.images, [WHITE_PIXEL]].map((levels) => textureOf(device, levels));
    this.#indices = buffers.upload('skin indices', skin.indices, INDEX);
    this.#colors = buffers.upload('skin colors', skin.colors, VERTEX);
    const uvs = skin.uvs.map((values, set) => buffers.upload(`skin uvs ${set}`, values, VERTEX));
    const [repeating, clamping] = (['repeat', 'clamp-to-edge'] as const).map((mode) =>
      device.createSampler({
        ...{ addressModeU: mode, addressModeV: mode, maxAnisotropy: 4 },
        ...{ magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' },
      }),
    );
    this.#draws = skin.patches.map((patch, index) => {
      const { color, matrix, image = skin.images.length } = patch;
      const record = { color: color.slice(0, 3), toU: matrix.slice(0, 3), toV: matrix.slice(3) };
      const resources = [
        { buffer: buffers.upload(`skin patch ${index}`, pack('SkinPatch', [record]), UNIFORM) },
        this.#textures[image].createView(),
        patch.clamped ? clamping : repeating,
      ];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      return { patch, group: device.createBindGroup({ label: layout.label, layout, entries }), uvs: uvs[patch.uvs] };
    });
  }

  /** `slot` is that of its first attribute. */
  draw(pass: GPURenderPassEncoder, slot: number): void {
    pass.setIndexBuffer(this.#indices, 'uint32');
    pass.setVertexBuffer(slot, this.#colors);
    for (const { patch, group, uvs } of this.#draws) {
      pass.setBindGroup(3, group);
      pass.setVertexBuffer(slot + 1, uvs);
      pass.drawIndexed(patch.count, 1, patch.start);
    }
  }

  destroy(): void {
    for (const texture of this.#textures) texture.destroy();
  }
}

/** The images are read at about this width, so that a vertex takes the colour of its surroundings. */
const SAMPLED_WIDTH = 256;

/** Red, green and blue at each vertex, in sRGB from 0 to 1. */
export function colorsAtVertices({ indices, patches, colors, uvs, images }: Skin): Float32Array {
  const found = new Float32Array((3 * colors.length) / 4);
  for (const { start, count, color, image, uvs: set, matrix, clamped } of patches) {
    const { width, height, data } = images[image ?? -1]?.find((level) => level.width <= SAMPLED_WIDTH) ?? WHITE_PIXEL;
    const pixelAt = (place: number, side: number): number =>
      Math.min(side - 1, Math.floor(side * (clamped ? Math.max(0, place) : place - Math.floor(place))));
    for (const vertex of indices.subarray(start, start + count)) {
      const [u, v] = [uvs[set][2 * vertex], uvs[set][2 * vertex + 1]];
      const column = pixelAt(matrix[0] * u + matrix[1] * v + matrix[2], width);
      const row = pixelAt(1 - (matrix[3] * u + matrix[4] * v + matrix[5]), height);
      for (let channel = 0; channel < 3; channel++) {
        const texel = data[4 * (row * width + column) + channel];
        found[3 * vertex + channel] = (color[channel] * colors[4 * vertex + channel] * texel) / 255 ** 2;
      }
    }
  }
  return found;
}
