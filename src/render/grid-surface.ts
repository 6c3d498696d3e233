import type { Range } from '../cpu/survey.js';
import { columnX, rowZ } from '../field/grid.js';
import { bindBuffers, bufferLayout } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import type { Frame, GpuGrid } from '../gpu/grid/gpu-grid.js';
import { fieldFlags, gridOrigin, TermTable } from '../gpu/term-table.js';
import { detailOf } from './detail.js';
import { BAND_ROWS, bandIndices, INDICES_PER_CELL } from './grid-indices.js';
import { drawPipeline, uniformLayout, type Output } from './pipeline.js';
import type { Painter } from './scene.js';

/** Draws a GPU grid's buffers as triangles, and shades in what its gate left out. */
export class GridSurface {
  readonly #output: Output;
  readonly #source: GpuGrid;
  readonly #buffers: Buffers;
  readonly #detail: TermTable;
  /** Placement in shaders/render/grid-placement.wgsl. */
  readonly #placement = new Float32Array(12);
  /** The indices of a full band, and of the last one. */
  readonly #bands: GPUBuffer[];
  readonly #depthPipeline: GPURenderPipeline;
  readonly #depthGroup: GPUBindGroup;
  readonly #shadingLayout: GPUBindGroupLayout;
  #shadingGroup: GPUBindGroup;
  #frame: Frame | undefined;
  #detailLayers = 0;

  constructor(output: Output, source: GpuGrid) {
    const { device } = output;
    this.#output = output;
    this.#source = source;
    this.#buffers = new Buffers(device, 'surface');
    this.#detail = new TermTable(device, GPUShaderStage.FRAGMENT);
    this.#bands = [BAND_ROWS, ((source.rows - 2) % BAND_ROWS) + 1].map((rows, index) =>
      this.#buffers.upload(`band ${index}`, bandIndices(source.columns, rows), GPUBufferUsage.INDEX),
    );
    this.#depthPipeline = drawPipeline(output, {
      shader: 'grid-depth',
      pass: 'depth',
      groups: [this.#detail.layout, uniformLayout(device)],
      attributes: [['float32', 4]],
    });
    this.#depthGroup = bindBuffers(device, 'terrawave placement', uniformLayout(device), [this.#uploadPlacement()]);
    this.#shadingLayout = bufferLayout(device, GPUShaderStage.FRAGMENT, ['uniform', 'read', 'read']);
    this.#shadingGroup = this.#bindShading(new Float32Array(1));
  }

  /** Gives the error view each vertex's error, as a share of the tolerance. */
  setErrors(errors: Float32Array): void {
    this.#shadingGroup = this.#bindShading(errors);
  }

  /** `frame` is what the grid's buffers hold, and `range` the heights that the palette spans. */
  draw(painter: Painter, frame: Frame, [low, high]: Range): void {
    const { columns, rows } = this.#source;
    const { grid } = frame;
    const { eye } = painter.camera;
    this.#follow(frame);
    // Both variants are made at once, since a slider can switch between them.
    const [plain, detailed] = [false, true].map((detail) =>
      drawPipeline(this.#output, {
        shader: 'grid-shading',
        pass: 'shading',
        flags: { ...fieldFlags(frame.field), ...painter.flags, detail, space: false, shading: true },
        groups: [this.#detail.layout, this.#shadingLayout],
      }),
    );
    const words = new Uint32Array(this.#placement.buffer);
    this.#placement.set([
      columnX(grid, 0) - eye[0],
      -eye[1],
      rowZ(grid, 0) - eye[2],
      grid.spacing,
      0,
      0,
      low,
      high,
      eye[1],
    ]);
    words.set([columns, rows], 4);
    words[9] = this.#detailLayers;
    this.#uploadPlacement();

    painter.pass('depth', (pass) => this.#drawTriangles(pass));
    painter.pass('shading', (pass) => {
      pass.setPipeline(this.#detailLayers > 0 ? detailed : plain);
      pass.setBindGroup(0, this.#detail.group);
      pass.setBindGroup(2, this.#shadingGroup);
      pass.draw(3);
    });
  }

  destroy(): void {
    this.#buffers.destroy();
    this.#detail.destroy();
  }

  #drawTriangles(pass: GPURenderPassEncoder): void {
    const { heights, columns, rows } = this.#source;
    pass.setPipeline(this.#depthPipeline);
    pass.setBindGroup(0, this.#detail.group);
    pass.setBindGroup(2, this.#depthGroup);
    pass.setVertexBuffer(0, heights);
    pass.setIndexBuffer(this.#bands[0], 'uint32');
    for (let row = 0; row < rows - 1; row += BAND_ROWS) {
      const cellRows = Math.min(BAND_ROWS, rows - 1 - row);
      if (cellRows < BAND_ROWS) pass.setIndexBuffer(this.#bands[1], 'uint32');
      pass.drawIndexed((columns - 1) * cellRows * INDICES_PER_CELL, 1, 0, row * columns);
    }
  }

  #uploadPlacement(): GPUBuffer {
    return this.#buffers.upload('placement', this.#placement, GPUBufferUsage.UNIFORM);
  }

  #bindShading(errors: Float32Array): GPUBindGroup {
    const buffers = [
      this.#uploadPlacement(),
      this.#source.normals,
      this.#buffers.upload('errors', errors, GPUBufferUsage.STORAGE),
    ];
    return bindBuffers(this.#output.device, 'terrawave shading', this.#shadingLayout, buffers);
  }

  /** Brings the detail terms up to date with the frame. */
  #follow(frame: Frame): void {
    const { field, grid, time } = frame;
    if (this.#frame === frame) return;
    if (this.#frame?.field !== field) {
      const detail = detailOf(field, grid.edge, grid.gate);
      this.#detail.set(detail, grid.spacing);
      this.#detailLayers = detail.layers.length;
      this.#placement[10] = detail.longest / grid.spacing;
    }
    this.#detail.place(gridOrigin(grid), field.recipe.timeScale * time);
    this.#frame = frame;
  }
}
