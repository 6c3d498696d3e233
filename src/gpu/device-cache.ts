interface Cache {
  readonly made: Map<string, object>;
  readonly making: Map<string, Promise<unknown>>;
}

const caches = new WeakMap<GPUDevice, Cache>();

function cacheOf(device: GPUDevice): Cache {
  const cache = caches.get(device) ?? { made: new Map(), making: new Map() };
  caches.set(device, cache);
  return cache;
}

/** Makes a layout or pipeline once for each device, so that all grids and renderers on it share the compilation. */
export function cached<T extends object>(device: GPUDevice, key: string, create: () => T): T {
  const { made } = cacheOf(device);
  if (!made.has(key)) made.set(key, create());
  return made.get(key) as T;
}

/** Fills the same cache without blocking the thread. Calls that overlap share one making. */
export async function precache(device: GPUDevice, key: string, create: () => Promise<object>): Promise<void> {
  const { made, making } = cacheOf(device);
  if (made.has(key)) return;
  if (!making.has(key)) {
    const stored = create().then((result) => made.set(key, result));
    making.set(
      key,
      stored.finally(() => making.delete(key)),
    );
  }
  await making.get(key);
}
