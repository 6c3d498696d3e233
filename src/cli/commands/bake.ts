import { Option, type Command } from 'commander';
import { createField } from '../../field/field.js';
import { describeGated, gatedBy } from '../../field/gated.js';
import { resolveGrid } from '../../field/grid.js';
import { formatFigure, formatTable } from '../../format.js';
import { engineNames, type EngineName } from '../../io/bake/engines.js';
import { mapNames } from '../../io/bake/maps.js';
import { bakeOutputs, checkRequest, type BakeSettings } from '../../io/bake/request.js';
import { refinedSide } from '../../io/bake/strips.js';
import { parsePair, parseSize } from '../../recipe/overrides.js';
import { listTasks, parseSeeds, parseShard, runTasks, type BatchFlags, type Outcome } from '../batch.js';
import { onBackend, type Backend } from '../dawn.js';
import { checkOutput } from '../files.js';
import { printNote, printResult } from '../progress.js';
import {
  backendOption,
  loadField,
  RECIPE_HELP,
  wholeNumber,
  withRecipeFlags,
  type RecipeFlags,
} from '../recipe-argument.js';

interface BakeFlags extends RecipeFlags, BakeSettings, BatchFlags {
  output: string;
  backend: Backend;
  for?: EngineName;
}

function describe(outcomes: Outcome[], size: string, engine: EngineName | undefined): string {
  const written = outcomes.filter(({ skipped }) => !skipped);
  const names =
    written.length > 2
      ? `${written.length} files, ${written[0].file} to ${written.at(-1)?.file}`
      : written.map(({ file }) => file).join(' and ');
  const lines = [written.length > 0 ? `Wrote ${names}: ${size}` : 'There was nothing to write.'];
  if (written.length < outcomes.length) lines.push(`Skipped ${outcomes.length - written.length} that were finished.`);
  const byText = new Map(
    outcomes.flatMap(({ file, settings }) =>
      settings
        ? [[formatTable(Object.entries(settings).map(([name, value]) => [`  ${name}`, String(value)])), file]]
        : [],
    ),
  );
  for (const [text, file] of byText)
    lines.push(`Import ${byText.size > 1 ? `${file} ` : ''}into ${engine} with:`, text);
  return lines.join('\n');
}

async function bake(source: string, flags: BakeFlags): Promise<void> {
  const { backend } = flags;
  const field = await loadField(source, flags);
  const request = checkRequest(field, flags.output, { ...flags, engine: flags.for });
  await checkOutput(request.stem + request.extension, bakeOutputs);
  const tasks = listTasks(field, request, flags);
  const outcomes = await onBackend(backend, (device) => runTasks(field, request, tasks, flags, device));

  // The detail of a GLB goes to its normal map, and leaves its grid as it is.
  const detail = request.map === 'height' ? 1 : request.detail;
  const { window } = request.tiles[0];
  const [columns, rows] = [window.columns, window.rows].map((side) => refinedSide(side, detail));
  const spacing = resolveGrid(field).spacing / detail;
  const gated = gatedBy(createField({ ...field.recipe, seed: flags.seeds?.[0] ?? field.recipe.seed }), detail);
  if (gated.wavelengths.length > 0) printNote(describeGated(gated));
  const clipped = outcomes.reduce((sum, each) => sum + each.clipped, 0);
  if (clipped > 0) printNote(`${clipped} heights lay outside --range, and were clipped. Widen it to keep them.`);
  printResult(
    flags,
    { files: outcomes, columns, rows, spacing, backend, gated: gated.wavelengths, suggestedSize: gated.size ?? null },
    describe(outcomes, `${columns}×${rows}, ${formatFigure(spacing, 6)} apart`, flags.for),
  );
}

export function addBake(program: Command): void {
  withRecipeFlags(program.command('bake'))
    .description('export heights, a map or a mesh')
    .argument('<recipe>', RECIPE_HELP)
    .requiredOption('-o, --output <file>', `the file to write: .${bakeOutputs.join(', .')}`)
    .addOption(
      new Option('--for <engine>', "use an engine's conventions, and print its import settings").choices(engineNames),
    )
    .addOption(new Option('--map <map>', 'what a raster holds').choices(mapNames).default('height'))
    .option(
      '--detail <n>',
      'samples of a map to each cell; a GLB embeds such a normal map',
      wholeNumber('--detail', 1, 64),
    )
    .option(
      '--range <min,max>',
      'the heights that 16 bits span (default: the true range, or ± the bound for tiles)',
      (text) => parsePair('--range', text),
    )
    .option('--tiles <N|CxR>', 'cut the grid into tiles that share their edges', (text) => parseSize('--tiles', text))
    .option('--no-shared-edges', 'cut them as parts of one picture, for an importer that joins them')
    .addOption(new Option('--seeds <a..b,c>', 'bake each of these seeds').argParser(parseSeeds).conflicts('seed'))
    .option('--shard <i/n>', 'do only the i-th of n shares of the files, counting from 1', parseShard)
    .option('--resume', 'skip the files that are finished')
    .option(
      '--threads <n>',
      'the most CPU threads to compute on (default: one to a core, divided among the shards)',
      wholeNumber('--threads', 1, 1024),
    )
    .addOption(backendOption())
    .action(bake);
}
