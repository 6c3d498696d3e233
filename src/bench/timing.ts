import { checked } from '../gpu/errors.js';
import { createGpuWait } from './gpu-wait.js';

/** In milliseconds. */
export interface Timing {
  median: number;
  p95: number;
}

/** Submits one piece of work. `time` never repeats, so nothing can be served from a cache. */
export type Work = (time: number) => void;

/** Work is repeated within a sample until it lasts this long, so that the wait's own latency does not count. */
const SHORTEST_SAMPLE_MS = 20;

export function summarize(samples: readonly number[]): Timing {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return {
    median: (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2,
    p95: sorted[Math.ceil(0.95 * sorted.length) - 1],
  };
}

/** Times each work until the GPU has finished it. They take turns, so a noisy machine slows them all alike. */
export async function timeInTurns<Name extends string>(
  device: GPUDevice,
  works: Record<Name, Work>,
  rounds: number,
): Promise<Record<Name, Timing>> {
  const finished = await createGpuWait(device);
  let time = 0;
  const sample = async (work: Work, repeats: number): Promise<number> => {
    const start = performance.now();
    for (let n = 0; n < repeats; n++) work((time += 1 / 60));
    await finished();
    return (performance.now() - start) / repeats;
  };
  const entries = Object.entries<Work>(works).map(([name, work]) => ({
    name,
    work,
    repeats: 1,
    samples: [] as number[],
  }));
  for (const entry of entries) {
    // The first run compiles, and proves that the work is valid: invalid work would finish at once.
    await checked(device, `timing ${entry.name}`, () => entry.work((time += 1 / 60)));
    await finished();
    while ((await sample(entry.work, entry.repeats)) * entry.repeats < SHORTEST_SAMPLE_MS) entry.repeats *= 2;
  }
  for (let round = 0; round < rounds; round++) {
    for (const { work, repeats, samples } of entries) samples.push(await sample(work, repeats));
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, summarize(samples)])) as Record<Name, Timing>;
}
