import { messageOf } from '../errors.js';
import { orbitCamera, type Camera } from '../render/camera.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { GridScene } from '../render/grid/scene.js';
import type { Scene, ViewMode } from '../render/scene.js';
import { isAlike } from './alike.js';
import { showBenchmark } from './benchmarking.js';
import { FlyControls } from './camera/fly-controls.js';
import { OrbitControls } from './camera/orbit-controls.js';
import type { Director, Shot } from './display/director.js';
import { flightSize, flightSubject } from './flight-subject.js';
import type { CameraControls } from './gestures.js';
import { shortestSize } from './grid-size.js';
import { gridSubject } from './grid-subject.js';
import { meshSubject } from './mesh-subject.js';
import { say } from './messages.js';
import { FacePicker } from './picking/face-picker.js';
import { Planter } from './planting/planter.js';
import type { Quality } from './quality.js';
import { Refiner } from './refining/refiner.js';
import { MaskTint } from './shaping/mask-tint.js';
import { LayerSelection } from './shaping/selection.js';
import { Shaper } from './shaping/shaper.js';
import { isRefining, isSameTerrain, subdividedOf, TERRAIN, terrainOf, type State } from './state.js';
import type { Store } from './store.js';
import type { Subject } from './subject.js';
import { Lane } from './tasks.js';
import { canVerify, Verifier } from './verifier.js';

/** A mesh has none until it is subdivided, and land none until its height maps are read and its erosion is begun. */
function subjectOf(state: State, old?: Subject): Subject | undefined {
  if (state.readingMaps) return undefined;
  const [terrain, subdivided] = [terrainOf(state), subdividedOf(state)];
  if (terrain.mesh) return subdivided && meshSubject(terrain, subdivided);
  const land = terrain.field.erosions.length > 0 ? state.refined : { terrain, field: terrain.field };
  if (!land) return undefined;
  if (land.terrain === old?.terrain && land.field === old.field) return old;
  return (land.terrain.flying ? flightSubject : gridSubject)(land.terrain, land.field);
}

/** Turns the state into what each frame on the GPU shows, and holds the actions of the buttons. */
export class App implements Director {
  readonly store: Store;
  readonly orbit: OrbitControls;
  readonly flight: FlyControls;
  readonly selection: LayerSelection;
  readonly shaper: Shaper;
  readonly facePicker: FacePicker;
  subject: Subject | undefined;
  /** What the last frame on the GPU showed, and from where. */
  scene: Scene | undefined;
  camera: Camera | undefined;
  readonly #maskTint: MaskTint;
  readonly #refiner: Refiner;
  readonly #planter = new Planter();
  readonly #verifier: Verifier;
  readonly #benchmark = new Lane('benchmark');
  #verifyAsked = false;
  /** Whether the last picture had all of its erosion. */
  #whole = false;

  constructor(store: Store) {
    this.store = store;
    this.orbit = new OrbitControls(store);
    this.flight = new FlyControls(store);
    this.selection = new LayerSelection(store);
    this.shaper = new Shaper(store, this.selection);
    this.facePicker = new FacePicker(store);
    this.#maskTint = new MaskTint(store, this.selection);
    this.#refiner = new Refiner(store);
    this.#verifier = new Verifier(store);
    this.subject = subjectOf(store.state);
    store.watch(
      [...TERRAIN, 'subdivided', 'readingMaps', 'refined'],
      (state) => (this.subject = subjectOf(state, this.subject)),
    );
    store.watch(TERRAIN, () => (this.#verifyAsked = false));
    store.watch(['adapter'], ({ adapter }) => adapter === 'none' && (this.scene = this.camera = undefined));
  }

  get controls(): CameraControls {
    return this.scene instanceof ClipmapScene ? this.flight : this.orbit;
  }

  /** In flight, the eye's height above the ground or the water. */
  get altitude(): number {
    return this.flight.altitude;
  }

  get modes(): ViewMode[] {
    const { view } = this.store.state;
    return view === 'error' ? ['lit', 'error'] : [view];
  }

  get quality(): Quality {
    return this.store.state.quality;
  }

  /** The picture rests during the benchmark, so that it takes none of the GPU's time. */
  get resting(): boolean {
    return this.#benchmark.busy;
  }

  get busy(): boolean {
    return this.#maskTint.busy || this.#planter.busy || this.#refining;
  }

  /** Whether the last frame showed less than the state's own land, with all its erosion. */
  get #refining(): boolean {
    const { state } = this.store;
    const { scene } = this;
    const isBehind = state.refined !== undefined && state.refined.field !== scene?.field;
    return isRefining(state) || isBehind || (scene instanceof ClipmapScene && scene.coarseness > 0);
  }

  steer(scene: Scene, subject: Subject, seconds: number): Shot {
    this.scene = scene;
    this.store.shown = subject.terrain;
    if (scene instanceof ClipmapScene) scene.refine(seconds);
    const isFinished = (): boolean =>
      isSameTerrain(subject.terrain, this.store.state) && this.#whole && !this.#refining;
    if (this.#verifyAsked && isFinished() && canVerify(scene)) {
      this.#verifyAsked = false;
      this.#verifier.verify(scene);
    }
    const shot = this.#shotAfter(scene, subject, seconds);
    this.#refiner.showBehind(this.#refining);
    return shot;
  }

  play(scene: Scene, subject: Subject, seconds: number): Shot {
    this.store.tick(seconds);
    return this.#shotAfter(scene, subject, 0);
  }

  presented(scene: Scene, { terrain }: Subject, { camera }: Shot): void {
    this.shaper.seeFrom(terrain.mesh ? undefined : camera);
    const whole = !this.#refining;
    // A flight gets its own tiles, so the state does not hear of them otherwise.
    if (whole && !this.#whole && scene instanceof ClipmapScene) this.#refiner.redraft();
    this.#whole = whole;
    const { state } = this.store;
    let drawnSize: State['drawnSize'];
    if (scene instanceof ClipmapScene) drawnSize = flightSize({ ...state, ...terrain });
    if (scene instanceof GridScene) drawnSize = shortestSize([scene.grid.columns, scene.grid.rows]);
    if (!isAlike(drawnSize, state.drawnSize)) this.store.set({ drawnSize });
  }

  refuse(subject: Subject, error: unknown): void {
    if (subject !== this.subject) return;
    this.store.goBack();
    say(subject === this.subject ? 'gpu' : 'input', messageOf(error));
  }

  goHome(): void {
    this.store.set(this.store.state.flying ? { pose: undefined } : { orbit: undefined });
  }

  /** Verifies the next frame that the GPU has computed in full. */
  verify(): void {
    this.#verifyAsked = true;
  }

  benchmark(): void {
    if (!this.#benchmark.busy) void this.#benchmark.run(showBenchmark);
  }

  #shotAfter(scene: Scene, { terrain }: Subject, seconds: number): Shot {
    const { view, time } = this.store.state;
    // The lit ground shows until the errors are known.
    const awaitsErrors =
      view === 'error' &&
      scene instanceof GridScene &&
      (this.#refining || scene.isStale(time) || !this.#verifier.hasErrors(scene));
    this.camera =
      scene instanceof ClipmapScene
        ? this.flight.follow(terrain, scene, seconds)
        : orbitCamera(this.orbit.follow(terrain, scene.home));
    const tint = terrain.mesh ? undefined : this.#maskTint.follow();
    const mode = awaitsErrors ? 'lit' : view;
    const forest = this.#planter.follow(terrain, scene, this.camera, view === 'lit' && !isRefining(this.store.state));
    const seen = { mode, time, camera: this.camera, tint, forest, growth: this.#planter.growth };
    if (!(scene instanceof ClipmapScene) || scene.field.erosions.length === 0) return seen;
    scene.follow(this.camera, 1, time);
    return { ...seen, coarseness: scene.coarseness, waiting: scene.waiting };
  }
}
