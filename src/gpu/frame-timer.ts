import { submit } from './adapter.js';
import { Buffers } from './buffers.js';

/** In milliseconds. `compute` is 0 for a frame that computed nothing. */
export interface FrameTimes {
  compute: number;
  draw: number;
}

/** Records passes. The first must write the span's beginning, and the last its end. */
export type TimedWork = (encoder: GPUCommandEncoder, span?: GPUComputePassTimestampWrites) => void;

/** What it takes to read one span from the GPU's clock. */
interface Stopwatch {
  readonly querySet: GPUQuerySet;
  readonly resolved: GPUBuffer;
  readonly readable: GPUBuffer;
}

/** The compute and the draw of two frames in flight. */
const STOPWATCHES = 4;

/** A wait is looked at after this many milliseconds, or this share of its length so far if that is more. */
const [SHORTEST_POLL_MS, POLL_SHARE] = [4, 1 / 16];

/** Firefox notices finished work only on a timer of 100 ms, or at a submission. So this submits nothing, often. */
async function polled<T>({ queue }: GPUDevice, finished: Promise<T>): Promise<T> {
  const start = performance.now();
  const poll = (): void => {
    queue.submit([]);
    timer = setTimeout(poll, Math.max(SHORTEST_POLL_MS, POLL_SHARE * (performance.now() - start)));
  };
  let timer = setTimeout(poll, SHORTEST_POLL_MS);
  return finished.finally(() => clearTimeout(timer));
}

/** Submits the parts of frames, and times them. */
export class FrameTimer {
  /** Without it, time one part after another: a browser may tell of several that have finished all at once. */
  readonly gpuClock: boolean;
  readonly #device: GPUDevice;
  readonly #idle: Stopwatch[];

  /** `gpuClock` uses timestamp queries, which leave out the time that the browser takes to pass messages. */
  constructor(device: GPUDevice, { gpuClock }: { gpuClock: boolean }) {
    const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const buffers = new Buffers(device, 'timer');
    this.gpuClock = gpuClock;
    this.#device = device;
    this.#idle = Array.from({ length: gpuClock ? STOPWATCHES : 0 }, (_, index) => ({
      querySet: device.createQuerySet({ label: 'terrawave timer', type: 'timestamp', count: 2 }),
      resolved: buffers.reserve(`resolved ${index}`, 16, QUERY_RESOLVE | COPY_SRC),
      readable: buffers.reserve(`readable ${index}`, 16, MAP_READ | COPY_DST),
    }));
  }

  /** Submits at once, and gives the milliseconds that the work took. The promise resolves on a lost device too. */
  time(work: TimedWork): Promise<number> {
    const stopwatch = this.#idle.at(-1);
    submit(this.#device, (encoder) => {
      if (!stopwatch) return work(encoder);
      const { querySet, resolved, readable } = stopwatch;
      work(encoder, { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 });
      encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, readable, 0, 16);
    });
    this.#idle.pop();
    return polled(this.#device, this.#await(stopwatch));
  }

  async #await(stopwatch: Stopwatch | undefined): Promise<number> {
    const submittedAt = performance.now();
    const reading = stopwatch ? this.#read(stopwatch) : this.#device.queue.onSubmittedWorkDone();
    // These fail only when the device is lost, which its owner hears of by other means.
    const clocked = await reading.catch(() => undefined);
    const elapsed = performance.now() - submittedAt;
    // A GPU may reset its clock within a span, and a browser rounds a short one to nothing.
    return clocked && clocked > 0 && clocked <= elapsed ? clocked : elapsed;
  }

  async #read(stopwatch: Stopwatch): Promise<number> {
    const { readable } = stopwatch;
    await readable.mapAsync(GPUMapMode.READ);
    const [begin, end] = new BigInt64Array(readable.getMappedRange());
    readable.unmap();
    this.#idle.push(stopwatch);
    return Number(end - begin) / 1e6;
  }
}
