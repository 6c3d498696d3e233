import { cached } from './device-cache.js';

/** A `record` is a uniform that is picked from an array by a dynamic offset. All but `samples` are buffers. */
export type Binding = 'uniform' | 'record' | 'read' | 'write' | 'samples';

/** Bytes from one record to the next: the largest offset alignment that a device may ask for. */
export const RECORD_BYTES = 256;

const LAYOUTS: Record<Binding, Pick<GPUBindGroupLayoutEntry, 'buffer' | 'texture'>> = {
  uniform: { buffer: { type: 'uniform' } },
  record: { buffer: { type: 'uniform', hasDynamicOffset: true } },
  read: { buffer: { type: 'read-only-storage' } },
  write: { buffer: { type: 'storage' } },
  samples: { texture: { sampleType: 'unfilterable-float', viewDimension: '2d-array' } },
};

/** The layout of a group of buffers, numbered from 0. */
export function bufferLayout(device: GPUDevice, visibility: number, bindings: readonly Binding[]): GPUBindGroupLayout {
  const label = `terrawave ${visibility}: ${bindings.join(', ')}`;
  return cached(device, label, () =>
    device.createBindGroupLayout({
      label,
      entries: bindings.map((type, binding) => ({ binding, visibility, ...LAYOUTS[type] })),
    }),
  );
}

export function bindBuffers(
  device: GPUDevice,
  label: string,
  layout: GPUBindGroupLayout,
  buffers: readonly (GPUBuffer | GPUBufferBinding | GPUTextureView)[],
): GPUBindGroup {
  const entries = buffers.map((each, binding) => ({ binding, resource: 'mapState' in each ? { buffer: each } : each }));
  return device.createBindGroup({ label, layout, entries });
}

/** For a pipeline that has no use for its group 0. */
export function emptyGroup(device: GPUDevice): { layout: GPUBindGroupLayout; group: GPUBindGroup } {
  const layout = bufferLayout(device, 0, []);
  return { layout, group: bindBuffers(device, 'terrawave nothing', layout, []) };
}

export type Resource = GPUBuffer | GPUTextureView | GPUSampler;

/** Bind groups by name, each of which is made again only when one of its resources has been replaced. */
export class BindGroups {
  readonly #device: GPUDevice;
  readonly #owner: string;
  readonly #byName = new Map<string, { resources: Resource[]; group: GPUBindGroup }>();

  constructor(device: GPUDevice, owner: string) {
    this.#device = device;
    this.#owner = owner;
  }

  /** Bindings are numbered from `first`. The buffer `records` is bound one record at a time. */
  get(
    name: string,
    layout: GPUBindGroupLayout,
    resources: readonly Resource[],
    { first = 0, records }: { first?: number; records?: GPUBuffer } = {},
  ): GPUBindGroup {
    const old = this.#byName.get(name);
    if (old?.resources.every((each, index) => each === resources[index])) return old.group;
    const entries = resources.map((each, index) => {
      const size = each === records ? RECORD_BYTES : undefined;
      return { binding: first + index, resource: 'mapState' in each ? { buffer: each, size } : each };
    });
    const group = this.#device.createBindGroup({ label: `terrawave ${this.#owner} ${name}`, layout, entries });
    this.#byName.set(name, { resources: [...resources], group });
    return group;
  }
}
