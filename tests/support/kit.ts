// What GPU tests and the benchmark can use inside Chrome.
import { runBenchmark } from '../../src/bench/benchmark.js';
import { describeBenchmark } from '../../src/bench/report.js';
import { Erosion } from '../../src/erosion/erosion.js';
import { supplyInSlices } from '../../src/field/supply.js';
import { resolveGrid } from '../../src/field/grid.js';
import { openGpu, submit } from '../../src/gpu/adapter.js';
import { FrameTimer } from '../../src/gpu/frame-timer.js';
import { ComputedGrid } from '../../src/gpu/grid/gpu-grid.js';
import * as gpuEntry from '../../src/gpu.js';
import { readBuffer } from '../../src/gpu/readback.js';
import * as ioEntry from '../../src/io.js';
import * as mainEntry from '../../src/index.js';
import { orbitCamera } from '../../src/render/camera.js';
import { sphere } from '../../src/mesh/asteroid.js';
import { ClipmapScene } from '../../src/render/clipmap/scene.js';
import { Renderer } from '../../src/render/renderer.js';
import { GridScene } from '../../src/render/grid/scene.js';
import { packRings } from '../../src/mesh/rings.js';
import { MeshScene } from '../../src/render/mesh/scene.js';
import { createTarget, forestSeen, readPicture, snapshot } from '../../src/render/snapshot.js';
import { compareGrid } from '../../src/verify/compare.js';
import { verifyClipmap } from '../../src/verify/verify-clipmap.js';
import { verifyGrid } from '../../src/verify/verify-grid.js';
import { compareChunks } from './compare-chunks.js';
import { countGpuCalls } from './count-gpu-calls.js';
import { erodeOnGpu, stopAndResume } from './eroding.js';
import { createFlightKit } from './flight-kit.js';
import { RASTERS } from './rasters.js';
import { stackedField } from './stacked.js';

const calls = countGpuCalls();
const errors = [];

async function open() {
  const gpu = navigator.gpu && (await openGpu(navigator.gpu));
  if (!gpu) throw new Error('Chrome gave no WebGPU adapter.');
  gpu.device.onuncapturederror = ({ error }) => errors.push(error.message);
  return gpu;
}

function createKit(gpu) {
  const { device } = gpu;

  /** Computes a recipe on the GPU, and reads it back. */
  async function compute(recipe, options = {}) {
    const field = mainEntry.createField(recipe);
    const grid = await ComputedGrid.create(device, field, options);
    submit(device, (encoder) => grid.encode(encoder, { time: options.time }));
    const data = await grid.read();
    grid.destroy();
    return data;
  }

  function compare(recipe, options, data) {
    const field = mainEntry.createField(recipe);
    return compareGrid({ field, grid: resolveGrid(field, options), time: options.time ?? 0 }, data);
  }

  /** Draws a recipe, on `mesh` if one is given. `orbit` changes the scene's own view. */
  async function draw(recipe, { samples = 1, mesh, orbit, width = 96, height = 64, ...options } = {}) {
    const output = { device, format: 'rgba8unorm', samples };
    const field = mainEntry.createField(recipe);
    const scene = await (mesh ? MeshScene.create(output, packRings(mesh), field) : GridScene.create(output, field));
    const camera = orbitCamera({ ...scene.home, ...orbit });
    const picture = await snapshot(output, scene, { width, height, camera, ...options });
    scene.destroy();
    return { ...picture, data: [...picture.data] };
  }

  function createScene(kind, recipe) {
    const field = mainEntry.createField(recipe, { rasters: RASTERS });
    if (kind === 'mesh') return MeshScene.create(gpu, packRings(sphere(3)), field);
    return kind === 'grid' ? GridScene.create(gpu, field) : ClipmapScene.create(gpu, field, { size: 256 });
  }

  const check = async (recipe, options = {}) => compare(recipe, options, await compute(recipe, options));
  const internals = {
    ComputedGrid,
    Erosion,
    supplyInSlices,
    GridScene,
    ClipmapScene,
    RASTERS,
    Renderer,
    orbitCamera,
    createScene,
    snapshot,
    createTarget,
    forestSeen,
    readPicture,
    submit,
    readBuffer,
    FrameTimer,
    runBenchmark,
    describeBenchmark,
  };
  return {
    ...mainEntry,
    ...gpuEntry,
    ...ioEntry,
    ...internals,
    gpu,
    device,
    open,
    calls,
    compute,
    compare,
    compareChunks,
    verifyGrid,
    verifyClipmap,
    stackedField,
    erodeOnGpu,
    stopAndResume,
    check,
    draw,
    flight: createFlightKit(device),
  };
}

let kit;

globalThis.runWithKit = async (test, values) => {
  kit ??= createKit(await open());
  const result = await test(kit, ...values);
  await kit.device.queue.onSubmittedWorkDone();
  if (errors.length > 0) throw new Error(errors.splice(0).join('\n'));
  return result;
};
