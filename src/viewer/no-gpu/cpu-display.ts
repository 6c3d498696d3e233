// The picture where there is no GPU: a terrain from above, or a mesh that can be turned.
import { messageOf } from '../../errors.js';
import { isAnimated } from '../../field/field.js';
import { createDraft } from '../../field/drafts.js';
import { lookOf } from '../../recipe/look.js';
import { applyOverrides, shrunkSize } from '../../recipe/overrides.js';
import { orbitCamera } from '../../render/camera.js';
import { meshHome } from '../../render/mesh/scene.js';
import { colorsAtVertices } from '../../render/mesh/skin.js';
import type { App } from '../app.js';
import { areaCenterOf } from '../camera/figures.js';
import { drawFlatMap } from '../flat-map.js';
import { watchKeys, watchPointers, type CameraControls } from '../gestures.js';
import { shortestSize } from '../grid-size.js';
import type { Shape } from '../mesh-work.js';
import { say } from '../messages.js';
import { putImage, setStanding } from '../page.js';
import { CPU_SIDE } from '../refining/steps.js';
import { isRefining, isRunning, subdividedOf, TERRAIN, terrainOf, type MeshChoice, type State } from '../state.js';
import { inWorker } from '../tasks.js';
import { nextAnimationFrame, wait } from '../timing.js';
import { MapControls } from './map-controls.js';
import { drawShape } from './mesh-picture.js';

/** The longest side of a map while things move, and once they have been still for some milliseconds. */
const [MOVING_SIDE, RESTING_SIDE, REST_MS] = [256, CPU_SIDE, 250];

/** After each picture the page has this many times as long to itself. */
const BREATHING_ROOM = 2;

const DRAWN = [...TERRAIN, 'subdivided', 'refined', 'readingMaps', 'view', 'time', 'orbit', 'pose'] as const;

class CpuDisplay {
  readonly #canvas: HTMLCanvasElement;
  readonly #app: App;
  #changedAt = -Infinity;
  /** Whether the canvas shows the state, and if so whether at the size for moving. */
  #picture: 'stale' | 'rough' | 'sharp' = 'stale';
  #shape: { of: unknown[]; shape: Shape } | undefined;
  #displacing = new AbortController();

  constructor(canvas: HTMLCanvasElement, app: App) {
    this.#canvas = canvas;
    this.#app = app;
    app.store.watch(DRAWN, () => this.#outdate());
    app.store.watch(['mesh'], () => this.#displacing.abort());
    new ResizeObserver(() => app.store.state.mesh && this.#outdate()).observe(canvas);
  }

  async run(): Promise<never> {
    const { store } = this.#app;
    for (let last = performance.now(); ;) {
      await nextAnimationFrame();
      const start = performance.now();
      store.tick((start - last) / 1000);
      last = start;
      const moving = isRunning(store.state) || start - this.#changedAt < REST_MS;
      if (this.#picture === 'sharp' || (this.#picture === 'rough' && moving)) continue;
      const busyMs = await this.#draw(store.state, moving);
      this.#canvas.ariaBusy = String(this.#isBusy());
      await wait(BREATHING_ROOM * busyMs);
    }
  }

  #isBusy(): boolean {
    const { state } = this.#app.store;
    return (
      this.#picture !== 'sharp' ||
      isRefining(state) ||
      state.readingMaps ||
      (state.mesh !== undefined && !subdividedOf(state))
    );
  }

  #outdate(): void {
    this.#changedAt = performance.now();
    this.#picture = 'stale';
    this.#canvas.ariaBusy = 'true';
  }

  /** Gives the milliseconds for which it held the page's thread. */
  async #draw(state: State, moving: boolean): Promise<number> {
    const { store } = this.#app;
    const { signal } = (this.#displacing = new AbortController());
    this.#picture = moving && !state.mesh ? 'rough' : 'sharp';
    if (state.readingMaps || (state.mesh && !subdividedOf(state))) return 0;
    try {
      const shape = state.mesh && (await this.#shapeOf(state, state.mesh, signal));
      const start = performance.now();
      if (shape) this.#drawMesh(state, shape);
      else this.#drawMap(state, moving ? MOVING_SIDE : RESTING_SIDE);
      store.shown = terrainOf(state);
      setStanding({ presented: true });
      return performance.now() - start;
    } catch (error) {
      if (signal.aborted) return 0;
      store.goBack();
      say('input', messageOf(error));
      return 0;
    }
  }

  #drawMap(state: State, side: number): void {
    const { recipe, time, view } = state;
    const field = createDraft(applyOverrides(recipe, { center: areaCenterOf(state) }), state.field);
    drawFlatMap(this.#canvas, field, time, view === 'normal' || view === 'slope' ? view : 'shaded', side);
    this.#canvas.className = 'hillshade';
    this.#shape = undefined;
    this.#app.store.set({ drawnSize: shortestSize(shrunkSize(recipe.grid.size, side)) });
  }

  async #shapeOf({ recipe, field, view, time }: State, mesh: MeshChoice, signal: AbortSignal): Promise<Shape> {
    const applied = view === 'before' ? undefined : recipe;
    const of = [mesh, applied, applied && isAnimated(field) && time];
    if (!this.#shape?.of.every((each, index) => each === of[index]))
      this.#shape = { of, shape: await inWorker('displacedShape', [mesh, applied, time], { signal }) };
    return this.#shape.shape;
  }

  #drawMesh(state: State, shape: Shape): void {
    const canvas = this.#canvas;
    const look = lookOf(state.recipe);
    const { rings, skin } = subdividedOf(state) ?? {};
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!rings || width * height === 0) return;
    const camera = orbitCamera(this.#app.orbit.follow(state, meshHome(look, rings)));
    const image = new ImageData(width, height);
    const own = skin && state.view === 'lit' && look.texture !== false ? colorsAtVertices(skin) : undefined;
    drawShape(image, shape, camera, state.view === 'normal' ? undefined : look, own);
    canvas.className = '';
    putImage(canvas, image);
    this.#app.store.set({ drawnSize: undefined });
  }
}

/** Takes the place of the GPU's canvas for good. `reason` says why there is no GPU. */
export function runCpuDisplay(gpuCanvas: HTMLCanvasElement, app: App, reason: string): Promise<never> {
  // A canvas that has had a WebGPU context can have no other.
  const canvas = gpuCanvas.cloneNode() as HTMLCanvasElement;
  canvas.ariaBusy = 'true';
  gpuCanvas.replaceWith(canvas);
  const map = new MapControls(app.store, canvas);
  const controls = (): CameraControls => (app.store.state.mesh ? app.orbit : map);
  watchPointers(canvas, controls);
  watchKeys(controls);
  say(
    'gpu',
    `${reason} Until then the CPU draws: a terrain as a hillshade from above, and a mesh without shadows. Exports are the same.`,
  );
  return new CpuDisplay(canvas, app).run();
}
