import { sampleSurface } from '../../cpu/surface.js';
import { estimateRange } from '../../cpu/range.js';
import type { Supply } from '../../field/supply.js';
import { isAnimated, type Field } from '../../field/field.js';
import { Frontier } from '../../gpu/clipmap/frontier.js';
import { resolveLayout, spacingOf, windowOf, type Layout, type LayoutOptions } from '../../gpu/clipmap/layout.js';
import { ComputedLevels, type Finish, type Want } from '../../gpu/clipmap/levels.js';
import { overlap, type Pair, type Patch } from '../../gpu/clipmap/patch.js';
import { createChecked } from '../../gpu/errors.js';
import { lookOf } from '../../recipe/look.js';
import { homeOrbit, moved, orbitCamera, type Camera, type Orbit } from '../camera.js';
import { viewBoundsOf } from '../frustum.js';
import type { Setting } from '../look-uniform.js';
import type { Output } from '../pipeline.js';
import { clipmapModes, type Painter, type Scene, type Soil, type Style } from '../scene.js';
import { seenOf, type Focus } from './chunks.js';
import { ClipmapLight } from './light.js';
import { ClipmapSurface } from './surface.js';

/** Of the eye's height above the ground, the share that counts as distance. Ground beside the eye may be nearer. */
const ALTITUDE_SHARE = 0.5;

/** A flight opens this share of the grid's width from its middle, looking this many radians down. */
const [HOME_DISTANCE, HOME_PITCH] = [0.4, 0.16];

/** Once its ground is there, a level takes about this long to come in. */
const SECONDS_PER_LEVEL = 0.15;

/** An eye may come down, so ground is asked for this many levels before it is drawn. */
const LEVELS_AHEAD = 2;

/** In cells of the finest level that is drawn: about how far that may lie from the coarser one that it blends into. */
const BLEND_ROOM = 2;

/** Colours and haze are scaled as on the recipe's own grid, so both views show the same place. */
function settingOf(field: Field, { reach }: Layout): Setting {
  const range = estimateRange(field);
  const span = Math.max(field.recipe.grid.extent, 1.5 * (range[1] - range[0]));
  return { look: lookOf(field.recipe), range, span, reach, time: 0 };
}

/** A height field without end, around an eye. It computes erosion on the spot, unless it is told to `lookAhead`. */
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
  #frontier: Frontier | undefined;
  /** The ground is drawn as from this altitude at least, which leaves out the levels that still lack their erosion. */
  #leastAltitude = 0;
  #coarseness = 0;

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

  get altitude(): number {
    return (this.#focus.altitude * this.layout.spacing) / ALTITUDE_SHARE;
  }

  /** It is 0 while the picture has all its levels, and otherwise changes whenever they do. */
  get coarseness(): number {
    return this.#coarseness;
  }

  /** Whether even the coarsest level lacks its erosion, so that `compute` would have to do that on the spot. */
  get waiting(): boolean {
    return this.#frontier?.has(this.layout.levels - 1, this.#focus.place) === false;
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

  get soil(): Soil {
    const { reach } = this.layout;
    return {
      shader: 'on-clipmap',
      acreage: { reach, range: this.#setting.range },
      footingFrom: () => ({ buffers: this.surface.footing, altitude: this.altitude }),
    };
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
    this.#frontier?.setField(field);
    this.#light.setLook(setting.look);
    this.surface.setField(field);
    this.#field = field;
    this.#setting = setting;
  }

  /** From now on erosion comes from `supply`, and coarser levels are drawn meanwhile. Call `refine` once a frame. */
  lookAhead(supply: Supply): void {
    this.#frontier = new Frontier(this.#field, this.layout, supply);
  }

  /** Lets the levels whose ground has arrived come in, over these seconds. */
  refine(seconds: number): void {
    const { rim } = this.layout;
    this.#leastAltitude = Math.max(0, (this.#leastAltitude + rim / 2) * 0.5 ** (seconds / SECONDS_PER_LEVEL) - rim / 2);
  }

  /** The height of a level's triangles. The finest are those drawn near an eye that is near the ground. */
  surfaceAt(x: number, z: number, time: number, level = 0): number {
    const extent = 2 * spacingOf(this.layout, level);
    return sampleSurface(this.levels.drawn, x, z, { size: 3, extent, center: [0, 0], time });
  }

  /** Whether `floorAt` gives the land's own height, and not that of a coarser level. */
  isKnownAt(x: number, z: number): boolean {
    return this.#coarseness === 0 && (this.#frontier?.has(0, [x, z]) ?? true);
  }

  /** What an eye must stay above: the water, and the ground as it is drawn. */
  floorAt(x: number, z: number, time: number): number {
    const { rim, spacing } = this.layout;
    const least = this.#coarseness && Math.max(this.#leastAltitude, this.#frontier?.altitudeAt([x, z]) ?? 0);
    const ground = this.#knownAt([x, z], time, this.#finestFrom(least)) + (BLEND_ROOM * spacing * least) / rim;
    return Math.max(ground, this.#setting.look.water?.level ?? -Infinity);
  }

  follow(camera: Camera, aspect: number, time: number): void {
    const [x, y, z] = camera.eye;
    const { levels, spacing } = this.layout;
    const place: Pair = [x, z];
    const altitudeNow = (): number => Math.max(0, (ALTITUDE_SHARE * (y - this.#knownAt(place, time))) / spacing);
    this.#frontier?.advance(place, this.#finestFrom(altitudeNow()) - LEVELS_AHEAD);
    const own = altitudeNow();
    // Past the rim of a level that lacks its ground, so that it is left out.
    this.#leastAltitude = Math.max(this.#leastAltitude, 1.01 * (this.#frontier?.altitudeAt(place) ?? 0));
    this.#coarseness = this.#leastAltitude > own ? this.#leastAltitude : 0;
    const altitude = Math.max(own, this.#leastAltitude);
    const finest = this.#finestFrom(altitude);
    const viewBounds = viewBoundsOf(camera, aspect);
    this.#focus = { place, altitude, finest };
    this.#wants = [];
    for (let level = levels - 1; level >= finest; level--) {
      const window = windowOf(this.layout, level, place);
      this.#seen[level] = seenOf(this.layout, level, place, viewBounds);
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
    this.#frontier?.destroy();
  }

  #finestFrom(altitude: number): number {
    const { levels, rim } = this.layout;
    // Just short of the rim, so that float32 cannot pick a level that was left out.
    return Math.min(levels - 1, Math.max(0, Math.ceil(Math.log2(altitude / rim) - 1e-3)));
  }

  /** The height of the first level that has its ground there. */
  #knownAt(place: Pair, time: number, from = 0): number {
    for (let level = from; level < this.layout.levels; level++)
      if (this.#frontier?.has(level, place) ?? true) return this.surfaceAt(...place, time, level);
    return this.#setting.range[0];
  }
}
