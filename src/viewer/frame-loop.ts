import { messageOf } from '../errors.js';
import { isFlowing } from '../field/rivers.js';
import type { Gpu } from '../gpu/adapter.js';
import { FrameTimer } from '../gpu/frame-timer.js';
import type { Camera } from '../render/camera.js';
import type { Scene, ViewMode } from '../render/scene.js';
import type { Tint } from '../render/tint.js';
import type { Forest } from '../scatter/forest/forest.js';
import { Governor, type Drawing } from './governor.js';
import type { Hud } from './hud.js';
import { dismiss, say } from './messages.js';
import { setStanding } from './page.js';
import { Presenter } from './presenter.js';
import { samplesOf, type Quality, type Screen } from './quality.js';
import { SceneLoader, type Loaded } from './scene-loader.js';
import { framingOf } from './state.js';
import type { Subject } from './subject.js';

export interface View {
  readonly camera: Camera;
  readonly mode: ViewMode;
  readonly time: number;
  readonly tint?: Tint;
  readonly forest?: Forest;
  /** Changes when more of that has arrived. */
  readonly growth?: number;
  /** In flight: see `ClipmapScene`. */
  readonly coarseness?: number;
  /** Whether there is nothing to draw yet, so that the last picture stays. */
  readonly waiting?: boolean;
}

/** Decides what each frame shows. */
export interface Director {
  /** While there is none, the last one stays on screen. */
  readonly subject: Subject | undefined;
  /** Those that a view may have, until the user chooses another. */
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

/** All that decides what a picture shows. */
interface Choices {
  readonly loaded: Loaded;
  readonly screen: Screen;
  readonly quality: Quality;
  readonly view: View;
}

/** A picture that is under way. */
interface Frame {
  readonly scene: Scene;
  readonly view: View;
  readonly drawing: Drawing;
  /** The milliseconds of the compute, and of each stripe that has been submitted. */
  readonly compute: Promise<number>;
  readonly stripes: Promise<number>[];
}

/** Turns a scene to the view, and says whether it must be computed for that. */
function isStale(scene: Scene, { screen, view }: Choices): boolean {
  scene.follow?.(view.camera, screen.width / screen.height, view.time);
  return scene.isStale(view.time);
}

function nextAnimationFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Runs the frames of one device, from its first to its loss. */
export class FrameLoop {
  presented = false;
  outOfMemory = false;
  readonly #gpu: Gpu;
  readonly #canvas: HTMLCanvasElement;
  readonly #hud: Hud;
  readonly #presenter: Presenter;
  readonly #loader: SceneLoader;
  readonly #governor: Governor;
  readonly #timer: FrameTimer;
  /** How things stood at the last animation frame. What differs at the next is the user's doing. */
  #seen: Choices | undefined;
  #frame: Frame | undefined;
  #sketch: Subject | undefined;
  /** Resolves when the GPU has finished the last frame. */
  #finishing: Promise<void> | undefined;
  /** Seconds that have passed while a picture was under way. */
  #unplayed = 0;
  /** The time of the last picture that was begun. */
  #begunAt = 0;
  /** The growth of the forest in that picture. */
  #growth: number | undefined;
  /** Whether the picture on the canvas will be sharpened. */
  #rough = false;
  #lost = false;

  constructor(gpu: Gpu, canvas: HTMLCanvasElement, hud: Hud) {
    const { device, software } = gpu;
    this.#gpu = gpu;
    this.#canvas = canvas;
    this.#hud = hud;
    this.#presenter = new Presenter(device, canvas);
    this.#loader = new SceneLoader(gpu, this.#presenter.renderer);
    this.#governor = new Governor(software);
    // A software adapter is slow enough for the wall clock, and answers sooner with one frame in flight.
    this.#timer = new FrameTimer(device, { gpuClock: !software && device.features.has('timestamp-query') });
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
        const { loaded } = this.#loader;
        if (loaded && !director.resting) await this.#step(director, loaded, now, (now - last) / 1000);
      } catch (error) {
        this.#frame = undefined;
        this.#rough = false;
        this.#report(error);
      }
      const busy = String(this.#loader.busy || this.#rough || director.busy || !director.subject);
      if (this.#canvas.ariaBusy !== busy) this.#canvas.ariaBusy = busy;
      last = now;
    }
    this.#canvas.ariaBusy = 'false';
  }

  #report(error: unknown): void {
    if (!this.#lost) say('gpu', messageOf(error));
  }

  async #load(director: Director): Promise<void> {
    const { modes, quality } = director;
    const sketch = this.presented ? undefined : (this.#sketch ??= director.subject?.sketch?.());
    const subject = sketch ?? director.subject;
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
        if (sketch) this.#sketch = director.subject;
        if (this.#lost || !subject || subject === old?.subject) this.#report(error);
        else director.refuse(subject, error);
      },
    );
    // New numbers are ready at once. While anything more is being made, the old scene goes on moving.
    if (loading) await Promise.race([loading, new Promise((resolve) => setTimeout(resolve))]);
  }

  /** Starts a picture if one is needed, and submits one stripe of that which is under way. */
  async #step(director: Director, loaded: Loaded, now: number, seconds: number): Promise<void> {
    const { screen } = this.#presenter;
    const { quality } = director;
    // Until its pipelines are there, a new quality leaves the picture as it is, and a new mode is drawn as the old.
    if (screen.width * screen.height === 0 || !loaded.samples.includes(samplesOf(quality, this.#gpu.software)[0]))
      return;
    const choicesOf = (view: View): Choices => ({
      loaded,
      screen,
      quality,
      view: loaded.modes.includes(view.mode) ? view : { ...view, mode: loaded.modes[0] },
    });

    const steered = choicesOf(director.steer(loaded.scene, loaded.subject, seconds));
    const edited = isStale(loaded.scene, steered);
    this.#notice(now, steered, edited);
    if (steered.view.waiting) return;
    this.#unplayed = this.#governor.holdsTime ? 0 : this.#unplayed + seconds;
    if (!this.#frame) {
      this.#seen = choicesOf(director.play(loaded.scene, loaded.subject, this.#unplayed));
      this.#unplayed = 0;
      this.#frame = this.#begin(this.#seen, edited);
    }
    if (this.#frame) await this.#drawStripe(director, this.#frame, loaded);
  }

  /** Tells the governor whether the user has changed anything. If so, the picture that is under way is given up. */
  #notice(now: number, choices: Choices, edited: boolean): void {
    const { scene, subject } = choices.loaded;
    const old = this.#seen;
    // Time makes no difference to a scene that it leaves as it is.
    const keyOf = ({ screen, quality, view }: Choices): string =>
      JSON.stringify([screen, quality, view.camera, view.mode, view.coarseness, edited && view.time]);
    // A finer step of the same terrain is no move, or each would go back to the stand-in.
    const moved =
      subject.terrain !== old?.loaded.subject.terrain ||
      choices.view.tint !== old.view.tint ||
      keyOf(choices) !== keyOf(old);
    if (scene !== old?.loaded.scene || framingOf(subject.terrain) !== framingOf(old.loaded.subject.terrain))
      this.#governor.forget();
    this.#governor.notice(now, moved);
    this.#seen = choices;
    if (moved || subject !== old.loaded.subject) this.#frame = undefined;
  }

  /** `edited` says that the scene was stale before time ran on. */
  #begin(choices: Choices, edited: boolean): Frame | undefined {
    const { loaded, screen, quality, view } = choices;
    const governor = this.#governor;
    const standIn = edited && governor.moving && quality === 'auto' ? loaded.standIn : undefined;
    const scene = standIn ?? loaded.scene;
    const stale = isStale(scene, choices);
    // Rivers move in the shading alone, so they need a picture and no compute.
    const flowed = view.time !== this.#begunAt && isFlowing(scene.field);
    if (view.growth !== this.#growth) governor.repeat();
    this.#growth = view.growth;
    const drawing = governor.next({ screen, quality, antialiased: loaded.samples.includes(4), stale: stale || flowed });
    if (!drawing) return undefined;
    this.#begunAt = view.time;
    const compute = stale ? this.#compute(scene, view) : Promise.resolve(0);
    if (stale && !standIn) void compute.then((ms) => governor.recordCompute(ms));
    this.#presenter.discardStripes();
    return { scene, view, drawing, compute, stripes: [] };
  }

  #compute(scene: Scene, { time }: View): Promise<number> {
    return this.#timer.time((encoder, span) => {
      scene.compute(encoder, time, span);
      // The light does not depend on the resolution either, so it is timed with the compute.
      scene.light?.((record) => {
        const timestampWrites = span && { ...span, beginningOfPassWriteIndex: undefined };
        const pass = encoder.beginComputePass({ label: 'terrawave light', timestampWrites });
        record(pass);
        pass.end();
      });
    });
  }

  async #drawStripe(director: Director, frame: Frame, loaded: Loaded): Promise<void> {
    const { scene, view, drawing, compute, stripes } = frame;
    // Stripes that were queued ahead would delay the answer to a move. Otherwise two frames may be in flight.
    const inTurn = drawing.stripes > 1 || !this.#timer.gpuClock;
    if (inTurn) await compute;
    if (loaded !== this.#loader.loaded) return;
    const drawn = this.#timer.time((encoder, timestampWrites) =>
      this.#presenter.draw(encoder, scene, drawing, stripes.length, { ...view, timestampWrites }),
    );
    stripes.push(drawn);
    if (stripes.length < drawing.stripes) {
      this.#hud.showProgress(stripes.length / drawing.stripes);
      return void (await drawn);
    }
    this.#frame = undefined;
    this.#presenter.discardStripes();
    this.#hud.showPicture(drawing.resolution, scene === loaded.scene ? undefined : scene.vertices);
    director.presented(scene, loaded.subject, view);
    this.#rough = scene !== loaded.scene || this.#governor.rough;
    const previous = this.#finishing;
    this.#finishing = this.#finish(frame);
    await (inTurn ? this.#finishing : previous);
  }

  async #finish({ drawing, compute, stripes }: Frame): Promise<void> {
    const times = { compute: await compute, draw: (await Promise.all(stripes)).reduce((sum, each) => sum + each) };
    if (this.#lost) return;
    this.#governor.record(drawing, times);
    this.#hud.add(times);
    this.presented = true;
    setStanding({ presented: true });
  }
}
