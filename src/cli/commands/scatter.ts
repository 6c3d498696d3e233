import type { Command } from 'commander';
import { InputError } from '../../errors.js';
import { scatterFormats, streamScatter } from '../../io/scatter/formats.js';
import { scatter } from '../../scatter/scatter.js';
import { withRecipeFlags, type RecipeFlags } from '../common-flags.js';
import { checkOutput, writeWhole } from '../output-files.js';
import { printNote, printResult, showStep } from '../progress.js';
import { loadField, RECIPE_HELP } from '../recipe-argument.js';

interface ScatterFlags extends RecipeFlags {
  output: string;
  recenter?: boolean;
}

async function writeObjects(source: string, flags: ScatterFlags): Promise<void> {
  const { output: file, time, recenter } = flags;
  await checkOutput(file, scatterFormats);
  const field = await loadField(source, flags);
  if (field.scatter.length === 0)
    throw new InputError(
      field.recipe.scatter?.length
        ? `Every rule of the scatter in ${source} is muted. Remove "muted" from one.`
        : `${source} has nothing to scatter. Give a recipe with "scatter": [{ "name": "pine", "spacing": 12 }].`,
    );
  showStep('Scattering');
  const all = scatter(field, { time });
  const [x, z] = field.recipe.grid.center;
  for (const { positions } of recenter ? all : [])
    for (let at = 0; at < positions.length; at += 3) {
      positions[at] -= x;
      positions[at + 2] -= z;
    }
  await writeWhole([{ path: file, chunks: (await streamScatter(all, file)).chunks }]);
  for (const { name } of all.filter(({ count }) => count === 0))
    printNote(`No ${JSON.stringify(name)} stands on this grid. Check its mask, its spacing and the water's level.`);
  const rules = all.map(({ name, count }) => ({ name, count }));
  const count = rules.reduce((sum, rule) => sum + rule.count, 0);
  const list = rules.map((rule) => `${rule.count} ${JSON.stringify(rule.name)}`).join(', ');
  printResult(flags, { files: [{ file }], count, rules }, `Wrote ${file}: ${list}`);
}

export function addScatter(program: Command): void {
  const command = program
    .command('scatter')
    .description("write where a recipe's trees and rocks stand")
    .argument('<recipe>', RECIPE_HELP)
    .requiredOption('-o, --output <file>', `the file to write: .${scatterFormats.join(', .')}`)
    .option('--recenter', "put the grid's middle at the origin, as bake --recenter does");
  withRecipeFlags(command).action(writeObjects);
}
