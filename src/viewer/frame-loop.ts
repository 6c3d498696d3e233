import { messageOf } from '../errors.js';
import type { Gpu } from '../gpu/adapter.js';
import { createTimestampTimer, createWaitingTimer, type FrameTimer } from '../gpu/frame-timer.js';
import type { Output } from '../render/pipeline.js';
import { Renderer, type DrawOptions } from '../render/renderer.js';
import type { Scene } from '../render/scene.js';
import type { Hud } from './hud.js';
import { dismiss, say, setPresented } from './page.js';

/** What to show, apart from any device, so that it can be made again after one is lost. */
export interface Subject {
  /** Updates `old` in place and returns it, or else makes a new scene. */
  realise(output: Output, software: boolean, old: Scene | undefined): Promise<Scene>;
}

/** Decides each frame. */
export interface Director {
  readonly subject: Subject;
  /** The time and view of the coming frame. A frame whose view equals the last, in a scene that is not stale, is skipped. */
  direct(scene: Scene, elapsedSeconds: number): DrawOptions & { time: number };
}

function nextAnimationFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Runs the frames of one device, from its first to its loss. */
export class FrameLoop {
  framesShown = 0;
  #scene: Scene | undefined;
  readonly #gpu: Gpu;
  readonly #canvas: HTMLCanvasElement;
  readonly #context: GPUCanvasContext;
  readonly #output: Output;
  readonly #renderer: Renderer;
  readonly #timer: FrameTimer;
  readonly #hud: Hud;
  #subject: Subject | undefined;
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
    device.onuncapturederror = ({ error }) => say('gpu', `The GPU reported an error: ${error.message}`);
  }

  async run(director: Director): Promise<void> {
    let last = await nextAnimationFrame();
    while (!this.#lost) {
      const now = await nextAnimationFrame();
      try {
        await this.#adopt(director.subject);
        // A subject that changed during the wait is taken up first, so that no frame shows a stale one.
        if (this.#scene && this.#subject === director.subject)
          await this.#frame(this.#scene, director.direct(this.#scene, (now - last) / 1000));
      } catch (error) {
        this.#report(error);
      }
      last = now;
    }
  }

  #report(error: unknown): void {
    if (!this.#lost) say('gpu', messageOf(error));
  }

  /** A subject that fails is not tried again, and leaves the last scene showing. */
  async #adopt(subject: Subject): Promise<void> {
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#canvas.ariaBusy = 'true';
    const scene = await subject
      .realise(this.#output, this.#gpu.software, this.#scene)
      .finally(() => (this.#canvas.ariaBusy = 'false'));
    if (scene !== this.#scene) this.#scene?.destroy();
    this.#scene = scene;
    this.#drawn = '';
    this.#hud.describe(this.#gpu.name, scene.vertices);
    dismiss('gpu');
  }

  async #frame(scene: Scene, { time, ...options }: ReturnType<Director['direct']>): Promise<void> {
    const canvas = this.#canvas;
    const scale = Math.min(
      devicePixelRatio,
      this.#gpu.device.limits.maxTextureDimension2D / Math.max(canvas.clientWidth, canvas.clientHeight),
    );
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * scale));
    const view = JSON.stringify([width, height, options]);
    const stale = scene.isStale(time);
    if (width === 0 || height === 0 || (!stale && view === this.#drawn)) return;
    this.#drawn = view;
    await this.#timer.run(
      stale ? (encoder, timestampWrites) => scene.compute(encoder, time, timestampWrites) : undefined,
      (encoder, timestampWrites) => {
        if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
        this.#renderer.draw(encoder, this.#context.getCurrentTexture(), scene, { ...options, timestampWrites });
      },
    );
    if (this.#lost) return;
    this.framesShown++;
    setPresented(true);
  }
}
