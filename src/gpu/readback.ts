import { messageOf } from '../errors.js';
import { submit } from './adapter.js';
import { checked } from './errors.js';
import { Records } from './records.js';

/** Copies what has been submitted so far out of the GPU. `copy` records the copy into a staging buffer of `size` bytes. */
export async function readBack(
  device: GPUDevice,
  size: number,
  copy: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const staging = await checked(device, 'reading results', () => {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ label: 'terrawave readback', size, usage });
    submit(device, (encoder) => copy(encoder, buffer));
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

function readbackFailure(cause: unknown): Error {
  return new Error(`Could not read from the GPU, whose device may have been lost: ${messageOf(cause)}`, { cause });
}

/** The first `count` records of a buffer, such as the draws that a shader has counted. */
export async function readRecords(device: GPUDevice, buffer: GPUBuffer, struct: string, count = 1): Promise<Records> {
  const records = new Records(struct, count);
  records.words.set(new Uint32Array(await readBuffer(device, buffer, records.words.byteLength)));
  return records;
}
