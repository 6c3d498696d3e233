// A mesh's boulders on the GPU. Each is placed from the ground's displaced vertices as it is drawn.
import { bindBuffers, bufferLayout } from '../../gpu/bindings.js';
import type { Buffers } from '../../gpu/buffers.js';
import { pack } from '../../gpu/records.js';
import type { Boulders } from '../../mesh/bodies/boulders.js';
import { valuesAt } from '../../mesh/bodies/seats.js';
import { normalsOf } from '../../mesh/vertex-normals.js';
import { hashPoint } from '../../noise/hash.js';
import type { DrawShader } from '../pipeline.js';

/** A boulder is up to this much lighter or darker than the ground. */
const SHADE_SPREAD = 0.25;

/** A plain block is shaded mostly by its facets, and one with this many vertices mostly by their normals. */
const [PLAIN_SMOOTHNESS, MOST_SMOOTHNESS, MANY_VERTICES] = [0.25, 0.9, 200];

export class BoulderDraws {
  /** What its two shaders share. The shadow's takes only the first two attributes. */
  readonly inputs: Required<Pick<DrawShader, 'last' | 'attributes' | 'cullMode'>>;
  readonly #group: GPUBindGroup;
  readonly #attributes: GPUBuffer[];
  readonly #indices: GPUBuffer;
  readonly #corners: number;

  /** `ground` holds the positions that the seats refer to, and `colors` any that it has there. */
  constructor(
    device: GPUDevice,
    buffers: Buffers,
    { seats, faces, offsets, owners, indices }: Boulders,
    ground: GPUBuffer,
    colors?: Float32Array,
  ) {
    const { VERTEX, INDEX, STORAGE } = GPUBufferUsage;
    const vertices = new Uint32Array(faces.length);
    for (const owner of owners) vertices[owner]++;
    const own = colors ? valuesAt(seats, colors, 3) : new Float64Array(3 * faces.length);
    const records = Array.from(vertices, (count, n) => ({
      corners: [...seats.corners.subarray(3 * n, 3 * n + 3)],
      shares: [...seats.shares.subarray(3 * n, 3 * n + 3)],
      color: [...own.subarray(3 * n, 3 * n + 3)],
      shade: 1 + (SHADE_SPREAD * hashPoint(0, n, 0, 0)) / 2 ** 31,
      smoothness: Math.min(MOST_SMOOTHNESS, PLAIN_SMOOTHNESS + count / MANY_VERTICES),
    }));
    const normals = normalsOf({ positions: offsets, indices, given: indices });
    const last = bufferLayout(device, GPUShaderStage.VERTEX, ['read', 'read']);
    this.inputs = {
      last,
      cullMode: 'back',
      attributes: [
        ['float32x3', 12],
        ['uint32', 4],
        ['float32x3', 12],
      ],
    };
    this.#group = bindBuffers(device, 'terrawave boulders', last, [
      ground,
      buffers.upload('seats', pack('Seat', records), STORAGE),
    ]);
    this.#attributes = [
      buffers.upload('boulder offsets', new Float32Array(offsets), VERTEX),
      buffers.upload('boulder owners', owners, VERTEX),
      buffers.upload('boulder normals', new Float32Array(normals), VERTEX),
    ];
    this.#indices = buffers.upload('boulder indices', indices, INDEX);
    this.#corners = indices.length;
  }

  draw(pass: GPURenderPassEncoder): void {
    pass.setBindGroup(3, this.#group);
    this.#attributes.forEach((buffer, slot) => pass.setVertexBuffer(slot, buffer));
    pass.setIndexBuffer(this.#indices, 'uint32');
    pass.drawIndexed(this.#corners);
  }
}
