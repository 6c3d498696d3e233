import type { App } from './app.js';
import { isTyping } from './gestures.js';

export function isUndoOrRedo({ ctrlKey, metaKey, key }: KeyboardEvent): boolean {
  return (ctrlKey || metaKey) && ['z', 'y'].includes(key.toLowerCase());
}

/** Undo, redo, play or pause, and Home. */
export function watchShortcuts(app: App): void {
  const { store } = app;
  addEventListener('keydown', (event) => {
    const { target } = event;
    const key = event.key.toLowerCase();
    if (isUndoOrRedo(event)) {
      // A field takes back text that is still being typed.
      if (event.defaultPrevented) return;
      event.preventDefault();
      if (key === 'y' || event.shiftKey) store.redo();
      else store.undo();
    } else if (key === ' ' && !isTyping(event) && !(target instanceof HTMLButtonElement)) {
      store.setPlaying(!store.state.playing);
    } else if (key === 'home' && !isTyping(event)) {
      event.preventDefault();
      app.goHome();
    }
  });
}
