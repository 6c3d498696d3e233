import { messageOf } from '../errors.js';
import { openGpu, type Gpu } from '../gpu/adapter.js';
import { prepareVulkan, useSwiftShader } from './vulkan.js';

/** Dawn frees a device's instance once nothing refers to it. */
const instances: GPU[] = [];

/** What glibc's and macOS's loaders say of a binary that was built for a later system. */
const TOO_OLD = /version `\w+_[\d.]+' not found|newer than running OS|Symbol not found/;

const WITHOUT_DAWN = 'The commands bake, scatter, displace, info and view work without it.';

/** Says why Dawn did not load, and what would mend that. */
function describeFailure(cause: unknown): string {
  const text = messageOf(cause);
  const reason = text.split('\n')[0];
  if ((cause as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND')
    return `which did not load (${reason}). Install it: npm install webgpu`;
  if (TOO_OLD.test(text)) {
    return (
      `which is installed, but this system is too old for it (${reason}). It needs a recent macOS, or a Linux as new ` +
      `as Debian 12 or Ubuntu 22.04. ${WITHOUT_DAWN}`
    );
  }
  return (
    `which is installed, but does not load on this system (${reason}). It is built for macOS, Windows and Linux with ` +
    `glibc, on x64 and arm64. ${WITHOUT_DAWN}`
  );
}

async function loadDawn(): Promise<typeof import('webgpu')> {
  try {
    return await import('webgpu');
  } catch (cause) {
    throw new Error(`This needs a GPU through Dawn, ${describeFailure(cause)}`, { cause });
  }
}

async function openDawn(): Promise<Gpu> {
  const dawn = await loadDawn();
  Object.assign(globalThis, dawn.globals);
  prepareVulkan();
  const open = (): Promise<Gpu | undefined> => {
    instances.push(dawn.create([]));
    return openGpu(instances[instances.length - 1]);
  };
  const gpu = (await open()) ?? (useSwiftShader() ? await open() : undefined);
  if (gpu) return gpu;
  throw new Error(
    'No WebGPU adapter was found. Install a GPU driver with Vulkan, Metal or Direct3D 12, or install Chrome or ' +
      'Chromium (or name it in CHROME_PATH) for its software adapter.',
  );
}

/** Runs `work` on a device from Dawn: a hardware one if there is any, or else Chrome's software adapter. */
export async function withGpu<T>(work: (gpu: Gpu) => Promise<T>): Promise<T> {
  const gpu = await openDawn();
  try {
    return await work(gpu);
  } finally {
    gpu.device.destroy();
  }
}

export type Backend = 'cpu' | 'gpu';

/** Runs `work` with a device for the GPU, and with none for the CPU. */
export function onBackend<T>(backend: Backend, work: (device?: GPUDevice) => Promise<T>): Promise<T> {
  return backend === 'gpu' ? withGpu(({ device }) => work(device)) : work();
}
