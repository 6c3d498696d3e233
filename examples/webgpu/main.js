// terrawave computes the terrain; the device, the canvas and the pipeline are yours.
import { createField, gridIndices, presets } from 'terrawave';
import { createGpuGrid } from 'terrawave/gpu';
import code from './terrain.wgsl?raw';

const size = 256;
const field = createField(presets.highlands);
const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const grid = await createGpuGrid(device, field, { size });

const canvas = Object.assign(document.querySelector('canvas'), { width: innerWidth, height: innerHeight });
const context = canvas.getContext('webgpu');
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });

const indices = gridIndices(size, size);
const indexBuffer = device.createBuffer({
  size: indices.byteLength,
  usage: GPUBufferUsage.INDEX | GPUBufferUsage.COPY_DST,
});
device.queue.writeBuffer(indexBuffer, 0, indices);
const depth = device.createTexture({
  size: [canvas.width, canvas.height],
  format: 'depth24plus',
  usage: GPUTextureUsage.RENDER_ATTACHMENT,
});
const module = device.createShaderModule({ code });
const buffers = ['float32', 'snorm16x2'].map((format, shaderLocation) => ({
  arrayStride: 4,
  attributes: [{ format, shaderLocation, offset: 0 }],
}));
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module, buffers, constants: { size, extent: field.recipe.grid.extent } },
  fragment: { module, targets: [{ format }] },
  depthStencil: { format: depth.format, depthCompare: 'less', depthWriteEnabled: true },
});

let lastFrameDone;

async function frame(milliseconds) {
  const encoder = device.createCommandEncoder();
  grid.encode(encoder, { time: milliseconds / 1000 });
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
    depthStencilAttachment: {
      view: depth.createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'discard',
    },
  });
  pass.setPipeline(pipeline);
  pass.setVertexBuffer(0, grid.heights);
  pass.setVertexBuffer(1, grid.normals);
  pass.setIndexBuffer(indexBuffer, 'uint32');
  pass.drawIndexed(indices.length);
  pass.end();
  device.queue.submit([encoder.finish()]);
  // Two frames are in flight: more would pile up on a slow GPU, and with one Firefox draws only ten a second.
  const frameBeforeDone = lastFrameDone;
  lastFrameDone = device.queue.onSubmittedWorkDone().then(() => (document.documentElement.dataset.state = 'ready'));
  await frameBeforeDone;
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
