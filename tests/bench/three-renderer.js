import { WebGPURenderer } from 'three/webgpu';

/** It draws only into render targets, so in Node it is given no real canvas, and no animation frames. */
export function createThreeRenderer(device) {
  if (globalThis.document) return new WebGPURenderer({ device }).init();
  globalThis.self ??= { requestAnimationFrame: () => 0, cancelAnimationFrame() {} };
  globalThis.navigator ??= { userAgent: '', gpu: { getPreferredCanvasFormat: () => 'rgba8unorm' } };
  return new WebGPURenderer({ device, canvas: { width: 1, height: 1 } }).init();
}
