import { orbitCamera } from '../render/camera.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { GridScene } from '../render/grid/scene.js';
import type { Scene, ViewMode } from '../render/scene.js';
import { showBenchmark } from './benchmarking.js';
import { Editor } from './editor.js';
import { flightSubject } from './flight-subject.js';
import { FlyControls } from './fly-controls.js';
import type { Director, Subject } from './frame-loop.js';
import { watchInput } from './gestures.js';
import { gridSubject } from './grid-subject.js';
import { meshSubject } from './mesh-subject.js';
import { OrbitControls } from './orbit-controls.js';
import { say } from './page.js';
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

  constructor(canvas: HTMLCanvasElement) {
    let loads = 0;
    const subject = (): Subject => {
      const { field, sizeGiven, mesh, flying } = this.editor.state;
      return mesh ? meshSubject(field, mesh, loads) : (flying ? flightSubject : gridSubject)(field, sizeGiven, loads);
    };
    this.orbit = new OrbitControls(canvas);
    watchInput(canvas, () => (this.scene instanceof ClipmapScene ? this.flight : this.orbit));
    this.subject = subject();
    this.editor.onChange((change) => {
      if (change === 'load') loads++;
      this.subject = subject();
    });
  }

  direct(scene: Scene, { framing }: Subject, elapsedSeconds: number): ReturnType<Director['direct']> {
    const { view, flight } = this;
    this.scene = scene;
    if (framing !== this.#framing) {
      this.goHome();
      flight.pose = this.editor.pose ?? flight.pose;
    }
    this.#framing = framing;

    // The reference takes seconds, so the error view holds the time still, and shows the lit ground until it is done.
    const checking = view.mode === 'error' && scene instanceof GridScene;
    if (view.playing && !checking) view.time += Math.min(elapsedSeconds, LONGEST_STEP_SECONDS);
    const waiting = checking && (scene.isStale(view.time) || !this.#verifier.hasErrors(scene));
    const shown = { mode: waiting ? 'lit' : view.mode, time: view.time };
    if (!(scene instanceof ClipmapScene)) return { ...shown, camera: this.orbit.camera };

    flight.advance(scene, elapsedSeconds, view.time);
    // While the next scene is being made, the address is already that one's.
    if (framing === this.subject.framing) this.editor.setPose(flight.pose);
    return { ...shown, camera: flight.camera };
  }

  goHome(): void {
    const home = this.scene?.home;
    if (!home) return;
    this.orbit.reset(home);
    this.flight.pose = orbitCamera(home);
  }

  verify(): void {
    if (this.scene instanceof GridScene) void this.#verifier.verify(this.scene);
    else say('task', 'Verify checks a grid on the GPU, and none is showing.');
  }

  /** The picture rests meanwhile, so that it takes none of the GPU's time. */
  benchmark(): void {
    if (this.resting) return;
    this.resting = true;
    void showBenchmark().finally(() => (this.resting = false));
  }
}
