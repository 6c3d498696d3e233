import { messageOf } from '../../errors.js';
import { isAnimated } from '../../field/field.js';
import type { Vec3 } from '../../noise/lattice.js';
import { layerSchema, type Layer } from '../../recipe/layers/registry.js';
import type { Recipe } from '../../recipe/schema.js';
import { appendLayer, rearrangeLayers } from '../../recipe/seeds.js';
import { validate } from '../../recipe/validate.js';
import type { Camera } from '../../render/camera.js';
import { element } from '../page.js';
import { draftOf } from '../state.js';
import type { Store } from '../store.js';
import { nudged, startDrag, stepFor } from './drag.js';
import { Ground, placeOf, type Place } from './ground.js';
import { handlesOf, snappedPlace, type Handle } from './handles.js';
import { Lens, type Pixel } from './lens.js';
import { openSea } from './open-sea.js';
import type { LayerSelection } from './selection.js';
import { middleOf } from './shapes.js';
import { FEWEST_POINTS, type Tool } from './tools.js';
import { Watchable } from './watchable.js';

/** A tool in use. */
export interface Sketch {
  readonly tool: Tool;
  readonly places: readonly Place[];
  /** Where the next click would fall. */
  readonly next?: Place;
}

/** A handle in the hand. */
interface Drag {
  readonly layerAfter: (lens: Lens, by: Pixel) => Layer | undefined;
  /** As the drag last left it. Any other is the work of something else, such as undo. */
  recipe: Recipe;
}

function unusedName(name: string, layers: readonly Layer[]): string {
  const taken = new Set(layers.map((layer) => layer.name));
  let count = 1;
  while (taken.has(count === 1 ? name : `${name} ${count}`)) count++;
  return count === 1 ? name : `${name} ${count}`;
}

/** Shaping by hand: what is being drawn or dragged on the picture, and the edits that come of it. */
export class Shaper extends Watchable {
  readonly store: Store;
  readonly selection: LayerSelection;
  sketch: Sketch | undefined;
  /** The label of the handle that was last taken or focused. */
  active: string | undefined;
  /** What the mouse is over: a handle's label, or the index of a marker's layer. */
  pointed: string | number | undefined;
  /** Why the last thing that was asked for did not happen. */
  refusal: string | undefined;
  #camera: Camera | undefined;
  #ground: Ground | undefined;
  #drag: Drag | undefined;
  /** The picture's right when the layer was selected. */
  #bearing = 0;

  constructor(store: Store, selection: LayerSelection) {
    super();
    this.store = store;
    this.selection = selection;
    store.watch(['opening', 'mesh'], () => this.choose(undefined));
    store.watch(['recipe', 'flying', 'adapter', 'refined'], () => this.#update({}));
    selection.watch(() => {
      if (!this.#drag) this.#bearing = -(this.#camera?.yaw ?? 0);
      this.#update({ active: undefined, sketch: this.sketch?.tool.edits && !this.layer ? undefined : this.sketch });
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
    const [old, moment] = [this.#ground, isAnimated(field) ? time : 0];
    const same = old?.field === field && old.time === moment && old.endless === flying;
    return (this.#ground = same ? old : new Ground(field, moment, flying));
  }

  get layers(): readonly Layer[] {
    return this.store.state.recipe.layers;
  }

  get layer(): Layer | undefined {
    return this.selection.layer;
  }

  /** Those of the selected layer. Of a path's heights, only the active point's shows. */
  get handles(): Handle[] {
    const { layer, ground, sketch, active } = this;
    const { index = 0 } = this.selection;
    if (!layer || layer.muted || sketch) return [];
    const beneath = (place: Place): number => ground.beneath(index).heightAt(place);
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

  get canFinish(): boolean {
    return this.sketch !== undefined && this.sketch.places.length >= FEWEST_POINTS[this.sketch.tool.draws];
  }

  /** Follows the camera of each picture that is presented, so that handles move with the picture and not ahead of it. */
  seeFrom(camera: Camera | undefined): void {
    this.#camera = camera;
    this.changed();
  }

  /** The width of the land in sight at a place. */
  spanAt(place: Place): number {
    const { lens, ground } = this;
    const { extent } = ground.field.recipe.grid;
    if (!lens) return extent;
    return Math.min(extent, lens.pixelSizeAt(ground.pointAt(place)) * Math.sqrt(lens.width * lens.height));
  }

  startAfresh(): void {
    const { recipe, sizeGiven } = this.store.state;
    const grid = { ...openSea.grid, ...(sizeGiven && { size: recipe.grid.size }) };
    this.#attempt(() => this.store.open({ recipe: { ...openSea, grid }, flying: false, awaited: undefined }));
  }

  choose(tool: Tool | undefined): void {
    if (tool?.edits && !this.layer)
      this.#update({ refusal: 'Select a layer first: click its marker, or its title in the panel.' });
    else this.#update({ sketch: tool && { tool, places: [] }, pointed: undefined });
  }

  activate(handle: Handle | undefined): void {
    this.#update({ active: handle?.label });
  }

  pointAt(pointed: Shaper['pointed']): void {
    if (pointed === this.pointed) return;
    this.pointed = pointed;
    this.changed();
  }

  /** Shows what a click on this pixel would do. */
  aim(pixel: Pixel | undefined): void {
    if (!this.sketch) return;
    this.sketch = { ...this.sketch, next: pixel && this.#placeAt(pixel) };
    this.changed();
  }

  addPoint(pixel: Pixel): void {
    const { sketch } = this;
    const place = this.#placeAt(pixel);
    if (!sketch) return;
    if (!place) return this.#update({ refusal: 'There is no land there. Click the ground, or the water over it.' });
    this.#update({ sketch: { tool: sketch.tool, places: [...sketch.places, place] } });
    if (sketch.tool.draws === 'disc') this.finish();
  }

  dropLastPoint(): void {
    if (this.sketch) this.#update({ sketch: { ...this.sketch, places: this.sketch.places.slice(0, -1) } });
  }

  /** Makes the sketch a layer, and selects that. A sketch that is refused stays, to be mended. */
  finish(): void {
    const { sketch, layers, ground } = this;
    if (!sketch) return;
    const { tool, places } = sketch;
    if (!this.canFinish) {
      return this.#update({
        refusal: `The ${tool.name} needs ${FEWEST_POINTS[tool.draws]} points. Click to add more.`,
      });
    }
    const made = this.#attempt(() => {
      const beneath = ground.beneath(layers.length);
      const heightAt = (place: Place): number => beneath.heightAt(place);
      const site = { places: [...places], span: this.spanAt(middleOf(places)), spacing: ground.spacing, heightAt };
      const layer = validate(layerSchema, tool.make(site, this.layer), `the ${tool.name}`);
      if (tool.edits) return this.#replace(layer, true);
      const recipe = { ...this.store.state.recipe, layers: [...this.store.state.recipe.layers] };
      appendLayer(recipe, { ...layer, name: unusedName(tool.name, layers) });
      this.store.edit({ recipe });
      this.selection.pick(layers.length);
    });
    this.sketch = made ? undefined : tool.draws === 'disc' ? { tool, places: [] } : sketch;
    this.changed();
  }

  /** Changes the selected layer. `final` is false while a key is held. */
  change(layer: Layer | undefined, final = true): void {
    if (layer) this.#attempt(() => this.#replace(layer, final));
  }

  /** Removes the selected layer. */
  remove(): void {
    const recipe = { ...this.store.state.recipe };
    const kept = [...recipe.layers.keys()].filter((index) => index !== this.selection.index);
    rearrangeLayers(recipe, kept);
    if (this.#attempt(() => this.store.edit({ recipe }))) this.selection.select(undefined);
  }

  /** Removes the active point, or else the selected layer. */
  erase(): void {
    const { role, removed } = this.activeHandle ?? {};
    if (role === 'insert') return;
    if (role !== 'point' && !removed) return this.remove();
    if (!removed) return this.#update({ refusal: 'The shape has no point to spare.' });
    this.active = undefined;
    this.change(removed());
  }

  /** Adds the point that an insert handle stands for. */
  insert(handle: Handle, final = true): void {
    const size = this.lens?.pixelSizeAt(this.ground.pointAt(handle.at)) ?? this.ground.spacing;
    this.active = handle.of;
    this.change(handle.moved?.(handle.at, stepFor(size)), final);
  }

  nudge(handle: Handle, pixels: Vec3): void {
    const { lens } = this;
    if (lens) this.change(nudged(handle, this.ground, lens, pixels), false);
  }

  grab(handle: Handle): void {
    const { lens, ground } = this;
    const { index } = this.selection;
    if (!lens || index === undefined) return;
    this.settle();
    this.activate(handle);
    this.#attempt(() => {
      const layerAfter = startDrag(handle, index, ground, lens);
      if (handle.role === 'insert') this.insert(handle, false);
      this.#drag = { layerAfter, recipe: this.store.state.recipe };
    });
  }

  /** `by` is the pointer's whole way since it took the handle. */
  dragBy(by: Pixel): void {
    const [drag, { lens }] = [this.#drag, this];
    if (!drag || !lens) return;
    if (drag.recipe !== this.store.state.recipe) return this.settle();
    this.change(drag.layerAfter(lens, by), false);
    drag.recipe = this.store.state.recipe;
  }

  /** Ends a drag or a run of nudges, which is then one step to undo. */
  settle(): void {
    this.#drag = undefined;
    if (this.store.dragging) this.store.edit({});
    this.changed();
  }

  /** Gives up the drag, or else the tool, or else the selection. */
  cancel(): void {
    if (this.#drag) {
      if (this.store.dragging) this.store.undo();
      this.settle();
    } else if (this.sketch) this.choose(undefined);
    else this.selection.select(undefined);
  }

  #placeAt(pixel: Pixel): Place | undefined {
    const { lens } = this;
    const point = lens && this.ground.meet(lens.camera.eye, lens.rayThrough(pixel));
    return point && snappedPlace(placeOf(point), stepFor(lens.pixelSizeAt(point)));
  }

  #replace(layer: Layer, final: boolean): void {
    const { recipe } = this.store.state;
    const layers = recipe.layers.map((each, index) => (index === this.selection.index ? layer : each));
    this.store.edit({ recipe: { ...recipe, layers } }, { final });
  }

  #attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.#update({ refusal: messageOf(error) });
      return false;
    }
  }

  /** A refusal lasts until the next thing happens. */
  #update(change: Partial<Pick<Shaper, 'sketch' | 'active' | 'pointed' | 'refusal'>>): void {
    Object.assign(this, { refusal: undefined }, change);
    this.changed();
  }
}
