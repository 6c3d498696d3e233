import type { Command } from 'commander';
import { submit } from '../../gpu/adapter.js';
import { ComputedGrid } from '../../gpu/grid/gpu-grid.js';
import { defaultPreset } from '../../recipe/presets.js';
import { describeComparison } from '../../verify/compare.js';
import { verifyGrid } from '../../verify/verify-grid.js';
import { withRecipeFlags, type RecipeFlags } from '../common-flags.js';
import { withGpu } from '../dawn.js';
import { printResult, progressBar } from '../progress.js';
import { loadField, RECIPE_HELP } from '../recipe-argument.js';

async function verify(source: string, flags: RecipeFlags): Promise<void> {
  const field = await loadField(source, flags);
  await withGpu(async ({ device, name }) => {
    const grid = await ComputedGrid.create(device, field);
    submit(device, (encoder) => grid.encode(encoder, { time: flags.time }));
    const comparison = await verifyGrid(grid, { onProgress: progressBar('Verifying') });
    printResult(flags, { adapter: name, ...comparison }, `${describeComparison(comparison)}\nAdapter: ${name}`);
    if (!comparison.ok) process.exitCode = 1;
  });
}

export function addVerify(program: Command): void {
  withRecipeFlags(program.command('verify'))
    .description("check this GPU's heights against exact ones from the CPU; exit with 1 if they are too far off")
    .argument('[recipe]', RECIPE_HELP, defaultPreset)
    .action(verify);
}
