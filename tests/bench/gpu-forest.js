// A frame of mountains with at least 100,000 trees in view, in turns with the same frame bare.
import { defaultRounds } from '../../src/bench/benchmark.js';
import { HEIGHT, WIDTH } from '../../src/bench/studio.js';
import { timeInTurns } from '../../src/bench/timing.js';
import { submit } from '../../src/gpu/adapter.js';
import { createField, presets } from '../../src/index.js';
import { orbitCamera } from '../../src/render/camera.js';
import { GridScene } from '../../src/render/grid/scene.js';
import { Renderer } from '../../src/render/renderer.js';
import { createTarget, forestSeen } from '../../src/render/snapshot.js';

const LEAST = 100_000;

const SCATTER = [
  { name: 'spruce', spacing: 11, size: 22, mask: { height: [0, 900] } },
  { name: 'beech', spacing: 13, size: 19, mask: { height: [0, 400] } },
];

export async function measure(gpu, { rounds = defaultRounds(gpu), onStep }) {
  const { device } = gpu;
  onStep('Timing mountains with 100,000 trees, and bare');
  const output = { device, format: 'rgba8unorm', samples: 1 };
  const scene = await GridScene.create(output, createField({ ...presets.mountains, scatter: SCATTER }));
  const [renderer, target] = [new Renderer(output), createTarget(output, WIDTH, HEIGHT)];
  try {
    const camera = orbitCamera(scene.home);
    const frameOf = (forest) => () =>
      submit(device, (encoder) => renderer.frame(encoder, target, scene, 0, { camera, forest }));
    const works = { bare: frameOf(undefined), planted: frameOf(forestSeen(scene, camera, WIDTH, HEIGHT)) };
    const timings = await timeInTurns(device, works, rounds);
    const levels = await renderer.forestPass.countDrawn();
    const trees = levels.reduce((sum, count) => sum + count);
    if (trees < LEAST) throw new Error(`Only ${trees} trees were in view: ${levels.join(', ')}.`);
    return { ...timings, trees, levels, ratio: timings.planted.median / timings.bare.median };
  } finally {
    for (const each of [scene, renderer, target]) each.destroy();
  }
}

export function describe({ planted, bare, trees, levels, ratio }) {
  return (
    `mountains at ${WIDTH}×${HEIGHT} with ${trees} trees in view (${levels.join(', ')} by detail): ` +
    `${planted.median.toFixed(1)} ms, or ${ratio.toFixed(2)}× the bare frame (${bare.median.toFixed(1)} ms).`
  );
}
