// `bake --set`: an engine's files side by side, or in one zip.
import { InputError } from '../errors.js';
import type { Field } from '../field/field.js';
import { formatTable } from '../format.js';
import { bake } from '../io/bake/bake.js';
import { isZip, planSet, type EngineSet } from '../io/bake/engine-set.js';
import type { ImportSettings } from '../io/bake/engines.js';
import type { BakeSettings } from '../io/bake/request.js';
import { importOf, objectsOf } from '../io/bake/set-files.js';
import { notesOn } from './bake-report.js';
import { listTasks, type BatchFlags } from './batch.js';
import { onBackend, type Backend } from './dawn.js';
import { checkOutput, writeWhole } from './files.js';
import { printNote, progressBar } from './progress.js';
import { ResumeLog } from './resume.js';
import { runBatch, type Outcome } from './run-batch.js';

type Flags = BatchFlags & { output: string; backend: Backend };

export interface WrittenSet {
  readonly files: { file: string; skipped: boolean; clipped: number }[];
  readonly settings: ImportSettings;
}

async function writeZip(field: Field, settings: BakeSettings, flags: Flags): Promise<WrittenSet> {
  const { output, backend } = flags;
  if (flags.resume)
    throw new InputError('--resume skips finished files, and a zip is made whole. Leave out one of them.');
  const { time, engine, range, trueRange, tiles, sharedEdges, detail } = settings;
  const options = { time, engine, range, trueRange, tiles, sharedEdges, detail, set: true };
  const baked = await onBackend(backend, (device) =>
    bake(field, output, { ...options, device, onProgress: progressBar('Baking') }),
  );
  await writeWhole(baked.files.map(({ name, bytes }) => ({ path: name, chunks: [bytes] })));
  if (baked.settings?.Warning) printNote(String(baked.settings.Warning));
  return { files: [{ file: output, skipped: false, clipped: 0 }], settings: baked.settings ?? {} };
}

async function writeApart(set: EngineSet, flags: Flags): Promise<WrittenSet> {
  const objects = await objectsOf(set);
  const outcomes: Outcome[] = [];
  await onBackend(flags.backend, async (device) => {
    for (const { field, request } of set.members) {
      const log = flags.resume || request.tiled ? new ResumeLog(field, request, flags) : undefined;
      const batch = { field, request, tasks: listTasks(field, request, flags), flags, log, onJob: () => undefined };
      const own = await runBatch(batch, device);
      // The import settings say what the other maps hold.
      if (request.map === 'height') for (const note of notesOn(batch, own)) printNote(note);
      outcomes.push(...own);
    }
  });
  const ofHeights = outcomes.flatMap(({ task, settings }) => (settings ? [[task.path, settings] as const] : []));
  const { file, settings } = importOf(set, objects, ofHeights);
  const files = [...objects, file];
  await writeWhole(files.map(({ name, bytes }) => ({ path: name, chunks: [bytes] })));
  return {
    files: [
      ...outcomes.map(({ task, skipped, clipped }) => ({ file: task.path, skipped, clipped })),
      ...files.map(({ name }) => ({ file: name, skipped: false, clipped: 0 })),
    ],
    settings,
  };
}

/** `field` has its sources named from the output's folder. */
export async function writeSet(field: Field, settings: BakeSettings, flags: Flags): Promise<WrittenSet> {
  if (!isZip(flags.output)) return writeApart(planSet(field, flags.output, settings), flags);
  await checkOutput(flags.output, ['zip']);
  return writeZip(field, settings, flags);
}

export function describeSet({ files, settings }: WrittenSet, size: string, engine: string): string {
  const fields = Object.entries(settings).filter(([field]) => field !== 'Warning');
  return [
    `Wrote the set, with heights of ${size}:`,
    ...files.map(({ file, skipped }) => `  ${file}${skipped ? ' (finished before)' : ''}`),
    `Import into ${engine} with:`,
    formatTable(fields.map(([field, value]) => [`  ${field}`, String(value)])),
  ].join('\n');
}
