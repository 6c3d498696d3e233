const caches = new WeakMap<GPUDevice, Map<string, object>>();

function cacheOf(device: GPUDevice): Map<string, object> {
  const cache = caches.get(device) ?? new Map<string, object>();
  caches.set(device, cache);
  return cache;
}

/** Makes a layout or pipeline once for each device, so that all grids and renderers on it share the compilation. */
export function cached<T extends object>(device: GPUDevice, key: string, create: () => T): T {
  const cache = cacheOf(device);
  if (!cache.has(key)) cache.set(key, create());
  return cache.get(key) as T;
}

/** Fills the same cache without blocking the thread. */
export async function precache(device: GPUDevice, key: string, create: () => Promise<object>): Promise<void> {
  const cache = cacheOf(device);
  if (!cache.has(key)) cache.set(key, await create());
}
