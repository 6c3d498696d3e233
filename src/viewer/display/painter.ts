import { isFlowing } from '../../field/rivers.js';
import type { Gpu } from '../../gpu/adapter.js';
import { FrameTimer, type FrameTimes } from '../../gpu/frame-timer.js';
import type { Scene } from '../../render/scene.js';
import { samplesOf, type Quality, type Screen } from '../quality.js';
import { framingOf } from '../state.js';
import type { Director, Shot } from './director.js';
import { Governor, type Drawing } from './governor.js';
import type { Hud } from './hud.js';
import type { Presenter } from './presenter.js';
import type { Loaded, SceneLoader } from './scene-loader.js';

/** All that decides what a picture shows. */
interface Setup {
  readonly loaded: Loaded;
  readonly screen: Screen;
  readonly quality: Quality;
  readonly shot: Shot;
}

/** A picture that is under way. */
interface Picture {
  readonly scene: Scene;
  readonly shot: Shot;
  readonly drawing: Drawing;
  /** The milliseconds of the compute, and of each stripe that has been submitted. */
  readonly compute: Promise<number>;
  readonly stripes: Promise<number>[];
}

/** Turns a scene to the shot, and says whether it must be computed for that. */
function isStale(scene: Scene, { screen, shot }: Setup): boolean {
  scene.follow?.(shot.camera, screen.width / screen.height, shot.time);
  return scene.isStale(shot.time);
}

/** Draws the loaded scene whenever the governor asks for a picture. A slow one takes several animation frames. */
export class Painter {
  /** Whether the picture on the canvas will be sharpened. */
  rough = false;
  readonly #software: boolean;
  readonly #presenter: Presenter;
  readonly #loader: SceneLoader;
  readonly #hud: Hud;
  readonly #onFinished: (times: FrameTimes) => void;
  readonly #governor: Governor;
  readonly #timer: FrameTimer;
  /** How things stood at the last animation frame. What differs at the next is the user's doing. */
  #seen: Setup | undefined;
  #picture: Picture | undefined;
  /** Resolves when the GPU has finished the last picture. */
  #finishing: Promise<void> | undefined;
  /** Seconds that have passed while a picture was under way. */
  #unplayed = 0;
  /** The time of the last picture that was begun. */
  #begunAt = 0;
  /** The growth of the forest in that picture. */
  #growth: number | undefined;

  /** `onFinished` is called when the GPU has finished a picture. */
  constructor(
    { device, software }: Gpu,
    presenter: Presenter,
    loader: SceneLoader,
    hud: Hud,
    onFinished: (times: FrameTimes) => void,
  ) {
    this.#software = software;
    this.#presenter = presenter;
    this.#loader = loader;
    this.#hud = hud;
    this.#onFinished = onFinished;
    this.#governor = new Governor(software);
    // A software adapter is slow enough for the wall clock, and answers sooner with one frame in flight.
    this.#timer = new FrameTimer(device, { gpuClock: !software && device.features.has('timestamp-query') });
  }

  /** Forgets the picture that is under way, as after an error. */
  giveUp(): void {
    this.#picture = undefined;
    this.rough = false;
  }

  /** Starts a picture if one is needed, and submits one stripe of that which is under way. */
  async step(director: Director, now: number, seconds: number): Promise<void> {
    const { loaded } = this.#loader;
    const { screen } = this.#presenter;
    const { quality } = director;
    if (!loaded || screen.width * screen.height === 0) return;
    // Until its pipelines are there, a new quality leaves the picture as it is, and a new mode is drawn as the old.
    if (!loaded.samples.includes(samplesOf(quality, this.#software)[0])) return;
    const setupOf = (shot: Shot): Setup => ({
      loaded,
      screen,
      quality,
      shot: loaded.modes.includes(shot.mode) ? shot : { ...shot, mode: loaded.modes[0] },
    });

    const steered = setupOf(director.steer(loaded.scene, loaded.subject, seconds));
    const edited = isStale(loaded.scene, steered);
    this.#notice(now, steered, edited);
    if (steered.shot.waiting) return;
    this.#unplayed = this.#governor.holdsTime ? 0 : this.#unplayed + seconds;
    if (!this.#picture) {
      this.#seen = setupOf(director.play(loaded.scene, loaded.subject, this.#unplayed));
      this.#unplayed = 0;
      this.#picture = this.#begin(this.#seen, edited);
    }
    if (this.#picture) await this.#drawStripe(director, this.#picture, loaded);
  }

  /** Tells the governor whether the user has changed anything. If so, the picture that is under way is given up. */
  #notice(now: number, setup: Setup, edited: boolean): void {
    const { scene, subject } = setup.loaded;
    const old = this.#seen;
    // A new time counts only if it changes the scene.
    const keyOf = ({ screen, quality, shot }: Setup): string =>
      JSON.stringify([screen, quality, shot.camera, shot.mode, shot.coarseness, edited && shot.time]);
    // Finer erosion of the same terrain is no move, or each preview would go back to the stand-in.
    const moved =
      subject.terrain !== old?.loaded.subject.terrain ||
      setup.shot.tint !== old.shot.tint ||
      keyOf(setup) !== keyOf(old);
    if (scene !== old?.loaded.scene || framingOf(subject.terrain) !== framingOf(old.loaded.subject.terrain))
      this.#governor.forget();
    this.#governor.notice(now, moved);
    this.#seen = setup;
    if (moved || subject !== old.loaded.subject) this.#picture = undefined;
  }

  /** `edited` says that the scene was stale before time ran on. */
  #begin(setup: Setup, edited: boolean): Picture | undefined {
    const { loaded, screen, quality, shot } = setup;
    const governor = this.#governor;
    const standIn = edited && governor.moving && quality === 'auto' ? loaded.standIn : undefined;
    const scene = standIn ?? loaded.scene;
    const stale = isStale(scene, setup);
    // Rivers move in the shading alone, so they need a picture and no compute.
    const flowed = shot.time !== this.#begunAt && isFlowing(scene.field);
    if (shot.growth !== this.#growth) governor.repeat();
    this.#growth = shot.growth;
    const drawing = governor.next({ screen, quality, antialiased: loaded.samples.includes(4), stale: stale || flowed });
    if (!drawing) return undefined;
    this.#begunAt = shot.time;
    const compute = stale ? this.#compute(scene, shot) : Promise.resolve(0);
    if (stale && !standIn) void compute.then((ms) => governor.recordCompute(ms));
    this.#presenter.discardStripes();
    return { scene, shot, drawing, compute, stripes: [] };
  }

  #compute(scene: Scene, { time }: Shot): Promise<number> {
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

  async #drawStripe(director: Director, picture: Picture, loaded: Loaded): Promise<void> {
    const { scene, shot, drawing, compute, stripes } = picture;
    // Stripes that were queued ahead would delay the answer to a move. Otherwise two frames may be in flight.
    const inTurn = drawing.stripes > 1 || !this.#timer.gpuClock;
    if (inTurn) await compute;
    if (loaded !== this.#loader.loaded) return;
    const drawn = this.#timer.time((encoder, timestampWrites) =>
      this.#presenter.draw(encoder, scene, drawing, stripes.length, { ...shot, timestampWrites }),
    );
    stripes.push(drawn);
    if (stripes.length < drawing.stripes) {
      this.#hud.showProgress(stripes.length / drawing.stripes);
      return void (await drawn);
    }
    this.#picture = undefined;
    this.#presenter.discardStripes();
    this.#hud.showPicture(drawing.resolution, scene === loaded.scene ? undefined : scene.vertices);
    director.presented(scene, loaded.subject, shot);
    this.rough = scene !== loaded.scene || this.#governor.rough;
    const previous = this.#finishing;
    this.#finishing = this.#finish(picture);
    await (inTurn ? this.#finishing : previous);
  }

  async #finish({ drawing, compute, stripes }: Picture): Promise<void> {
    const times = { compute: await compute, draw: (await Promise.all(stripes)).reduce((sum, each) => sum + each) };
    this.#governor.record(drawing, times);
    this.#onFinished(times);
  }
}
