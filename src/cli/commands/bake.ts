import { Option, type Command } from 'commander';
import { generateGrid } from '../../cpu/generate-grid.js';
import type { Field } from '../../field/field.js';
import { resolveGrid, type GridWindow } from '../../field/grid.js';
import { submit } from '../../gpu/adapter.js';
import { createGpuGrid } from '../../gpu/grid/gpu-grid.js';
import { npyHeader } from '../../io/npy.js';
import { withGpu } from '../dawn.js';
import { checkOutput, writeWhole } from '../files.js';
import { printResult, progressBar } from '../progress.js';
import { loadField, RECIPE_HELP, withRecipeFlags, type RecipeFlags } from '../recipe-argument.js';

interface BakeFlags extends RecipeFlags {
  output: string;
  backend: 'cpu' | 'gpu';
}

const STRIP_VERTICES = 2 ** 22;

async function* npyChunks(
  field: Field,
  heightsOf: (window: GridWindow) => Float32Array | Promise<Float32Array>,
): AsyncIterable<Uint8Array> {
  const { columns, rows } = resolveGrid(field);
  const step = Math.ceil(STRIP_VERTICES / columns);
  const progress = progressBar('Baking');
  yield npyHeader(columns, rows);
  for (let row = 0; row < rows; row += step) {
    progress(row / rows);
    yield new Uint8Array((await heightsOf({ column: 0, row, columns, rows: Math.min(step, rows - row) })).buffer);
  }
}

async function bake(source: string, flags: BakeFlags): Promise<void> {
  const { output: file, backend, time } = flags;
  await checkOutput(file, ['npy']);
  const field = await loadField(source, flags);
  if (backend === 'cpu')
    await writeWhole(
      file,
      npyChunks(field, (window) => generateGrid(field, { window, time }).heights),
    );
  else {
    await withGpu(({ device }) =>
      writeWhole(
        file,
        npyChunks(field, async (window) => {
          const grid = await createGpuGrid(device, field, { window });
          submit(device, (encoder) => grid.encode(encoder, { time }));
          return (await grid.read().finally(() => grid.destroy())).heights;
        }),
      ),
    );
  }
  const { columns, rows, spacing } = resolveGrid(field);
  printResult(
    flags,
    { file, columns, rows, spacing, backend },
    `Wrote ${file}: ${columns}×${rows} heights, ${spacing} apart`,
  );
}

export function addBake(program: Command): void {
  withRecipeFlags(program.command('bake'))
    .description('write the heights to a file')
    .argument('<recipe>', RECIPE_HELP)
    .requiredOption('-o, --output <file>', 'the .npy to write')
    .addOption(new Option('--backend <backend>', 'where to compute').choices(['cpu', 'gpu']).default('cpu'))
    .action(bake);
}
