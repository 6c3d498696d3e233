import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { knownOptions } from '../../src/recipe/mistaken-options.js';
import { useGpu } from '../support/browser.js';

const run = useGpu();

/** Runs statements against the built package, in a process that has warned of nothing yet. */
async function warningsOf(statements) {
  const program = `import assert from 'node:assert'; import * as t from 'terrawave'; import * as io from 'terrawave/io';
    const f = t.createField({ ...t.presets.octaves, grid: { size: 9 } });
    const mesh = { positions: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] };
    ${statements}`;
  const { stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program]);
  return stderr.split('\n').slice(0, -1);
}

test('a mistake warns once, and the result stays what it was', async () => {
  const warnings = await warningsOf(`for (let n = 0; n < 3; n++) {
    assert.equal(t.sampleHeight(f, 0, 0, 50 + n), t.sampleHeight(f, 0, 0));
    assert.deepEqual(t.generateGrid(f, { centre: [n, 9] }), t.generateGrid(f));
    t.sampleNormal(f, 0, 0, { extent: 9 });
    t.sampleSurface(f, 0, 0, { tiem: 1 });
    t.raycast(f, [0, 999, 0], [0, -1, 0], { Time: 1 });
    t.vertexNormals(mesh, true);
    await io.readMesh((await io.writeMesh(mesh, 'a.stl'))[0].bytes, 'a.stl', () => {});
  }`);
  expect(warnings).toEqual([
    'terrawave: sampleHeight ignores 50 in the place of its options. Give an object: { time, edge, gate }.',
    'terrawave: generateGrid ignores the option "centre". Did you mean "center"?',
    'terrawave: sampleNormal ignores the option "extent". Use one of: time, edge, gate, step.',
    'terrawave: sampleSurface ignores the option "tiem". Did you mean "time"?',
    'terrawave: raycast ignores the option "Time". Did you mean "time"?',
    expect.stringContaining('vertexNormals ignores true'),
    expect.stringContaining('readMesh ignores a function'),
  ]);
});

test('right options warn of nothing, however they are handed on', async () => {
  const warnings = await warningsOf(`
    t.sampleNormal(f, 0, 0, { time: 1, edge: 0, gate: false, step: 2 });
    t.raycast(f, [0, 999, 0], [0, -1, 0], { time: 1, size: 5, extent: 9, center: [1, 1], gate: false });
    t.displaceField(mesh, f, { time: 1, weld: true });
    for (const name of ['a.png', 'a.glb']) await io.bake(f, name, { size: 5, time: 1, onProgress() {} });`);
  expect(warnings).toEqual([]);
});

test('the GPU functions warn too', async () => {
  const warnings = await run(async (kit) => {
    const { device } = kit;
    const [{ warn }, warnings] = [console, []];
    console.warn = (text) => warnings.push(text);
    const field = kit.createField({ version: 1, grid: { size: 4 }, layers: [] });
    const triangle = { positions: [0, 0, 0, 0, 0, 1, 1, 0, 0], indices: [0, 1, 2] };
    const grid = await kit.createGpuGrid(device, field, { time: 2 });
    const mesh = await kit.createGpuMesh(device, triangle, field, { welded: true });
    const terrain = await kit.createGpuClipmap(device, field, { format: 'rgba8unorm', size: 64, antiAlias: true });
    const target = device.createTexture({
      size: [4, 4],
      format: 'rgba8unorm',
      usage: GPUTextureUsage.RENDER_ATTACHMENT,
    });
    const encoder = device.createCommandEncoder();
    grid.encode(encoder, 2);
    mesh.encode(encoder, { center: [1, 2] });
    terrain.encode(encoder, { target, camera: { eye: [0, 9, 0], forward: [1, 0, 0] }, t: 2 });
    terrain.sampleSurface(0, 0, 2);
    for (const each of [grid, mesh, terrain, target]) each.destroy();
    console.warn = warn;
    return warnings;
  });
  expect(warnings.map((text) => /^terrawave: (\S+) ignores (?:the option )?(\S+?)[. ]/.exec(text).slice(1))).toEqual([
    ['createGpuGrid', '"time"'],
    ['createGpuMesh', '"welded"'],
    ['createGpuClipmap', '"antiAlias"'],
    ['GpuGrid.encode', '2'],
    ['GpuMesh.encode', '"center"'],
    ['GpuClipmap.encode', '"t"'],
    ['GpuClipmap.sampleSurface', '2'],
  ]);
});

test.each(
  Object.entries({
    sampleHeight: 'SampleOptions',
    sampleNormal: 'SampleNormalOptions',
    sampleSurface: 'SurfaceOptions',
    raycast: 'RaycastOptions',
    generateGrid: 'GenerateGridOptions',
    readMesh: 'ReadMeshOptions',
    createGpuGrid: 'GpuGridOptions',
    'GpuGrid.encode': 'EncodeOptions',
    createGpuMesh: 'GpuMeshOptions',
    createGpuClipmap: 'GpuClipmapOptions',
    'GpuClipmap.encode': 'ClipmapFrame',
  }),
)('%s knows just the options of %s', (caller, type) => {
  const members = readFileSync(new URL('saved/exports.txt', import.meta.url), 'utf8').matchAll(
    new RegExp(`^\\S+ ${type}: (\\w+)`, 'gm'),
  );
  expect(knownOptions[caller].toSorted()).toEqual([...members].map(([, name]) => name).sort());
});
