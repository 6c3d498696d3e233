// Load it with `node --import`. Each shader that the program gives to Dawn is added to the file SHADER_LOG, as a line of JSON.
import { appendFileSync } from 'node:fs';
import { globals } from 'webgpu';

const { prototype } = globals.GPUDevice;
const { createShaderModule } = prototype;
prototype.createShaderModule = function (descriptor) {
  appendFileSync(process.env.SHADER_LOG, `${JSON.stringify(descriptor)}\n`);
  return createShaderModule.call(this, descriptor);
};
