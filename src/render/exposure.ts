import { bindBuffers, bufferLayout } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import { Kernel, recordDispatches, type Dispatch } from '../gpu/kernel.js';
import type { Look } from '../recipe/look.js';
import { towards } from './look-uniform.js';
import type { Painter } from './scene.js';

/** Half the sun's apparent size in degrees: several times the true one, for penumbras wide enough to see. */
const SUN_RADIUS = 1.5;

export interface Heights {
  readonly heights: GPUBuffer;
  readonly columns: number;
  readonly rows: number;
  readonly spacing: number;
}

/** Relief in shaders/light/relief.wgsl, and the number of tracks that cover the grid. */
function packRelief({ columns, rows, spacing }: Heights, { sunAzimuth, sunElevation }: Look): [Float32Array, number] {
  const [x, , z] = towards(sunAzimuth, 0);
  const major = Number(Math.abs(z) > Math.abs(x));
  const [along, across] = major ? [z, x] : [x, z];
  const sideways = -across / Math.abs(along);
  const falls = [SUN_RADIUS, -SUN_RADIUS].map(
    (edge) => Math.tan((Math.min(89.9, Math.max(0.1, sunElevation + edge)) * Math.PI) / 180) / Math.abs(along),
  );
  const floats = Float32Array.of(0, 0, spacing, 0, sideways, 0, ...falls);
  const words = new Uint32Array(floats.buffer);
  words.set([columns, rows]);
  words[3] = major;
  words[5] = Number(along > 0);
  return [floats, (major ? columns : rows) + Math.abs(sideways) * (major ? rows : columns) + 2];
}

/** A height field's cast shadows and ambient occlusion, in the form of shaders/render/exposure.wgsl. */
export class Exposure {
  readonly buffer: GPUBuffer;
  readonly #source: Heights;
  readonly #buffers: Buffers;
  readonly #nothing: GPUBindGroup;
  readonly #group: GPUBindGroup;
  readonly #shadows: Kernel;
  readonly #occlusion: Kernel;

  constructor(device: GPUDevice, source: Heights) {
    const empty = bufferLayout(device, 0, []);
    const kernel = (name: string): Kernel => new Kernel(device, `light/${name}`, empty, ['uniform', 'read', 'write']);
    this.#source = source;
    this.#buffers = new Buffers(device, 'exposure');
    this.#nothing = bindBuffers(device, 'terrawave nothing', empty, []);
    this.#shadows = kernel('shadows');
    this.#occlusion = kernel('occlusion');
    this.buffer = this.#buffers.reserve('vertices', 8 * source.columns * source.rows, GPUBufferUsage.STORAGE);
    const uniform = this.#buffers.upload('relief', new Float32Array(8), GPUBufferUsage.UNIFORM);
    this.#group = this.#shadows.bind([uniform, source.heights, this.buffer]);
  }

  /** Computes the parts that the look uses, from the heights as they are now. */
  update(painter: Painter, look: Look): void {
    if (!look.shadows && !look.occlusion) return;
    const { columns, rows } = this.#source;
    const [relief, tracks] = packRelief(this.#source, look);
    const dispatch = (kernel: Kernel, x: number, y: number): Dispatch[] => [
      { pipeline: kernel.pipeline({}), group: this.#group, offsets: [], workgroups: [Math.ceil(x), Math.ceil(y)] },
    ];
    this.#buffers.upload('relief', relief, GPUBufferUsage.UNIFORM);
    painter.compute((pass) => {
      pass.setBindGroup(0, this.#nothing);
      if (look.shadows) recordDispatches(pass, dispatch(this.#shadows, tracks / 32, 1));
      if (look.occlusion) recordDispatches(pass, dispatch(this.#occlusion, columns / 8, rows / 8));
    });
  }

  destroy(): void {
    this.#buffers.destroy();
  }
}
