import { orbitCamera } from '../render/camera.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { GridScene } from '../render/grid/scene.js';
import type { Scene, ViewMode } from '../render/scene.js';
import { showBenchmark } from './benchmarking.js';
import { Editor } from './editor.js';
import { flightSubject } from './flight-subject.js';
import { FlyControls } from './fly-controls.js';
import type { Director, View } from './frame-loop.js';
import { watchInput } from './gestures.js';
import { gridSubject } from './grid-subject.js';
import { meshSubject } from './mesh-subject.js';
import { OrbitControls } from './orbit-controls.js';
import { say } from './page.js';
import type { Quality } from './quality.js';
import type { Subject } from './subject.js';
import { Verifier } from './verifier.js';

/** After a longer gap, as in a hidden tab, the animation goes on from where it was. */
const LONGEST_STEP_SECONDS = 2;

/** Turns what the user has chosen into what each frame shows. */
export class App implements Director {
  readonly editor = new Editor();
  readonly orbit: OrbitControls;
  readonly flight = new FlyControls();
  /** Settings that are not part of the recipe. */
  readonly view = { mode: 'lit' as ViewMode, time: 0, playing: !matchMedia('(prefers-reduced-motion)').matches };
  subject: Subject;
  resting = false;
  /** What the last frame showed. */
  scene: Scene | undefined;
  readonly #verifier = new Verifier();
  #framing = '';
  #verifyAsked = false;

  constructor(canvas: HTMLCanvasElement) {
    let loads = 0;
    const subject = (): Subject => {
      const { field, sizeGiven, mesh, flying } = this.editor.state;
      if (mesh) return meshSubject(field, mesh, loads);
      return flying ? flightSubject(field, sizeGiven, loads) : gridSubject(field, loads);
    };
    this.orbit = new OrbitControls(canvas);
    watchInput(canvas, () => (this.scene instanceof ClipmapScene ? this.flight : this.orbit));
    this.subject = subject();
    this.editor.onChange((change) => {
      if (change === 'load') loads++;
      this.subject = subject();
    });
  }

  get modes(): ViewMode[] {
    return this.view.mode === 'error' ? ['lit', 'error'] : [this.view.mode];
  }

  get quality(): Quality {
    return this.editor.quality;
  }

  steer(scene: Scene, { framing }: Subject, seconds: number): View {
    this.scene = scene;
    if (framing !== this.#framing) {
      this.goHome();
      this.flight.pose = this.editor.pose ?? this.flight.pose;
    }
    this.#framing = framing;
    // While a stand-in shows, the grid does not hold its field yet.
    if (this.#verifyAsked && scene instanceof GridScene && scene.grid.contents?.field === scene.field) {
      this.#verifyAsked = false;
      void this.#verifier.verify(scene);
    }
    return this.#viewAfter(scene, seconds);
  }

  play(scene: Scene, seconds: number): View {
    const { view } = this;
    // The reference takes seconds, so the error view holds the time still.
    if (view.playing && view.mode !== 'error') view.time += Math.min(seconds, LONGEST_STEP_SECONDS);
    return this.#viewAfter(scene, 0);
  }

  goHome(): void {
    const home = this.scene?.home;
    if (!home) return;
    this.orbit.reset(home);
    this.flight.pose = orbitCamera(home);
  }

  verify(): void {
    if (this.scene instanceof GridScene) this.#verifyAsked = true;
    else say('task', 'Verify checks a grid on the GPU, and none is showing.');
  }

  /** The picture rests meanwhile, so that it takes none of the GPU's time. */
  benchmark(): void {
    if (this.resting) return;
    this.resting = true;
    void showBenchmark().finally(() => (this.resting = false));
  }

  #viewAfter(scene: Scene, seconds: number): View {
    const { flight } = this;
    const { mode, time } = this.view;
    // The lit ground shows until the errors are known.
    const waiting =
      mode === 'error' && scene instanceof GridScene && (scene.isStale(time) || !this.#verifier.hasErrors(scene));
    const shown = { mode: waiting ? 'lit' : mode, time };
    if (!(scene instanceof ClipmapScene)) return { ...shown, camera: this.orbit.camera };

    flight.advance(scene, seconds, time);
    // While the next scene is being made, the address is already that one's.
    if (this.#framing === this.subject.framing) this.editor.setPose(flight.pose);
    return { ...shown, camera: flight.camera };
  }
}
