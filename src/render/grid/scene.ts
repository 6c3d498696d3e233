import { paletteRange, spanOf } from '../../cpu/colors.js';
import { sampleHeight } from '../../cpu/reference.js';
import { estimateRange } from '../../cpu/range.js';
import { InputError } from '../../errors.js';
import { isAnimated, type Field } from '../../field/field.js';
import { boxOfWindow, resolveGrid, type Grid, type GridOptions } from '../../field/grid.js';
import { createChecked } from '../../gpu/errors.js';
import { ComputedGrid } from '../../gpu/grid/gpu-grid.js';
import { lookOf } from '../../recipe/look.js';
import { shrunkSize, sidesOf, type GridSize } from '../../recipe/overrides.js';
import { homeOrbit, moved, orbitCamera, type Orbit } from '../camera.js';
import { GridSurface } from './surface.js';
import type { Setting } from '../look-uniform.js';
import type { Output } from '../pipeline.js';
import { groundModes, type Painter, type Scene, type Soil, type Style } from '../scene.js';

type Size = GridOptions['size'];

interface Composition {
  readonly field: Field;
  readonly grid: Grid;
  readonly animated: boolean;
  readonly setting: Setting;
  readonly home: Orbit;
}

/** What a shader can bind of one buffer on a device with default limits. */
const MOST_VERTICES = 2 ** 25;

/** The size itself if it can be drawn, and otherwise one of its shape with 4097 vertices along the longer side. */
export function drawableSize(size: GridSize): GridSize {
  const [columns, rows] = sidesOf(size);
  return columns * rows > MOST_VERTICES ? shrunkSize(size, 4097) : size;
}

export function requireDrawable(size: GridSize): void {
  const [columns, rows] = sidesOf(size);
  if (columns * rows > MOST_VERTICES) {
    throw new InputError(
      `grid.size is ${columns}×${rows}, over the ${MOST_VERTICES} vertices that can be drawn. Draw a smaller size, and bake the large one.`,
    );
  }
}

function compose(field: Field, size: Size): Composition {
  const grid = resolveGrid(field, { size });
  const { columns, rows, center, edge } = grid;
  requireDrawable([columns, rows]);
  const look = lookOf(field.recipe);
  const range = estimateRange(field, { size });
  const [low, high] = paletteRange(look, range);
  const span = spanOf(grid, range);
  const composed = { field, grid, animated: isAnimated(field), setting: { look, range, span, time: 0 } };
  const homeAround = (height: number): Orbit => homeOrbit(look, [center[0], height, center[1]], 1.45 * span);
  if (look.camera.target) return { ...composed, home: homeAround(0) };
  const orbit = homeAround((low + high) / 2);
  // The near half of the grid looks the larger, so aiming low centres the picture. A close eye is kept off the ground.
  const drop = 0.2 * span * Math.sin(orbit.pitch) * Math.min(1, look.camera.zoom ** -2);
  const { eye } = orbitCamera(orbit);
  const inside = Math.abs(eye[0] - center[0]) < span / 2 && Math.abs(eye[2] - center[1]) < span / 2;
  // Erosion that is finer than the grid would be computed for this one point.
  const sampling = field.erosions.length > 0 ? { edge } : {};
  const clearance = inside ? eye[1] - sampleHeight(field, eye[0], eye[2], sampling) - 0.3 * (high - low) : Infinity;
  const home: Orbit = { ...orbit, target: moved(orbit.target, [0, -1, 0], Math.min(drop, clearance)) };
  return { ...composed, home };
}

/** A height field on one grid. */
export class GridScene implements Scene {
  readonly modes = groundModes;
  readonly grid: ComputedGrid;
  readonly surface: GridSurface;
  #composition: Composition;

  static async create(output: Pick<Output, 'device'>, field: Field, size?: Size): Promise<GridScene> {
    const composition = compose(field, size);
    const grid = await ComputedGrid.create(output.device, field, { size, planes: Infinity });
    return createChecked(output.device, 'creating a grid', () => new GridScene(output, grid, composition));
  }

  private constructor(output: Pick<Output, 'device'>, grid: ComputedGrid, composition: Composition) {
    this.grid = grid;
    this.surface = new GridSurface(output, grid);
    this.#composition = composition;
  }

  get field(): Field {
    return this.#composition.field;
  }

  get vertices(): number {
    return this.grid.columns * this.grid.rows;
  }

  /** By default, chunks out of view are left out, and the rest are as coarse as half a pixel of error allows. */
  get everyTriangle(): boolean {
    return this.surface.chunks.everyTriangle;
  }

  set everyTriangle(value: boolean) {
    this.surface.chunks.everyTriangle = value;
  }

  get home(): Orbit {
    return this.#composition.home;
  }

  get setting(): Setting {
    return { ...this.#composition.setting, time: this.grid.contents?.time ?? 0 };
  }

  get soil(): Soil {
    const { field, setting, grid } = this.#composition;
    const box = boxOfWindow(grid);
    return {
      shader: 'on-grid',
      acreage: { box, spacing: grid.spacing, range: setting.range },
      footingFrom: (eye) => {
        const [x, z] = [Math.min(box[2], Math.max(box[0], eye[0])), Math.min(box[3], Math.max(box[1], eye[2]))];
        const altitude = Math.hypot(eye[0] - x, eye[1] - sampleHeight(field, x, z, { edge: grid.edge }), eye[2] - z);
        return { buffers: this.surface.footingFrom(eye, grid), altitude };
      },
    };
  }

  prepare(field: Field, style: Style): Promise<unknown> {
    return Promise.all([this.grid.prepare(field), this.surface.prepare(field, style)]);
  }

  setField(field: Field): void {
    const composition = compose(field, [this.grid.columns, this.grid.rows]);
    this.grid.setField(field);
    this.#composition = composition;
  }

  isStale(time: number): boolean {
    const { contents } = this.grid;
    return contents?.field !== this.#composition.field || (this.#composition.animated && contents.time !== time);
  }

  compute(encoder: GPUCommandEncoder, time: number, timestampWrites?: GPUComputePassTimestampWrites): void {
    this.grid.encode(encoder, { time, timestampWrites });
  }

  light(compute: Painter['compute']): void {
    if (this.grid.contents) this.surface.follow(compute, this.grid.contents);
  }

  draw(painter: Painter): void {
    const { range, span } = this.#composition.setting;
    if (this.grid.contents)
      this.surface.draw(painter, this.grid.contents, range[0] - 0.15 * (range[1] - range[0]) - 0.02 * span);
  }

  destroy(): void {
    this.grid.destroy();
    this.surface.destroy();
  }
}
