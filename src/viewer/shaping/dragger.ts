import type { Layer } from '../../recipe/layers/registry.js';
import type { Recipe } from '../../recipe/schema.js';
import type { Camera } from '../../render/camera.js';
import type { Vec3 } from '../../vec3.js';
import { nudged, startDrag, stepFor } from './drag.js';
import type { Place } from './ground.js';
import { handlesOf, type Handle } from './handles.js';
import type { Lens, Pixel } from './lens.js';
import type { Shaper } from './shaper.js';

/** A handle that the pointer holds. */
interface Drag {
  readonly layerAfter: (lens: Lens, by: Pixel) => Layer | undefined;
  /** As the drag last left it. Any other is the work of something else, such as undo. */
  recipe: Recipe;
}

/** Changes the selected layer by its handles, with the pointer or the keys. */
export class Dragger {
  /** The label of the handle that was last taken or focused. */
  active: string | undefined;
  readonly #shaper: Shaper;
  #drag: Drag | undefined;
  /** The direction of the picture's right when the layer was selected. A disc's radius is held on that side. */
  #bearing = 0;

  constructor(shaper: Shaper) {
    this.#shaper = shaper;
  }

  /** Those of the selected layer. Of a path's heights, only the active point's shows. */
  get handles(): Handle[] {
    const { layer, ground, sketcher, selection } = this.#shaper;
    const { active } = this;
    if (!layer || layer.muted || sketcher.sketch) return [];
    const beneath = (place: Place): number => ground.beneath(selection.index ?? 0).heightAt(place);
    return handlesOf(layer, { bearing: this.#bearing, beneath }).filter(
      ({ role, label, of }) => role !== 'height' || layer.kind !== 'path' || label === active || of === active,
    );
  }

  get activeHandle(): Handle | undefined {
    return this.handles.find(({ label }) => label === this.active);
  }

  get dragging(): boolean {
    return this.#drag !== undefined;
  }

  followSelection(camera: Camera | undefined): void {
    if (!this.#drag) this.#bearing = -(camera?.yaw ?? 0);
    this.active = undefined;
  }

  activate(handle: Handle | undefined): void {
    this.active = handle?.label;
    this.#shaper.clearRefusal();
  }

  /** Removes the active point, or else the selected layer. */
  erase(): void {
    const shaper = this.#shaper;
    const { role, removed } = this.activeHandle ?? {};
    if (role === 'insert') return;
    if (role !== 'point' && !removed) return shaper.removeLayer();
    if (!removed) return shaper.refuse('The shape has no point to spare.');
    this.active = undefined;
    shaper.changeLayer(removed());
  }

  /** Adds the point that an insert handle stands for. */
  insert(handle: Handle, final = true): void {
    const { lens, ground } = this.#shaper;
    const size = lens?.pixelSizeAt(ground.pointAt(handle.at)) ?? ground.spacing;
    this.active = handle.of;
    this.#shaper.changeLayer(handle.moved?.(handle.at, stepFor(size)), final);
  }

  nudge(handle: Handle, pixels: Vec3): void {
    const { lens, ground } = this.#shaper;
    if (lens) this.#shaper.changeLayer(nudged(handle, ground, lens, pixels), false);
  }

  grab(handle: Handle): void {
    const { store, lens, ground } = this.#shaper;
    const { index } = this.#shaper.selection;
    if (!lens || index === undefined) return;
    this.release();
    this.activate(handle);
    this.#shaper.attempt(() => {
      const layerAfter = startDrag(handle, index, ground, lens);
      if (handle.role === 'insert') this.insert(handle, false);
      this.#drag = { layerAfter, recipe: store.state.recipe };
    });
  }

  /** `by` is the pointer's whole way since it took the handle. */
  dragBy(by: Pixel): void {
    const [drag, { store, lens }] = [this.#drag, this.#shaper];
    if (!drag || !lens) return;
    if (drag.recipe !== store.state.recipe) return this.release();
    this.#shaper.changeLayer(drag.layerAfter(lens, by), false);
    drag.recipe = store.state.recipe;
  }

  /** Ends a drag or a run of nudges, which is then one step to undo. */
  release(): void {
    const { store } = this.#shaper;
    this.#drag = undefined;
    if (store.dragging) store.edit({});
    this.#shaper.changed();
  }

  /** Puts the handle back where it was taken. */
  cancel(): void {
    const { store } = this.#shaper;
    if (store.dragging) store.undo();
    this.release();
  }
}
