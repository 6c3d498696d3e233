import { messageOf } from '../../errors.js';
import { createDraft } from '../../field/drafts.js';
import { isAlike } from '../alike.js';
import { say } from '../messages.js';
import { element } from '../page.js';
import { isRefining, isSameTerrain, TERRAIN, terrainOf, type State } from '../state.js';
import type { Store } from '../store.js';
import { gridOf, stepsOf } from './steps.js';
import { supply } from './supply.js';

function isSameWork(a: State, b: State): boolean {
  return isSameTerrain(a, b) && a.readingMaps === b.readingMaps && isAlike(gridOf(a), gridOf(b));
}

/** Keeps the state's `refined` up with its terrain, and says so on the picture. */
export class Refiner {
  readonly #store: Store;
  readonly #label = element('refining', HTMLElement);
  /** The state that is being refined, or was last. */
  #begun: State | undefined;
  #stop = new AbortController();
  /** Whether the state has changed since. */
  #outdated = false;
  #running = false;
  #behind = false;

  constructor(store: Store) {
    this.#store = store;
    store.watch([...TERRAIN, 'readingMaps', 'adapter', 'pose'], () => this.#follow());
    store.watch([...TERRAIN, 'refined', 'adapter'], () => this.#show());
    this.#show();
    this.#follow();
  }

  /** Says whether the GPU's picture has yet to get all the erosion. */
  showBehind(behind: boolean): void {
    this.#behind = behind;
    this.#show();
  }

  /** Replaces the draft with an equal one, so that whatever reads it does so again and finds the new tiles. */
  redraft(): void {
    const { refined } = this.#store.state;
    if (refined) this.#store.set({ refined: { ...refined, draft: createDraft(refined.draft.recipe, refined.draft) } });
  }

  #show(): void {
    const { state } = this.#store;
    const text = (this.#behind && state.adapter !== 'none') || isRefining(state) ? 'Eroding…' : '';
    if (this.#label.textContent !== text) this.#label.textContent = text;
  }

  #follow(): void {
    const { state } = this.#store;
    if (this.#begun && isSameWork(state, this.#begun)) return;
    this.#outdated = true;
    // A flight has only one step. If each edit stopped that, nothing would show until a drag ended.
    const goesOn = this.#begun?.opening === state.opening && state.field.erosions.length > 0 && !gridOf(this.#begun);
    if (!goesOn) this.#stop.abort();
    if (this.#running) return;
    this.#running = true;
    void this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    do await this.#refine((this.#begun = this.#store.state));
    while (this.#outdated);
    this.#running = false;
  }

  async #refine(state: State): Promise<void> {
    const { signal } = (this.#stop = new AbortController());
    this.#outdated = false;
    if (state.readingMaps || state.field.erosions.length === 0) return;
    const store = this.#store;
    const terrain = terrainOf(state);
    try {
      for await (const step of stepsOf(state, supply, signal)) {
        store.set({ refined: { ...step, terrain } });
        if (signal.aborted) return;
      }
    } catch (error) {
      if (signal.aborted || !isSameWork(store.state, state)) return;
      store.goBack();
      say('input', messageOf(error));
    }
  }
}
