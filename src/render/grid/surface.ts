import type { Field } from '../../field/field.js';
import { columnX, rowZ, type Grid } from '../../field/grid.js';
import { Buffers } from '../../gpu/buffers.js';
import type { ComputedGrid, Contents } from '../../gpu/grid/gpu-grid.js';
import { planeLength } from '../../gpu/grid/tiles.js';
import { pack, Records } from '../../gpu/records.js';
import { lookOf } from '../../recipe/look.js';
import type { Vec3 } from '../../vec3.js';
import { GroundShading } from '../ground-shading.js';
import type { Output } from '../pipeline.js';
import type { Painter, Style } from '../scene.js';
import { GridChunks } from './chunks.js';
import { GridLight } from './light.js';

type DrawnGrid = Pick<ComputedGrid, 'heights' | 'normals' | 'columns' | 'rows' | 'spacing'> &
  Partial<Pick<ComputedGrid, 'checkpoints'>>;

/** Draws a GPU grid's buffers as triangles, and shades in what its gate left out. */
export class GridSurface {
  readonly chunks: GridChunks;
  readonly #grid: DrawnGrid;
  readonly #buffers: Buffers;
  readonly #light: GridLight;
  readonly #shading: GroundShading;
  readonly #placement = new Records('GridPlacement');
  #errors: GPUBuffer;
  #contents: Contents | undefined;

  constructor({ device }: Pick<Output, 'device'>, grid: DrawnGrid) {
    this.#grid = grid;
    this.#buffers = new Buffers(device, 'surface');
    this.#light = new GridLight(device, grid);
    this.#shading = new GroundShading(device, 'grid/shading', 'read');
    this.#placement.set({ size: [grid.columns, grid.rows], planeLength: planeLength(grid) });
    this.chunks = new GridChunks(device, grid, this.#uploadPlacement());
    this.#errors = this.#buffers.upload('errors', new Float32Array(1), GPUBufferUsage.STORAGE);
  }

  prepare(field: Field, style: Style): Promise<unknown> {
    const look = lookOf(field.recipe);
    return Promise.all([
      this.#shading.prepare(field, style),
      this.chunks.prepare(style.output),
      this.#light.prepare(look),
    ]);
  }

  /** Gives the error view each vertex's error, as a share of the tolerance. */
  setErrors(errors: Float32Array): void {
    this.#errors = this.#buffers.upload('errors', errors, GPUBufferUsage.STORAGE);
  }

  /** `contents` is what the grid's buffers hold, and `floor` the height of the block that it sits on. */
  draw(painter: Painter, contents: Contents, floor: number): void {
    const { grid, time } = contents;
    const { eye } = painter.camera;
    const { heights, normals, checkpoints = normals } = this.#grid;
    const place = { corner: [columnX(grid, 0) - eye[0], -eye[1], rowZ(grid, 0) - eye[2]], spacing: grid.spacing };
    this.follow(painter.compute, contents);
    this.#placement.set({ ...place, floor: floor - eye[1] });
    const placement = this.#uploadPlacement();
    this.chunks.draw(painter, place);
    const own = painter.flags.error ? this.#errors : heights;
    this.#shading.draw(painter, time, { placement, normals, light: this.#light.buffers, checkpoints, own });
  }

  /** The buffers of a `Footing`. */
  footingFrom([x, y, z]: Vec3, grid: Grid): GPUBuffer[] {
    const { columns, rows, spacing } = grid;
    const place = { corner: [columnX(grid, 0) - x, -y, rowZ(grid, 0) - z], spacing, size: [columns, rows] };
    const uniform = this.#buffers.upload('footing', pack('GridFooting', [place]), GPUBufferUsage.UNIFORM);
    return [uniform, uniform, this.#grid.heights, ...this.#light.buffers];
  }

  /** Brings the detail, the light and the chunks up to date with the grid. */
  follow(compute: Painter['compute'], contents: Contents): void {
    const { field, grid, plan, checkpoints } = contents;
    if (this.#contents === contents) return;
    if (this.#contents?.plan !== plan)
      this.#shading.setGeometry({ field, spacing: grid.spacing, plans: [plan], checkpoints });
    this.#light.update(compute, lookOf(field.recipe));
    this.chunks.invalidate();
    this.chunks.measure(compute);
    this.#contents = contents;
  }

  destroy(): void {
    for (const owner of [this.chunks, this.#buffers, this.#shading, this.#light]) owner.destroy();
  }

  #uploadPlacement(): GPUBuffer {
    return this.#buffers.upload('placement', this.#placement.words, GPUBufferUsage.UNIFORM);
  }
}
