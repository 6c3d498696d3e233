import type { Field } from '../../field/field.js';
import { columnX, rowZ } from '../../field/grid.js';
import { bindBuffers, bufferLayout } from '../../gpu/bindings.js';
import { Buffers } from '../../gpu/buffers.js';
import type { Contents, GpuGrid } from '../../gpu/grid/gpu-grid.js';
import type { Flags } from '../../gpu/shaders.js';
import { fieldFlags, gridOrigin, TermTable } from '../../gpu/term-table.js';
import { lookOf } from '../../recipe/look.js';
import { detailOf } from './detail.js';
import { GridLight } from './light.js';
import { GridChunks } from './chunks.js';
import { drawPipeline, preparePipeline, type DrawShader, type Output } from '../pipeline.js';
import type { Painter, Style } from '../scene.js';

type Source = Pick<GpuGrid, 'heights' | 'normals' | 'columns' | 'rows' | 'spacing'>;

/** Draws a GPU grid's buffers as triangles, and shades in what its gate left out. */
export class GridSurface {
  readonly chunks: GridChunks;
  readonly #device: GPUDevice;
  readonly #source: Source;
  readonly #buffers: Buffers;
  readonly #detail: TermTable;
  readonly #light: GridLight;
  /** Placement in shaders/render/grid/placement.wgsl. */
  readonly #placement = new Float32Array(12);
  readonly #placementWords = new Uint32Array(this.#placement.buffer);
  readonly #corner = this.#placement.subarray(0, 4);
  readonly #shadingLayout: GPUBindGroupLayout;
  #shadingGroup: GPUBindGroup;
  #contents: Contents | undefined;
  #detailed = false;

  constructor({ device }: Pick<Output, 'device'>, source: Source) {
    this.#device = device;
    this.#source = source;
    this.#buffers = new Buffers(device, 'surface');
    this.#detail = new TermTable(device, GPUShaderStage.FRAGMENT);
    this.#light = new GridLight(device, source);
    this.#placementWords.set([source.columns, source.rows], 4);
    this.chunks = new GridChunks(device, source, this.#uploadPlacement());
    this.#shadingLayout = bufferLayout(device, GPUShaderStage.FRAGMENT, [
      'uniform',
      'read',
      'read',
      'read',
      'read',
      'read',
    ]);
    this.#shadingGroup = this.#bindShading(new Float32Array(1));
  }

  prepare(field: Field, { output, flags }: Style): Promise<unknown> {
    // With detail and without, since a slider can switch between them.
    const shadings = [false, true].map((detail) => preparePipeline(output, this.#shading(field, flags, detail)));
    return Promise.all([...shadings, this.chunks.prepare(output), this.#light.prepare(lookOf(field.recipe))]);
  }

  /** Gives the error view each vertex's error, as a share of the tolerance. */
  setErrors(errors: Float32Array): void {
    this.#shadingGroup = this.#bindShading(errors);
  }

  /** `contents` is what the grid's buffers hold, and `floor` the height of the block that it sits on. */
  draw(painter: Painter, contents: Contents, floor: number): void {
    const { grid } = contents;
    const { eye } = painter.camera;
    this.follow(painter.compute, contents);
    this.#corner.set([columnX(grid, 0) - eye[0], -eye[1], rowZ(grid, 0) - eye[2], grid.spacing]);
    this.#placement[8] = floor - eye[1];
    this.#uploadPlacement();

    const pipeline = drawPipeline(painter.output, this.#shading(contents.field, painter.flags, this.#detailed));
    this.chunks.draw(painter, this.#corner);
    painter.pass('shading', (pass) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#detail.group);
      pass.setBindGroup(2, this.#shadingGroup);
      pass.draw(3);
    });
  }

  /** Brings the detail terms, the light and the chunks up to date with the frame. */
  follow(compute: Painter['compute'], contents: Contents): void {
    const { field, grid, time } = contents;
    if (this.#contents === contents) return;
    if (this.#contents?.field !== field) {
      const detail = detailOf(field, grid.edge, grid.gate);
      this.#detail.set(detail, grid.spacing);
      this.#detailed = detail.layers.length > 0;
      this.#placementWords[6] = detail.layers.length;
      this.#placement[7] = detail.longest / grid.spacing;
    }
    // Without detail no shader reads the terms.
    if (this.#detailed) this.#detail.place(gridOrigin(grid), field.recipe.timeScale * time);
    this.#light.update(compute, lookOf(field.recipe));
    this.chunks.invalidate();
    this.chunks.measure(compute);
    this.#contents = contents;
  }

  destroy(): void {
    this.chunks.destroy();
    this.#buffers.destroy();
    this.#detail.destroy();
    this.#light.destroy();
  }

  #shading(field: Field, flags: Flags, detail: boolean): DrawShader {
    return {
      shader: 'grid/shading',
      pass: 'shading',
      flags: { ...fieldFlags(field), ...flags, detail, space: false, shading: true },
      groups: [this.#detail.layout, this.#shadingLayout],
    };
  }

  #uploadPlacement(): GPUBuffer {
    return this.#buffers.upload('placement', this.#placement, GPUBufferUsage.UNIFORM);
  }

  #bindShading(errors: Float32Array): GPUBindGroup {
    const buffers = [
      this.#uploadPlacement(),
      this.#source.normals,
      ...this.#light.buffers,
      this.#source.heights,
      this.#buffers.upload('errors', errors, GPUBufferUsage.STORAGE),
    ];
    return bindBuffers(this.#device, 'terrawave shading', this.#shadingLayout, buffers);
  }
}
