import { mat4d } from 'wgpu-matrix';
import { Buffers } from '../../gpu/buffers.js';
import { INNER_RINGS, LINES, WEDGES } from '../../gpu/constants.js';
import { Kernel, recordDispatches } from '../../gpu/kernel.js';
import { readRecords } from '../../gpu/readback.js';
import { pack, Records } from '../../gpu/records.js';
import { pixelAngle, projectionOf } from '../camera.js';
import { viewBoundsOf } from '../frustum.js';
import type { Painter } from '../scene.js';
import { CHUNKS_PER_LEVEL, type Focus } from './chunks.js';

export interface CandidateChunks {
  /** Group 0 of shaders/render/clipmap/vertex.wgsl. */
  readonly layout: GPUBindGroupLayout;
  readonly group: GPUBindGroup;
  /** With room for every chunk of this many levels. */
  readonly chunks: GPUBuffer;
  readonly levels: number;
  /** How many draw one chunk. */
  readonly indices: number;
}

/** Picks, on the GPU, the chunks whose heights are in view and not behind a hill. */
export class ChunkChoice {
  readonly chosen: GPUBuffer;
  /** The arguments of the indirect draw of `chosen`. */
  readonly draw: GPUBuffer;
  readonly #device: GPUDevice;
  readonly #group: GPUBindGroup;
  readonly #buffers: Buffers;
  readonly #emptyDraw: Uint32Array;
  /** A zero for each candidate, which says that it is not listed yet. */
  readonly #unlisted: Uint32Array;
  readonly #sight = new Records('Sight');
  readonly #rings: number;
  /** Finding the horizons, and then choosing. */
  readonly #steps: { kernel: Kernel; group: GPUBindGroup }[];

  constructor(device: GPUDevice, { layout, group, chunks, levels, indices }: CandidateChunks) {
    const { INDIRECT, STORAGE, UNIFORM, VERTEX, COPY_SRC } = GPUBufferUsage;
    const buffers = (this.#buffers = new Buffers(device, 'clipmap'));
    const rings = (this.#rings = INNER_RINGS + levels);
    this.#device = device;
    this.#group = group;
    this.#emptyDraw = pack('Draw', [{ indices }]);
    this.#unlisted = new Uint32Array(CHUNKS_PER_LEVEL * levels);
    this.chosen = buffers.reserve('chosen', chunks.size, STORAGE | VERTEX);
    this.draw = buffers.upload('draw', this.#emptyDraw, INDIRECT | STORAGE | COPY_SRC);

    const sight = buffers.upload('sight', this.#sight.words, UNIFORM);
    const horizons = buffers.reserve('horizons', 4 * WEDGES * LINES * rings, STORAGE);
    const listed = buffers.upload('listed', this.#unlisted, STORAGE);
    const horizon = new Kernel(device, 'render/clipmap/horizon', layout, ['uniform', 'write']);
    const choose = new Kernel(device, 'render/clipmap/choose', layout, [
      'uniform',
      'read',
      'read',
      'write',
      'write',
      'write',
    ]);
    this.#steps = [
      { kernel: horizon, group: horizon.bind([sight, horizons]) },
      { kernel: choose, group: choose.bind([sight, horizons, chunks, listed, this.draw, this.chosen]) },
    ];
  }

  prepare(): Promise<unknown> {
    return Promise.all(this.#steps.map(({ kernel }) => kernel.prepare({})));
  }

  /** Chooses among the first `count` candidates. */
  record(painter: Painter, { place, altitude }: Focus, count: number): void {
    this.#device.queue.writeBuffer(this.draw, 0, this.#emptyDraw);
    if (count === 0) return;
    const { camera, width, height } = painter;
    const { low, high } = viewBoundsOf(camera, width / height);
    const pixel = pixelAngle(camera, width, height);
    const hiding = altitude > 0 && place[0] === camera.eye[0] && place[1] === camera.eye[2];
    // Stretched so that the stripe fills the view, which culls what lies outside it.
    const projection = mat4d.multiply(
      mat4d.ortho(-1, 1, ...painter.stripe, 0, -1),
      projectionOf(camera, width / height),
    );
    this.#sight.set({ projection, viewBounds: [...low, ...high], pixel, hiding });
    this.#buffers.upload('sight', this.#sight.words, GPUBufferUsage.UNIFORM);
    this.#buffers.upload('listed', this.#unlisted, GPUBufferUsage.STORAGE);
    const workgroups = [
      [WEDGES / 64, this.#rings],
      [count, 1],
    ] as const;
    const dispatches = this.#steps.map(({ kernel, group }, step) => ({
      pipeline: kernel.pipeline({}),
      group,
      offsets: [],
      workgroups: workgroups[step],
    }));
    painter.compute((pass) => {
      pass.setBindGroup(0, this.#group);
      recordDispatches(pass, dispatches);
    });
  }

  /** How many the last submitted frame chose. */
  async count(): Promise<number> {
    const draw = await readRecords(this.#device, this.draw, 'Draw');
    return draw.get('instances');
  }

  destroy(): void {
    this.#buffers.destroy();
  }
}
