import { messageOf } from '../../errors.js';
import type { Gpu } from '../../gpu/adapter.js';
import type { FrameTimes } from '../../gpu/frame-timer.js';
import { dismiss, say } from '../messages.js';
import { setStanding } from '../page.js';
import { samplesOf } from '../quality.js';
import type { Subject } from '../subject.js';
import { nextAnimationFrame, wait } from '../timing.js';
import type { Director } from './director.js';
import type { Hud } from './hud.js';
import { Painter } from './painter.js';
import { Presenter } from './presenter.js';
import { SceneLoader } from './scene-loader.js';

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
