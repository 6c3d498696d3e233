/** How a caller follows and stops long work. */
export interface Pacing {
  /** Called now and then with the share done, from 0 to 1. */
  onProgress?: (done: number) => void;
  signal?: AbortSignal;
}

const SLICE_MS = 40;

/** Long work awaits the result after each small step. Now and then that reports, and lets input and signals in. */
export function createPacer({ onProgress, signal }: Pacing): (done: number) => Promise<void> {
  let resumed = performance.now();
  return async (done) => {
    if (performance.now() - resumed > SLICE_MS) {
      onProgress?.(done);
      await new Promise((resolve) => setTimeout(resolve));
      resumed = performance.now();
    }
    signal?.throwIfAborted();
  };
}
