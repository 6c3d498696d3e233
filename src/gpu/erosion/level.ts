// One window of one level of an erosion. The passes are those of src/erosion/level.ts, and give the same integers.
import type { LevelJob } from '../../erosion/level.js';
import { roundOf } from '../../erosion/rounds.js';
import { KEPT, PLANES, wrapped, type NodeWindow, type Plane } from '../../erosion/sheet.js';
import { submit } from '../adapter.js';
import { bindBuffers, bufferLayout, RECORD_BYTES } from '../bindings.js';
import { Buffers } from '../buffers.js';
import { checked } from '../errors.js';
import { Kernel, recordDispatches, type Dispatch } from '../kernel.js';
import { readBuffer } from '../readback.js';
import { bytesOf, pack, type Values } from '../records.js';

const PASSES = ['hash', 'begin', 'release', 'refine', 'carry', 'settle', 'fill', 'cut', 'widen', 'finish'] as const;
const WORKGROUP_SIDE = 8;

type Pass = (typeof PASSES)[number];

function flagsOf(pass: Pass): { scatters: boolean } {
  return { scatters: pass === 'carry' || pass === 'widen' };
}

function placesOf({ columns, rows }: NodeWindow, planes: readonly Plane[]): Record<string, number> {
  return { columns, rows, ...Object.fromEntries(planes.map((name, index) => [name, index * columns * rows])) };
}

/** Each pass in turn, with the sheet as it sees it. */
function stepsOf({ law, area, parent }: LevelJob): [Pass, Values][] {
  const places = placesOf(area, PLANES);
  const { surface, flow, nextSurface, nextFlow } = places;
  const sheet = { ...places, left: wrapped(area.left, law.period), top: wrapped(area.top, law.period) };
  const sheets = [sheet, { ...sheet, surface: nextSurface, nextSurface: surface, flow: nextFlow, nextFlow: flow }];
  const once = (...passes: Pass[]): [Pass, Values][] => passes.map((pass) => [pass, sheet]);
  return [
    ...(parent ? once('hash', 'refine', 'carry', 'settle') : once('hash', 'begin')),
    ...Array.from({ length: law.fills }, (_, round): [Pass, Values] => ['fill', sheets[round & 1]]),
    ...(parent ? [] : once('release')),
    ...Array.from({ length: law.cuts }, (_, round): [Pass, Values] => [
      'cut',
      { ...sheets[round & 1], ...roundOf(law, round) },
    ]),
    ...once('widen', 'finish'),
  ];
}

/** Computes one job at a time. */
export class GpuLevels {
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  readonly #layout: GPUBindGroupLayout;
  readonly #kernels: Record<Pass, Kernel>;

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#buffers = new Buffers(device, 'erosion');
    this.#layout = bufferLayout(device, GPUShaderStage.COMPUTE, ['uniform', 'uniform', 'read', 'write']);
    const kernels = PASSES.map((pass) => [pass, new Kernel(device, `erosion/${pass}`, this.#layout, ['record'])]);
    this.#kernels = Object.fromEntries(kernels) as Record<Pass, Kernel>;
  }

  async prepare(): Promise<void> {
    await Promise.all(PASSES.map((pass) => this.#kernels[pass].prepare(flagsOf(pass))));
  }

  /** Gives the first `planes` planes of the job's sheet. */
  async compute(job: LevelJob, planes: number): Promise<Int32Array> {
    const words = await checked(this.#device, 'eroding', () => this.#submit(job));
    return new Int32Array(await readBuffer(this.#device, words, 4 * planes * job.area.columns * job.area.rows));
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  #submit(job: LevelJob): GPUBuffer {
    const { law, area, input, parent } = job;
    const [device, buffers] = [this.#device, this.#buffers];
    const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const planeBytes = 4 * area.columns * area.rows;
    const words = buffers.reserve('sheet', PLANES.length * planeBytes, STORAGE | COPY_SRC | COPY_DST);
    if (input) device.queue.writeBuffer(words, PLANES.indexOf('input') * planeBytes, input.buffer);
    const shared = bindBuffers(device, 'terrawave erosion', this.#layout, [
      buffers.upload('law', pack('ErosionLaw', [law], RECORD_BYTES), UNIFORM),
      buffers.upload('parent', pack('ErosionSheet', [parent ? placesOf(parent, KEPT) : {}], RECORD_BYTES), UNIFORM),
      buffers.upload('coarse', parent?.words ?? new Int32Array(1), STORAGE),
      words,
    ]);
    const steps = stepsOf(job);
    const sheets = steps.map(([, sheet]) => sheet);
    const records = buffers.upload('steps', pack('ErosionSheet', sheets, RECORD_BYTES), UNIFORM);
    // Every kernel has the same layout.
    const group = this.#kernels.hash.bind([{ buffer: records, size: bytesOf('ErosionSheet') }]);
    const dispatches = steps.map(([pass], index): Dispatch => {
      const side = pass === 'carry' ? 2 * WORKGROUP_SIDE : WORKGROUP_SIDE;
      const workgroups = [Math.ceil(area.columns / side), Math.ceil(area.rows / side)] as const;
      return {
        pipeline: this.#kernels[pass].pipeline(flagsOf(pass)),
        group,
        offsets: [index * RECORD_BYTES],
        workgroups,
      };
    });
    submit(device, (encoder) => {
      const pass = encoder.beginComputePass({ label: 'terrawave erosion' });
      pass.setBindGroup(0, shared);
      recordDispatches(pass, dispatches);
      pass.end();
    });
    return words;
  }
}
