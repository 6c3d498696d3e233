// Who makes the chunks: workers, or else this thread between frames.
import { InputError, messageOf } from '../errors.js';
import type { Field } from '../field/field.js';
import type { Made, Maker, ChunkOrder } from './maker.js';
import type { Settings } from './options.js';
import type { Opening, Reply } from './worker.js';

/** Something that is wanted now. The list is drawn up afresh as the eye moves, so old wishes are never carried out. */
export interface Job {
  readonly key: string;
  /** The lowest goes first. */
  readonly rank: number;
  readonly order: ChunkOrder;
  accept(made: Made): void;
}

/** It does one order at a time. */
interface Runner {
  make(order: ChunkOrder): Promise<Made>;
  stop(): void;
}

/** Past this many samples of height maps, one copy for a worker is enough. */
const MOST_COPIED = 2 ** 24;

/** Each worker erodes for itself, so more than two would mostly repeat one another. */
function usualWorkers({ erosions, rasters }: Field): number {
  const samples = Object.values(rasters).reduce((sum, { columns, rows }) => sum + columns * rows, 0);
  const most = samples > MOST_COPIED ? 1 : erosions.length > 0 ? 2 : 4;
  // eslint-disable-next-line no-restricted-globals -- Every host that has Worker has it, and no other comes here.
  return Math.max(1, Math.min(most, navigator.hardwareConcurrency - 1));
}

function onThisThread(field: Field, settings: Settings): Runner {
  let maker: Maker | undefined;
  let isStopped = false;
  return {
    async make(order) {
      const { Maker } = await import('./maker.js');
      await new Promise((resolve) => setTimeout(resolve));
      return isStopped ? [] : (maker ??= new Maker(field, settings)).make(order);
    },
    stop: () => (isStopped = true),
  };
}

/** The worker's code is carried as text, so no bundler has to find a file for it. */
function inWorker(field: Field, settings: Settings): Runner {
  let spare: Runner | undefined;
  const rasters = Object.entries(field.rasters).map(
    ([source, { columns, rows, samples, spacing, plain }]) =>
      [source, { columns, rows, samples, spacing, plain }] as const,
  );
  const started = import('./worker.js?worker&inline').then(({ default: ChunkWorker }) => {
    const worker = new ChunkWorker({ name: 'terrawave' });
    const failed = new Promise<never>((_, reject) => {
      worker.onerror = ({ message }) => reject(new Error(message ?? 'it did not start'));
    });
    failed.catch(() => undefined);
    worker.postMessage({ recipe: field.recipe, rasters: Object.fromEntries(rasters), settings } satisfies Opening);
    return { worker, failed };
  });
  // The first order reports a failure.
  started.catch(() => undefined);
  const ask = async (order: ChunkOrder): Promise<Reply> => {
    const { worker, failed } = await started;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Reply>) => resolve(data);
      failed.catch(reject);
      worker.postMessage(order);
    });
  };
  return {
    async make(order) {
      if (spare) return spare.make(order);
      const reply = await ask(order).catch((error: unknown) => {
        console.warn(
          `terrawave: a worker failed (${messageOf(error)}), so chunks are made on this thread, and frames will stutter. ` +
            'A Content Security Policy must allow "worker-src blob:".',
        );
        spare = onThisThread(field, settings);
      });
      if (!reply) return this.make(order);
      if ('failure' in reply) throw new (reply.isInput ? InputError : Error)(reply.failure);
      return reply.made;
    },
    stop() {
      spare?.stop();
      started.then(
        ({ worker }) => worker.terminate(),
        () => undefined,
      );
    },
  };
}

export class Pool {
  readonly #runners: Runner[];
  readonly #idle: Runner[];
  readonly #running = new Set<string>();
  readonly #onDone: (failure?: Error) => void;
  #isStopped = false;

  constructor(field: Field, settings: Settings, workers: number | undefined, onDone: (failure?: Error) => void) {
    const count = typeof Worker === 'undefined' ? 0 : (workers ?? usualWorkers(field));
    this.#runners =
      count > 0 ? Array.from({ length: count }, () => inWorker(field, settings)) : [onThisThread(field, settings)];
    this.#idle = [...this.#runners];
    this.#onDone = onDone;
  }

  /** Gives the most urgent of these to whoever is free. */
  offer(jobs: readonly Job[]): void {
    if (this.#idle.length === 0) return;
    for (const job of jobs.filter(({ key }) => !this.#running.has(key)).sort((a, b) => a.rank - b.rank)) {
      const runner = this.#idle.pop();
      if (!runner) return;
      void this.#run(runner, job);
    }
  }

  stop(): void {
    this.#isStopped = true;
    for (const runner of this.#runners) runner.stop();
  }

  async #run(runner: Runner, job: Job): Promise<void> {
    this.#running.add(job.key);
    const result = await runner.make(job.order).catch((error: Error) => error);
    if (this.#isStopped) return;
    this.#running.delete(job.key);
    this.#idle.push(runner);
    if (result instanceof Error) return this.#onDone(result);
    job.accept(result);
    this.#onDone();
  }
}
