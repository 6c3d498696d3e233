// Times the standard work in terrawave and in three.js, in turns on one device, and then checks what each produced.
import { benchmarkOutput, defaultRounds } from '../../src/bench/benchmark.js';
import { checkRows } from '../../src/bench/check-grid.js';
import { generationOf } from '../../src/bench/generation.js';
import { STANDARD_SIZE, standardField } from '../../src/bench/standard-work.js';
import { HEIGHT, Studio, WIDTH } from '../../src/bench/studio.js';
import { timeInTurns } from '../../src/bench/timing.js';
import { formatTable } from '../../src/format.js';
import { submit } from '../../src/gpu/adapter.js';
import { orbitCamera } from '../../src/render/camera.js';
import { GridScene } from '../../src/render/grid/scene.js';
import { compareChunks } from '../support/compare-chunks.js';
import { peerRow } from './peer-row.js';
import { drawAsOurs, requireAlike } from './pictures.js';
import { createThreePicture } from './three-picture.js';
import { createThreeRenderer } from './three-renderer.js';
import { createThreeTerrain } from './three-terrain.js';

/** The geometry's comparison needs a depth buffer of one sample. */
async function requireHalfPixel(output, { grid: { contents }, home }) {
  const plain = { ...output, samples: 1 };
  const scene = await GridScene.create(plain, contents.field);
  submit(output.device, (encoder) => scene.compute(encoder, contents.time));
  const found = await compareChunks(plain, scene, { camera: orbitCamera(home), width: WIDTH, height: HEIGHT });
  scene.destroy();
  if (!(found.pixels <= 0.5) || found.holes > 0)
    throw new Error(`The coarser triangles are off by ${found.pixels} pixels, with ${found.holes} holes.`);
  return found;
}

export async function measure(gpu, { rounds = defaultRounds(gpu), onStep }) {
  const { device } = gpu;
  const output = benchmarkOutput(gpu);
  const renderer = await createThreeRenderer(device);
  const terrain = createThreeTerrain(renderer);
  const field = standardField(STANDARD_SIZE, 'gradient');
  const [every, coarse] = [await GridScene.create(output, field), await GridScene.create(output, field)];
  every.everyTriangle = true;
  const studios = [new Studio(output), new Studio(output)];
  const [everyWorks, coarseWorks] = [every, coarse].map((scene, index) => studios[index].worksOf(scene));

  onStep('Timing generation against three.js');
  const ours = generationOf(device, every.grid, field);
  const generation = await timeInTurns(device, { ours, three: terrain.work }, rounds);
  await Promise.all([checkRows(device, every.grid), terrain.check()]);

  onStep('Timing whole frames against three.js');
  const view = { setting: every.setting, camera: orbitCamera(every.home), samples: output.samples };
  const picture = createThreePicture(renderer, terrain, view);
  const works = { everyTriangle: everyWorks.frame, halfPixel: coarseWorks.frame, three: picture.work };
  const frame = await timeInTurns(device, works, rounds);

  onStep('Checking the pictures');
  await Promise.all([checkRows(device, every.grid), checkRows(device, coarse.grid), terrain.check()]);
  const [ourPicture, theirPicture] = [await studios[1].read(), await picture.read()];
  everyWorks.frame(coarse.grid.contents.time);
  const checks = {
    threeColor: requireAlike(
      "three.js's picture and ours",
      theirPicture,
      await drawAsOurs(output, every, terrain.buffers()),
    ),
    halfPixelColor: requireAlike('Our two pictures', ourPicture, await studios[0].read()),
    ...(await requireHalfPixel(output, coarse)),
  };
  for (const studio of studios) studio.destroy();
  return { generation, frame, checks };
}

export function describe({ generation, frame, checks }) {
  return [
    formatTable([
      ['Gradient noise at 1024²', 'terrawave', 'three.js', 'As fast'],
      peerRow('Generation', generation.ours, generation.three),
      peerRow('Frame, every triangle', frame.everyTriangle, frame.three),
      peerRow('Frame, within half a pixel', frame.halfPixel, frame.three),
    ]),
    `The last drew ${checks.triangles.toLocaleString('en')} triangles, at most ${checks.pixels.toFixed(2)} pixels from the full grid. ` +
      `Of the same heights, three.js's picture is ${checks.threeColor.toFixed(2)} levels of 255 from ours on average.`,
  ].join('\n');
}
