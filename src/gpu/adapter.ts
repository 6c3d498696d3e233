export interface Gpu {
  readonly device: GPUDevice;
  /** The adapter, in words. */
  readonly name: string;
  /** Whether the adapter runs on the CPU. */
  readonly software: boolean;
}

/** Opens a device with default limits on the fastest adapter, or gives undefined where there is no adapter. */
export async function openGpu(gpu: GPU): Promise<Gpu | undefined> {
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return undefined;
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
  const words = [...new Set([vendor, architecture, description || device])].filter(
    (word) => word && !word.startsWith('0x'),
  );
  const name = words.join(' ') || 'unnamed adapter';
  const requiredFeatures: GPUFeatureName[] = adapter.features.has('timestamp-query') ? ['timestamp-query'] : [];
  return {
    device: await adapter.requestDevice({ label: 'terrawave', requiredFeatures }),
    name,
    software: isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(name),
  };
}

/** Records some work and submits it. */
export function submit(device: GPUDevice, record: (encoder: GPUCommandEncoder) => void): void {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}
