import { submit } from '../gpu/adapter.js';
import { bindBuffers, bufferLayout } from '../gpu/bindings.js';
import type { Buffers } from '../gpu/buffers.js';
import { shaderCode } from '../gpu/shaders.js';
import { STANDARD_SIZE } from './standard-work.js';
import type { Work } from './timing.js';

/** The standard work, hashed at every vertex by shaders/bench/baseline.wgsl. */
export function baselineWork(device: GPUDevice, buffers: Buffers): Work {
  const label = 'terrawave baseline';
  const outputs = ['heights', 'normals'];
  const groupLayout = bufferLayout(device, GPUShaderStage.COMPUTE, ['write', 'write']);
  const storage = outputs.map((name) => buffers.reserve(name, 4 * STANDARD_SIZE ** 2, GPUBufferUsage.STORAGE));
  const group = bindBuffers(device, label, groupLayout, storage);
  const module = device.createShaderModule({ label, code: shaderCode('bench/baseline', {}) });
  const layout = device.createPipelineLayout({ label, bindGroupLayouts: [groupLayout] });
  const pipelines = outputs.map((entryPoint) =>
    device.createComputePipeline({ label, layout, compute: { module, entryPoint } }),
  );
  return () =>
    submit(device, (encoder) => {
      const pass = encoder.beginComputePass({ label });
      pass.setBindGroup(0, group);
      for (const pipeline of pipelines) {
        pass.setPipeline(pipeline);
        pass.dispatchWorkgroups(STANDARD_SIZE / 64, STANDARD_SIZE);
      }
      pass.end();
    });
}
