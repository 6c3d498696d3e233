/** Resolves as soon as the GPU has finished all that was submitted. */
export type GpuWait = () => Promise<unknown>;

/** A wait for an idle GPU that takes longer than this, every time, is held up by a timer. */
const SLOWEST_IDLE_MS = 50;
const TRIES = 3;

/** About a millisecond. Browsers stretch a timer to 4 ms if timers led to it, so a message comes between. */
function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      setTimeout(resolve, 1);
    };
    port2.postMessage(0);
  });
}

async function waitWithSubmissions(queue: GPUQueue): Promise<void> {
  const done = queue.onSubmittedWorkDone().then(() => true);
  do queue.submit([]);
  while (!(await Promise.race([done, pause()])));
}

/**
 * Firefox looks for finished work only every 100 ms, and at each submission. Where that is so, the wait keeps submitting
 * nothing. Elsewhere it does not, since that would take time from a software adapter.
 */
export async function createGpuWait({ queue }: GPUDevice): Promise<GpuWait> {
  const wait: GpuWait = () => queue.onSubmittedWorkDone();
  await wait();
  for (let n = 0; n < TRIES; n++) {
    const start = performance.now();
    queue.submit([]);
    await wait();
    if (performance.now() - start < SLOWEST_IDLE_MS) return wait;
  }
  return () => waitWithSubmissions(queue);
}
