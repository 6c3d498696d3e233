// Times terrawave and three.js in turns on one device, and then checks what each produced. It runs inside Chrome.
import { WebGPURenderer } from 'three/webgpu';
import { benchmarkOutput, defaultRounds } from '../../src/bench/benchmark.js';
import { checkRows } from '../../src/bench/check-grid.js';
import { formatTiming } from '../../src/bench/report.js';
import { STANDARD_SIZE, standardField } from '../../src/bench/standard-work.js';
import { HEIGHT, Studio, WIDTH } from '../../src/bench/studio.js';
import { timeInTurns } from '../../src/bench/timing.js';
import { formatTable } from '../../src/format.js';
import { submit } from '../../src/gpu/adapter.js';
import { orbitCamera } from '../../src/render/camera.js';
import { GridScene } from '../../src/render/grid/scene.js';
import { GridSurface } from '../../src/render/grid/surface.js';
import { snapshot } from '../../src/render/snapshot.js';
import { compareChunks } from '../support/compare-chunks.js';
import { createThreePicture } from './three-picture.js';
import { createThreeTerrain } from './three-terrain.js';

/** In levels of 255, averaged over the picture. Dither alone accounts for about a third of one. */
const MOST_COLOR_DIFFERENCE = 1;

function requireAlike(what, a, b) {
  let sum = 0;
  for (let at = 0; at < a.data.length; at++) if (at % 4 < 3) sum += Math.abs(a.data[at] - b.data[at]);
  const difference = sum / (3 * a.width * a.height);
  if (!(difference <= MOST_COLOR_DIFFERENCE)) throw new Error(`${what} differ by ${difference} levels on average.`);
  return difference;
}

/** Our picture of three.js's own heights and normals, without the block that ours sits on. */
async function drawAsOurs(output, scene, [heights, normals]) {
  const { columns, rows, spacing, frame } = scene.grid;
  const surface = new GridSurface(output, { heights, normals, columns, rows, spacing });
  surface.chunks.everyTriangle = true;
  const { modes, setting, home } = scene;
  const borrowed = { modes, setting, home, isStale: () => false, draw: (painter) => surface.draw(painter, frame, 1e9) };
  const picture = await snapshot(output, borrowed, { width: WIDTH, height: HEIGHT });
  surface.destroy();
  return picture;
}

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

export async function measurePeers(gpu, { rounds = defaultRounds(gpu), onStep }) {
  const { device } = gpu;
  const output = benchmarkOutput(gpu);
  const renderer = await new WebGPURenderer({ device }).init();
  const terrain = createThreeTerrain(renderer);
  const field = standardField(STANDARD_SIZE, 'gradient');
  const [every, coarse] = [await GridScene.create(output, field), await GridScene.create(output, field)];
  every.everyTriangle = true;
  const studios = [new Studio(output), new Studio(output)];
  const [everyWorks, coarseWorks] = [every, coarse].map((scene, index) => studios[index].worksOf(scene));

  onStep('Timing generation against three.js');
  const generation = await timeInTurns(device, { ours: everyWorks.generation, three: terrain.work }, rounds);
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

export function describePeers({ generation, frame, checks }) {
  const row = (name, ours, three) => [
    name,
    formatTiming(ours),
    formatTiming(three),
    `${(three.median / ours.median).toFixed(2)}×`,
  ];
  return [
    formatTable([
      ['Gradient noise at 1024²', 'terrawave', 'three.js', 'As fast'],
      row('Generation', generation.ours, generation.three),
      row('Frame, every triangle', frame.everyTriangle, frame.three),
      row('Frame, within half a pixel', frame.halfPixel, frame.three),
    ]),
    `The last drew ${checks.triangles.toLocaleString('en')} triangles, at most ${checks.pixels.toFixed(2)} pixels from the full grid. ` +
      `Of the same heights, three.js's picture is ${checks.threeColor.toFixed(2)} levels of 255 from ours on average.`,
  ].join('\n');
}
