import type { Field } from '../field/field.js';
import { CHUNK_CELLS } from '../gpu/constants.js';
import { GridScene } from '../render/grid/scene.js';
import type { Output } from '../render/pipeline.js';
import { Studio } from './studio.js';
import { summarize, type Timing } from './timing.js';

/** A browser rounds its clock to 0.1 ms, so frames are timed together. */
const FRAMES_PER_SAMPLE = 10;

/** The smallest grid that makes the same calls as a large one. */
export const CPU_TIME_SIZE = CHUNK_CELLS + 2;

/** Samples for each round of the other figures. As many go first, untimed, to let the JIT compiler settle. */
const SAMPLES_PER_ROUND = 3;

/**
 * How long the calling thread takes to record and submit an animated frame. The grid and the picture are tiny, so that
 * a software adapter leaves the cores free.
 */
export async function timeCpuPerFrame(output: Output, field: Field, rounds: number): Promise<Timing> {
  const studio = new Studio(output, 32, 18);
  try {
    const { frame } = studio.worksOf(await GridScene.create(output, field, CPU_TIME_SIZE));
    const samples: number[] = [];
    for (let time = 0; samples.length < 2 * SAMPLES_PER_ROUND * rounds;) {
      const start = performance.now();
      for (let n = 0; n < FRAMES_PER_SAMPLE; n++) frame((time += 1 / 60));
      samples.push((performance.now() - start) / FRAMES_PER_SAMPLE);
      await output.device.queue.onSubmittedWorkDone();
    }
    return summarize(samples.slice(samples.length / 2));
  } finally {
    studio.destroy();
  }
}
