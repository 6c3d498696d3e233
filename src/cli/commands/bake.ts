import { Option, type Command } from 'commander';
import { InputError } from '../../errors.js';
import { createField, type Field } from '../../field/field.js';
import { describeGated, gatedBy, type Gated } from '../../field/gated.js';
import { resolveGrid } from '../../field/grid.js';
import { formatFigure } from '../../format.js';
import { planSet } from '../../io/bake/engine-set.js';
import { engineNames, type EngineName } from '../../io/bake/engines.js';
import { largerSize } from '../../io/bake/larger-size.js';
import { mapNames } from '../../io/bake/maps.js';
import { bakeOutputs, checkRequest, holdsLevels, type BakeRequest } from '../../io/bake/request.js';
import type { BakeSettings } from '../../io/bake/settings.js';
import { refinedSide } from '../../io/bake/strips.js';
import { formatSize, parsePair, parseSize } from '../../recipe/overrides.js';
import { batchOf, runBatch } from '../bake/batch.js';
import { withMeshFlags } from '../bake/mesh-flags.js';
import { describeOutcomes, notesOn } from '../bake/report.js';
import { describeSet, writeSet } from '../bake/set.js';
import { watchSidecar } from '../bake/sidecars.js';
import { parseSeeds, parseShard, type BatchFlags } from '../bake/tasks.js';
import { backendOption, wholeNumber, withRecipeFlags, type RecipeFlags } from '../common-flags.js';
import { onBackend } from '../dawn.js';
import { noteUnamplified } from '../heightmap-notes.js';
import { checkOutput } from '../output-files.js';
import { printNote, printResult } from '../progress.js';
import { loadTerrain, RECIPE_HELP } from '../recipe-argument.js';
import type { SourceFolder } from '../sources.js';

interface BakeFlags extends RecipeFlags, BakeSettings, BatchFlags {
  output: string;
  for?: EngineName;
  set?: boolean;
}

interface Checked {
  /** Its sources are named from the output's folder. */
  readonly field: Field;
  readonly folder: SourceFolder;
  readonly settings: BakeSettings;
  /** For a set, that of its heights. */
  readonly request: BakeRequest;
}

/** Reads the input, and checks all that can be checked before any work. */
async function check(source: string, flags: BakeFlags): Promise<Checked> {
  const { output, set, for: engine } = flags;
  if (set && !engine) throw new InputError(`--set is for one engine. Add --for and one of: ${engineNames.join(', ')}.`);
  const { field, folder, tookRange } = await loadTerrain(source, flags);
  const requestOf = (settings: BakeSettings): BakeRequest =>
    set ? planSet(field, output, settings).members[0].request : checkRequest(field, output, settings);
  // A range that has scaled the image is of no more use to a file of real heights.
  const isRangeSpent = tookRange && !holdsLevels(requestOf({ ...flags, engine, range: undefined }));
  const settings = { ...flags, engine, ...(isRangeSpent && { range: undefined }) };
  const request = requestOf(settings);
  const path = request.stem + request.extension;
  await checkOutput(path, bakeOutputs);
  return { field: folder.seenFrom(path, field), folder, settings, request };
}

/** Says what the gate leaves out, with a size that keeps it all and that the same command takes. */
function noteGated(field: Field, request: BakeRequest, detail: number): Gated {
  const { wavelengths, size: least } = gatedBy(field, detail);
  const size = least && largerSize(field, request, least);
  let mend: string | undefined;
  if (size && (request.tiled || request.engine)) mend = `A --size of ${formatSize(size)}`;
  if (least && !size) mend = 'A smaller --extent, or a larger --size in more --tiles,';
  if (wavelengths.length > 0) printNote(describeGated({ wavelengths, size }, mend));
  return { wavelengths, size };
}

/** The part of the result that tells of the files' grid, for --json and in words. */
function reportGrid({ field, request }: Checked, { backend, seeds }: BakeFlags): { data: object; text: string } {
  // The detail of a GLB goes to its normal map, and leaves its grid as it is.
  const detail = request.map === 'height' ? 1 : request.detail;
  const { window } = request.tiles[0];
  const [columns, rows] = [window.columns, window.rows].map((side) => refinedSide(side, detail));
  const spacing = resolveGrid(field).spacing / detail;
  const gated = noteGated(seeds ? createField({ ...field.recipe, seed: seeds[0] }, field) : field, request, detail);
  return {
    data: { columns, rows, spacing, backend, gated: gated.wavelengths, suggestedSize: gated.size ?? null },
    text: `${columns}×${rows}, ${formatFigure(spacing, 6)} apart`,
  };
}

async function bakeSet(source: string, flags: BakeFlags): Promise<void> {
  const checked = await check(source, flags);
  const written = await writeSet(checked.field, checked.settings, flags);
  const grid = reportGrid(checked, flags);
  printResult(flags, { ...written, ...grid.data }, describeSet(written, grid.text, flags.for));
}

async function bakeFiles(source: string, flags: BakeFlags): Promise<void> {
  const checked = await check(source, flags);
  const { field, folder, settings, request } = checked;
  const batch = batchOf(field, request, flags);
  const onJob = watchSidecar(source, settings, batch.tasks);
  const outcomes = await onBackend(flags.backend, (device) => runBatch({ ...batch, onJob }, device));

  const grid = reportGrid(checked, flags);
  noteUnamplified(field, resolveGrid(field).spacing / request.detail);
  for (const note of notesOn(batch, outcomes)) printNote(note);
  const outside = holdsLevels(request) ? folder.foldersOutside(request.stem + request.extension) : [];
  if (outside.length > 0)
    printNote(
      `The sidecar's recipe reads from outside its folder. To bake it again, add: ${outside.map((each) => `--allow-folder ${JSON.stringify(each)}`).join(' ')}`,
    );
  const files = outcomes.map(({ task, skipped, clipped, settings, mesh }) => ({
    file: task.path,
    skipped,
    clipped,
    settings,
    ...mesh,
  }));
  printResult(flags, { files, ...grid.data }, describeOutcomes(request, outcomes, grid.text));
}

function withBatchFlags(command: Command): Command {
  return command
    .optionsGroup('Options for many files:')
    .option('--tiles <N|CxR>', 'cut the grid into tiles, a file each, that repeat their common edges', (text) =>
      parseSize('--tiles', text),
    )
    .option('--no-shared-edges', 'do not repeat the edges, for an importer that joins the tiles')
    .option('--true-range', "fit the tiles' 16 bits to the whole grid's heights, at the cost of a first pass")
    .addOption(new Option('--seeds <a..b,c>', 'bake each of these seeds').argParser(parseSeeds).conflicts('seed'))
    .option('--shard <i/n>', 'write only the i-th of n shares of the files, counting from 1', parseShard)
    .option('--resume', 'skip the files that an earlier run with these settings finished');
}

export function addBake(program: Command): void {
  const command = program
    .command('bake')
    .description('export a terrain as heights, a texture map or a mesh')
    .argument('<recipe>', RECIPE_HELP)
    .requiredOption('-o, --output <file>', `the file to write: .${bakeOutputs.join(', .')}`)
    .addOption(
      new Option('--for <engine>', 'write what this engine imports, and print the settings to type in').choices(
        engineNames,
      ),
    )
    .addOption(
      new Option(
        '--set',
        "with --for, write all that the engine's landscape takes: heights, material weights, colour, normals, water, objects and settings; -o may be a .zip",
      ).conflicts(['seeds', 'shard', 'recenter']),
    )
    .addOption(new Option('--map <map>', 'what the image shows').choices(mapNames).default('height'))
    .option(
      '--detail <n>',
      'make a --map n times as fine as the grid, or give a GLB textures that fine',
      wholeNumber('--detail', 1, 64),
    )
    .option(
      '--range <min,max>',
      "the heights of black and white in a 16-bit file (default: the grid's lowest and highest, or for tiles the most that the recipe could reach)",
      (text) => parsePair('--range', text),
    )
    .option(
      '--threads <n>',
      'the most CPU threads to use (default: one for each core, divided among the shards)',
      wholeNumber('--threads', 1, 1024),
    )
    .addOption(backendOption());
  withMeshFlags(withBatchFlags(withRecipeFlags(command))).action((source: string, flags: BakeFlags) =>
    (flags.set ? bakeSet : bakeFiles)(source, flags),
  );
}
