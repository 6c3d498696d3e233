// The samples of a field's rasters, in one texture that is used as a plain list. Storage bindings have run out, and hold
// too little. shaders/field/pyramid.wgsl reads it.
import { InputError } from '../errors.js';
import { BEYONDS, type Level, type Pyramid } from '../sources/raster/pyramid.js';
import { SAMPLES_SIDE } from './constants.js';

const PER_LAYER = SAMPLES_SIDE ** 2;

const held = new WeakMap<GPUDevice, Set<Samples>>();

function levelsOf(pyramid: Pyramid): Level[] {
  return Array.from({ length: pyramid.depth }, (_, index) => pyramid.level(index));
}

/** All grids, levels and passes on a device share the texture of the same rasters, and the last to let go destroys it. */
export class Samples {
  readonly view: GPUTextureView;
  readonly #device: GPUDevice;
  readonly #texture: GPUTexture;
  /** Where each level starts. */
  readonly #starts = new Map<Pyramid, number[]>();
  #holders = 0;

  static hold(device: GPUDevice, pyramids: ReadonlySet<Pyramid>): Samples {
    const all = held.get(device) ?? new Set();
    const samples = [...all].find((each) => each.#isOf(pyramids)) ?? new Samples(device, pyramids);
    held.set(device, all.add(samples));
    samples.#holders++;
    return samples;
  }

  private constructor(device: GPUDevice, pyramids: ReadonlySet<Pyramid>) {
    let rows = 0;
    const take = ({ samples }: Level): number => {
      const start = rows * SAMPLES_SIDE;
      rows += Math.ceil(samples.length / SAMPLES_SIDE);
      return start;
    };
    for (const pyramid of pyramids) this.#starts.set(pyramid, levelsOf(pyramid).map(take));
    const layers = Math.max(1, Math.ceil(rows / SAMPLES_SIDE));
    if (layers > device.limits.maxTextureArrayLayers) {
      throw new InputError(
        `the height maps hold ${rows * SAMPLES_SIDE} samples with their coarser levels, and this device ` +
          `${device.limits.maxTextureArrayLayers * PER_LAYER}. Use smaller or fewer maps.`,
      );
    }
    this.#device = device;
    this.#texture = device.createTexture({
      label: 'terrawave samples',
      format: 'r32float',
      size: rows === 0 ? [1, 1] : [SAMPLES_SIDE, Math.min(rows, SAMPLES_SIDE), layers],
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    this.view = this.#texture.createView({ dimension: '2d-array' });
    for (const [pyramid, starts] of this.#starts)
      levelsOf(pyramid).forEach(({ samples }, index) => this.#write(starts[index], samples));
  }

  /** What lies beyond it, its depth, and five words for each level. */
  describe(pyramid: Pyramid): Uint32Array {
    const starts = this.#starts.get(pyramid) ?? [];
    const levels = levelsOf(pyramid).flatMap(({ across, down }, index) => [
      starts[index],
      ...[across.count, down.count],
      ...[across.cells, down.cells],
    ]);
    return Uint32Array.of(BEYONDS.indexOf(pyramid.beyond), pyramid.depth, ...levels);
  }

  release(): void {
    if (--this.#holders > 0) return;
    held.get(this.#device)?.delete(this);
    this.#texture.destroy();
  }

  #isOf(pyramids: ReadonlySet<Pyramid>): boolean {
    return pyramids.size === this.#starts.size && [...pyramids].every((pyramid) => this.#starts.has(pyramid));
  }

  /** In whole rows as far as each layer's end, and then what is left of a row. */
  #write(start: number, samples: Float32Array): void {
    for (let done = 0; done < samples.length;) {
      const at = start + done;
      const count = Math.min(samples.length - done, PER_LAYER - (at % PER_LAYER));
      const size = count < SAMPLES_SIDE ? [count, 1] : [SAMPLES_SIDE, Math.floor(count / SAMPLES_SIDE)];
      const origin = [0, (at % PER_LAYER) / SAMPLES_SIDE, Math.floor(at / PER_LAYER)];
      // A copy, since not every WebGPU takes shared memory.
      const part = new Float32Array(samples.subarray(done, (done += size[0] * size[1])));
      this.#device.queue.writeTexture(
        { texture: this.#texture, origin },
        part,
        { bytesPerRow: 4 * SAMPLES_SIDE },
        size,
      );
    }
  }
}
