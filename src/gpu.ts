// The `terrawave/gpu` entry point. The caller owns the device.
/// <reference types="@webgpu/types" preserve="true" />
export {
  createGpuGrid,
  type EncodeOptions,
  type GpuGrid,
  type GpuGridOptions,
  type PrefetchOptions,
} from './gpu/grid/gpu-grid.js';
export { createGpuMesh, type GpuMesh, type GpuMeshOptions } from './gpu/mesh/gpu-mesh.js';
export { createGpuClipmap } from './render/clipmap/gpu-clipmap.js';
export type {
  ClipmapCamera,
  ClipmapFrame,
  ClipmapView,
  GpuClipmap,
  GpuClipmapOptions,
} from './render/clipmap/gpu-clipmap.js';
