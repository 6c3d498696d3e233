// Work that takes a while: which request counts, what it may say, and how it gets off the page's thread.
import { messageOf } from '../errors.js';
import { dismiss, say, showWork, type Extras, type Text, type Topic } from './messages.js';
import { untilAborted } from './timing.js';
import type { Reply, Tasks } from './worker.js';

/** One request. Once it is cancelled or outdated, its signal is aborted and nothing that it says is shown. */
export interface Task {
  readonly signal: AbortSignal;
  /** Shows a card with a button that cancels the task. With no `label`, the last one stays. */
  progress(label: string | undefined, done?: number): void;
  /** Shows what came of the task, with a button that copies it. */
  result(text: Text, extras?: Omit<Extras, 'kind'>): void;
}

interface LaneOptions {
  /** Where errors go. Default: the lane's own card. */
  readonly errorTopic?: Topic;
  /** Called when the user cancels a task, and before the error of one that fails is shown. */
  readonly onStop?: (reason: 'cancelled' | 'failed') => void;
}

/** Runs one task at a time, and has one card for it. The last request wins. */
export class Lane {
  readonly #topic: Topic;
  readonly #options: LaneOptions;
  #running: AbortController | undefined;

  constructor(topic: Topic, options: LaneOptions = {}) {
    this.#topic = topic;
    this.#options = options;
  }

  get busy(): boolean {
    return this.#running !== undefined;
  }

  /** Stops any task, and takes its card or the last result away. */
  clear(): void {
    this.#running?.abort();
    this.#running = undefined;
    dismiss(this.#topic);
  }

  /** Resolves when the work has ended, however that came about. */
  async run(work: (task: Task) => Promise<void>): Promise<void> {
    this.clear();
    const { signal } = (this.#running = new AbortController());
    const topic = this.#topic;
    let label: string | undefined;
    let answered = false;
    const task: Task = {
      signal,
      progress: (text, done) => {
        label = text ?? label;
        if (label && !signal.aborted) showWork(topic, label, done, () => this.#stop('cancelled'));
      },
      result: (text, extras) => {
        answered = true;
        if (!signal.aborted) say(topic, text, { ...extras, kind: 'result' });
      },
    };
    try {
      await work(task);
      if (signal.aborted) return;
      this.#running = undefined;
      if (!answered) dismiss(topic);
    } catch (error) {
      if (signal.aborted) return;
      this.#stop('failed');
      say(this.#options.errorTopic ?? topic, messageOf(error), { kind: 'error' });
    }
  }

  #stop(reason: 'cancelled' | 'failed'): void {
    this.clear();
    this.#options.onStop?.(reason);
  }
}

type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Runs one of worker.ts's functions in a worker of its own, which ends at once if the task's signal is aborted. */
export async function inWorker<Name extends keyof Tasks>(
  name: Name,
  values: Parameters<Tasks[Name]>,
  task: Partial<Task> = {},
): Promise<Result<Name>> {
  task.signal?.throwIfAborted();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const working = new Promise<Result<Name>>((resolve, reject) => {
    worker.onerror = () =>
      reject(new Error('The background work could not run. Reload the page, or try a smaller size.'));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('done' in data) task.progress?.(undefined, data.done);
      else if ('error' in data) reject(new Error(data.error));
      else resolve(data.result as Result<Name>);
    };
    worker.postMessage({ name, values });
  });
  return untilAborted(working, task.signal).finally(() => worker.terminate());
}
