// A program for Deno and for Node. It reads a function of a kit from its input, calls it with the built package and a
// real device, and prints the result as JSON.
import process from 'node:process';
import { text } from 'node:stream/consumers';
import * as gpuEntry from '../../../dist/gpu.js';
import * as mainEntry from '../../../dist/index.js';

async function openDawn() {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  // Dawn frees a device's instance once nothing refers to it.
  return (globalThis.dawn = create([]));
}

const adapter = await (globalThis.Deno ? navigator.gpu : await openDawn()).requestAdapter();
if (!adapter) throw new Error('There is no WebGPU adapter.');
const device = await adapter.requestDevice();

function submit(record) {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

/** Draws one frame of endless terrain. `width` is a multiple of 64, so that rows need no padding. */
async function drawFlight(recipe, { width, height, camera, time, ...options }) {
  const format = 'rgba8unorm';
  const terrain = await gpuEntry.createGpuClipmap(device, mainEntry.createField(recipe), { format, ...options });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = device.createTexture({ size: [width, height], format, usage });
  const buffer = device.createBuffer({
    size: 4 * width * height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  submit((encoder) => {
    terrain.encode(encoder, { target, camera, time });
    encoder.copyTextureToBuffer({ texture: target }, { buffer, bytesPerRow: 4 * width }, [width, height]);
  });
  await buffer.mapAsync(GPUMapMode.READ);
  // A mapped range dies with its buffer, so it is copied.
  const data = new Uint8Array(buffer.getMappedRange().slice(0));
  buffer.destroy();
  terrain.destroy();
  return { width, height, data };
}

const call = (0, eval)(await text(process.stdin));
device.pushErrorScope('validation');
const result = await call({ ...mainEntry, ...gpuEntry, device, submit, drawFlight });
const error = await device.popErrorScope();
if (error) throw new Error(error.message);
// JSON would turn NaN into null, which arithmetic takes for 0.
const spell = (_, value) => (ArrayBuffer.isView(value) ? [...value] : Number.isNaN(value) ? 'NaN' : value);
console.log(JSON.stringify(result, spell));
device.destroy();
