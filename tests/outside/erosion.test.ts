// Erosion gives the same integers on two more WebGPUs, and its shaders translate for Direct3D and Metal.
import { pathToFileURL } from 'node:url';
import { translate } from 'naga-wasm';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { assemblyScript } from '../../plugins/assemblyscript.js';
import { shaderLayouts } from '../../plugins/shader-layouts.js';
import { shaderCode } from '../../src/gpu/shaders.js';
import { ON_THE_CPU } from '../support/eroding.js';
import { useRuntimes } from './support/runtimes.js';

const { onDeno, onDawn } = useRuntimes();

/** The package does not export the passes, so they are bundled apart. */
const outDir = 'node_modules/.cache/terrawave/eroding';

beforeAll(() =>
  build({
    configFile: false,
    logLevel: 'error',
    plugins: [assemblyScript(), shaderLayouts()],
    build: { outDir, lib: { entry: 'tests/support/eroding.ts', formats: ['es'], fileName: () => 'eroding.mjs' } },
  }),
);

test.each([
  ['Deno', onDeno],
  ['Dawn', onDawn],
])('on %s, the GPU and the CPU give the frozen integers', async (_, on) => {
  const { gpu, cpu } = await on(
    async (kit, url) => {
      // The test runner would rewrite a plain import.
      const { erodeOnGpu, freshErosion, hashOf, FROZEN } = await (0, eval)(`import(${JSON.stringify(url)})`);
      const cpu = Object.values(FROZEN).map(([settings, area]) => hashOf(freshErosion(settings), area));
      return { cpu, gpu: await erodeOnGpu(kit.device) };
    },
    pathToFileURL(`${outDir}/eroding.mjs`).href,
  );
  expect(gpu).toEqual(ON_THE_CPU);
  expect(cpu).toEqual(Object.values(ON_THE_CPU).map(({ hash }) => hash));
});

test.each(['hash', 'begin', 'release', 'refine', 'carry', 'settle', 'fill', 'cut', 'widen', 'finish'])(
  'naga translates %s',
  (pass) => {
    const source = shaderCode(`erosion/${pass}`, { scatters: pass === 'carry' || pass === 'widen' });
    expect(translate({ from: 'wgsl', to: 'hlsl', source, options: { shaderModel: '6_0' } })).toContain('numthreads');
    expect(translate({ from: 'wgsl', to: 'msl', source, options: { langVersion: [2, 4] } })).toContain('kernel void');
  },
);
