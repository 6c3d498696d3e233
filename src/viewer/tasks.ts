import { dismiss, say } from './page.js';
import type { Reply, Tasks } from './worker.js';

type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** The user stopped a task, which is no error. */
export class Cancelled extends Error {}

/** Runs a task in a worker of its own. With a `label`, the page shows its progress and a button that cancels it. */
export async function runTask<Name extends keyof Tasks>(
  label: string | undefined,
  name: Name,
  ...values: Parameters<Tasks[Name]>
): Promise<Result<Name>> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  try {
    return await new Promise<Result<Name>>((resolve, reject) => {
      const show = (done?: number): void => {
        if (label) say('work', label, { done, cancel: () => reject(new Cancelled()) });
      };
      show();
      worker.onerror = () =>
        reject(new Error('The background work could not run. Reload the page, or try a smaller size.'));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('done' in data) show(data.done);
        else if ('error' in data) reject(new Error(data.error));
        else resolve(data.result as Result<Name>);
      };
      worker.postMessage({ name, values });
    });
  } finally {
    worker.terminate();
    if (label) dismiss('work');
  }
}
