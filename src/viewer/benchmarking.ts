import { openGpu } from '../gpu/adapter.js';
import type { Task } from './tasks.js';

/** A software adapter would take minutes over the whole benchmark. */
const ON_SOFTWARE = { sizes: [256], rounds: 1 };

/** Runs the benchmark on a device of its own, and shows the figures. */
export async function showBenchmark(task: Task): Promise<void> {
  const onStep = (step: string): void => {
    task.signal.throwIfAborted();
    task.progress(`Benchmark: ${step}`);
  };
  onStep('Starting');
  const gpu = await openGpu(navigator.gpu).catch(() => undefined);
  if (!gpu) throw new Error('The benchmark needs a WebGPU adapter, and this browser gave none.');
  try {
    const [{ runBenchmark }, { describeBenchmark }] = await Promise.all([
      import('../bench/benchmark.js'),
      import('../bench/report.js'),
    ]);
    const result = await runBenchmark(gpu, { ...(gpu.software ? ON_SOFTWARE : { flight: true }), onStep });
    task.result([{ code: `${describeBenchmark(result)}\n\n${navigator.userAgent}` }]);
  } finally {
    gpu.device.destroy();
  }
}
