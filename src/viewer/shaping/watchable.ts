import { useLayoutEffect } from 'preact/hooks';
import { useRedraw } from '../panel/redraw.js';

/** State that is no part of the link or of undo, and so is kept outside the store. */
export class Watchable {
  readonly #listeners = new Set<() => void>();

  /** Returns a function that stops the calls. */
  watch(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  changed(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Draws the component again whenever `source` changes. */
export function useChanges(source: Watchable): void {
  const redraw = useRedraw();
  useLayoutEffect(() => source.watch(redraw), [source]);
}
