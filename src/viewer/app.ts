import { blaming, messageOf } from '../errors.js';
import { readRecipe, requireRecipeSize, writeRecipe } from '../io/recipe-file.js';
import { GridScene } from '../render/grid-scene.js';
import type { ViewMode } from '../render/renderer.js';
import type { Scene } from '../render/scene.js';
import { presetOf } from './address.js';
import { Editor } from './editor.js';
import { download } from './files.js';
import type { Director, Subject } from './frame-loop.js';
import { gridSubject } from './grid-subject.js';
import { OrbitControls } from './orbit-controls.js';
import { say } from './page.js';
import { Verifier } from './verifier.js';

/** After a longer gap, as in a hidden tab, the animation goes on from where it was. */
const LONGEST_STEP_SECONDS = 2;

/** What the user has chosen, and what the buttons do. */
export class App implements Director {
  readonly editor = new Editor();
  readonly controls: OrbitControls;
  /** Settings that are not part of the recipe. */
  readonly view = { mode: 'lit' as ViewMode, time: 0, playing: !matchMedia('(prefers-reduced-motion)').matches };
  subject: Subject;
  readonly #verifier = new Verifier();
  #scene: Scene | undefined;
  /** The place that the camera was last framed for. */
  #framed = '';

  constructor(canvas: HTMLCanvasElement) {
    const { editor } = this;
    const subject = (): Subject => gridSubject(editor.state.field, editor.state.sizeGiven);
    this.controls = new OrbitControls(canvas);
    this.subject = subject();
    editor.onChange((change) => {
      this.subject = subject();
      if (change === 'load') this.#framed = '';
    });
  }

  direct(scene: Scene, elapsedSeconds: number): ReturnType<Director['direct']> {
    const { view } = this;
    const { extent, center } = this.editor.state.recipe.grid;
    const place = [extent, center].join();
    this.controls.home = scene.home;
    if (place !== this.#framed) this.controls.reset();
    this.#framed = place;
    this.#scene = scene;

    // The reference takes seconds, so the error view holds the time still, and shows the lit ground until it is done.
    if (view.playing && view.mode !== 'error') view.time += Math.min(elapsedSeconds, LONGEST_STEP_SECONDS);
    const waiting =
      view.mode === 'error' &&
      !(scene instanceof GridScene && !scene.isStale(view.time) && this.#verifier.hasErrors(scene));
    return { camera: this.controls.camera, mode: waiting ? 'lit' : view.mode, time: view.time };
  }

  verify(): void {
    if (this.#scene instanceof GridScene) void this.#verifier.verify(this.#scene);
    else say('task', 'There is no GPU result to verify.');
  }

  save(): void {
    const { recipe } = this.editor.state;
    download(`${presetOf(recipe) ?? 'terrain'}.json`, writeRecipe(recipe));
  }

  async open([file]: File[]): Promise<void> {
    try {
      blaming(file.name, () => requireRecipeSize(file.size));
      const bytes = new Uint8Array(await file.arrayBuffer());
      this.editor.apply(
        blaming(file.name, () => readRecipe(bytes)),
        'load',
        { sizeGiven: false },
      );
    } catch (error) {
      say('input', messageOf(error));
    }
  }
}
