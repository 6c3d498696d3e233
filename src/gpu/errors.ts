/** Runs `work`, which must not wait, and rejects if the device reports that it was invalid or ran out of memory. */
export async function checked<T>(device: GPUDevice, what: string, work: () => T): Promise<T> {
  device.pushErrorScope('validation');
  device.pushErrorScope('out-of-memory');
  let result: T;
  let scopes: Promise<GPUError | null>[];
  try {
    result = work();
  } finally {
    scopes = [device.popErrorScope(), device.popErrorScope()];
  }
  const [memory, validation] = await Promise.all(scopes);
  if (memory) throw new Error(`The GPU ran out of memory while ${what}. Use a smaller size.`);
  if (validation) throw new Error(`The GPU reported an error while ${what}: ${validation.message}`);
  return result;
}

/** Makes an owner of GPU objects as `checked` work, and lets `finish` complete it. If either fails, it is destroyed. */
export async function createChecked<T extends { destroy(): void }>(
  device: GPUDevice,
  what: string,
  make: () => T,
  finish?: (made: T) => Promise<void>,
): Promise<T> {
  let made: T | undefined;
  try {
    const result = await checked(device, what, () => (made = make()));
    await finish?.(result);
    return result;
  } catch (error) {
    made?.destroy();
    throw error;
  }
}
