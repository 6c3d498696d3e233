// Firefox and Deno translate shaders with naga: to HLSL on Windows, and to MSL on macOS. On Linux they do neither, so these
// tests do, to the shaders that the product really compiles. No Direct3D or Metal compiler reads the result.
import { readFileSync } from 'node:fs';
import { translate } from 'naga-wasm';
import { expect, test } from 'vitest';
import { presets } from '../../dist/index.js';
import { CLI, useFolder } from '../support/cli.js';
import { PERIODIC } from '../support/periodic.js';
import { EVERYTHING, recipeOf, SHAPELY } from '../support/recipes.js';
import { shapesAbout } from '../support/shaped.js';
import { useViewer } from '../support/viewer.js';
import { runProgram } from './support/programs.js';
import { useRuntimes } from './support/runtimes.js';

const inFolder = useFolder();
const open = useViewer();
const { onDeno } = useRuntimes();

const TARGETS = { hlsl: { shaderModel: '6_0' }, msl: { langVersion: [2, 4] } };

/** Where naga has no name for a value, it writes nothing into HLSL and reports no error. */
const HOLE = /^.*( [-=+*/%&|^<>?:]+ [;,)\]]|\(( [*/%&|^<>?]|,)|, [,)]|return ;).*$/m;

function faultsOf({ label, code }) {
  return Object.entries(TARGETS).flatMap(([to, options]) => {
    try {
      const hole = HOLE.exec(translate({ from: 'wgsl', to, source: code, options }));
      return hole ? `${label} has a hole in ${to}: ${hole[0].trim()}` : [];
    } catch (error) {
      return `${label} does not translate to ${to}: ${error.formatted ?? error.message}`;
    }
  });
}

function expectTranslation(shaders, stages) {
  for (const stage of stages) expect(shaders.some(({ code }) => code.includes(`@${stage}`))).toBe(true);
  expect([...new Map(shaders.map((each) => [each.code, each])).values()].flatMap(faultsOf)).toEqual([]);
}

const STAGES = ['compute', 'vertex', 'fragment'];

test("the library's shaders", async () => {
  const shaders = await onDeno(
    async (kit, recipes) => {
      const { device } = kit;
      const [shaders, create] = [[], device.createShaderModule.bind(device)];
      device.createShaderModule = (descriptor) => shaders.push(descriptor) && create(descriptor);
      const triangle = { positions: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] };
      const vectors = () => device.createBuffer({ size: 12 * 33 ** 2, usage: GPUBufferUsage.STORAGE });
      const image = { columns: 4, rows: 4, samples: new Float32Array(16).map((_, at) => at / 16), plain: true };
      for (const field of recipes.map((recipe) =>
        kit.createField(recipe, { rasters: { hills: image, grey: image } }),
      )) {
        const { period, layers } = field.recipe;
        const isGround = period || layers.some(({ kind }) => ['stamp', 'erosion'].includes(kind));
        const all = [
          await kit.createGpuGrid(device, field, { size: 33, output: { positions: vectors(), normals: vectors() } }),
          await kit.createGpuGrid(device, field, { size: 1024, extent: Math.max(1023, field.recipe.grid.extent) }),
          ...(isGround ? [] : [await kit.createGpuMesh(device, triangle, field)]),
        ];
        for (const each of all) {
          each.encode(device.createCommandEncoder());
          each.destroy();
        }
      }
      const camera = { eye: [0, 900, 0], forward: [0, -0.4, -1] };
      await kit.drawFlight(kit.presets['volcanic-island'], {
        width: 64,
        height: 8,
        size: 64,
        camera,
        antialias: true,
        sky: false,
      });
      return shaders;
    },
    [...Object.values(presets), EVERYTHING, SHAPELY, PERIODIC, recipeOf(shapesAbout([0, 0]))],
  );
  expectTranslation(shaders, STAGES);
});

function recordShaders() {
  const { createShaderModule } = GPUDevice.prototype;
  globalThis.shaders = [];
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    globalThis.shaders.push(descriptor);
    return createShaderModule.call(this, descriptor);
  };
}

test.each([
  ['?preset=alpine&size=96', ['wireframe', 'normal', 'slope', 'error']],
  ['?preset=canyons&size=96&mode=fly', ['wireframe']],
  ['?preset=asteroid&edge=0', ['before', 'gate', 'geometry', 'normal']],
  ['?preset=rubble-pile&edge=0', ['normal']],
])("the viewer's shaders at %s", async (address, views) => {
  const viewer = await open(address, { viewport: { width: 64, height: 40 }, prepare: recordShaders });
  for (const view of views) {
    await viewer.settle();
    await viewer.choose('view', view);
  }
  await viewer.settle();
  expect(await viewer.state()).toBe('ready');
  expectTranslation(await viewer.page.evaluate(() => globalThis.shaders), STAGES);
});

// The command antialiases on any adapter, as the viewer does on hardware.
test.each([
  ['islands', [], ['= seaColor(']],
  ['ocean', [], ['return withGloss(']],
  ['badlands', ['--camera', '0,30,100'], ['= riverAt(', '= canopyAt(', '= leafAt(', '= grainAt(']],
])('the shaders of render %s', async (preset, view, parts) => {
  const recorder = new URL('support/record-shaders.js', import.meta.url);
  const flags = [...view, '--size', 96, '--width', 16, '--height', 16, '-o', inFolder('out.png')];
  await runProgram(process.execPath, ['--import', recorder, CLI, 'render', preset, ...flags], {
    env: { ...process.env, SHADER_LOG: inFolder('shaders') },
  });
  const lines = readFileSync(inFolder('shaders'), 'utf8').trim().split('\n');
  expect(parts.filter((part) => !lines.some((line) => line.includes(part)))).toEqual([]);
  expectTranslation(
    lines.map((line) => JSON.parse(line)),
    STAGES,
  );
});

// It comes last, since naga's WebAssembly panics on it.
test('a valid shader that naga cannot translate is caught', () => {
  const code = `
    @group(0) @binding(0) var<storage, read_write> total: u32;
    fn next() -> u32 { return total + 1; }
    @compute @workgroup_size(1) fn main() {
      var last = 0u;
      loop { let step = next(); continuing { last = step; total = last; break if total > 9; } }
    }`;
  expect(faultsOf({ label: 'It', code })).toEqual([
    expect.stringContaining('has a hole in hlsl'),
    expect.stringContaining('does not translate to msl'),
  ]);
});
