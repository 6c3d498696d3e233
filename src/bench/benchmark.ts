// The core of `terrawave bench` and `npm run bench`. The method is in docs/performance.md.
import type { Field } from '../field/field.js';
import { submit, type Gpu } from '../gpu/adapter.js';
import { Buffers } from '../gpu/buffers.js';
import { ComputedGrid } from '../gpu/grid/gpu-grid.js';
import { GridScene } from '../render/grid-scene.js';
import type { Output } from '../render/pipeline.js';
import { describeComparison } from '../verify/compare.js';
import { verifyGrid } from '../verify/verify-grid.js';
import { baselineWork } from './baseline.js';
import { timeEffects } from './effects.js';
import { STANDARD_SIZE, standardField } from './standard-work.js';
import { HEIGHT, Studio, WIDTH } from './studio.js';
import { timeInTurns, type Timing } from './timing.js';

export interface BenchmarkOptions {
  /** Default: the standard work. */
  field?: Field;
  sizes?: readonly number[];
  /** Samples of each figure. Default: 5 on a software adapter, else 40. */
  rounds?: number;
  /** Whether to time each effect of the light too, which is slow on a software adapter. */
  effects?: boolean;
  onStep?: (step: string) => void;
}

export interface SizeTimings {
  size: number;
  generation: Timing;
  draw: Timing;
  frame: Timing;
}

export interface Benchmark {
  adapter: string;
  software: boolean;
  work: 'standard' | 'recipe';
  picture: { width: number; height: number; samples: number };
  rounds: number;
  sizes: SizeTimings[];
  /** The standard work at 1024², whatever the recipe. */
  standard: { separable: Timing; baseline: Timing; speedup: number };
  /** Whole frames of `alpine`, by the effects that are on. */
  effects?: Record<string, Timing>;
}

async function timeSize(output: Output, field: Field, size: number, rounds: number): Promise<SizeTimings> {
  const studio = new Studio(output);
  try {
    return {
      size,
      ...(await timeInTurns(output.device, studio.worksOf(await GridScene.create(output, field, size)), rounds)),
    };
  } finally {
    studio.destroy();
  }
}

async function timeStandard(device: GPUDevice, rounds: number): Promise<Benchmark['standard']> {
  const grid = await ComputedGrid.create(device, standardField(STANDARD_SIZE));
  const buffers = new Buffers(device, 'baseline');
  try {
    const works = {
      separable: (time: number) => submit(device, (encoder) => grid.encode(encoder, { time })),
      baseline: baselineWork(device, buffers),
    };
    const { separable, baseline } = await timeInTurns(device, works, rounds);
    const comparison = await verifyGrid(grid);
    if (!comparison.ok) throw new Error(`The timed output is wrong.\n${describeComparison(comparison)}`);
    return { separable, baseline, speedup: baseline.median / separable.median };
  } finally {
    grid.destroy();
    buffers.destroy();
  }
}

export async function runBenchmark(
  { device, name, software }: Gpu,
  options: BenchmarkOptions = {},
): Promise<Benchmark> {
  const { field, sizes = [256, 512, 1024, 2048], rounds = software ? 5 : 40, onStep } = options;
  const output: Output = { device, format: 'rgba8unorm', samples: software ? 1 : 4 };
  const timings: SizeTimings[] = [];
  for (const size of sizes) {
    onStep?.(`Timing ${size}×${size}`);
    timings.push(await timeSize(output, field ?? standardField(size), size, rounds));
  }
  if (options.effects) onStep?.('Timing the effects');
  const effects = options.effects ? await timeEffects(output, rounds) : undefined;
  onStep?.('Timing the standard work against the baseline');
  return {
    adapter: name,
    software,
    work: field ? 'recipe' : 'standard',
    picture: { width: WIDTH, height: HEIGHT, samples: output.samples },
    rounds,
    sizes: timings,
    standard: await timeStandard(device, 3 * rounds),
    effects,
  };
}
