import { messageOf } from '../../errors.js';
import { isAnimated } from '../../field/field.js';
import type { Layer } from '../../recipe/layers/registry.js';
import { rearrangeLayers } from '../../recipe/seeds.js';
import type { Camera } from '../../render/camera.js';
import { element } from '../page.js';
import { draftOf } from '../state.js';
import type { Store } from '../store.js';
import { Dragger } from './dragger.js';
import { Ground } from './ground.js';
import { Lens } from './lens.js';
import { openSea } from './open-sea.js';
import type { LayerSelection } from './selection.js';
import { Sketcher } from './sketcher.js';
import { Watchable } from './watchable.js';

/** Shaping by hand. The sketcher adds layers and the dragger changes them; this holds what the two share. */
export class Shaper extends Watchable {
  readonly store: Store;
  readonly selection: LayerSelection;
  readonly sketcher = new Sketcher(this);
  readonly dragger = new Dragger(this);
  /** What the mouse is over: a handle's label, or the index of a marker's layer. */
  pointed: string | number | undefined;
  /** Why the last thing that was asked for did not happen. */
  refusal: string | undefined;
  #camera: Camera | undefined;
  #ground: Ground | undefined;

  constructor(store: Store, selection: LayerSelection) {
    super();
    this.store = store;
    this.selection = selection;
    store.watch(['opening', 'mesh'], () => this.sketcher.choose(undefined));
    store.watch(['recipe', 'flying', 'adapter', 'refined'], () => this.clearRefusal());
    selection.watch(() => {
      this.sketcher.followSelection();
      this.dragger.followSelection(this.#camera);
      this.clearRefusal();
    });
  }

  /** That of the picture on screen. There is none on a mesh or without a GPU, and then no shaping. */
  get lens(): Lens | undefined {
    const { mesh, adapter } = this.store.state;
    if (!this.#camera || mesh || adapter === 'none') return undefined;
    const { clientWidth, clientHeight } = element('picture', HTMLElement);
    return clientWidth * clientHeight > 0 ? new Lens(this.#camera, clientWidth, clientHeight) : undefined;
  }

  get ground(): Ground {
    const { flying, time } = this.store.state;
    const field = draftOf(this.store.state);
    const [old, seconds] = [this.#ground, isAnimated(field) ? time : 0];
    const same = old?.field === field && old.time === seconds && old.endless === flying;
    return (this.#ground = same ? old : new Ground(field, seconds, flying));
  }

  get layers(): readonly Layer[] {
    return this.store.state.recipe.layers;
  }

  /** The selected one. */
  get layer(): Layer | undefined {
    return this.selection.layer;
  }

  /** Follows the camera of each picture that is presented, so that handles move with the picture and not ahead of it. */
  seeFrom(camera: Camera | undefined): void {
    this.#camera = camera;
    this.changed();
  }

  pointAt(pointed: Shaper['pointed']): void {
    if (pointed === this.pointed) return;
    this.pointed = pointed;
    this.changed();
  }

  startAfresh(): void {
    const { recipe, sizeGiven } = this.store.state;
    const grid = { ...openSea.grid, ...(sizeGiven && { size: recipe.grid.size }) };
    this.attempt(() => this.store.open({ recipe: { ...openSea, grid }, flying: false, awaited: undefined }));
  }

  /** Puts this in place of the selected layer. `final` is false during a drag. */
  changeLayer(layer: Layer | undefined, final = true): void {
    if (layer) this.attempt(() => this.selection.replace(layer, final));
  }

  /** Removes the selected layer. */
  removeLayer(): void {
    const recipe = { ...this.store.state.recipe };
    const kept = [...recipe.layers.keys()].filter((index) => index !== this.selection.index);
    rearrangeLayers(recipe, kept);
    if (this.attempt(() => this.store.edit({ recipe }))) this.selection.select(undefined);
  }

  /** Gives up the drag, or else the tool, or else the selection. */
  cancel(): void {
    if (this.dragger.dragging) this.dragger.cancel();
    else if (this.sketcher.sketch) this.sketcher.choose(undefined);
    else this.selection.select(undefined);
  }

  /** Runs `action`, and says whether it went through. An error that it throws becomes the refusal. */
  attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.refuse(messageOf(error));
      return false;
    }
  }

  refuse(reason: string): void {
    this.refusal = reason;
    this.changed();
  }

  /** A refusal lasts until the user's next action, or the land's next change. */
  clearRefusal(): void {
    this.refusal = undefined;
    this.changed();
  }
}
