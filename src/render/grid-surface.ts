import { columnX, rowZ } from '../field/grid.js';
import { bindBuffers, bufferLayout } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import type { Frame, GpuGrid } from '../gpu/grid/gpu-grid.js';
import { fieldFlags, gridOrigin, TermTable } from '../gpu/term-table.js';
import { lookOf } from '../recipe/look.js';
import { detailOf } from './detail.js';
import { Exposure } from './exposure.js';
import { BAND_ROWS, gridIndices, INDICES_PER_CELL } from '../field/grid-indices.js';
import { drawPipeline, uniformLayout, type Output } from './pipeline.js';
import type { Painter } from './scene.js';

/** Draws a GPU grid's buffers as triangles, and shades in what its gate left out. */
export class GridSurface {
  readonly #output: Output;
  readonly #source: GpuGrid;
  readonly #buffers: Buffers;
  readonly #detail: TermTable;
  readonly #exposure: Exposure;
  /** Placement in shaders/render/grid-placement.wgsl. */
  readonly #placement = new Float32Array(12);
  /** The indices of a full band, and of the last one. All bands share them, as those of 4097² would take 384 MiB. */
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
    this.#exposure = new Exposure(device, source);
    this.#bands = [BAND_ROWS, ((source.rows - 2) % BAND_ROWS) + 1].map((rows, index) =>
      this.#buffers.upload(`band ${index}`, gridIndices(source.columns, rows + 1), GPUBufferUsage.INDEX),
    );
    this.#depthPipeline = drawPipeline(output, {
      shader: 'grid-depth',
      pass: 'depth',
      groups: [this.#detail.layout, uniformLayout(device)],
      attributes: [['float32', 4]],
    });
    this.#depthGroup = bindBuffers(device, 'terrawave placement', uniformLayout(device), [this.#uploadPlacement()]);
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

  /** Gives the error view each vertex's error, as a share of the tolerance. */
  setErrors(errors: Float32Array): void {
    this.#shadingGroup = this.#bindShading(errors);
  }

  /** `frame` is what the grid's buffers hold, and `floor` the height of the block that it sits on. */
  draw(painter: Painter, frame: Frame, floor: number): void {
    const { columns, rows } = this.#source;
    const { grid } = frame;
    const { eye } = painter.camera;
    this.#follow(painter, frame);
    // Both variants are made at once, since a slider can switch between them.
    const [plain, detailed] = [false, true].map((detail) =>
      drawPipeline(this.#output, {
        shader: 'grid-shading',
        pass: 'shading',
        flags: { ...fieldFlags(frame.field), ...painter.flags, detail, space: false, shading: true },
        groups: [this.#detail.layout, this.#shadingLayout],
      }),
    );
    this.#placement.set([columnX(grid, 0) - eye[0], -eye[1], rowZ(grid, 0) - eye[2], grid.spacing]);
    new Uint32Array(this.#placement.buffer).set([columns, rows, this.#detailLayers], 4);
    this.#placement[8] = floor - eye[1];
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
    this.#exposure.destroy();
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
      ...this.#exposure.buffers,
      this.#source.heights,
      this.#buffers.upload('errors', errors, GPUBufferUsage.STORAGE),
    ];
    return bindBuffers(this.#output.device, 'terrawave shading', this.#shadingLayout, buffers);
  }

  /** Brings the detail terms and the light up to date with the frame. */
  #follow(painter: Painter, frame: Frame): void {
    const { field, grid, time } = frame;
    if (this.#frame === frame) return;
    if (this.#frame?.field !== field) {
      const detail = detailOf(field, grid.edge, grid.gate);
      this.#detail.set(detail, grid.spacing);
      this.#detailLayers = detail.layers.length;
      this.#placement[7] = detail.longest / grid.spacing;
    }
    this.#detail.place(gridOrigin(grid), field.recipe.timeScale * time);
    this.#exposure.update(painter, lookOf(field.recipe));
    this.#frame = frame;
  }
}
