import { messageOf } from '../errors.js';
import type { Gpu } from '../gpu/adapter.js';
import { createTimestampTimer, createWaitingTimer, type FrameTimer } from '../gpu/frame-timer.js';
import type { Output } from '../render/pipeline.js';
import { Renderer, type DrawOptions } from '../render/renderer.js';
import type { Scene } from '../render/scene.js';
import type { Hud } from './hud.js';
import { dismiss, say, setPresented } from './page.js';
import { Cancelled } from './tasks.js';

/** What to show, apart from any device, so that it can be made again after one is lost. */
export interface Subject {
  /** The camera goes home when this changes. */
  readonly framing: string;
  /** A line for the corner of the page. */
  note?(software: boolean): string;
  /** Updates `old` in place and returns it, or else makes a new scene. */
  realise(output: Output, software: boolean, old: Scene | undefined): Promise<Scene>;
}

/** Decides each frame. */
export interface Director {
  readonly subject: Subject;
  /** No frame is drawn while this is true. */
  readonly resting: boolean;
  /** The time and view of the coming frame. A frame whose view equals the last, in a scene that is not stale, is skipped. */
  direct(scene: Scene, subject: Subject, elapsedSeconds: number): DrawOptions & { time: number };
}

function nextAnimationFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Runs the frames of one device, from its first to its loss. */
export class FrameLoop {
  presented = false;
  outOfMemory = false;
  #showing: { scene: Scene; subject: Subject } | undefined;
  #adopting: Promise<void> | undefined;
  readonly #gpu: Gpu;
  readonly #canvas: HTMLCanvasElement;
  readonly #context: GPUCanvasContext;
  readonly #output: Output;
  readonly #renderer: Renderer;
  readonly #timer: FrameTimer;
  readonly #hud: Hud;
  #subject: Subject | undefined;
  #drawing: Promise<void> | undefined;
  #drawn = '';
  #lost = false;

  constructor(gpu: Gpu, canvas: HTMLCanvasElement, hud: Hud) {
    const { device, software } = gpu;
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.#gpu = gpu;
    this.#canvas = canvas;
    this.#hud = hud;
    this.#context = canvas.getContext('webgpu') as GPUCanvasContext;
    this.#context.configure({ device, format });
    this.#output = { device, format, samples: software ? 1 : 4 };
    this.#renderer = new Renderer(this.#output);
    const createTimer = !software && device.features.has('timestamp-query') ? createTimestampTimer : createWaitingTimer;
    this.#timer = createTimer(device, (times) => hud.add(times));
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
      if (director.subject !== this.#subject) this.#adopting ??= this.#adopt(director.subject);
      // An update in place is ready at once. While a new scene is being made, the old one goes on moving.
      if (this.#adopting) await Promise.race([this.#adopting, new Promise((resolve) => setTimeout(resolve))]);
      try {
        const { scene, subject } = this.#showing ?? {};
        if (scene && subject && !director.resting)
          await (this.#drawing = this.#frame(scene, director.direct(scene, subject, (now - last) / 1000)));
      } catch (error) {
        this.#report(error);
      }
      last = now;
    }
  }

  #report(error: unknown): void {
    if (!this.#lost && !(error instanceof Cancelled)) say('gpu', messageOf(error));
  }

  /** A subject that fails is not tried again, and leaves the last scene showing. */
  async #adopt(subject: Subject): Promise<void> {
    const old = this.#showing?.scene;
    this.#subject = subject;
    this.#canvas.ariaBusy = 'true';
    try {
      const scene = await subject.realise(this.#output, this.#gpu.software, old);
      this.#showing = { scene, subject };
      this.#hud.describe(this.#gpu.name, scene.vertices, subject.note?.(this.#gpu.software));
      dismiss('gpu');
      // A frame that is under way still needs the old scene.
      await Promise.allSettled([this.#drawing]);
      this.#drawn = '';
      if (scene !== old) old?.destroy();
    } catch (error) {
      this.#report(error);
    }
    this.#canvas.ariaBusy = 'false';
    this.#adopting = undefined;
  }

  async #frame(scene: Scene, { time, ...options }: ReturnType<Director['direct']>): Promise<void> {
    const canvas = this.#canvas;
    const scale = Math.min(
      devicePixelRatio,
      this.#gpu.device.limits.maxTextureDimension2D / Math.max(canvas.clientWidth, canvas.clientHeight),
    );
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * scale));
    const view = JSON.stringify([width, height, options]);
    if (width === 0 || height === 0) return;
    scene.follow?.(options.camera, width / height, time);
    const stale = scene.isStale(time);
    if (!stale && view === this.#drawn) return;
    this.#drawn = view;
    await this.#timer.run(
      stale ? (encoder, timestampWrites) => scene.compute(encoder, time, timestampWrites) : undefined,
      (encoder, timestampWrites) => {
        if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
        this.#renderer.draw(encoder, this.#context.getCurrentTexture(), scene, { ...options, timestampWrites });
      },
    );
    if (this.#lost) return;
    this.presented = true;
    setPresented(true);
  }
}
