import { emptyGroup } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import { Kernel, recordDispatches, type Dispatch } from '../../gpu/kernel.js';
import type { Look } from '../../recipe/look.js';
import type { Painter } from '../scene.js';
import { sunFalls, towards } from '../sun.js';

export interface Heights {
  readonly heights: GPUBuffer;
  readonly columns: number;
  readonly rows: number;
  readonly spacing: number;
}

/** Lighting in shaders/render/grid/light.wgsl, and the number of tracks that cover the grid. */
function packLighting({ columns, rows, spacing }: Heights, { sunAzimuth, sunElevation }: Look): [Float32Array, number] {
  const [x, , z] = towards(sunAzimuth, 0);
  const major = Number(Math.abs(z) > Math.abs(x));
  const [along, across] = major ? [z, x] : [x, z];
  const sideways = -across / Math.abs(along);
  const falls = sunFalls(sunElevation, 1 / Math.abs(along));
  const floats = Float32Array.of(0, 0, spacing, 0, sideways, 0, ...falls);
  const words = new Uint32Array(floats.buffer);
  words.set([columns, rows]);
  words[3] = major;
  words[5] = Number(along > 0);
  return [floats, (major ? columns : rows) + Math.abs(sideways) * (major ? rows : columns) + 2];
}

/** A height field's cast shadows and ambient occlusion, in the form of shaders/render/ground/light.wgsl. */
export class GridLight {
  readonly #source: Heights;
  readonly #buffers: Buffers;
  readonly #nothing: GPUBindGroup;
  /** Apart, since both together would not fit one binding at 4097². */
  readonly #parts: { name: 'shadows' | 'occlusion'; kernel: Kernel; buffer: GPUBuffer; group: GPUBindGroup }[];

  constructor(device: GPUDevice, source: Heights) {
    const { layout: empty, group: nothing } = emptyGroup(device);
    this.#source = source;
    this.#buffers = new Buffers(device, 'light');
    this.#nothing = nothing;
    const uniform = this.#buffers.upload('lighting', new Float32Array(8), GPUBufferUsage.UNIFORM);
    this.#parts = (['shadows', 'occlusion'] as const).map((name) => {
      const kernel = new Kernel(device, `render/grid/${name}`, empty, ['uniform', 'read', 'write']);
      const buffer = this.#buffers.reserve(name, 4 * source.columns * source.rows, GPUBufferUsage.STORAGE);
      return { name, kernel, buffer, group: kernel.bind([uniform, source.heights, buffer]) };
    });
  }

  /** The shadows, and then the occlusions. */
  get buffers(): GPUBuffer[] {
    return this.#parts.map(({ buffer }) => buffer);
  }

  prepare(look: Look): Promise<unknown> {
    return Promise.all(this.#parts.filter(({ name }) => look[name]).map(({ kernel }) => kernel.prepare({})));
  }

  /** Computes the parts that the look uses, from the heights as they are now. */
  update(compute: Painter['compute'], look: Look): void {
    if (!look.shadows && !look.occlusion) return;
    const { columns, rows } = this.#source;
    const [lighting, tracks] = packLighting(this.#source, look);
    const workgroups = {
      shadows: [Math.ceil(tracks / 32), 1],
      occlusion: [Math.ceil(columns / 8), Math.ceil(rows / 8)],
    } as const;
    const dispatches = this.#parts
      .filter(({ name }) => look[name])
      .map(({ name, kernel, group }): Dispatch => ({
        pipeline: kernel.pipeline({}),
        group,
        offsets: [],
        workgroups: workgroups[name],
      }));
    this.#buffers.upload('lighting', lighting, GPUBufferUsage.UNIFORM);
    compute((pass) => {
      pass.setBindGroup(0, this.#nothing);
      recordDispatches(pass, dispatches);
    });
  }

  destroy(): void {
    this.#buffers.destroy();
  }
}
