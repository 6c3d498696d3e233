import { lookOf, ZOOM_RANGE } from '../../recipe/look.js';
import { axesOf, halfPicture, moved, orbitCamera, type Orbit } from '../../render/camera.js';
import type { Vec3 } from '../../vec3.js';
import { isAlike } from '../alike.js';
import { pressedAs, tilted, type CameraControls } from '../gestures.js';
import { element } from '../page.js';
import { framingOf, type Terrain } from '../state.js';
import type { Store } from '../store.js';
import { withCamera } from './saved-camera.js';

const RADIANS_PER_PIXEL = 0.005;

/** Orbit, pan and zoom, by mouse, touch and keys. They change the state's `orbit`. */
export class OrbitControls implements CameraControls {
  readonly #store: Store;
  /** The terrain on screen: its framing, its opening view, and the orbit that it was last seen from. */
  #shown: { framing: string; home: Orbit; orbit: Orbit } | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The orbit to draw a terrain from, whose opening view is `home`. One that is about to be replaced keeps its last. */
  follow(terrain: Terrain, home: Orbit): Orbit {
    const framing = framingOf(terrain);
    const last = this.#shown?.framing === framing ? this.#shown : undefined;
    if (framing !== framingOf(this.#store.state)) return last?.orbit ?? home;
    // An edit can move the opening view. The camera stays where it was, and so becomes part of the link.
    const orbit = this.#store.state.orbit ?? last?.home ?? home;
    this.#shown = { framing, home, orbit };
    const own = isAlike(orbit, home) ? undefined : orbit;
    if (own !== this.#store.state.orbit) this.#store.set({ orbit: own });
    return orbit;
  }

  /** Makes the view on screen the recipe's opening view, as a step to undo. */
  saveInRecipe(): void {
    const { state } = this.#store;
    if (state.orbit && this.#shown?.framing === framingOf(state))
      this.#store.edit({ recipe: withCamera(state, state.orbit, this.#shown.home) });
  }

  /** From the eye to what it circles. It is NaN until a terrain has been drawn with a camera. */
  get distance(): number {
    return this.#shown?.orbit.distance ?? NaN;
  }

  approach(target: Vec3, distance: number): void {
    this.#change(() => ({ target, distance }));
  }

  press(event: KeyboardEvent): boolean {
    return pressedAs(this, event);
  }

  turn(x: number, y: number): void {
    this.#change(({ yaw, pitch }) => ({
      yaw: yaw - x * RADIANS_PER_PIXEL,
      pitch: tilted(pitch, y * RADIANS_PER_PIXEL),
    }));
  }

  /** Moves the target so that what is there follows the pointer. */
  slide(x: number, y: number): void {
    const { clientWidth, clientHeight } = element('picture', HTMLElement);
    if (clientWidth * clientHeight === 0) return;
    this.#change((orbit) => {
      const { right, up } = axesOf(orbit);
      const halfHeight = halfPicture(orbitCamera(orbit), clientWidth / clientHeight)[1];
      const perPixel = (2 * orbit.distance * halfHeight) / clientHeight;
      return { target: moved(moved(orbit.target, right, -x * perPixel), up, y * perPixel) };
    });
  }

  zoom(factor: number): void {
    this.#change(({ distance }, home) => {
      const [farthest, nearest] = ZOOM_RANGE.map(
        (zoom) => (home.distance * lookOf(this.#store.state.recipe).camera.zoom) / zoom,
      );
      return { distance: Math.min(farthest, Math.max(nearest, distance / factor)) };
    });
  }

  #change(change: (orbit: Orbit, home: Orbit) => Partial<Orbit>): void {
    const { state } = this.#store;
    if (this.#shown?.framing !== framingOf(state)) return;
    const { home } = this.#shown;
    const orbit = state.orbit ?? home;
    this.#store.set({ orbit: { ...orbit, ...change(orbit, home) } });
  }
}
