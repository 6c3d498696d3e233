import { isAnimated, type Field } from '../../field/field.js';
import { resolveGrid } from '../../field/grid.js';
import { maskWeights } from '../../field/weights.js';
import type { Layer } from '../../recipe/layers/registry.js';
import type { Tint } from '../../render/tint.js';
import { draftOf, type State } from '../state.js';
import type { Store } from '../store.js';
import type { Place } from './ground.js';
import type { LayerSelection } from './selection.js';
import { curveThrough, maskListOf, placesOf } from './shapes.js';

/** A tint is shown at each of these sides in turn, so that it keeps up with a drag and then sharpens. */
const SIDES = [48, 160, 400];

/** The page gets its turn after this many milliseconds of work. */
const SLICE_MS = 12;

interface Square {
  readonly center: Readonly<Place>;
  readonly width: number;
}

/** All that decides a tint. */
interface Request extends Square {
  readonly field: Field;
  readonly index: number;
  readonly time: number;
}

/** A path's banks count as one. */
export function hasMask(layer: Layer): boolean {
  return layer.kind === 'path' || maskListOf(layer).length > 0;
}

function squareAround(places: readonly Place[], margin: number): Square {
  const [xs, zs] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  return { center: [(west + east) / 2, (north + south) / 2], width: Math.max(east - west, south - north) + 2 * margin };
}

/** Squares beyond which the layer's weight is 0. */
function squaresOf(layer: Layer, edge: number): Square[] {
  // A warp pushes an outline by up to twice its amplitude, and the gate widens it by a few of the mesh's edges.
  const slack = 2 * Math.abs(('warp' in layer && layer.warp?.amplitude) || 0) + 4 * edge;
  const squares = maskListOf(layer).flatMap(({ radius, center = [0, 0], polygon, feather = 0, ...mask }) => {
    if (mask.invert || mask.range[0] !== 0) return [];
    const rim = 1 - (mask.threshold ?? 0) + (mask.softness ?? 0.25);
    if (radius) return squareAround([center], rim * radius + feather + slack);
    return polygon ? squareAround(polygon, feather + slack) : [];
  });
  if (layer.kind !== 'path') return squares;
  const { width, falloff = width } = layer;
  return [...squares, squareAround(curveThrough(placesOf(layer)).line, width / 2 + falloff + slack)];
}

/** The grid, or in flight three times its width around the eye. A mask with a smaller place of its own gets that. */
function areaOf(layer: Layer, { field, flying, pose }: State): Square {
  const { columns, rows, spacing, center, edge } = resolveGrid(field);
  const width = (Math.max(columns, rows) - 1) * spacing;
  const near = (at: number): number => (Math.round((2 * at) / width) * width) / 2;
  const own = squaresOf(layer, edge);
  const around: Square = { center: [near(pose?.eye[0] ?? 0), near(pose?.eye[2] ?? 0)], width: 3 * width };
  const squares = flying ? (own.length > 0 ? own : [around]) : [...own, { center, width }];
  return squares.reduce((least, each) => (each.width < least.width ? each : least));
}

function isSameMask(a: Request, b: Request | undefined): boolean {
  return a.field === b?.field && a.index === b.index;
}

function isSame(a: Request | undefined, b: Request | undefined): boolean {
  const keyOf = (request?: Request): string => JSON.stringify({ ...request, field: undefined });
  return a?.field === b?.field && keyOf(a) === keyOf(b);
}

/** Weighs the selected layer's mask on the CPU, a little at a time. */
export class MaskTint {
  readonly #store: Store;
  readonly #selection: LayerSelection;
  #wanted: Request | undefined;
  #shown: { request: Request; tint: Tint } | undefined;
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

  #request(): Request | undefined {
    const { index, layer, showsMask } = this.#selection;
    const { state } = this.#store;
    if (!showsMask || index === undefined || !layer || layer.muted || !hasMask(layer)) return undefined;
    // While the clock runs, it is weighed once a second at most.
    const time = !isAnimated(state.field) ? 0 : state.playing ? Math.floor(state.time) : state.time;
    return { field: draftOf(state), index, time, ...areaOf(layer, state) };
  }

  async #catchUp(): Promise<void> {
    for (let done: Request | undefined; this.#wanted && this.#wanted !== done;) {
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
  async #weigh(request: Request, side: number): Promise<Tint | undefined> {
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
      await new Promise((resolve) => setTimeout(resolve));
      if (side === SIDES[0] ? this.#wanted?.index !== index : !isSameMask(request, this.#wanted)) return undefined;
      since = performance.now();
    }
    return { corner, spacing, side, weights };
  }
}
