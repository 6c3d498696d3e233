// `bake --set`: an engine's files side by side, or in one zip.
import { InputError } from '../../errors.js';
import type { Field } from '../../field/field.js';
import { bake } from '../../io/bake/bake.js';
import { planSet, type EngineSet } from '../../io/bake/engine-set.js';
import type { ImportSettings } from '../../io/bake/engines.js';
import { holdsLevels } from '../../io/bake/request.js';
import { importOf, objectsOf } from '../../io/bake/set-files.js';
import type { BakeSettings } from '../../io/bake/settings.js';
import { isZip } from '../../io/bake/zip.js';
import type { NamedFile } from '../../io/mesh/model.js';
import { onBackend } from '../dawn.js';
import { checkOutput, PendingFiles, writeWhole, type OutputFile } from '../output-files.js';
import { handleSignals } from '../partials.js';
import { printNote, progressBar } from '../progress.js';
import { batchOf, runBatch, type Outcome } from './batch.js';
import { formatSettings, notesOn } from './report.js';
import { removeStaleSidecars } from './sidecars.js';
import type { BatchFlags } from './tasks.js';

type Flags = BatchFlags & { output: string };

export interface WrittenSet {
  readonly files: { file: string; skipped: boolean; clipped: number }[];
  readonly settings: ImportSettings;
}

const asOutput = ({ name, bytes }: NamedFile): OutputFile => ({ path: name, chunks: [bytes] });
const asWritten = ({ name }: NamedFile): WrittenSet['files'][number] => ({ file: name, skipped: false, clipped: 0 });

async function writeZip(field: Field, settings: BakeSettings, { output, backend, resume }: Flags): Promise<WrittenSet> {
  await checkOutput(output, ['zip']);
  if (resume) throw new InputError('--resume skips finished files, and a zip is made whole. Leave out one of them.');
  const { time, engine, range, trueRange, tiles, sharedEdges, detail } = settings;
  const options = { time, engine, range, trueRange, tiles, sharedEdges, detail, set: true };
  handleSignals();
  const baked = await onBackend(backend, (device) =>
    bake(field, output, { ...options, device, onProgress: progressBar('Baking') }),
  );
  await writeWhole(baked.files.map(asOutput));
  if (baked.settings?.Warning) printNote(String(baked.settings.Warning));
  return { files: baked.files.map(asWritten), settings: baked.settings ?? {} };
}

/** The files take their names together, so that a stop leaves no mixture of two sets. `--resume` keeps each as it comes. */
async function writeApart(set: EngineSet, flags: Flags, pending: PendingFiles): Promise<WrittenSet> {
  const objects = await objectsOf(set);
  const batches = set.members.map(({ field, request }) => ({
    ...batchOf(field, request, flags),
    pending: flags.resume ? undefined : pending,
  }));
  const outcomes: Outcome[][] = [];
  await onBackend(flags.backend, async (device) => {
    for (const batch of batches) outcomes.push(await runBatch(batch, device));
  });
  const ofHeights = outcomes[0].flatMap(({ task, settings }) => (settings ? [[task.path, settings] as const] : []));
  const { file, settings } = importOf(set, objects, ofHeights);
  await pending.add([...objects, file].map(asOutput));
  pending.commit();

  for (const { request, tasks } of batches)
    if (!holdsLevels(request)) for (const { path } of tasks) removeStaleSidecars(path);
  // The import settings say what the other maps hold.
  for (const note of notesOn(batches[0], outcomes[0])) printNote(note);
  const rasters = outcomes.flat().map(({ task, skipped, clipped }) => ({ file: task.path, skipped, clipped }));
  return { files: [...rasters, ...[...objects, file].map(asWritten)], settings };
}

/** `field` has its sources named from the output's folder. */
export async function writeSet(field: Field, settings: BakeSettings, flags: Flags): Promise<WrittenSet> {
  if (isZip(flags.output)) return writeZip(field, settings, flags);
  const pending = new PendingFiles();
  return writeApart(planSet(field, flags.output, settings), flags, pending).finally(() => pending.discard());
}

export function describeSet({ files, settings }: WrittenSet, size: string, engine?: string): string {
  return [
    `Wrote the set, with heights of ${size}:`,
    ...files.map(({ file, skipped }) => `  ${file}${skipped ? ' (finished before)' : ''}`),
    `Import into ${engine} with:`,
    formatSettings(settings),
  ].join('\n');
}
