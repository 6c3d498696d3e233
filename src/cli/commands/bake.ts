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
import { bakeOutputs, checkRequest, holdsLevels, type BakeSettings, type Request } from '../../io/bake/request.js';
import { sidecarName } from '../../io/bake/sidecar.js';
import { refinedSide } from '../../io/bake/strips.js';
import { isHeightmapName } from '../../io/heightmap/formats.js';
import { formatSize, parsePair, parseSize } from '../../recipe/overrides.js';
import { withMeshFlags } from '../bake-mesh-flags.js';
import { describeOutcomes, notesOn } from '../bake-report.js';
import { describeSet, writeSet } from '../bake-set.js';
import { listTasks, parseSeeds, parseShard, type BatchFlags, type Task } from '../batch.js';
import { onBackend, type Backend } from '../dawn.js';
import { checkOutput, isInput } from '../files.js';
import { noteUnamplified } from '../heightmap-argument.js';
import { printNote, printResult } from '../progress.js';
import {
  backendOption,
  loadTerrain,
  RECIPE_HELP,
  wholeNumber,
  withRecipeFlags,
  type RecipeFlags,
} from '../recipe-argument.js';
import { ResumeLog } from '../resume.js';
import { runBatch, type Batch } from '../run-batch.js';
import { flagsToKeep, readSidecar } from '../sidecars.js';

interface BakeFlags extends RecipeFlags, BakeSettings, BatchFlags {
  output: string;
  backend: Backend;
  for?: EngineName;
  set?: boolean;
}

/** Where `source` is a sidecar, says once what is dropped of it, before its record can be overwritten. */
function watchSidecar(source: string, settings: BakeSettings, tasks: Task[]): Batch['onJob'] {
  let sidecar = isInput(source) && !isHeightmapName(source) ? readSidecar(source) : undefined;
  return (job) => {
    const flags = sidecar ? flagsToKeep(sidecar, settings, job) : [];
    sidecar = undefined;
    if (flags.length === 0) return;
    const isReplaced = job.sidecar && tasks.some(({ path }) => isInput(sidecarName(path)));
    printNote(
      `${source} is a sidecar, and only its recipe is baked${isReplaced ? ', which overwrites the rest of its record' : ''}. To keep the rest, add: ${flags.join(' ')}`,
    );
  };
}

/** Says what the gate leaves out, with a size that keeps it all and that the same command takes. */
function noteGated(field: Field, request: Request, detail: number): Gated {
  const { wavelengths, size: least } = gatedBy(field, detail);
  const size = least && largerSize(field, request, least);
  let mend: string | undefined;
  if (size && (request.tiled || request.engine)) mend = `A --size of ${formatSize(size)}`;
  if (least && !size) mend = 'A smaller --extent, or a larger --size in more --tiles,';
  if (wavelengths.length > 0) printNote(describeGated({ wavelengths, size }, mend));
  return { wavelengths, size };
}

async function bakeSet(source: string, flags: BakeFlags): Promise<void> {
  const { backend, output } = flags;
  if (!flags.for) throw new InputError(`--set is for one engine. Add --for and one of: ${engineNames.join(', ')}.`);
  const { field: loaded, folder, tookRange } = await loadTerrain(source, flags);
  const heightsOf = (settings: BakeSettings): Request => planSet(loaded, output, settings).members[0].request;
  const isRangeSpent = tookRange && !holdsLevels(heightsOf({ ...flags, engine: flags.for, range: undefined }));
  const settings = { ...flags, engine: flags.for, ...(isRangeSpent && { range: undefined }) };
  const request = heightsOf(settings);
  await checkOutput(request.stem + request.extension, bakeOutputs);
  const field = folder.seenFrom(output, loaded);
  const written = await writeSet(field, settings, flags);

  const [{ columns, rows }, { spacing }] = [request.tiles[0].window, resolveGrid(field)];
  const gated = noteGated(field, request, 1);
  printResult(
    flags,
    { ...written, columns, rows, spacing, backend, gated: gated.wavelengths, suggestedSize: gated.size ?? null },
    describeSet(written, `${columns}×${rows}, ${formatFigure(spacing, 6)} apart`, flags.for),
  );
}

async function bake(source: string, flags: BakeFlags): Promise<void> {
  if (flags.set) return bakeSet(source, flags);
  const { backend } = flags;
  const { field: loaded, folder, tookRange } = await loadTerrain(source, flags);
  // A range that has scaled the image is of no more use to a file of real heights.
  const isRangeSpent =
    tookRange && !holdsLevels(checkRequest(loaded, flags.output, { ...flags, engine: flags.for, range: undefined }));
  const settings = { ...flags, engine: flags.for, ...(isRangeSpent && { range: undefined }) };
  const request = checkRequest(loaded, flags.output, settings);
  await checkOutput(request.stem + request.extension, bakeOutputs);
  const field = folder.seenFrom(request.stem + request.extension, loaded);
  const tasks = listTasks(field, request, flags);
  const log = flags.resume || flags.seeds || request.tiled ? new ResumeLog(field, request, flags) : undefined;
  const batch = { field, request, tasks, flags, log, onJob: watchSidecar(source, settings, tasks) };
  const outcomes = await onBackend(backend, (device) => runBatch(batch, device));

  // The detail of a GLB goes to its normal map, and leaves its grid as it is.
  const detail = request.map === 'height' ? 1 : request.detail;
  const { window } = request.tiles[0];
  const [columns, rows] = [window.columns, window.rows].map((side) => refinedSide(side, detail));
  const spacing = resolveGrid(field).spacing / detail;
  const gated = noteGated(
    createField({ ...field.recipe, seed: flags.seeds?.[0] ?? field.recipe.seed }, field),
    request,
    detail,
  );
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
  printResult(
    flags,
    { files, columns, rows, spacing, backend, gated: gated.wavelengths, suggestedSize: gated.size ?? null },
    describeOutcomes(request, outcomes, `${columns}×${rows}, ${formatFigure(spacing, 6)} apart`),
  );
}

export function addBake(program: Command): void {
  const command = withRecipeFlags(program.command('bake'))
    .description('export heights, a map or a mesh')
    .argument('<recipe>', RECIPE_HELP)
    .requiredOption('-o, --output <file>', `the file to write: .${bakeOutputs.join(', .')}`)
    .addOption(
      new Option('--for <engine>', "use an engine's conventions, and print its import settings").choices(engineNames),
    )
    .addOption(
      new Option(
        '--set',
        "with --for, write the engine's whole set: heights, weights, colour, normals, water, objects and settings; -o may be a .zip",
      ).conflicts(['seeds', 'shard', 'recenter']),
    )
    .addOption(new Option('--map <map>', 'what a raster holds').choices(mapNames).default('height'))
    .option(
      '--detail <n>',
      'samples of a map to each cell; a GLB embeds such a normal map, and a simplified one its colours too',
      wholeNumber('--detail', 1, 64),
    )
    .option(
      '--range <min,max>',
      'the heights that 16 bits span (default: the true range, or ± the bound for tiles)',
      (text) => parsePair('--range', text),
    )
    .option('--true-range', "give tiles the whole grid's true range, which takes a first pass over it")
    .option('--recenter', "measure a mesh from the grid's centre, where an STL is most precise")
    .option('--tiles <N|CxR>', 'cut the grid into tiles that share their edges', (text) => parseSize('--tiles', text))
    .option('--no-shared-edges', 'cut them as parts of one picture, for an importer that joins them')
    .addOption(new Option('--seeds <a..b,c>', 'bake each of these seeds').argParser(parseSeeds).conflicts('seed'))
    .option('--shard <i/n>', 'do only the i-th of n shares of the files, counting from 1', parseShard)
    .option('--resume', 'skip the files that these same settings have finished')
    .option(
      '--threads <n>',
      'the most CPU threads to compute on (default: one to a core, divided among the shards)',
      wholeNumber('--threads', 1, 1024),
    )
    .addOption(backendOption());
  withMeshFlags(command).action(bake);
}
