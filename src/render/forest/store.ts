import type { Buffers } from '../../gpu/buffers.js';
import { MOST_COVERS } from '../../gpu/constants.js';
import { MOST_PER_TILE } from '../../scatter/candidates.js';
import type { Forest } from '../../scatter/forest/forest.js';

const SLOT_BYTES = 8 * MOST_PER_TILE;

/** Keeps a forest's stands and covers on the GPU, and uploads only what is new. */
export class ForestStore {
  stored: GPUBuffer;
  covers: GPUTextureView;
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  readonly #slots = new Map<Uint32Array, number>();
  #texture: GPUTexture;
  #layers: (Uint32Array | undefined)[] = [];

  constructor(device: GPUDevice, buffers: Buffers) {
    this.#device = device;
    this.#buffers = buffers;
    this.stored = this.#reserve(1);
    this.#texture = this.#createTexture(1, 1);
    this.covers = this.#texture.createView({ dimension: '2d-array' });
  }

  /** The index of a stand's first object. */
  firstOf(words: Uint32Array): number {
    return MOST_PER_TILE * (this.#slots.get(words) ?? 0);
  }

  follow(forest: Forest): void {
    this.#followStands(
      new Set(Array.from(forest.stands.values(), ({ words }) => words).filter(({ length }) => length)),
    );
    for (const cover of forest.covers) {
      if (!cover) continue;
      const { side, level, words } = cover;
      if (this.#texture.width !== side || this.#texture.depthOrArrayLayers <= level) {
        this.#texture.destroy();
        this.#texture = this.#createTexture(side, forest.roving ? MOST_COVERS : 1);
        this.covers = this.#texture.createView({ dimension: '2d-array' });
        this.#layers = [];
        return this.follow(forest);
      }
      if (this.#layers[level] === words) continue;
      const place = { texture: this.#texture, origin: [0, 0, level] };
      this.#device.queue.writeTexture(place, words, { bytesPerRow: 4 * side }, [side, side]);
      this.#layers[level] = words;
    }
  }

  destroy(): void {
    this.#texture.destroy();
  }

  #followStands(all: Set<Uint32Array<ArrayBuffer>>): void {
    const slots = this.#slots;
    const stored = this.#reserve(all.size);
    if (stored !== this.stored) slots.clear();
    this.stored = stored;
    for (const words of slots.keys()) if (!all.has(words as Uint32Array<ArrayBuffer>)) slots.delete(words);
    const taken = new Set(slots.values());
    let slot = 0;
    for (const words of all) {
      if (slots.has(words)) continue;
      while (taken.has(slot)) slot++;
      this.#device.queue.writeBuffer(stored, slot * SLOT_BYTES, words);
      slots.set(words, slot++);
    }
  }

  #reserve(slots: number): GPUBuffer {
    return this.#buffers.reserve('stored', slots * SLOT_BYTES, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST);
  }

  #createTexture(side: number, layers: number): GPUTexture {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    return this.#device.createTexture({
      label: 'terrawave forest covers',
      size: [side, side, layers],
      format: 'rgba8unorm',
      usage,
    });
  }
}
