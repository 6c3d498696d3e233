import { bindBuffers, bufferLayout, emptyGroup } from '../gpu/bindings.js';
import { Buffers } from '../gpu/buffers.js';
import { pack } from '../gpu/records.js';
import type { Camera } from './camera.js';
import { drawPipeline, type DrawShader, type Output } from './pipeline.js';

/** A square of weights from 0 to 1, to be shown on a height field. */
export interface Tint {
  /** The x and z of the first weight. */
  readonly corner: readonly [number, number];
  readonly spacing: number;
  readonly side: number;
  /** Row by row, from the north. */
  readonly weights: Float32Array;
}

const OVER: GPUBlendState = {
  color: { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' },
  alpha: { srcFactor: 'zero', dstFactor: 'one' },
};

/** The pass that lays a tint over a finished picture. */
export class TintPass {
  readonly #buffers: Buffers;
  readonly #shader: DrawShader;
  readonly #nothing: GPUBindGroup;
  #bound: { tint: Tint; group: GPUBindGroup } | undefined;

  constructor(output: Output) {
    const { device } = output;
    const { layout, group } = emptyGroup(device);
    const own = bufferLayout(device, GPUShaderStage.FRAGMENT, ['uniform', 'read']);
    this.#buffers = new Buffers(device, 'tint');
    this.#shader = { shader: 'tint', pass: 'shading', groups: [layout, own], blend: OVER };
    this.#nothing = group;
    // A drag turns antialiasing off, and must not have to compile for that.
    for (const samples of [1, 4] as const) drawPipeline({ ...output, samples }, this.#shader);
  }

  /** `pass` is a shading pass that keeps the picture. */
  draw(pass: GPURenderPassEncoder, output: Output, tint: Tint, { eye }: Camera): void {
    const { corner, spacing, side, weights } = tint;
    const placement = pack('TintPlacement', [{ corner: [corner[0] - eye[0], corner[1] - eye[2]], spacing, side }]);
    const uniform = this.#buffers.upload('placement', placement, GPUBufferUsage.UNIFORM);
    if (this.#bound?.tint !== tint) {
      const buffers = [uniform, this.#buffers.upload('weights', weights, GPUBufferUsage.STORAGE)];
      this.#bound = { tint, group: bindBuffers(output.device, 'terrawave tint', this.#shader.groups[1], buffers) };
    }
    pass.setPipeline(drawPipeline(output, this.#shader));
    pass.setBindGroup(0, this.#nothing);
    pass.setBindGroup(2, this.#bound.group);
    pass.draw(3);
  }

  destroy(): void {
    this.#buffers.destroy();
  }
}
