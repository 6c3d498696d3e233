// alpine at 1024² with 200 placed stamps, in turns with alpine alone.
import { defaultRounds } from '../../src/bench/benchmark.js';
import { checkRows } from '../../src/bench/check-grid.js';
import { generationOf } from '../../src/bench/generation.js';
import { timeInTurns } from '../../src/bench/timing.js';
import { ComputedGrid } from '../../src/gpu/grid/gpu-grid.js';
import { createField, presets } from '../../src/index.js';
import { withStamps } from './stamped-land.js';

export async function measure(gpu, { rounds = defaultRounds(gpu), onStep }) {
  const { device } = gpu;
  onStep('Timing alpine with 200 stamps, and without');
  const fields = [withStamps(presets.alpine), presets.alpine].map((recipe) => createField(recipe));
  const grids = await Promise.all(fields.map((field) => ComputedGrid.create(device, field)));
  try {
    const [stamped, bare] = grids.map((grid, index) => generationOf(device, grid, fields[index]));
    const timings = await timeInTurns(device, { stamped, bare }, rounds);
    for (const grid of grids) await checkRows(device, grid);
    return { ...timings, ratio: timings.stamped.median / timings.bare.median };
  } finally {
    for (const grid of grids) grid.destroy();
  }
}

export function describe({ stamped, bare, ratio }) {
  return `alpine at 1024² with 200 placed stamps: ${stamped.median.toFixed(1)} ms, or ${ratio.toFixed(2)}× the time without (${bare.median.toFixed(1)} ms).`;
}
