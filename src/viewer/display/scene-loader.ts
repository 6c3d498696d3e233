import type { Gpu } from '../../gpu/adapter.js';
import type { Renderer } from '../../render/renderer.js';
import type { Scene, ViewMode } from '../../render/scene.js';
import type { Samples } from '../quality.js';
import type { Subject } from '../subject.js';

/** A subject, and the ways in which it will be drawn. */
export interface Wanted {
  readonly subject: Subject;
  readonly modes: readonly ViewMode[];
  readonly samples: readonly Samples[];
}

/** What was wanted, with its scenes made and their pipelines compiled. */
export interface Loaded extends Wanted {
  readonly scene: Scene;
  readonly standIn?: Scene;
}

function isSame(a: Wanted, b: Wanted | undefined): boolean {
  return a.subject === b?.subject && a.modes.join() === b.modes.join() && a.samples.join() === b.samples.join();
}

function scenesOf({ scene, standIn }: Partial<Loaded> = {}): Scene[] {
  return [scene, standIn].filter((each) => each !== undefined);
}

function destroyAllBut(kept: Loaded | undefined, scenes: Scene[]): void {
  for (const scene of scenes) if (!scenesOf(kept).includes(scene)) scene.destroy();
}

/** Makes scenes and compiles their pipelines in the background. What was loaded before can be drawn meanwhile. */
export class SceneLoader {
  loaded: Loaded | undefined;
  readonly #gpu: Gpu;
  readonly #renderer: Renderer;
  #tried: Wanted | undefined;
  #failed: Subject | undefined;
  #busy = false;
  #destroyed = false;

  constructor(gpu: Gpu, renderer: Renderer) {
    this.#gpu = gpu;
    this.#renderer = renderer;
  }

  get busy(): boolean {
    return this.#busy;
  }

  /** Starts on what is wanted, unless it is busy or has tried that. With no subject, or one that fails, the last stays. */
  load(asked: Subject | undefined, { modes, samples }: Omit<Wanted, 'subject'>): Promise<void> | undefined {
    const subject = !asked || asked === this.#failed ? this.loaded?.subject : asked;
    // The first picture does not wait for antialiasing.
    const wanted = subject && { subject, modes, samples: this.loaded ? samples : samples.slice(0, 1) };
    if (this.#busy || !wanted || isSame(wanted, this.#tried)) return undefined;
    this.#tried = wanted;
    this.#busy = true;
    return this.#make(wanted).finally(() => (this.#busy = false));
  }

  /** A lost device has freed its own memory, but a flight's scene also holds eroded ground, and orders more. */
  destroy(): void {
    this.#destroyed = true;
    destroyAllBut(undefined, scenesOf(this.loaded));
    this.loaded = undefined;
  }

  async #make(wanted: Wanted): Promise<void> {
    const { subject, modes, samples } = wanted;
    const old = this.loaded;
    const changed = subject !== old?.subject;
    let [scene, standIn] = [old?.scene, old?.standIn];
    try {
      if (changed || !scene) {
        scene = await subject.realise(this.#gpu, scene);
        standIn = await subject.realiseStandIn?.(this.#gpu, standIn);
      }
      const scenes = scenesOf({ scene, standIn });
      const styles = modes.flatMap((mode) => samples.map((count) => ({ mode, samples: count, planted: true })));
      await Promise.all(
        scenes.flatMap((each) => styles.map((style) => this.#renderer.prepare(each, style, subject.field))),
      );
      if (this.#destroyed) return destroyAllBut(old, scenes);
      for (const each of scenes) if (each.field !== subject.field) each.setField(subject.field);
      this.loaded = { ...wanted, scene, standIn };
      destroyAllBut(this.loaded, scenesOf(old));
    } catch (error) {
      if (changed) this.#failed = subject;
      destroyAllBut(old, scenesOf({ scene, standIn }));
      throw error;
    }
  }
}
