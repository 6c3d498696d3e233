import { formatTable } from '../format.js';
import type { Benchmark } from './benchmark.js';
import type { Timing } from './timing.js';

function milliseconds(value: number): string {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

function formatTiming({ median, p95 }: Timing): string {
  return `${milliseconds(median)} (${milliseconds(p95)})`;
}

function describeEffects(effects: Record<string, Timing>): string {
  const rows = Object.entries(effects).map(([name, timing]) => [
    name,
    formatTiming(timing),
    `${(timing.median / effects.none.median).toFixed(2)}×`,
  ]);
  return formatTable([['Effects on alpine', 'Frame', 'Against none'], ...rows]);
}

export function describeBenchmark({
  adapter,
  software,
  work,
  picture,
  rounds,
  sizes,
  standard,
  effects,
}: Benchmark): string {
  return [
    `Adapter: ${adapter}${software ? ' (software)' : ''}`,
    `${work === 'standard' ? 'Standard work' : 'The recipe'}, drawn at ${picture.width}×${picture.height} with ` +
      `${picture.samples}× sampling. Median (p95) of ${rounds}, in ms.`,
    '',
    formatTable([
      ['Grid', 'Generation', 'Draw', 'Frame'],
      ...sizes.map(({ size, generation, draw, frame }) => [`${size}²`, ...[generation, draw, frame].map(formatTiming)]),
    ]),
    '',
    `Standard work at 1024²: ${formatTiming(standard.separable)} against the per-vertex baseline's ` +
      `${formatTiming(standard.baseline)}, or ${standard.speedup.toFixed(2)}× as fast.`,
    ...(effects ? ['', describeEffects(effects)] : []),
  ].join('\n');
}
