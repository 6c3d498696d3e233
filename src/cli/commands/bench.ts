import type { Command } from 'commander';
import { runBenchmark } from '../../bench/benchmark.js';
import { describeBenchmark } from '../../bench/report.js';
import { InputError } from '../../errors.js';
import { wholeNumber } from '../common-flags.js';
import { withGpu } from '../dawn.js';
import { firstGiven, withHeightmapFlags, type HeightmapFlags } from '../heightmap-argument.js';
import { printResult } from '../progress.js';
import { loadField, RECIPE_HELP } from '../recipe-argument.js';

async function bench(
  source: string | undefined,
  flags: { size?: number[]; rounds?: number; effects?: boolean; flight?: boolean; json?: boolean } & HeightmapFlags,
): Promise<void> {
  const stray = source === undefined && firstGiven(withHeightmapFlags, flags);
  if (stray) throw new InputError(`${stray} applies to a height map, and none is given. Name one, or leave it out.`);
  const field = source === undefined ? undefined : await loadField(source, { ...flags, size: undefined });
  const onStep = (step: string): void => console.error(step);
  const { size: sizes, rounds, effects, flight } = flags;
  const result = await withGpu((gpu) => runBenchmark(gpu, { field, sizes, rounds, effects, flight, onStep }));
  printResult(flags, result, describeBenchmark(result));
}

export function addBench(program: Command): void {
  withHeightmapFlags(program.command('bench'))
    .description("measure how fast this machine's GPU computes and draws terrain")
    .argument('[recipe]', `${RECIPE_HELP} (default: a standard terrain)`)
    .option('--size <N,...>', 'grid sizes (default: 512,1024,4097)', (text) =>
      text.split(',').map(wholeNumber('--size', 2, 8192)),
    )
    .option(
      '--rounds <n>',
      'how often to time each step (default: 40, or 5 without a hardware GPU)',
      wholeNumber('--rounds', 1, 10000),
    )
    .option('--effects', 'time shadows, occlusion, water and the sky too')
    .option('--flight', 'time a flight over endless terrain too')
    .option('--json', 'print the result as JSON')
    .action(bench);
}
