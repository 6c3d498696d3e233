import { useLayoutEffect } from 'preact/hooks';
import type { State } from '../state.js';
import type { Store } from '../store.js';
import { useRedraw } from './redraw.js';

/** Figures that change more often cannot be read. */
const REFRESH_MS = 200;

/** The state, for a component that shows keys which change at every frame. It alone is drawn again, a few times a second. */
export function useWatched(store: Store, keys: readonly (keyof State)[]): State {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unwatch = store.watch(keys, () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        redraw();
      }, REFRESH_MS);
    });
    return () => {
      unwatch();
      clearTimeout(timer);
    };
  }, [store, ...keys]);
  return store.state;
}
