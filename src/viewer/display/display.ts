import { openGpu } from '../../gpu/adapter.js';
import { element, setStanding } from '../page.js';
import { supplyWith } from '../refining/supply.js';
import { wait } from '../timing.js';
import type { Director } from './director.js';
import { FrameLoop } from './frame-loop.js';
import { Hud } from './hud.js';

/** Devices in a row that may be lost before one frame or run out of memory, and the pause that grows with each. */
const [MOST_RETRIES, RETRY_MS] = [5, 300];

/** Says why there is no WebGPU at all, or gives undefined. */
function missingApi(): string | undefined {
  if ((navigator.gpu as GPU | undefined) !== undefined) return undefined;
  return isSecureContext
    ? 'This browser has no WebGPU. Use Chrome or Edge 113, Safari 26, Firefox 141, or later.'
    : 'WebGPU needs a secure page. Open this one over https, or from localhost.';
}

/** Keeps a director's subject on the canvas, through any device losses. It returns only if it cannot, with the reason. */
export async function runDisplay(
  canvas: HTMLCanvasElement,
  director: Director,
  onAdapter: (kind: 'hardware' | 'software') => void,
): Promise<string> {
  const missing = missingApi();
  if (missing) return missing;
  const hud = new Hud();
  let [started, outOfMemory] = [false, false];
  for (let failures = 0; failures <= MOST_RETRIES;) {
    const gpu = await openGpu(navigator.gpu).catch(() => undefined);
    if (!gpu && !started)
      return 'This browser has WebGPU, but gave no adapter. Turn on hardware acceleration, or update the graphics driver.';
    started = true;
    supplyWith(gpu?.device);
    if (gpu) onAdapter(gpu.software ? 'software' : 'hardware');
    const loop = gpu && new FrameLoop(gpu, canvas, hud);
    await loop?.run(director);
    supplyWith(undefined);
    hud.hide();
    element('loading', HTMLElement).textContent = 'The GPU stopped. Starting it again…';
    setStanding({ presented: false });
    outOfMemory = loop?.outOfMemory ?? false;
    failures = loop?.presented && !outOfMemory ? 0 : failures + 1;
    await wait(failures * RETRY_MS);
  }
  return outOfMemory
    ? 'The GPU ran out of memory. Choose a smaller size or window, and reload the page.'
    : 'The GPU was lost and did not come back. Reload the page to try again.';
}
