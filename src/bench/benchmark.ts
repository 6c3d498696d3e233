// The core of `terrawave bench` and `npm run bench`. The method is in docs/performance.md.
import { createField, type Field } from '../field/field.js';
import type { Gpu } from '../gpu/adapter.js';
import { Buffers, bytesHeldOn } from '../gpu/buffers.js';
import { ComputedGrid } from '../gpu/grid/gpu-grid.js';
import { presets } from '../recipe/presets.js';
import { GridScene } from '../render/grid/scene.js';
import type { Output } from '../render/pipeline.js';
import { checkRows, checkWhole } from './check-grid.js';
import { CPU_TIME_SIZE, timeCpuPerFrame } from './cpu-time.js';
import { timeEffects, type Effects } from './effects.js';
import { timeFlight, type Flight } from './flight.js';
import { generationOf } from './generation.js';
import { baselinePeer, writeOnlyPeer } from './peer-kernels.js';
import { STANDARD_SIZE, standardField } from './standard-work.js';
import { HEIGHT, Studio, WIDTH } from './studio.js';
import { timeInTurns, type Timing } from './timing.js';

export interface BenchmarkOptions {
  /** Default: the standard work. */
  field?: Field;
  /** Default: 512, 1024 and 4097. */
  sizes?: readonly number[];
  /** Samples of each figure. Default: 5 on a software adapter, else 40. */
  rounds?: number;
  /** Whether to time each effect of the light too, which is slow on a software adapter. */
  effects?: boolean;
  /** Whether to time a flight too: over `field`, or else over `alpine` and the standard work. That is slower still. */
  flight?: boolean;
  onStep?: (step: string) => void;
}

export interface SizeTimings {
  size: number;
  /** With the centre moving, so that nothing is kept. */
  generation: Timing;
  draw: Timing;
  /** As the viewer draws it at full quality, with the grid in its place and time running. */
  frame: Timing;
  /** Those that the last frame drew. */
  triangles: number;
  /** Of all the scene's buffers, with working memory and light. */
  bytesPerVertex: number;
}

export interface Benchmark {
  adapter: string;
  software: boolean;
  work: 'standard' | 'recipe';
  picture: { width: number; height: number; samples: number };
  rounds: number;
  sizes: SizeTimings[];
  /** From the first of `sizes` to the last, as multiples. */
  growth?: { vertices: number; generation: number; frame: number };
  cpuPerFrame: Timing;
  /** The standard work at 1024², whatever the recipe. `bytesPerVertex` is that of the grid alone. */
  standard: { separable: Timing; baseline: Timing; writeOnly: Timing; speedup: number; bytesPerVertex: number };
  effects?: Effects;
  flights?: Record<string, Flight>;
}

async function timeGeneration(device: GPUDevice, field: Field, size: number, rounds: number): Promise<Timing> {
  const grid = await ComputedGrid.create(device, field, { size });
  try {
    const { generation } = await timeInTurns(device, { generation: generationOf(device, grid, field) }, rounds);
    await checkRows(device, grid);
    return generation;
  } finally {
    grid.destroy();
  }
}

async function timeSize(output: Output, field: Field, size: number, rounds: number): Promise<SizeTimings> {
  const { device } = output;
  const generation = await timeGeneration(device, field, size, rounds);
  const studio = new Studio(output);
  try {
    const before = bytesHeldOn(device);
    const scene = await GridScene.create(output, field, size);
    const works = studio.worksOf(scene);
    // A frame comes first, so that there is something to draw.
    const { frame, draw } = await timeInTurns(device, { frame: works.frame, draw: works.draw }, rounds);
    await checkRows(device, scene.grid);
    const bytesPerVertex = (bytesHeldOn(device) - before) / scene.vertices;
    return { size, generation, draw, frame, triangles: await scene.surface.chunks.countTriangles(), bytesPerVertex };
  } finally {
    studio.destroy();
  }
}

function growthOf(sizes: readonly SizeTimings[]): Benchmark['growth'] {
  if (sizes.length < 2) return undefined;
  const [first, last] = [sizes[0], sizes[sizes.length - 1]];
  return {
    vertices: (last.size / first.size) ** 2,
    generation: last.generation.median / first.generation.median,
    frame: last.frame.median / first.frame.median,
  };
}

async function timeStandard(device: GPUDevice, rounds: number): Promise<Benchmark['standard']> {
  const before = bytesHeldOn(device);
  const field = standardField(STANDARD_SIZE);
  const grid = await ComputedGrid.create(device, field);
  const bytesPerVertex = (bytesHeldOn(device) - before) / STANDARD_SIZE ** 2;
  const buffers = new Buffers(device, 'peer');
  try {
    const [baseline, writeOnly] = [baselinePeer(device, buffers), writeOnlyPeer(device, buffers)];
    const works = {
      separable: generationOf(device, grid, field),
      baseline: baseline.work,
      writeOnly: writeOnly.work,
    };
    const timings = await timeInTurns(device, works, rounds);
    await Promise.all([checkWhole(grid), baseline.check(), writeOnly.check()]);
    return { ...timings, speedup: timings.baseline.median / timings.separable.median, bytesPerVertex };
  } finally {
    grid.destroy();
    buffers.destroy();
  }
}

async function timeFlights(
  output: Output,
  { field, onStep }: BenchmarkOptions,
  frames: number,
): Promise<Record<string, Flight>> {
  const fields: Record<string, Field> = field
    ? { recipe: field }
    : { alpine: createField(presets.alpine), standard: standardField(STANDARD_SIZE) };
  const flights: Record<string, Flight> = {};
  for (const [name, each] of Object.entries(fields)) {
    onStep?.(`Timing a flight: ${name}`);
    flights[name] = await timeFlight(output, each, frames);
  }
  return flights;
}

/** The picture that a frame is timed into. A hardware adapter antialiases, as in the viewer. */
export function benchmarkOutput({ device, software }: Gpu): Output {
  return { device, format: 'rgba8unorm', samples: software ? 1 : 4 };
}

export function defaultRounds({ software }: Gpu): number {
  return software ? 5 : 40;
}

export async function runBenchmark(gpu: Gpu, options: BenchmarkOptions = {}): Promise<Benchmark> {
  const { device, name, software } = gpu;
  const { field, sizes = [512, 1024, 4097], rounds = defaultRounds(gpu), onStep } = options;
  const output = benchmarkOutput(gpu);
  const timings: SizeTimings[] = [];
  for (const size of sizes) {
    onStep?.(`Timing ${size}×${size}`);
    timings.push(await timeSize(output, field ?? standardField(size), size, rounds));
  }
  if (options.effects) onStep?.('Timing the effects');
  const effects = options.effects ? await timeEffects(output, rounds, software ? 4 : 1) : undefined;
  onStep?.('Timing the CPU');
  const cpuPerFrame = await timeCpuPerFrame(output, field ?? standardField(CPU_TIME_SIZE), rounds);
  onStep?.('Timing the standard work against the baseline');
  return {
    adapter: name,
    software,
    work: field ? 'recipe' : 'standard',
    picture: { width: WIDTH, height: HEIGHT, samples: output.samples },
    rounds,
    sizes: timings,
    growth: growthOf(timings),
    cpuPerFrame,
    standard: await timeStandard(device, 3 * rounds),
    effects,
    flights: options.flight ? await timeFlights(output, options, software ? 2 * rounds : 6 * rounds) : undefined,
  };
}
