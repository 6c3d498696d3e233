/**
 * Counts calls to the real WebGPU, which all go through unchanged, and keeps the devices and the live buffers and
 * textures. It refers to nothing outside itself, so that it can be sent into a page.
 */
export function countGpuCalls() {
  const counts = { pipelines: 0, buffers: 0, readbacks: 0, computePasses: 0, renderPasses: 0 };
  const watched = { counts, made: { createBuffer: 0, createTexture: 0 }, devices: [], live: new Set() };
  const watch = (type, method, after) => {
    const real = type.prototype[method];
    type.prototype[method] = function (...values) {
      const result = real.apply(this, values);
      after(result, this);
      return result;
    };
  };
  for (const kind of [
    'ComputePipeline',
    'ComputePipelineAsync',
    'RenderPipeline',
    'RenderPipelineAsync',
    'ShaderModule',
  ]) {
    watch(GPUDevice, `create${kind}`, () => counts.pipelines++);
  }
  for (const [type, name] of [
    [GPUBuffer, 'Buffer'],
    [GPUTexture, 'Texture'],
  ]) {
    watch(GPUDevice, `create${name}`, (made) => watched.live.add(made) && counts.buffers++);
    watch(GPUDevice, `create${name}`, () => watched.made[`create${name}`]++);
    watch(type, 'destroy', (_, self) => watched.live.delete(self));
  }
  watch(GPUBuffer, 'mapAsync', () => counts.readbacks++);
  watch(GPUCommandEncoder, 'beginComputePass', () => counts.computePasses++);
  watch(GPUCommandEncoder, 'beginRenderPass', () => counts.renderPasses++);
  watch(GPUAdapter, 'requestDevice', async (device) => watched.devices.push(await device));
  /** Makes the n-th next allocation of a kind meet a real out-of-memory error, by asking for 256 GiB just before it. */
  watched.exhaustAt = (method, nth) => {
    const real = GPUDevice.prototype[method];
    GPUDevice.prototype[method] = function (descriptor) {
      if (--nth === 0) {
        GPUDevice.prototype[method] = real;
        const usage = GPUTextureUsage.TEXTURE_BINDING;
        this.createTexture({ size: [8192, 8192, 256], format: 'rgba32float', usage }).destroy();
      }
      return real.call(this, descriptor);
    };
  };
  return (globalThis.watched = watched);
}
