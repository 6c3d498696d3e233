import { Buffers } from '../../gpu/buffers.js';
import type { Layout } from '../../gpu/clipmap/layout.js';
import { entered, grown, overlap, swept, type Pair, type Patch } from '../../gpu/clipmap/patch.js';
import type { LevelStore, PatchWork } from '../../gpu/clipmap/store.js';
import { OCCLUSION_REACH } from '../../gpu/constants.js';
import type { Kernel } from '../../gpu/kernel.js';
import { pack, type Values } from '../../gpu/records.js';
import type { Flags } from '../../gpu/shaders.js';
import type { Look } from '../../recipe/look.js';
import { sunFalls, towards } from '../sun.js';

/** Undefined for a look that needs no light computed. */
function flagsOf({ shadows, occlusion }: Look): Flags | undefined {
  return shadows || occlusion ? { shadows, occlusion } : undefined;
}

/** A clipmap's cast shadows and ambient occlusion. */
export class ClipmapLight {
  /** The shadows, and then the occlusions. */
  readonly buffers: GPUBuffer[];
  /** A level is lit only where its window holds all that a vertex looks at. Between these distances it fades out. */
  readonly fade: readonly [number, number];
  readonly #layout: Layout;
  /** How many cells of its own level a vertex looks through. */
  readonly #steps: number;
  readonly #own: Buffers;
  readonly #kernel: Kernel;
  readonly #group: GPUBindGroup;
  #flags: Flags | undefined;
  /** From a vertex to the furthest that it looks at for shadows. */
  #sunward: Pair = [0, 0];

  constructor(device: GPUDevice, layout: Layout, { store, heights }: { store: LevelStore; heights: GPUBuffer }) {
    this.#layout = layout;
    this.#steps = 2.5 * layout.step;
    this.fade = [layout.rim / 2, layout.rim - this.#steps - 1];
    this.#own = new Buffers(device, 'clipmap');
    this.buffers = [store.reserve('shadows'), store.reserve('occlusions')];
    this.#kernel = store.kernel('render/clipmap/light', ['uniform', 'read', 'write', 'write']);
    this.#group = store.bind(this.#kernel, [this.#uploadSun({}), heights, ...this.buffers]);
  }

  async prepare(look: Look): Promise<void> {
    const flags = flagsOf(look);
    if (flags) await this.#kernel.prepare(flags);
  }

  setLook(look: Look): void {
    const { shadows, sunAzimuth, sunElevation } = look;
    const [x, , z] = towards(sunAzimuth, 0);
    const along = Math.max(Math.abs(x), Math.abs(z));
    this.#uploadSun({
      step: [x / along, z / along],
      fall: sunFalls(sunElevation, 1 / along),
      steps: this.#steps,
      spacing: this.#layout.spacing,
    });
    this.#sunward = shadows ? [(this.#steps * x) / along, (this.#steps * z) / along] : [0, 0];
    this.#flags = flagsOf(look);
  }

  /** The heights that it takes to light what is seen of a level. */
  heightsFor(seen: Patch): Patch {
    return this.#flags ? grown(swept(this.#litFor(seen), this.#sunward), OCCLUSION_REACH) : seen;
  }

  /** What to light once a level's window has moved, or only for what is `seen`. Coarser levels must be lit first. */
  workFor(before: Patch | undefined, now: Patch, seen?: Patch): PatchWork[] {
    if (!this.#flags) return [];
    const pipeline = this.#kernel.pipeline(this.#flags);
    const inner = grown(now, -this.#steps);
    const patches = seen
      ? [overlap(inner, this.#litFor(seen))]
      : entered(before && grown(before, -this.#steps), inner, this.#layout.step);
    return patches.map((patch) => ({ patch, pipeline, group: this.#group }));
  }

  destroy(): void {
    this.#own.destroy();
  }

  /** The finer level looks sunward for its far shadows, from places that are swept too. Those two steps are one here. */
  #litFor(seen: Patch): Patch {
    return swept(seen, this.#sunward);
  }

  #uploadSun(sun: Values): GPUBuffer {
    return this.#own.upload('sun', pack('Sun', [sun]), GPUBufferUsage.UNIFORM);
  }
}
