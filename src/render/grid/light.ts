import { emptyGroup } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import { Kernel, recordDispatches, type Dispatch } from '../../gpu/kernel.js';
import { pack } from '../../gpu/records.js';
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
function packLighting({ columns, rows, spacing }: Heights, { sunAzimuth, sunElevation }: Look): [Uint32Array, number] {
  const [x, , z] = towards(sunAzimuth, 0);
  const major = Number(Math.abs(z) > Math.abs(x));
  const [along, across] = major ? [z, x] : [x, z];
  const sideways = -across / Math.abs(along);
  const falls = sunFalls(sunElevation, 1 / Math.abs(along));
  const lighting = { size: [columns, rows], spacing, major, sideways, backwards: along > 0, fall: falls };
  return [pack('Lighting', [lighting]), (major ? columns : rows) + Math.abs(sideways) * (major ? rows : columns) + 2];
}

/** A height field's cast shadows and ambient occlusion, in the form of shaders/render/ground/light.wgsl. */
export class GridLight {
  readonly #grid: Heights;
  readonly #buffers: Buffers;
  readonly #nothing: GPUBindGroup;
  /** Apart, since both together would not fit one binding at 4097². */
  readonly #parts: { name: 'shadows' | 'occlusion'; kernel: Kernel; buffer: GPUBuffer; group: GPUBindGroup }[];

  constructor(device: GPUDevice, grid: Heights) {
    const { layout: empty, group: nothing } = emptyGroup(device);
    this.#grid = grid;
    this.#buffers = new Buffers(device, 'light');
    this.#nothing = nothing;
    const uniform = this.#buffers.upload('lighting', pack('Lighting', [{}]), GPUBufferUsage.UNIFORM);
    this.#parts = (['shadows', 'occlusion'] as const).map((name) => {
      const kernel = new Kernel(device, `render/grid/${name}`, empty, ['uniform', 'read', 'write']);
      const buffer = this.#buffers.reserve(name, 4 * grid.columns * grid.rows, GPUBufferUsage.STORAGE);
      return { name, kernel, buffer, group: kernel.bind([uniform, grid.heights, buffer]) };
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
    const { columns, rows } = this.#grid;
    const [lighting, tracks] = packLighting(this.#grid, look);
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
