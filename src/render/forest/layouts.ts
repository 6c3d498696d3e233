import { bufferLayout } from '../../gpu/bindings.js';
import { cached } from '../../gpu/device-cache.js';
import type { Output } from '../pipeline.js';

/** Group 3 of the passes that light objects: see shaders/render/forest/light.wgsl. */
function lightEntries(visibility: number): GPUBindGroupLayoutEntry[] {
  return [
    { binding: 1, visibility, buffer: {} },
    { binding: 2, visibility, texture: { sampleType: 'depth' } },
    { binding: 3, visibility, sampler: { type: 'comparison' } },
  ];
}

function layoutOf(device: GPUDevice, name: string, entries: GPUBindGroupLayoutEntry[]): GPUBindGroupLayout {
  const label = `terrawave forest ${name}`;
  return cached(device, label, () => device.createBindGroupLayout({ label, entries }));
}

export function lightLayout(device: GPUDevice): GPUBindGroupLayout {
  return layoutOf(device, 'light', lightEntries(GPUShaderStage.VERTEX));
}

/** Group 3 of the ground's shading, which has the depth buffer too. */
export function canopyLayout({ device, samples }: Output): GPUBindGroupLayout {
  const visibility = GPUShaderStage.FRAGMENT;
  return layoutOf(device, `canopy ×${samples}`, [
    { binding: 0, visibility, texture: { sampleType: 'depth', multisampled: samples > 1 } },
    ...lightEntries(visibility),
    { binding: 4, visibility, texture: { viewDimension: '2d-array' } },
    { binding: 5, visibility, sampler: {} },
  ]);
}

export function samplesLayout(device: GPUDevice): GPUBindGroupLayout {
  const texture = { sampleType: 'unfilterable-float', multisampled: true } as const;
  return layoutOf(device, 'samples', [{ binding: 0, visibility: GPUShaderStage.FRAGMENT, texture }]);
}

/** Group 0 of the pass that chooses objects: the buffers of a `Footing`. */
export function footingLayout(device: GPUDevice): GPUBindGroupLayout {
  return bufferLayout(device, GPUShaderStage.COMPUTE, ['uniform', 'uniform', 'read', 'read', 'read']);
}

/** Group 0 of the passes that draw them: see shaders/render/forest/vertex.wgsl. */
export function listLayout(device: GPUDevice): GPUBindGroupLayout {
  return bufferLayout(device, GPUShaderStage.VERTEX, ['record', 'read', 'read', 'read', 'read']);
}
