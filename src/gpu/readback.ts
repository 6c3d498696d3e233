import { checked, readbackFailure } from './errors.js';

/** Copies what has been submitted so far out of the GPU. `copy` records the copy into a staging buffer of `size` bytes. */
export async function readBack(
  device: GPUDevice,
  size: number,
  copy: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const staging = await checked(device, 'reading results', () => {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ label: 'terrawave readback', size, usage });
    const encoder = device.createCommandEncoder({ label: 'terrawave readback' });
    copy(encoder, buffer);
    device.queue.submit([encoder.finish()]);
    return buffer;
  });
  try {
    await staging.mapAsync(GPUMapMode.READ);
    return staging.getMappedRange().slice(0);
  } catch (error) {
    throw readbackFailure(error);
  } finally {
    staging.destroy();
  }
}

export function readBuffer(device: GPUDevice, buffer: GPUBuffer, size = buffer.size): Promise<ArrayBuffer> {
  return readBack(device, size, (encoder, staging) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, size));
}
