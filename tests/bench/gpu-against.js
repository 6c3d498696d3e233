// Times this checkout and an earlier one in turns on one device. It runs in Node.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { benchmarkOutput, defaultRounds } from '../../src/bench/benchmark.js';
import { generationOf } from '../../src/bench/generation.js';
import { timeInTurns } from '../../src/bench/timing.js';
import { formatTable } from '../../src/format.js';
import { importBuilt, requireSameHeights, ROOT, withSources } from './checkout.js';
import { peerRow } from './peer-row.js';
import { colorDifference } from './pictures.js';

const LANDSCAPES = ['alpine', 'islands', 'dunes', 'canyons', 'ocean'];

/** A grid's scene is not public, and these are the places where it has been. */
const SCENE_FILES = ['src/render/grid/scene.ts', 'src/render/grid-scene.ts'];

async function timeGeneration(device, roots, name, rounds) {
  const [ours, earlier] = await Promise.all(
    roots.map(async (root) => {
      const { createField, presets, createGpuGrid } = await importBuilt(root);
      const field = createField(presets[name]);
      const grid = await createGpuGrid(device, field, { size: 1024 });
      return { grid, work: generationOf(device, grid, field) };
    }),
  );
  const timings = await timeInTurns(device, { ours: ours.work, earlier: earlier.work }, rounds);
  for (const { work } of [ours, earlier]) work(1);
  await requireSameHeights(name, (await ours.grid.read()).heights, (await earlier.grid.read()).heights);
  for (const { grid } of [ours, earlier]) grid.destroy();
  return timings;
}

function stageAlpine(output, root) {
  return withSources(root, async (load) => {
    const { createField, presets } = await load('src/index.ts');
    const { Studio } = await load('src/bench/studio.ts');
    const { GridScene } = await load(SCENE_FILES.find((file) => existsSync(join(root, file))));
    const studio = new Studio(output);
    return { studio, work: studio.worksOf(await GridScene.create(output, createField(presets.alpine), 1024)).frame };
  });
}

async function timeFrame(output, roots, rounds) {
  const [ours, earlier] = [await stageAlpine(output, roots[0]), await stageAlpine(output, roots[1])];
  const frame = await timeInTurns(output.device, { ours: ours.work, earlier: earlier.work }, rounds);
  for (const { work } of [ours, earlier]) work(100);
  const color = colorDifference(await ours.studio.read(), await earlier.studio.read());
  for (const { studio } of [ours, earlier]) studio.destroy();
  return { frame, color };
}

export async function measure(gpu, { earlier, rounds = defaultRounds(gpu), onStep }) {
  const roots = [ROOT, earlier];
  const generation = {};
  for (const name of LANDSCAPES) {
    onStep(`Timing the generation of ${name} against the earlier checkout`);
    generation[name] = await timeGeneration(gpu.device, roots, name, rounds);
  }
  onStep('Timing whole frames of alpine against the earlier checkout');
  return { generation, ...(await timeFrame(benchmarkOutput(gpu), roots, rounds)) };
}

export function describe({ generation, frame, color }) {
  return [
    formatTable([
      ['At 1024²', 'This checkout', 'The earlier', 'As fast'],
      ...Object.entries(generation).map(([name, { ours, earlier }]) =>
        peerRow(`Generation of ${name}, with the centre moving`, ours, earlier),
      ),
      peerRow('Animated frame of alpine at 1280×720', frame.ours, frame.earlier),
    ]),
    `The two pictures differ by ${color.toFixed(2)} levels of 255 on average.`,
  ].join('\n');
}
