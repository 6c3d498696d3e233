import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { InputError } from '../../errors.js';
import { createField, type Field } from '../../field/field.js';
import { resolveGrid } from '../../field/grid.js';
import { formatFigure, formatTable } from '../../format.js';
import { engineNames, type EngineName } from '../../io/bake/engines.js';
import { pacingBySamples, samplesOf, sidecarName, startJob, type Job } from '../../io/bake/job.js';
import { mapNames } from '../../io/bake/maps.js';
import { bakeOutputs, checkRequest, type BakeSettings, type Request } from '../../io/bake/request.js';
import type { Tile } from '../../io/bake/tiling.js';
import { parsePair, parseSize, sidesOf } from '../../recipe/overrides.js';
import { parseSeeds, parseShard, type Shard } from '../batch.js';
import { withGpu } from '../dawn.js';
import { checkOutput, discardPartials, writeWhole } from '../files.js';
import { clearProgress, printResult, progressBar } from '../progress.js';
import {
  backendOption,
  loadField,
  RECIPE_HELP,
  wholeNumber,
  withRecipeFlags,
  type Backend,
  type RecipeFlags,
} from '../recipe-argument.js';

interface BakeFlags extends RecipeFlags, BakeSettings {
  output: string;
  backend: Backend;
  for?: EngineName;
  seeds?: number[];
  shard?: Shard;
  resume?: boolean;
}

interface Task {
  readonly path: string;
  readonly seed: number;
  readonly tile: Tile;
}

interface Outcome {
  file: string;
  /** Whether --resume found it finished. */
  skipped: boolean;
  clipped: number;
  settings?: Job['settings'];
}

const MOST_FILES = 2 ** 20;

/** Every shard lists the same tasks, and takes every n-th, so shards need no coordination. */
function listTasks(field: Field, { stem, extension, tiles }: Request, { seeds, shard = [1, 1] }: BakeFlags): Task[] {
  if ((seeds?.length ?? 1) * tiles.length > MOST_FILES)
    throw new InputError(`That is over ${MOST_FILES} files. Use fewer seeds or tiles.`);
  return (seeds ?? [field.recipe.seed])
    .flatMap((seed) =>
      tiles.map((tile) => ({ seed, tile, path: `${stem}${seeds ? `_seed${seed}` : ''}${tile.suffix}${extension}` })),
    )
    .filter((_, index) => index % shard[1] === shard[0] - 1);
}

/** Files appear whole, so one that exists is finished. A sidecar also shows whether it came from the same settings. */
async function isFinished(path: string, { sidecar }: Job): Promise<boolean> {
  if (!existsSync(path)) return false;
  return !sidecar || (existsSync(sidecarName(path)) && (await readFile(sidecarName(path))).equals(sidecar));
}

async function runTasks(
  field: Field,
  request: Request,
  tasks: Task[],
  resume: boolean,
  device?: GPUDevice,
): Promise<Outcome[]> {
  const pace = pacingBySamples({ onProgress: progressBar('Baking') }, samplesOf(request) * tasks.length);
  const outcomes: Outcome[] = [];
  if (resume) await discardPartials(tasks.flatMap(({ path }) => [path, sidecarName(path)]));
  for (const { path, seed, tile } of tasks) {
    const job = await startJob(
      request,
      { field: createField({ ...field.recipe, seed }), time: request.time, device, pace },
      tile.window,
    );
    const skipped = resume && (await isFinished(path, job));
    if (skipped) await pace(samplesOf(request));
    else
      await writeWhole([
        { path, chunks: job.chunks },
        ...(job.sidecar ? [{ path: sidecarName(path), chunks: [job.sidecar] }] : []),
      ]);
    outcomes.push({ file: path, skipped, clipped: job.clipped, settings: job.settings });
  }
  return outcomes;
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
  const { backend, resume = false } = flags;
  const field = await loadField(source, flags);
  const request = checkRequest(field, flags.output, { ...flags, engine: flags.for });
  await checkOutput(request.stem + request.extension, bakeOutputs);
  const tasks = listTasks(field, request, flags);
  const outcomes = await (backend === 'gpu'
    ? withGpu(({ device }) => runTasks(field, request, tasks, resume, device))
    : runTasks(field, request, tasks, resume));

  const clipped = outcomes.reduce((sum, each) => sum + each.clipped, 0);
  clearProgress();
  if (clipped > 0) console.error(`${clipped} heights lay outside --range, and were clipped. Widen it to keep them.`);
  const detail = flags.map === 'height' ? 1 : request.detail;
  const [columns, rows] = [request.tiles[0].window.columns, request.tiles[0].window.rows].map(
    (side) => (side - 1) * detail + 1,
  );
  const spacing = resolveGrid(field).spacing / detail;
  printResult(
    flags,
    { files: outcomes, columns, rows, spacing, backend },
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
    .option('--tiles <CxR>', 'cut the grid into tiles that share their edges', (text) =>
      sidesOf(parseSize('--tiles', text)),
    )
    .addOption(new Option('--seeds <a..b,c>', 'bake each of these seeds').argParser(parseSeeds).conflicts('seed'))
    .option('--shard <i/n>', 'do only the i-th of n shares of the files, counting from 1', parseShard)
    .option('--resume', 'skip the files that are finished')
    .addOption(backendOption())
    .action(bake);
}
