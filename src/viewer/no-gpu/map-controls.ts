import { sidesOf } from '../../recipe/overrides.js';
import { areaCenterOf } from '../camera/figures.js';
import { pressedAs, type CameraControls } from '../gestures.js';
import type { Store } from '../store.js';

/** Stands in for flight where there is no GPU: the map is dragged about, and the eye stays over its middle. */
export class MapControls implements CameraControls {
  readonly #store: Store;
  readonly #canvas: HTMLElement;

  constructor(store: Store, canvas: HTMLElement) {
    this.#store = store;
    this.#canvas = canvas;
  }

  press(event: KeyboardEvent): boolean {
    return pressedAs(this, event);
  }

  turn(x: number, y: number): void {
    this.slide(x, y);
  }

  slide(x: number, y: number): void {
    const { state } = this.#store;
    const { size, extent } = state.recipe.grid;
    const [columns, rows] = sidesOf(size);
    const mapWidth = Math.min(this.#canvas.clientWidth, (this.#canvas.clientHeight * columns) / rows);
    if (!state.flying || mapWidth === 0) return;
    const [centerX, centerZ] = areaCenterOf(state);
    const { eye, ...facing } = state.pose ?? { eye: [0, 0, 0], yaw: 0, pitch: 0 };
    const perPixel = extent / mapWidth;
    this.#store.set({ pose: { ...facing, eye: [centerX - x * perPixel, eye[1], centerZ - y * perPixel] } });
  }

  zoom(): void {
    // The map always shows the area that an export covers.
  }
}
