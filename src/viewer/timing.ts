// Waiting, and putting things off.

/** With no time given, it only lets the page take its turn. */
export function wait(ms = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function nextAnimationFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** However often the result is called, `action` runs once: after the present script, and before the page is painted. */
export function batched(action: () => void): () => void {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      action();
    });
  };
}

/** Rejects as soon as the signal is aborted, although the work itself may go on. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Error('The work was stopped.'));
    signal?.addEventListener('abort', stop);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', stop));
  });
}
