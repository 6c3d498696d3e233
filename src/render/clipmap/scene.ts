import { sampleSurface } from '../../cpu/surface.js';
import { estimateRange } from '../../cpu/range.js';
import { isAnimated, type Field } from '../../field/field.js';
import { resolveLayout, windowOf, type Layout, type LayoutOptions } from '../../gpu/clipmap/layout.js';
import { ComputedLevels, type Finish, type Want } from '../../gpu/clipmap/levels.js';
import { overlap, type Pair, type Patch } from '../../gpu/clipmap/patch.js';
import { createChecked } from '../../gpu/errors.js';
import { lookOf } from '../../recipe/look.js';
import { homeOrbit, moved, orbitCamera, type Camera, type Orbit } from '../camera.js';
import { sweepOf } from '../frustum.js';
import type { Setting } from '../look-uniform.js';
import type { Output } from '../pipeline.js';
import { clipmapModes, type Painter, type Scene, type Style } from '../scene.js';
import { seenOf, type Focus } from './chunks.js';
import { ClipmapLight } from './light.js';
import { ClipmapSurface } from './surface.js';

/** Of the eye's height above the ground, the share that counts as distance. Ground beside the eye may be nearer. */
const ALTITUDE_SHARE = 0.5;

/** A flight opens this share of the grid's width from its middle, looking this many radians down. */
const [HOME_DISTANCE, HOME_PITCH] = [0.4, 0.16];

/** Colours and haze are scaled as on the recipe's own grid, so both views show the same place. */
function settingOf(field: Field, { reach }: Layout): Setting {
  const range = estimateRange(field);
  const span = Math.max(field.recipe.grid.extent, 1.5 * (range[1] - range[0]));
  return { look: lookOf(field.recipe), range, span, reach, time: 0 };
}

/** A height field without end, around an eye. */
export class ClipmapScene implements Scene {
  readonly modes = clipmapModes;
  readonly layout: Layout;
  readonly levels: ComputedLevels;
  readonly surface: ClipmapSurface;
  readonly #light: ClipmapLight;
  #field: Field;
  #setting: Setting;
  #focus: Focus = { place: [0, 0], altitude: 0, finest: 0 };
  /** From the coarsest level down. */
  #wants: Want[] = [];
  /** By level. */
  readonly #seen: Patch[] = [];

  static async create(
    { device }: Pick<Output, 'device'>,
    field: Field,
    options?: LayoutOptions,
  ): Promise<ClipmapScene> {
    const layout = resolveLayout(field, options);
    const setting = settingOf(field, layout);
    const levels = await ComputedLevels.create(device, field, layout);
    return createChecked(
      device,
      'creating a clipmap',
      () => new ClipmapScene(device, { field, setting }, layout, levels),
    );
  }

  private constructor(
    device: GPUDevice,
    { field, setting }: { field: Field; setting: Setting },
    layout: Layout,
    levels: ComputedLevels,
  ) {
    this.layout = layout;
    this.levels = levels;
    this.#field = field;
    this.#setting = setting;
    this.#light = new ClipmapLight(device, layout, levels);
    this.surface = new ClipmapSurface(device, layout, levels, this.#light);
    this.#light.setLook(this.#setting.look);
    this.surface.setField(field);
  }

  get vertices(): number {
    return this.layout.levels * this.layout.side ** 2;
  }

  get field(): Field {
    return this.#field;
  }

  get setting(): Setting {
    return this.#setting;
  }

  /** A little above the highest ground, facing the middle of the recipe's grid from the side that the look asks for. */
  get home(): Orbit {
    const { look, range, span } = this.#setting;
    const { center } = this.#field.recipe.grid;
    const { target, yaw } = homeOrbit(look, [center[0], 0, center[1]], span);
    const orbit = { target, yaw, pitch: HOME_PITCH, distance: HOME_DISTANCE * span };
    const [x, y, z] = orbitCamera(orbit).eye;
    return { ...orbit, target: moved(target, [0, 1, 0], Math.max(range[1], this.floorAt(x, z, 0)) + span / 50 - y) };
  }

  prepare(field: Field, style: Style): Promise<unknown> {
    return Promise.all([
      this.levels.prepare(field),
      this.#light.prepare(lookOf(field.recipe)),
      this.surface.prepare(field, style),
    ]);
  }

  setField(field: Field): void {
    const setting = settingOf(field, this.layout);
    this.levels.setField(field);
    this.#light.setLook(setting.look);
    this.surface.setField(field);
    this.#field = field;
    this.#setting = setting;
  }

  /** The height of the finest triangles, which are those drawn near an eye that is near the ground. */
  surfaceAt(x: number, z: number, time: number): number {
    const { spacing, gate } = this.layout;
    return sampleSurface(this.#field, x, z, { size: 3, extent: 2 * spacing, center: [0, 0], gate, time });
  }

  /** The same, or the water's level where that is higher. */
  floorAt(x: number, z: number, time: number): number {
    return Math.max(this.surfaceAt(x, z, time), this.#setting.look.water?.level ?? -Infinity);
  }

  follow(camera: Camera, aspect: number, time: number): void {
    const [x, y, z] = camera.eye;
    const { levels, rim, spacing } = this.layout;
    const altitude = Math.max(0, (ALTITUDE_SHARE * (y - this.surfaceAt(x, z, time))) / spacing);
    // Just short of the rim, so that float32 cannot pick a level that was left out.
    const finest = Math.min(levels - 1, Math.max(0, Math.ceil(Math.log2(altitude / rim) - 1e-3)));
    const place: Pair = [x, z];
    const sweep = sweepOf(camera, aspect);
    this.#focus = { place, altitude, finest };
    this.#wants = [];
    for (let level = levels - 1; level >= finest; level--) {
      const window = windowOf(this.layout, level, place);
      this.#seen[level] = seenOf(this.layout, level, place, sweep);
      this.#wants.push({ window, part: overlap(window, this.#light.heightsFor(this.#seen[level])) });
    }
  }

  isStale(time: number): boolean {
    // Octaves that no level carries still move in the shading.
    return !this.levels.holds(this.#wants, time) || (isAnimated(this.#field) && time !== this.#setting.time);
  }

  compute(encoder: GPUCommandEncoder, time: number, timestampWrites?: GPUComputePassTimestampWrites): void {
    const finish: Finish = (before, now, cropped) =>
      this.#light.workFor(before, now, cropped ? this.#seen[now.level] : undefined);
    this.levels.encode(encoder, this.#wants, { time, finish, timestampWrites });
    // A still field is computed only now and then, and its water must not jump each time.
    if (isAnimated(this.#field)) this.#setting = { ...this.#setting, time };
  }

  draw(painter: Painter): void {
    this.surface.draw(painter, this.#focus, this.#setting.time);
  }

  destroy(): void {
    this.levels.destroy();
    this.#light.destroy();
    this.surface.destroy();
  }
}
