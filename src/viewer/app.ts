import { GridScene } from '../render/grid-scene.js';
import type { Scene, ViewMode } from '../render/scene.js';
import { Editor } from './editor.js';
import type { Director, Subject } from './frame-loop.js';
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
  readonly controls: OrbitControls;
  /** Settings that are not part of the recipe. */
  readonly view = { mode: 'lit' as ViewMode, time: 0, playing: !matchMedia('(prefers-reduced-motion)').matches };
  subject: Subject;
  /** What the last frame showed. */
  scene: Scene | undefined;
  readonly #verifier = new Verifier();
  #framing = '';

  constructor(canvas: HTMLCanvasElement) {
    let loads = 0;
    const subject = (): Subject => {
      const { field, sizeGiven, mesh } = this.editor.state;
      return mesh ? meshSubject(field, mesh, loads) : gridSubject(field, sizeGiven, loads);
    };
    this.controls = new OrbitControls(canvas);
    this.subject = subject();
    this.editor.onChange((change) => {
      if (change === 'load') loads++;
      this.subject = subject();
    });
  }

  direct(scene: Scene, { framing }: Subject, elapsedSeconds: number): ReturnType<Director['direct']> {
    const { view, controls } = this;
    controls.home = scene.home;
    if (framing !== this.#framing) controls.reset();
    this.#framing = framing;
    this.scene = scene;

    // The reference takes seconds, so the error view holds the time still, and shows the lit ground until it is done.
    const checking = view.mode === 'error' && scene instanceof GridScene;
    if (view.playing && !checking) view.time += Math.min(elapsedSeconds, LONGEST_STEP_SECONDS);
    const waiting = checking && (scene.isStale(view.time) || !this.#verifier.hasErrors(scene));
    return { camera: controls.camera, mode: waiting ? 'lit' : view.mode, time: view.time };
  }

  verify(): void {
    if (this.scene instanceof GridScene) void this.#verifier.verify(this.scene);
    else say('task', 'Verify checks a grid on the GPU, and none is showing.');
  }
}
