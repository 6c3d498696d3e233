// Spreads a bake over threads, once it is clear that they will repay their start.
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Tinypool } from 'tinypool';
import { InputError } from '../../errors.js';
import type { Finished } from '../../io/bake/finishes.js';
import type { MeshFile } from '../../io/bake/mesh/mesh-file.js';
import type { MeshOrder } from '../../io/bake/mesh/terrain-mesh.js';
import { fulfil, samplesIn, type Fulfilled, type Order, type WholeMeshFile } from '../../io/bake/orders.js';
import type { Pool, Sampling, StripOrder } from '../../io/bake/strips.js';
import type { Rasters } from '../../sources/raster/raster.js';
import type { Answer, Question } from '../bake-worker.js';

/** A thread takes about a third of a second to load and warm up, so less work than this is done sooner without. */
const WORTHWHILE_MS = 1000;

/** So many samples take about that long with a light recipe, so their threads start at once. */
const WORTHWHILE_SAMPLES = 2 ** 26;

/** The pace is taken over so long, since a first strip runs before its code is optimised. */
const TRIAL_MS = 200;

/** Copies the samples once, to memory that every thread can read. */
function shared(rasters: Rasters): Rasters {
  const entries = Object.entries(rasters).map(([source, raster]) => {
    const samples = new Float32Array(new SharedArrayBuffer(raster.samples.byteLength));
    samples.set(raster.samples);
    return [source, { ...raster, samples }] as const;
  });
  return Object.fromEntries(entries);
}

async function startThreads(maxThreads: number, rasters: Rasters): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const filename = join(dirname(fileURLToPath(import.meta.url)), 'bake-worker.js');
  // Each thread starts when an order needs it, and is kept through a pause for the disk.
  return new Tinypool({ filename, minThreads: 1, maxThreads, idleTimeout: 60_000, workerData: shared(rasters) });
}

export class BakePool implements Pool {
  private threads?: Promise<Tinypool>;
  /** Orders that are made on this thread take turns. */
  private turn: Promise<unknown> = Promise.resolve();
  private trial = { samples: 0, ms: 0 };
  private isClosed = false;

  /** `samplesLeft` starts as the number that the whole bake computes. */
  constructor(
    private readonly mostThreads: number,
    readonly ahead: number,
    private samplesLeft: number,
    private readonly rasters: Rasters,
  ) {}

  private threadsWouldPay(): boolean {
    if (this.samplesLeft >= WORTHWHILE_SAMPLES) return true;
    const { samples, ms } = this.trial;
    if (ms < TRIAL_MS) return false;
    // The pace changes when a pass for the range ends and encoding begins.
    this.trial = { samples: 0, ms: 0 };
    return (this.samplesLeft * ms) / samples > WORTHWHILE_MS;
  }

  /** Gives nothing once the threads have taken over. */
  private async makeHere(sampling: Sampling, order: Order): Promise<Fulfilled | undefined> {
    if (this.threads) return;
    // Lets signals and finished writes in.
    await setImmediate();
    if (this.isClosed) throw new Error('The bake has ended.');
    if (this.threadsWouldPay()) return void (this.threads = startThreads(this.mostThreads, this.rasters));
    const start = performance.now();
    const finished = await fulfil({ ...sampling, pace: () => setImmediate() }, order);
    const samples = samplesIn(order);
    this.trial = { samples: this.trial.samples + samples, ms: this.trial.ms + performance.now() - start };
    this.samplesLeft -= samples;
    return finished;
  }

  private async make(sampling: Sampling, order: Order): Promise<Fulfilled> {
    const turn = this.turn.then(() => this.makeHere(sampling, order));
    this.turn = turn;
    const finished = await turn;
    if (finished) return finished;
    const question: Question = { recipe: JSON.stringify(sampling.field.recipe), time: sampling.time, order };
    const answer = (await (await this.threads)?.run(question)) as Answer;
    if ('refusal' in answer) throw new InputError(answer.refusal);
    return answer.finished;
  }

  makeStrip(sampling: Sampling, order: StripOrder): Promise<Finished> {
    return this.make(sampling, order);
  }

  async makeMesh(sampling: Sampling, order: MeshOrder): Promise<MeshFile> {
    const { bytes, figures } = (await this.make(sampling, order)) as WholeMeshFile;
    await sampling.pace(samplesIn(order));
    return { chunks: [bytes], figures };
  }

  /** Ends the threads. Orders that are not yet made fail. */
  async close(): Promise<void> {
    this.isClosed = true;
    await (await this.threads)?.destroy();
  }
}
