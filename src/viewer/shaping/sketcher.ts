import { layerSchema, type Layer } from '../../recipe/layers/registry.js';
import { appendLayer } from '../../recipe/seeds.js';
import { validate } from '../../recipe/validate.js';
import { stepFor } from './drag.js';
import { placeOf, type Place } from './ground.js';
import { snappedPlace } from './handles.js';
import type { Pixel } from './lens.js';
import type { Shaper } from './shaper.js';
import { middleOf } from './shapes.js';
import type { Tool } from './tools.js';

/** A tool in use. */
export interface Sketch {
  readonly tool: Tool;
  readonly places: readonly Place[];
  /** Where the next click would fall. */
  readonly next?: Place;
}

const FEWEST_POINTS: Record<Tool['draws'], number> = { disc: 1, path: 2, polygon: 3 };

function unusedName(name: string, layers: readonly Layer[]): string {
  const taken = new Set(layers.map((layer) => layer.name));
  let unused = name;
  for (let count = 2; taken.has(unused); count++) unused = `${name} ${count}`;
  return unused;
}

/** Collects the places that the user clicks with a tool, and makes a layer of them. */
export class Sketcher {
  sketch: Sketch | undefined;
  readonly #shaper: Shaper;

  constructor(shaper: Shaper) {
    this.#shaper = shaper;
  }

  get canFinish(): boolean {
    return this.sketch !== undefined && this.sketch.places.length >= FEWEST_POINTS[this.sketch.tool.draws];
  }

  /** The width of the land in sight at a place. */
  spanAt(place: Place): number {
    const { lens, ground } = this.#shaper;
    const { extent } = ground.field.recipe.grid;
    if (!lens) return extent;
    return Math.min(extent, lens.pixelSizeAt(ground.pointAt(place)) * Math.sqrt(lens.width * lens.height));
  }

  /** A tool that edits the selected layer is put down when there is none. */
  followSelection(): void {
    if (this.sketch?.tool.edits && !this.#shaper.layer) this.sketch = undefined;
  }

  choose(tool: Tool | undefined): void {
    const shaper = this.#shaper;
    if (tool?.edits && !shaper.layer)
      return shaper.refuse('Select a layer first: click its marker, or its title in the panel.');
    shaper.pointAt(undefined);
    this.#set(tool && { tool, places: [] });
  }

  /** Shows what a click on this pixel would do. */
  aim(pixel: Pixel | undefined): void {
    if (!this.sketch) return;
    this.sketch = { ...this.sketch, next: pixel && this.#placeAt(pixel) };
    this.#shaper.changed();
  }

  addPoint(pixel: Pixel): void {
    if (!this.sketch) return;
    const { tool, places } = this.sketch;
    const place = this.#placeAt(pixel);
    if (!place) return this.#shaper.refuse('There is no land there. Click the ground, or the water over it.');
    this.#set({ tool, places: [...places, place] });
    if (tool.draws === 'disc') this.finish();
  }

  dropLastPoint(): void {
    if (this.sketch) this.#set({ ...this.sketch, places: this.sketch.places.slice(0, -1) });
  }

  /** Makes the sketch a layer, and selects that. A sketch that is refused stays, to be mended. */
  finish(): void {
    const [shaper, { sketch }] = [this.#shaper, this];
    if (!sketch) return;
    const { tool } = sketch;
    if (!this.canFinish)
      return shaper.refuse(`The ${tool.name} needs ${FEWEST_POINTS[tool.draws]} points. Click to add more.`);
    const made = shaper.attempt(() => this.#apply(sketch));
    this.sketch = made ? undefined : tool.draws === 'disc' ? { tool, places: [] } : sketch;
    shaper.changed();
  }

  #apply({ tool, places }: Sketch): void {
    const { store, selection, layers, ground } = this.#shaper;
    const beneath = ground.beneath(layers.length);
    const heightAt = (place: Place): number => beneath.heightAt(place);
    const site = { places: [...places], span: this.spanAt(middleOf(places)), spacing: ground.spacing, heightAt };
    const layer = validate(layerSchema, tool.make(site, selection.layer), `the ${tool.name}`);
    if (tool.edits) return selection.replace(layer);
    const recipe = { ...store.state.recipe, layers: [...layers] };
    appendLayer(recipe, { ...layer, name: unusedName(tool.name, layers) });
    store.edit({ recipe });
    selection.pick(layers.length);
  }

  #placeAt(pixel: Pixel): Place | undefined {
    const { lens, ground } = this.#shaper;
    const point = lens && ground.meet(lens.camera.eye, lens.rayThrough(pixel));
    return point && snappedPlace(placeOf(point), stepFor(lens.pixelSizeAt(point)));
  }

  #set(sketch: Sketch | undefined): void {
    this.sketch = sketch;
    this.#shaper.clearRefusal();
  }
}
