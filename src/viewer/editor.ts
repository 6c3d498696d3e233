import { messageOf } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { generateGrid } from '../cpu/generate-grid.js';
import { defaultPreset, presets } from '../recipe/presets.js';
import type { RecipeInput } from '../recipe/schema.js';
import { requireDrawable } from '../render/grid-scene.js';
import { readAddress, writeAddress, type Selection } from './address.js';
import { History } from './history.js';
import { dismiss, say } from './page.js';

interface State extends Selection {
  readonly field: Field;
}

/** `tweak`: the panel changed a value, and shows it already. `edit`: anything else. `load`: another recipe altogether. */
export type Change = 'tweak' | 'edit' | 'load';

/** Throws for whatever could not be shown, before it enters the history. */
function admit(recipe: RecipeInput, { sizeGiven, mesh }: Omit<Selection, 'recipe'>): State {
  const field = createField(recipe);
  requireDrawable(field.recipe.grid.size);
  if (!mesh) generateGrid(field, { window: { column: 0, row: 0, columns: 1, rows: 1 } });
  return { field, recipe: field.recipe, sizeGiven, mesh };
}

/** Holds the last good recipe, its history and its URL. A bad one shows its error and changes none of them. */
export class Editor {
  #history = new History(admit(presets[defaultPreset], { sizeGiven: false }));
  readonly #listeners: ((change: Change) => void)[] = [];

  constructor() {
    this.#openAddress();
    this.#history = new History(this.state);
    addEventListener('hashchange', () => this.#openAddress());
  }

  get state(): State {
    return this.#history.current;
  }

  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  /** Tries a recipe, and says whether it was taken. `final` is false while a slider is still moving. */
  apply(
    recipe: RecipeInput,
    change: Change,
    { final = true, ...rest }: Partial<Selection> & { final?: boolean } = {},
  ): boolean {
    return this.#attempt(() => {
      this.#history.push(admit(recipe, { ...this.state, ...rest }), final);
      this.#announce(change, final);
    });
  }

  /** Runs `action`, and shows any error that it throws. */
  #attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      say('input', messageOf(error));
      return false;
    }
  }

  undo(): void {
    if (this.#history.step(-1)) this.#announce('edit', true);
  }

  redo(): void {
    if (this.#history.step(1)) this.#announce('edit', true);
  }

  #openAddress(): void {
    this.#attempt(() => {
      const { recipe, sizeGiven, mesh } = readAddress(new URL(location.href));
      this.apply(recipe, 'load', { sizeGiven, mesh });
    });
  }

  #announce(change: Change, final: boolean): void {
    dismiss('input');
    if (final) history.replaceState(null, '', writeAddress(new URL(location.href), this.state));
    for (const listener of this.#listeners) listener(change);
  }
}
