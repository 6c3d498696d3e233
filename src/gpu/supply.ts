import { supplyInSlices, type Supply } from '../field/ahead.js';

/** Where the tiles of erosion come from, for work on this device. `onCpu` is for those that the GPU does not compute. */
export function supplyFor(_device: GPUDevice, onCpu: Supply = supplyInSlices): Supply {
  return onCpu;
}
