import { messageOf } from '../errors.js';
import type { Gpu } from '../gpu/adapter.js';
import type { FrameTimes } from '../gpu/frame-timer.js';
import type { Camera } from '../render/camera.js';
import type { Scene, ViewMode } from '../render/scene.js';
import type { Tint } from '../render/tint.js';
import type { Forest } from '../scatter/forest/forest.js';
import type { Hud } from './hud.js';
import { dismiss, say } from './messages.js';
import { setStanding } from './page.js';
import { Painter } from './painter.js';
import { Presenter } from './presenter.js';
import { samplesOf, type Quality } from './quality.js';
import { SceneLoader } from './scene-loader.js';
import type { Subject } from './subject.js';
import { nextAnimationFrame, wait } from './timing.js';

/** What one picture shows of a scene, and from where. */
export interface View {
  readonly camera: Camera;
  readonly mode: ViewMode;
  readonly time: number;
  readonly tint?: Tint;
  readonly forest?: Forest;
  /** Changes when more of the forest has grown. */
  readonly growth?: number;
  /** In flight: above 0 while coarser ground stands in for erosion that is still to come. */
  readonly coarseness?: number;
  /** Whether there is nothing to draw yet, so that the last picture stays. */
  readonly waiting?: boolean;
}

/** Decides what each frame shows. */
export interface Director {
  /** While there is none, the last one stays on screen. */
  readonly subject: Subject | undefined;
  /** The modes to compile: the chosen one, and any that stands in for it. */
  readonly modes: readonly ViewMode[];
  readonly quality: Quality;
  /** No frame is drawn while this is true. */
  readonly resting: boolean;
  /** Whether it is at work on something that the picture will show. */
  readonly busy: boolean;
  /** The view, after whatever the user did in these seconds. */
  steer(scene: Scene, subject: Subject, seconds: number): View;
  /** The view, after time has run on by these seconds if it is playing. */
  play(scene: Scene, subject: Subject, seconds: number): View;
  /** A picture of this scene, which may be the subject's stand-in, is on its way to the screen. */
  presented(scene: Scene, subject: Subject, view: View): void;
  /** The subject's scene could not be made. */
  refuse(subject: Subject, error: unknown): void;
}

/** Runs the frames of one device, from its first to its loss: each loads what the director wants, and paints it. */
export class FrameLoop {
  presented = false;
  outOfMemory = false;
  readonly #gpu: Gpu;
  readonly #canvas: HTMLCanvasElement;
  readonly #hud: Hud;
  readonly #loader: SceneLoader;
  readonly #painter: Painter;
  /** What stands in for the subject until the first picture has been presented. */
  #plainer: Subject | undefined;
  #lost = false;

  constructor(gpu: Gpu, canvas: HTMLCanvasElement, hud: Hud) {
    const { device } = gpu;
    const presenter = new Presenter(device, canvas);
    this.#gpu = gpu;
    this.#canvas = canvas;
    this.#hud = hud;
    this.#loader = new SceneLoader(gpu, presenter.renderer);
    this.#painter = new Painter(gpu, presenter, this.#loader, hud, (times) => this.#finished(times));
    void device.lost.then(() => (this.#lost = true));
    device.onuncapturederror = ({ error }) => {
      if (!(error instanceof GPUOutOfMemoryError)) return this.#report(`The GPU reported an error: ${error.message}`);
      // Which object failed is not known, so all of them go, and the display starts again.
      this.outOfMemory = this.#lost = true;
      device.destroy();
    };
  }

  async run(director: Director): Promise<void> {
    let last = await nextAnimationFrame();
    while (!this.#lost) {
      const now = await nextAnimationFrame();
      await this.#load(director);
      // The old scene's next frame may take long, and the picture is out of date meanwhile.
      if (this.#loader.busy || director.busy) this.#canvas.ariaBusy = 'true';
      try {
        if (!director.resting) await this.#painter.step(director, now, (now - last) / 1000);
      } catch (error) {
        this.#painter.giveUp();
        this.#report(error);
      }
      const busy = String(this.#loader.busy || this.#painter.rough || director.busy || !director.subject);
      if (this.#canvas.ariaBusy !== busy) this.#canvas.ariaBusy = busy;
      last = now;
    }
    this.#loader.destroy();
    this.#canvas.ariaBusy = 'false';
  }

  #finished(times: FrameTimes): void {
    if (this.#lost) return;
    this.#hud.add(times);
    this.presented = true;
    setStanding({ presented: true });
  }

  #report(error: unknown): void {
    if (!this.#lost) say('gpu', messageOf(error));
  }

  async #load(director: Director): Promise<void> {
    const { modes, quality } = director;
    const plainer = this.presented ? undefined : (this.#plainer ??= director.subject?.plainer?.());
    const subject = plainer ?? director.subject;
    const old = this.#loader.loaded;
    const loading = this.#loader.load(subject, { modes, samples: samplesOf(quality, this.#gpu.software) })?.then(
      () => {
        const { loaded } = this.#loader;
        if (!loaded || loaded.subject === old?.subject) return;
        this.#hud.describe(this.#gpu.name, loaded.subject.vertices ?? loaded.scene.vertices, loaded.subject.note);
        dismiss('gpu');
      },
      (error: unknown) => {
        // The subject itself then shows, or says what is wrong.
        if (plainer) this.#plainer = director.subject;
        if (this.#lost || !subject || subject === old?.subject) this.#report(error);
        else director.refuse(subject, error);
      },
    );
    // An edit that changes only numbers is loaded at once. While anything more is made, the old scene goes on moving.
    if (loading) await Promise.race([loading, wait()]);
  }
}
