import { isAnimated, type Field } from '../../field/field.js';
import { resolveGrid } from '../../field/grid.js';
import { maskWeights } from '../../field/weights.js';
import type { Tint } from '../../render/tint.js';
import { isAlike } from '../alike.js';
import { draftOf } from '../state.js';
import type { Store } from '../store.js';
import { wait } from '../timing.js';
import type { Place } from './ground.js';
import type { LayerSelection } from './selection.js';
import { hasMask } from './shapes.js';
import { tintAreaOf, type Square } from './tint-area.js';

/** A tint is shown at each of these sides in turn, so that it keeps up with a drag and then sharpens. */
const SIDES = [48, 160, 400];

/** The page gets its turn after this many milliseconds of work. */
const SLICE_MS = 12;

/** All that decides a tint. */
interface TintRequest extends Square {
  readonly field: Field;
  readonly index: number;
  readonly time: number;
}

function isSameMask(a: TintRequest, b: TintRequest | undefined): boolean {
  return a.field === b?.field && a.index === b.index;
}

function isSame(a: TintRequest | undefined, b: TintRequest | undefined): boolean {
  return a?.field === b?.field && isAlike({ ...a, field: undefined }, { ...b, field: undefined });
}

/** Weighs the selected layer's mask on the CPU, a little at a time. */
export class MaskTint {
  readonly #store: Store;
  readonly #selection: LayerSelection;
  #wanted: TintRequest | undefined;
  #shown: { request: TintRequest; tint: Tint } | undefined;
  #busy = false;

  constructor(store: Store, selection: LayerSelection) {
    this.#store = store;
    this.#selection = selection;
  }

  /** Whether a sharper or a newer tint is on its way. */
  get busy(): boolean {
    return this.#busy;
  }

  /** The tint for this frame. While the layer is being changed, its last one stands in. */
  follow(): Tint | undefined {
    const wanted = this.#request();
    if (isSame(wanted, this.#wanted)) return this.#shown?.tint;
    if (wanted?.index !== this.#wanted?.index) this.#shown = undefined;
    this.#wanted = wanted;
    if (!this.#busy) {
      this.#busy = true;
      void this.#catchUp().finally(() => (this.#busy = false));
    }
    return this.#shown?.tint;
  }

  #request(): TintRequest | undefined {
    const { index, layer, showsMask } = this.#selection;
    const { state } = this.#store;
    if (!showsMask || index === undefined || !layer || layer.muted || !hasMask(layer)) return undefined;
    // While the clock runs, it is weighed once a second at most.
    const time = !isAnimated(state.field) ? 0 : state.playing ? Math.floor(state.time) : state.time;
    return { field: draftOf(state), index, time, ...tintAreaOf(layer, state) };
  }

  async #catchUp(): Promise<void> {
    for (let done: TintRequest | undefined; this.#wanted && this.#wanted !== done;) {
      done = this.#wanted;
      // Time and flight would make it flicker, if each change began with the coarsest again.
      const least = isSameMask(done, this.#shown?.request) ? (this.#shown?.tint.side ?? 0) : 0;
      for (const side of SIDES.filter((each) => each >= least)) {
        const tint = await this.#weigh(done, side);
        if (tint) this.#shown = { request: done, tint };
        if (!isSameMask(done, this.#wanted)) break;
      }
    }
  }

  /** Gives up once the recipe changes. The coarsest goes on for the same layer, or a drag would show none. */
  async #weigh(request: TintRequest, side: number): Promise<Tint | undefined> {
    const { field, index, time, center, width } = request;
    const spacing = width / (side - 1);
    const corner: Place = [center[0] - width / 2, center[1] - width / 2];
    const xs = Float64Array.from({ length: side }, (_, column) => corner[0] + column * spacing);
    const weights = new Float32Array(side * side);
    const { edge } = resolveGrid(field);
    let since = performance.now();
    for (let row = 0; row < side; row++) {
      const zs = new Float64Array(side).fill(corner[1] + row * spacing);
      weights.set(maskWeights(field, index, xs, zs, { time, edge }), row * side);
      if (performance.now() - since < SLICE_MS) continue;
      await wait();
      if (side === SIDES[0] ? this.#wanted?.index !== index : !isSameMask(request, this.#wanted)) return undefined;
      since = performance.now();
    }
    return { corner, spacing, side, weights };
  }
}
