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
