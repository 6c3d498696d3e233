import { submit } from './adapter.js';
import { Buffers } from './buffers.js';

/** In milliseconds. `compute` is 0 for a frame that computed nothing. */
export interface FrameTimes {
  compute: number;
  draw: number;
}

type Half = (encoder: GPUCommandEncoder, timestampWrites?: GPUComputePassTimestampWrites) => void;

/** Submits the two halves of a frame, and times them. */
export interface FrameTimer {
  /** Resolves when the next frame may start. */
  run(compute: Half | undefined, draw: Half): Promise<void>;
  destroy(): void;
}

/** Waits for each half in turn. That is exact where passes are long, as on a software adapter, but stalls a fast GPU. */
export function createWaitingTimer(device: GPUDevice, report: (times: FrameTimes) => void): FrameTimer {
  const time = async (half: Half): Promise<number> => {
    const start = performance.now();
    submit(device, half);
    await device.queue.onSubmittedWorkDone();
    return performance.now() - start;
  };
  return {
    run: async (compute, draw) => report({ compute: compute ? await time(compute) : 0, draw: await time(draw) }),
    destroy: () => undefined,
  };
}

const SAMPLE_EVERY_MS = 100;

/** Reads the GPU's own clock for a few frames a second. No frame waits for that, and two may be in flight. */
export function createTimestampTimer(device: GPUDevice, report: (times: FrameTimes) => void): FrameTimer {
  const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const querySet = device.createQuerySet({ label: 'terrawave timer', type: 'timestamp', count: 4 });
  const buffers = new Buffers(device, 'timer');
  const resolved = buffers.reserve('resolved', 32, QUERY_RESOLVE | COPY_SRC);
  const readable = buffers.reserve('readable', 32, MAP_READ | COPY_DST);
  const span = (at: number): GPUComputePassTimestampWrites => ({
    querySet,
    beginningOfPassWriteIndex: at,
    endOfPassWriteIndex: at + 1,
  });
  const collect = async (computed: boolean): Promise<void> => {
    await readable.mapAsync(GPUMapMode.READ);
    const stamps = new BigInt64Array(readable.getMappedRange());
    const between = (at: number): number => Math.max(0, Number(stamps[at + 1] - stamps[at]) / 1e6);
    const times = { compute: computed ? between(0) : 0, draw: between(2) };
    readable.unmap();
    report(times);
  };
  let sampledAt = -Infinity;
  let previous: Promise<unknown> | undefined;
  return {
    async run(compute, draw) {
      const sampling = readable.mapState === 'unmapped' && performance.now() - sampledAt > SAMPLE_EVERY_MS;
      submit(device, (encoder) => {
        compute?.(encoder, sampling ? span(0) : undefined);
        draw(encoder, sampling ? span(2) : undefined);
        if (!sampling) return;
        encoder.resolveQuerySet(querySet, 0, 4, resolved, 0);
        encoder.copyBufferToBuffer(resolved, 0, readable, 0, 32);
      });
      if (sampling) {
        sampledAt = performance.now();
        // Mapping fails only when the device is lost, which its owner hears of by other means.
        collect(compute !== undefined).catch(() => undefined);
      }
      const before = previous;
      previous = device.queue.onSubmittedWorkDone().catch(() => undefined);
      await before;
    },
    destroy() {
      querySet.destroy();
      buffers.destroy();
    },
  };
}
