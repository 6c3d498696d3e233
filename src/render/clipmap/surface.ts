import { amplitudeBound, type Field } from '../../field/field.js';
import { Buffers } from '../../gpu/buffers.js';
import type { Layout } from '../../gpu/clipmap/layout.js';
import type { ComputedLevels } from '../../gpu/clipmap/levels.js';
import { Records } from '../../gpu/records.js';
import { frustumOf } from '../frustum.js';
import { GroundShading } from '../ground-shading.js';
import type { Painter, Style } from '../scene.js';
import { chunksInView, type Focus } from './chunks.js';
import { ClipmapGeometry } from './geometry.js';
import type { ClipmapLight } from './light.js';

/** Draws the chunks of a clipmap that are in view, and shades in what their gates left out. */
export class ClipmapSurface {
  readonly geometry: ClipmapGeometry;
  readonly #layout: Layout;
  readonly #levels: ComputedLevels;
  readonly #light: ClipmapLight;
  readonly #buffers: Buffers;
  readonly #shading: GroundShading;
  readonly #placement = new Records('ClipmapPlacement');
  #bound = 0;

  constructor(device: GPUDevice, layout: Layout, levels: ComputedLevels, light: ClipmapLight) {
    this.#layout = layout;
    this.#levels = levels;
    this.#light = light;
    this.#buffers = new Buffers(device, 'clipmap');
    this.#shading = new GroundShading(device, 'clipmap/shading', 'uniform');
    this.geometry = new ClipmapGeometry(device, layout, levels, this.#uploadPlacement());
    const { spacing, step } = layout;
    this.#placement.set({ spacing, blendWidth: 2 * step, lightFade: light.fade, perRow: this.geometry.perRow });
  }

  prepare(field: Field, style: Style): Promise<unknown> {
    return Promise.all([this.#shading.prepare(field, style), this.geometry.prepare(style.output)]);
  }

  /** The levels must have the field already. */
  setField(field: Field): void {
    this.#shading.setGeometry({ field, spacing: this.#layout.spacing, ...this.#levels.work });
    this.#bound = amplitudeBound(field);
    const settings = field.finished.eroded?.erosion.settings;
    if (!settings) return;
    // A height map's own levels are shaded as they are, and so is the ground beneath the top level.
    const levels = [0, settings.keptLevel ?? settings.levels - 1];
    this.#placement.set({
      gullies: levels.map((level) => level + Math.log2((2 * settings.cell) / this.#layout.spacing)),
    });
  }

  /** `time` is that of what the levels hold. */
  draw(painter: Painter, focus: Focus, time: number): void {
    const { camera, width, height } = painter;
    const { spacing } = this.#layout;
    const { store, normals, checkpoints } = this.#levels;
    const [x, z] = [camera.eye[0] / spacing, camera.eye[2] / spacing];
    this.#placement.set({
      eyeVertex: store.local(0, [Math.floor(x), Math.floor(z)]),
      eyeCell: [Math.floor(x) >>> 0, Math.floor(z) >>> 0],
      eyeWithin: [x - Math.floor(x), z - Math.floor(z)],
      focus: [focus.place[0] / spacing - x, focus.place[1] / spacing - z],
      altitude: focus.altitude,
      eyeHeight: camera.eye[1],
    });
    const placement = this.#uploadPlacement();
    const mayShow = frustumOf(camera, width / height);
    this.geometry.draw(
      painter,
      focus,
      chunksInView(this.#layout, focus, { eye: camera.eye, bound: this.#bound, mayShow }),
    );
    this.#shading.draw(painter, time, {
      placement,
      normals,
      light: this.#light.buffers,
      checkpoints,
      own: store.uniform,
    });
  }

  /** The buffers of a `Footing`. They are those that `draw` writes. */
  get footing(): GPUBuffer[] {
    return [this.#uploadPlacement(), this.#levels.store.uniform, this.#levels.heights, ...this.#light.buffers];
  }

  destroy(): void {
    for (const owner of [this.geometry, this.#buffers, this.#shading]) owner.destroy();
  }

  #uploadPlacement(): GPUBuffer {
    return this.#buffers.upload('placement', this.#placement.words, GPUBufferUsage.UNIFORM);
  }
}
