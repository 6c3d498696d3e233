import type { Layer } from '../../recipe/layers/registry.js';
import { originsOf } from '../panel/recipe/entry-keys.js';
import type { Store } from '../store.js';
import { Watchable } from './watchable.js';

/** The one layer that the picture and the panel both show as selected. It follows that layer through moves and undo. */
export class LayerSelection extends Watchable {
  readonly #store: Store;
  #index: number | undefined;
  #showsMask = false;
  #picks = 0;

  constructor(store: Store) {
    super();
    this.#store = store;
    store.watch(['recipe', 'opening'], (state, before) => {
      if (this.#index === undefined) return;
      const origins = state.opening === before.opening ? originsOf(state.recipe.layers, before.recipe.layers) : [];
      const index = origins.indexOf(this.#index);
      this.select(index < 0 ? undefined : index);
    });
  }

  get index(): number | undefined {
    return this.#index;
  }

  get layer(): Layer | undefined {
    return this.#index === undefined ? undefined : this.#store.state.recipe.layers[this.#index];
  }

  /** Counts the layers that have been picked in the picture. The panel scrolls to each. */
  get picks(): number {
    return this.#picks;
  }

  get showsMask(): boolean {
    return this.#showsMask;
  }

  set showsMask(value: boolean) {
    this.#showsMask = value;
    this.changed();
  }

  select(index: number | undefined): void {
    if (index === this.#index) return;
    this.#index = index;
    this.changed();
  }

  /** Edits the recipe, so it throws if the layer is refused. */
  replace(layer: Layer, final = true): void {
    const { recipe } = this.#store.state;
    const layers = recipe.layers.map((each, index) => (index === this.#index ? layer : each));
    this.#store.edit({ recipe: { ...recipe, layers } }, { final });
  }

  /** Selects a layer from the picture, so that the panel scrolls to it. */
  pick(index: number): void {
    this.#index = index;
    this.#picks++;
    this.changed();
  }
}
