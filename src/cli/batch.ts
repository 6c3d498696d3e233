// The files of one bake: each seed's tiles, shared out among shards, and resumed.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { InputError } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { pacingBySamples, samplesOf, sidecarName, startJob, type Job } from '../io/bake/job.js';
import type { Request } from '../io/bake/request.js';
import { refinedSide, rowsPerStrip, type Sampling } from '../io/bake/strips.js';
import type { Tile } from '../io/bake/tiling.js';
import { show } from '../recipe/validate.js';
import { writeWhole } from './files.js';
import { discardAbandoned } from './partials.js';
import { progressBar } from './progress.js';
import { StripPool } from './strip-pool.js';

type Shard = [index: number, count: number];

export interface BatchFlags {
  seeds?: number[];
  shard?: Shard;
  resume?: boolean;
  threads?: number;
}

const MOST_SEEDS = 100_000;

/** A list such as `0..99` or `3,7,10..12`. Ranges include both ends. */
export function parseSeeds(text: string): number[] {
  const seeds = new Set<number>();
  for (const part of text.split(',')) {
    const [first, last = first] = /^\d+(\.\.\d+)?$/.test(part) ? part.split('..').map(Number) : [NaN];
    if (!(first <= last && Number.isSafeInteger(last)))
      throw new InputError(`--seeds is ${show(text)}. Give seeds or rising ranges, such as 0..99 or 3,7.`);
    if (seeds.size + last - first >= MOST_SEEDS)
      throw new InputError(`--seeds names over ${MOST_SEEDS} seeds. Bake them in several runs.`);
    for (let step = 0; step <= last - first; step++) seeds.add(first + step);
  }
  return [...seeds];
}

export function parseShard(text: string): Shard {
  const [index, count] = /^\d+\/\d+$/.test(text) ? text.split('/').map(Number) : [];
  if (!(index >= 1 && index <= count))
    throw new InputError(`--shard is ${show(text)}. Give i/n with i from 1 to n, such as 3/8.`);
  return [index, count];
}

interface Task {
  readonly path: string;
  readonly seed: number;
  readonly tile: Tile;
}

export interface Outcome {
  file: string;
  /** Whether --resume found it finished. */
  skipped: boolean;
  clipped: number;
  settings?: Job['settings'];
}

const MOST_FILES = 2 ** 20;

/** Every shard lists the same tasks, and takes every n-th, so shards need no coordination. */
export function listTasks(
  field: Field,
  { stem, extension, tiles }: Request,
  { seeds, shard = [1, 1] }: BatchFlags,
): Task[] {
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

/** How many files to write at a time, and what makes their strips. */
function divideWork(
  request: Request,
  files: number,
  { shard = [1, 1], threads = Math.ceil(availableParallelism() / shard[1]) }: BatchFlags,
): { lanes: number; pool?: StripPool } {
  const { window } = request.tiles[0];
  const [columns, rows] = [window.columns, window.rows].map((side) => refinedSide(side, request.detail));
  const stripsPerFile = Math.ceil(rows / rowsPerStrip(columns, 'cpu'));
  const useful = Math.min(threads, stripsPerFile * files);
  if (useful === 1) return { lanes: 1 };
  // Each thread has a strip waiting, and a second file keeps them busy while the first goes to the disk.
  const lanes = Math.min(files, Math.max(2, Math.ceil((2 * useful) / stripsPerFile)));
  return { lanes, pool: new StripPool(useful, Math.ceil((2 * useful) / lanes), samplesOf(request) * files) };
}

export async function runTasks(
  field: Field,
  request: Request,
  tasks: Task[],
  flags: BatchFlags,
  device?: GPUDevice,
): Promise<Outcome[]> {
  const failure = new AbortController();
  const { signal } = failure;
  const pace = pacingBySamples({ onProgress: progressBar('Baking'), signal }, samplesOf(request) * tasks.length);
  const { lanes, pool } = device || tasks.length === 0 ? { lanes: 1 } : divideWork(request, tasks.length, flags);
  if (flags.resume) await discardAbandoned(tasks.flatMap(({ path }) => [path, sidecarName(path)]));

  // Tasks come seed by seed.
  let sampling: Sampling = { field, time: request.time, device, pool, pace };
  async function runTask({ path, seed, tile }: Task): Promise<Outcome> {
    if (seed !== sampling.field.recipe.seed) sampling = { ...sampling, field: createField({ ...field.recipe, seed }) };
    const job = await startJob(request, sampling, tile.window);
    const skipped = flags.resume === true && (await isFinished(path, job));
    if (skipped) await pace(samplesOf(request));
    else
      await writeWhole([
        { path, chunks: job.chunks },
        ...(job.sidecar ? [{ path: sidecarName(path), chunks: [job.sidecar] }] : []),
      ]);
    return { file: path, skipped, clipped: job.clipped, settings: job.settings };
  }

  const outcomes: Outcome[] = [];
  const queue = tasks.entries();
  async function runLane(): Promise<void> {
    for (const [index, task] of queue) if (!signal.aborted) outcomes[index] = await runTask(task);
  }
  // The first failure stops every lane, and each removes its partials.
  await Promise.all(Array.from({ length: lanes }, () => runLane().catch((error) => failure.abort(error))));
  await pool?.close();
  signal.throwIfAborted();
  return outcomes;
}
