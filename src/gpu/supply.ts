import { supplyInSlices, type Supply } from '../field/supply.js';
import { isSoftware } from './adapter.js';
import { prefetch } from './erosion/prefetch.js';

/** Where the tiles of erosion come from, for work on this device. `onCpu` is for those that the GPU does not compute. */
export function supplyFor(device: GPUDevice, onCpu: Supply = supplyInSlices): Supply {
  if (isSoftware(device.adapterInfo)) return onCpu;
  // The input of a later erosion reads the first one's tiles, which this thread would have to compute.
  return (field, wanted, signal) =>
    wanted.index === 0
      ? prefetch(device, wanted.erosion, wanted.level, wanted.nodes, { signal })
      : onCpu(field, wanted, signal);
}
