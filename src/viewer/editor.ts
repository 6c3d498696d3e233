import { messageOf } from '../errors.js';
import { createField, type Field } from '../field/field.js';
import { generateGrid } from '../cpu/generate-grid.js';
import { resolveLayout } from '../gpu/clipmap/layout.js';
import { planLevels } from '../gpu/clipmap/levels.js';
import { defaultPreset, presets } from '../recipe/presets.js';
import type { RecipeInput } from '../recipe/schema.js';
import type { Pose } from '../render/camera.js';
import { requireDrawable } from '../render/grid/scene.js';
import { readAddress, readQuality, writeAddress, writePose, writeQuality, type Selection } from './address.js';
import { flightSize } from './flight-subject.js';
import { History } from './history.js';
import { dismiss, say } from './page.js';
import type { Quality } from './quality.js';

interface State extends Selection {
  readonly field: Field;
}

/** `tweak`: the panel changed a value, and shows it already. `edit`: anything else. `load`: another recipe altogether. */
export type Change = 'tweak' | 'edit' | 'load';

/** Browsers refuse more frequent changes of the address. */
const POSE_EVERY_MS = 400;

/** Throws for whatever could not be shown, before it enters the history. */
function admit(recipe: RecipeInput, { sizeGiven, mesh, flying }: Omit<Selection, 'recipe'>): State {
  const field = createField(recipe);
  requireDrawable(field.recipe.grid.size);
  if (!mesh) generateGrid(field, { window: { column: 0, row: 0, columns: 1, rows: 1 } });
  if (!mesh && flying) planLevels(field, resolveLayout(field, { size: flightSize(field, sizeGiven) }));
  return { field, recipe: field.recipe, sizeGiven, mesh, flying: !mesh && flying };
}

/** Holds the last good recipe, its history and its URL. A bad one shows its error and changes none of them. */
export class Editor {
  #history = new History(admit(presets[defaultPreset], { sizeGiven: false }));
  readonly #listeners: ((change: Change) => void)[] = [];
  #pose: Pose | undefined;
  #quality: Quality = 'auto';

  constructor() {
    this.#openAddress();
    this.#history = new History(this.state);
    addEventListener('hashchange', () => this.#openAddress());
    setInterval(() => this.#pose && this.#replaceAddress(new URL(location.href)), POSE_EVERY_MS);
  }

  /** Where a flight is. That is in the address, but not in the history. */
  get pose(): Pose | undefined {
    return this.#pose;
  }

  setPose(pose: Pose): void {
    this.#pose = pose;
  }

  /** That too is in the address, but not in the history. */
  get quality(): Quality {
    return this.#quality;
  }

  set quality(quality: Quality) {
    this.#quality = quality;
    this.#replaceAddress(writeQuality(new URL(location.href), quality));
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
    { final = true, pose, ...rest }: Partial<Selection> & { final?: boolean; pose?: Pose } = {},
  ): boolean {
    return this.#attempt(() => {
      this.#history.push(admit(recipe, { ...this.state, ...rest }), final);
      if (change === 'load') this.#pose = pose;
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
      const { recipe, sizeGiven, mesh, flying, pose } = readAddress(new URL(location.href));
      this.apply(recipe, 'load', { sizeGiven, mesh, flying, pose });
    });
    // Apart, so that a bad quality does not lose the recipe.
    this.#attempt(() => (this.#quality = readQuality(new URL(location.href))));
  }

  #announce(change: Change, final: boolean): void {
    dismiss('input');
    if (!this.state.flying) this.#pose = undefined;
    if (final) this.#replaceAddress(writeAddress(new URL(location.href), this.state));
    for (const listener of this.#listeners) listener(change);
  }

  #replaceAddress(base: URL): void {
    const { href } = writePose(base, this.#pose);
    if (href !== location.href) history.replaceState(null, '', href);
  }
}
