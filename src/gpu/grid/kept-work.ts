import { Buffers } from '../buffers.js';
import type { Dispatch } from '../kernel.js';

export type KeptDispatch = Dispatch & { readonly kept?: boolean };

/** The arguments of dispatchWorkgroupsIndirect. */
const ARGUMENT_BYTES = 12;

/**
 * Dispatches whose results last from frame to frame. Their sizes are read from a buffer that the frame then clears, so
 * they run once. A frame that is recorded and never submitted thus leaves the work to the next.
 */
export class KeptWork {
  readonly #buffers: Buffers;
  #sizes = new Uint32Array();
  #buffer: GPUBuffer | undefined;
  /** What the results are for. */
  #key: string | undefined;

  constructor(device: GPUDevice) {
    this.#buffers = new Buffers(device, 'grid');
  }

  /** Replaces the work with those dispatches that are `kept`, and gives all of them as each frame should record them. */
  hold(dispatches: readonly KeptDispatch[]): Dispatch[] {
    const kept = dispatches.filter((dispatch) => dispatch.kept);
    this.#key = undefined;
    this.#sizes = Uint32Array.from(kept.flatMap(({ workgroups: [x, y, z = 1] }) => [x, y, z]));
    const buffer = (this.#buffer = kept.length > 0 ? this.#upload() : undefined);
    return dispatches.map((dispatch) =>
      buffer && dispatch.kept
        ? { ...dispatch, indirect: { buffer, offset: kept.indexOf(dispatch) * ARGUMENT_BYTES } }
        : dispatch,
    );
  }

  /** Call it after recording a frame's pass. The work is done in that pass if `key` has changed. */
  finish(encoder: GPUCommandEncoder, key: string): void {
    if (!this.#buffer) return;
    if (key !== this.#key) this.#upload();
    this.#key = key;
    encoder.clearBuffer(this.#buffer);
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  #upload(): GPUBuffer {
    return this.#buffers.upload('kept work', this.#sizes, GPUBufferUsage.INDIRECT);
  }
}
