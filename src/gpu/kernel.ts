import { bindBuffers, bufferLayout, type Binding } from './bindings.js';
import { cached, precache } from './device-cache.js';
import { shaderCode, type Flags } from './shaders.js';

/** A compute shader whose group 0 is shared with other kernels, and whose group 1 holds its own buffers. */
export class Kernel {
  readonly #device: GPUDevice;
  readonly #shader: string;
  readonly #layouts: [GPUBindGroupLayout, GPUBindGroupLayout];

  constructor(device: GPUDevice, shader: string, shared: GPUBindGroupLayout, bindings: readonly Binding[]) {
    this.#device = device;
    this.#shader = shader;
    this.#layouts = [shared, bufferLayout(device, GPUShaderStage.COMPUTE, bindings)];
  }

  /** The layout of its own group. */
  get layout(): GPUBindGroupLayout {
    return this.#layouts[1];
  }

  /** Compiles a variant in the background, so that `pipeline` has it at once. */
  prepare(flags: Flags): Promise<void> {
    return precache(this.#device, this.#key(flags), () =>
      this.#device.createComputePipelineAsync(this.#describe(flags)),
    );
  }

  pipeline(flags: Flags): GPUComputePipeline {
    return cached(this.#device, this.#key(flags), () => this.#device.createComputePipeline(this.#describe(flags)));
  }

  bind(buffers: readonly (GPUBuffer | GPUBufferBinding)[]): GPUBindGroup {
    return bindBuffers(this.#device, `terrawave ${this.#shader}`, this.#layouts[1], buffers);
  }

  #key(flags: Flags): string {
    return `${this.#shader} ${JSON.stringify(flags)}`;
  }

  #describe(flags: Flags): GPUComputePipelineDescriptor {
    const label = `terrawave ${this.#shader}`;
    return {
      label,
      layout: this.#device.createPipelineLayout({ label, bindGroupLayouts: this.#layouts }),
      compute: { module: this.#device.createShaderModule({ label, code: shaderCode(this.#shader, flags) }) },
    };
  }
}

/** One dispatch, prepared ahead so that a frame only records it. */
export interface Dispatch {
  readonly pipeline: GPUComputePipeline;
  readonly group: GPUBindGroup;
  /** Byte offsets of the group's records. */
  readonly offsets: readonly number[];
  readonly workgroups: readonly [number, number, number?];
  /** Where the GPU finds the number of workgroups instead. */
  readonly indirect?: { readonly buffer: GPUBuffer; readonly offset: number };
}

export function recordDispatches(pass: GPUComputePassEncoder, dispatches: readonly Dispatch[]): void {
  for (const { pipeline, group, offsets, workgroups, indirect } of dispatches) {
    pass.setPipeline(pipeline);
    pass.setBindGroup(1, group, offsets);
    if (indirect) pass.dispatchWorkgroupsIndirect(indirect.buffer, indirect.offset);
    else pass.dispatchWorkgroups(...workgroups);
  }
}
