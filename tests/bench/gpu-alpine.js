// Times `alpine` and its like in three.js in turns on one device, and then checks what each produced.
import { benchmarkOutput, defaultRounds } from '../../src/bench/benchmark.js';
import { checkRows } from '../../src/bench/check-grid.js';
import { generationOf, movingCenter } from '../../src/bench/generation.js';
import { Studio } from '../../src/bench/studio.js';
import { timeInTurns } from '../../src/bench/timing.js';
import { formatTable } from '../../src/format.js';
import { ComputedGrid } from '../../src/gpu/grid/gpu-grid.js';
import { createField, presets } from '../../src/index.js';
import { orbitCamera } from '../../src/render/camera.js';
import { GridScene } from '../../src/render/grid/scene.js';
import { OCTAVES } from './alpine-land.js';
import { peerRow } from './peer-row.js';
import { drawAsOurs, requireAlike } from './pictures.js';
import { createThreeAlpine } from './three-alpine.js';
import { createThreePicture } from './three-picture.js';
import { createThreeRenderer } from './three-renderer.js';

/** The preset with only what three.js draws too: the octaves that reach the grid, and plain light. */
function plainAlpine() {
  const { layers, look } = presets.alpine;
  const { camera, sunAzimuth, sunElevation, haze } = look;
  return createField({
    ...presets.alpine,
    layers: layers.with(0, { ...layers[0], octaves: OCTAVES.length }),
    look: { camera, sunAzimuth, sunElevation, haze, shadows: false, occlusion: false },
  });
}

async function timeGeneration(device, peer, rounds) {
  const field = createField(presets.alpine);
  const grid = await ComputedGrid.create(device, field);
  const works = {
    ours: generationOf(device, grid, field),
    three: (time) => peer.generate(time, movingCenter(field, time)),
  };
  const timings = await timeInTurns(device, works, rounds);
  await Promise.all([checkRows(device, grid), peer.check()]);
  grid.destroy();
  return timings;
}

async function timeFrames(output, renderer, peer, rounds) {
  const { device, samples } = output;
  const studio = new Studio(output);
  const [plain, full] = [
    await GridScene.create(output, plainAlpine()),
    await GridScene.create(output, createField(presets.alpine)),
  ];
  const picture = createThreePicture(renderer, peer, {
    setting: plain.setting,
    camera: orbitCamera(plain.home),
    samples,
  });
  const works = { plain: studio.worksOf(plain).frame, three: picture.work, full: studio.worksOf(full).frame };
  const frame = await timeInTurns(device, works, rounds);
  await Promise.all([checkRows(device, plain.grid), checkRows(device, full.grid), peer.check()]);
  const expected = await drawAsOurs(output, plain, peer.buffers());
  const threeColor = requireAlike("three.js's picture and ours", await picture.read(), expected);
  studio.destroy();
  return { frame, threeColor };
}

export async function measure(gpu, { rounds = defaultRounds(gpu), onStep }) {
  const renderer = await createThreeRenderer(gpu.device);
  const peer = createThreeAlpine(renderer);
  onStep('Timing the generation of alpine against three.js');
  const generation = await timeGeneration(gpu.device, peer, 3 * rounds);
  onStep('Timing whole frames of alpine against three.js');
  return { generation, ...(await timeFrames(benchmarkOutput(gpu), renderer, peer, rounds)) };
}

export function describe({ generation, frame, threeColor }) {
  return [
    formatTable([
      ['alpine at 1024²', 'terrawave', 'three.js', 'As fast'],
      peerRow('Generation, with the centre moving', generation.ours, generation.three),
      peerRow('Animated frame of those octaves, in plain light', frame.plain, frame.three),
      peerRow('The same against our whole preset', frame.full, frame.three),
    ]),
    `Both grids carry ${OCTAVES.length} octaves of ridges. Our whole preset adds finer ones, shadows, water, clouds and materials. ` +
      `Of the same heights, three.js's picture is ${threeColor.toFixed(2)} levels of 255 from ours on average.`,
  ].join('\n');
}
