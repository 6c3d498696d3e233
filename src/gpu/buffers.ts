const heldBytes = new WeakMap<GPUDevice, number>();

/** The size of all the buffers that the library holds on a device. */
export function bytesHeldOn(device: GPUDevice): number {
  return heldBytes.get(device) ?? 0;
}

/** Owns a set of buffers by name, so that they are labelled, reused while large enough, and destroyed together. */
export class Buffers {
  readonly #device: GPUDevice;
  readonly #owner: string;
  readonly #byName = new Map<string, GPUBuffer>();

  constructor(device: GPUDevice, owner: string) {
    this.#device = device;
    this.#owner = owner;
  }

  /** A buffer of at least `size` bytes. One that must grow is replaced, with room to spare, and loses its content. */
  reserve(name: string, size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const old = this.#byName.get(name);
    if (old && old.size >= size) return old;
    if (old) this.#free(old);
    const roomy = old ? Math.max(size, Math.min(1.5 * size, this.#device.limits.maxStorageBufferBindingSize)) : size;
    const label = `terrawave ${this.#owner} ${name}`;
    const buffer = this.#device.createBuffer({ label, size: Math.ceil(roomy / 4) * 4, usage });
    this.#byName.set(name, buffer);
    heldBytes.set(this.#device, bytesHeldOn(this.#device) + buffer.size);
    return buffer;
  }

  upload(name: string, data: ArrayBufferView, usage: GPUBufferUsageFlags): GPUBuffer {
    const buffer = this.reserve(name, data.byteLength, usage | GPUBufferUsage.COPY_DST);
    // Deno aborts on a write of no bytes.
    if (data.byteLength > 0) this.#device.queue.writeBuffer(buffer, 0, data.buffer, data.byteOffset, data.byteLength);
    return buffer;
  }

  destroy(): void {
    for (const buffer of this.#byName.values()) this.#free(buffer);
    this.#byName.clear();
  }

  #free(buffer: GPUBuffer): void {
    heldBytes.set(this.#device, bytesHeldOn(this.#device) - buffer.size);
    buffer.destroy();
  }
}
