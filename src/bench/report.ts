import { formatFigure, formatTable } from '../format.js';
import type { Benchmark } from './benchmark.js';
import type { Effects } from './effects.js';
import type { Flight } from './flight.js';
import type { Timing } from './timing.js';

function milliseconds(value: number): string {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

export function formatTiming({ median, p95 }: Timing): string {
  return `${milliseconds(median)} (${milliseconds(p95)})`;
}

function describeEffects({ size, width, height, frames }: Effects): string {
  const rows = Object.entries(frames).map(([name, timing]) => [
    name,
    formatTiming(timing),
    `${(timing.median / frames.none.median).toFixed(2)}×`,
  ]);
  return formatTable([[`Effects on alpine, ${size}² at ${width}×${height}`, 'Frame', 'Against none'], ...rows]);
}

function describeFlights(flights: Record<string, Flight>): string {
  const rows = Object.entries(flights).flatMap(([name, flight]) =>
    (['clipmap', 'grid'] as const).map((scene) => {
      const { median, worst, recording } = flight[scene];
      const ratios = [worst / median, median / flight.grid.median].map((ratio) => `${ratio.toFixed(2)}×`);
      const times = [formatTiming(flight[scene]), milliseconds(worst)];
      return [`${name}, ${flight.frames} frames`, scene, ...times, ...ratios, milliseconds(recording)];
    }),
  );
  return formatTable([['Flight', 'Over', 'Frame', 'Worst', 'Against median', 'Against grid', 'CPU'], ...rows]);
}

function describeSizes({ sizes, growth }: Benchmark): string[] {
  const table = formatTable([
    ['Grid', 'Generation', 'Draw', 'Frame', 'Triangles drawn', 'Bytes a vertex'],
    ...sizes.map(({ size, generation, draw, frame, triangles, bytesPerVertex }) => [
      `${size}²`,
      ...[generation, draw, frame].map(formatTiming),
      triangles.toLocaleString('en'),
      bytesPerVertex.toFixed(1),
    ]),
  ]);
  if (!growth) return [table];
  const [vertices, generation, frame] = [growth.vertices, growth.generation, growth.frame].map((each) =>
    formatFigure(each),
  );
  return [table, `With ${vertices}× the vertices, generation takes ${generation}× as long, and a frame ${frame}×.`];
}

function describeStandard({
  separable,
  baseline,
  writeOnly,
  speedup,
  bytesPerVertex,
}: Benchmark['standard']): string[] {
  return [
    `Standard work at 1024²: ${formatTiming(separable)}, in ${bytesPerVertex.toFixed(1)} bytes a vertex.`,
    `The per-vertex baseline: ${formatTiming(baseline)}, so ours is ${speedup.toFixed(2)}× as fast.`,
    `Only writing the outputs: ${formatTiming(writeOnly)}, so ours takes ${formatFigure(separable.median / writeOnly.median)}× as long.`,
  ];
}

export function describeBenchmark(benchmark: Benchmark): string {
  const { adapter, software, work, picture, rounds, cpuPerFrame, standard, effects, flights } = benchmark;
  return [
    `Adapter: ${adapter}${software ? ' (software)' : ''}`,
    `${work === 'standard' ? 'Standard work' : 'The recipe'}, drawn at ${picture.width}×${picture.height} with ` +
      `${picture.samples}× sampling. Median (p95) of ${rounds}, in ms.`,
    '',
    ...describeSizes(benchmark),
    'Generation moves the centre, so nothing is kept. In a frame the grid stays put, and only what moves is computed.',
    `CPU time to record and submit a frame: ${formatTiming(cpuPerFrame)}.`,
    '',
    ...describeStandard(standard),
    ...(effects ? ['', describeEffects(effects)] : []),
    ...(flights ? ['', describeFlights(flights)] : []),
  ].join('\n');
}
