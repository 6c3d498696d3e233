// Writes the files of one bake, several at a time.
import { availableParallelism } from 'node:os';
import { createField, type Field } from '../../field/field.js';
import { startJob, type Job } from '../../io/bake/job.js';
import { isSimplified } from '../../io/bake/mesh/settings.js';
import { pacingBySamples, samplesPerFile, totalSamples } from '../../io/bake/progress.js';
import { holdsLevels, type BakeRequest } from '../../io/bake/request.js';
import { refinedSide, rowsPerStrip, type Sampling } from '../../io/bake/strips.js';
import { sidecarName } from '../../io/paths.js';
import { rasterFormats } from '../../io/raster/formats.js';
import { placesOf } from '../input-files.js';
import { writeWhole, type PendingFiles } from '../output-files.js';
import { discardAbandoned, handleSignals } from '../partials.js';
import { progressBar } from '../progress.js';
import { Checksum, checksumOnDisk } from './checksum.js';
import { BakePool } from './pool.js';
import { ResumeLog } from './resume.js';
import { readSidecar, removeStaleSidecars, sidecarOutputs } from './sidecars.js';
import { listTasks, type BatchFlags, type Task } from './tasks.js';

export interface Batch {
  readonly field: Field;
  readonly request: BakeRequest;
  readonly tasks: Task[];
  readonly flags: BatchFlags;
  /** Absent for a lone file with no --resume. */
  readonly log?: ResumeLog;
  /** Called before each file is written. */
  readonly onJob?: (job: Job) => void;
  /** Holds its files back, to take their names with others. Without it, each takes its name when it is finished. */
  readonly pending?: PendingFiles;
}

export function batchOf(field: Field, request: BakeRequest, flags: BatchFlags): Batch {
  const tasks = listTasks(field, request, flags);
  const log = flags.resume || flags.seeds || request.tiled ? new ResumeLog(field, request, flags) : undefined;
  return { field, request, tasks, flags, log };
}

export interface Outcome extends Pick<Job, 'clipped' | 'settings' | 'range' | 'reached' | 'mesh'> {
  readonly task: Task;
  /** Whether --resume found it finished. */
  readonly skipped: boolean;
  /** Whether --resume found another file in its place. */
  readonly replaced: boolean;
  /** Those that described the heights that this file has replaced, and have been removed. */
  readonly staleSidecars: string[];
}

/** Writing a mesh takes longer than computing it, so a thread makes one of up to so many samples whole. */
const SMALL_MESH_SAMPLES = 513 ** 2;

/** Simplifying takes longer still, and leaves less to hold, so threads make larger tiles of that kind. */
const SMALL_SIMPLIFIED_SAMPLES = 1025 ** 2;

/** A larger one is held and written by the main thread, which more threads than these would only wait for. */
const THREADS_FOR_LARGE_MESH = 4;

const isMesh = ({ format }: BakeRequest): boolean => !rasterFormats.has(format);
const isSmallMesh = ({ request, tasks }: Batch): boolean =>
  isMesh(request) &&
  samplesPerFile(request) <=
    (isSimplified(request) && tasks.length > 1 ? SMALL_SIMPLIFIED_SAMPLES : SMALL_MESH_SAMPLES);

/** How many files to write at a time, and what computes them. */
function divideWork(
  batch: Batch,
  files: number,
  samples: number,
  { shard = [1, 1], threads = Math.ceil(availableParallelism() / shard[1]) }: BatchFlags,
): { lanes: number; pool?: BakePool } {
  const { field, request } = batch;
  const { window } = request.tiles[0];
  const [columns, rows] = [window.columns, window.rows].map((side) => refinedSide(side, request.detail));
  const stripsPerFile = Math.ceil(rows / rowsPerStrip(columns, 'cpu'));
  const isLargeMesh = isMesh(request) && !isSmallMesh(batch);
  const useful = Math.min(
    threads,
    isLargeMesh ? Math.min(THREADS_FOR_LARGE_MESH, stripsPerFile) : stripsPerFile * files,
  );
  if (useful <= 1) return { lanes: 1 };
  // Each thread has a strip waiting, and a second file keeps them busy while the first goes to the disk.
  const lanes = isLargeMesh ? 1 : Math.min(files, Math.max(2, Math.ceil((2 * useful) / stripsPerFile)));
  return { lanes, pool: new BakePool(useful, Math.ceil((2 * useful) / lanes), samples, field.rasters) };
}

async function runTask(batch: Batch, task: Task, sampling: Sampling & { pool?: BakePool }): Promise<Outcome> {
  const [{ request, flags, log, onJob, pending }, { path, tile }, { pool }] = [batch, task, sampling];
  const sidecar = holdsLevels(request) ? [sidecarName(path)] : [];
  const found = flags.resume ? await checksumOnDisk([path, ...sidecar]) : undefined;
  const isLogged = found !== undefined && log?.has(path, found) === true;
  // A finished file's sidecar saves the pass for its range.
  const range = (isLogged ? sidecar.map(readSidecar)[0]?.range : undefined) ?? request.range;
  const job = await startJob(
    { ...request, range },
    sampling,
    tile,
    isSmallMesh(batch) ? pool?.makeMesh.bind(pool) : undefined,
  );
  let skipped = isLogged;
  if (skipped) await sampling.pace(samplesPerFile(request));
  else {
    onJob?.(job);
    const checksum = new Checksum();
    const file = { path, chunks: log ? checksum.passing(job.chunks) : job.chunks };
    const outputs = [file, ...(job.sidecar ? sidecarOutputs(path, job.sidecar) : [])];
    const record = (): boolean => {
      if (job.sidecar) checksum.add(job.sidecar);
      log?.add(path, checksum.text);
      // A file that the log does not know may still be the right one, which only making it again can show.
      skipped = found === checksum.text;
      return !skipped;
    };
    await (pending ? pending.add(outputs).then(record) : writeWhole(outputs, record));
  }
  const { clipped, settings, reached, mesh } = job;
  const staleSidecars = job.sidecar || pending ? [] : removeStaleSidecars(path);
  const replaced = found !== undefined && !skipped;
  return { task, skipped, replaced, staleSidecars, clipped, settings, range: job.range, reached, mesh };
}

export async function runBatch(batch: Batch, device?: GPUDevice): Promise<Outcome[]> {
  const { field, request, tasks, flags } = batch;
  handleSignals(batch.log && 'To go on from there, run it again with --resume.');
  const failure = new AbortController();
  const { signal } = failure;
  const samples = totalSamples(request, tasks.length, new Set(tasks.map(({ seed }) => seed)).size);
  const pace = pacingBySamples({ onProgress: progressBar('Baking'), signal }, samples);
  const { lanes, pool } = device ? { lanes: 1 } : divideWork(batch, tasks.length, samples, flags);
  if (flags.resume) await discardAbandoned(tasks.flatMap(({ path }) => [path, sidecarName(path)]).flatMap(placesOf));

  const outcomes: Outcome[] = [];
  const queue = tasks.entries();
  let sampling = { field, time: request.time, device, pool, pace };
  async function runLane(): Promise<void> {
    for (const [index, task] of queue) {
      if (signal.aborted) return;
      // Tasks come seed by seed.
      if (task.seed !== sampling.field.recipe.seed)
        sampling = { ...sampling, field: createField({ ...field.recipe, seed: task.seed }, field) };
      outcomes[index] = await runTask(batch, task, sampling);
    }
  }
  // The first failure stops every lane, and each removes its partials.
  await Promise.all(Array.from({ length: lanes }, () => runLane().catch((error) => failure.abort(error))));
  await pool?.close();
  signal.throwIfAborted();
  return outcomes;
}
