import type { Field } from '../field/field.js';
import { submit } from '../gpu/adapter.js';
import { checked } from '../gpu/errors.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { GridScene } from '../render/grid-scene.js';
import type { Output } from '../render/pipeline.js';
import { Renderer } from '../render/renderer.js';
import type { Scene } from '../render/scene.js';
import { createTarget } from '../render/snapshot.js';
import { cameraAlongFlight } from './flight-path.js';
import { STANDARD_SIZE } from './standard-work.js';
import { HEIGHT, WIDTH } from './studio.js';
import { summarize, type Timing } from './timing.js';

/** In milliseconds. */
export interface FlightTiming extends Timing {
  worst: number;
  /** The median time that the calling thread takes to record a frame. */
  recording: number;
}

/** Whole frames along the scripted flight, over endless ground and over the fixed 1024² grid. */
export interface Flight extends Record<'clipmap' | 'grid', FlightTiming> {
  frames: number;
}

/** Recording is timed along a flight of this many frames, in batches, since a browser rounds its clock. */
const [RECORDED_FRAMES, FRAMES_PER_BATCH] = [600, 10];

/** Each frame is waited for, so that the worst one shows. Both scenes draw it in turn, with the same camera. */
export async function timeFlight(output: Output, field: Field, frames: number): Promise<Flight> {
  const { device } = output;
  const renderer = new Renderer(output);
  const target = createTarget(output, WIDTH, HEIGHT);
  const owned: { destroy(): void }[] = [renderer, target];
  try {
    const clipmap = await ClipmapScene.create(output, field);
    owned.push(clipmap);
    const grid = await GridScene.create(output, field, STANDARD_SIZE);
    owned.push(grid);
    const frameAt = (frame: number, count: number): ((encoder: GPUCommandEncoder, scene: Scene) => void) => {
      const time = frame / 60;
      const camera = cameraAlongFlight(clipmap, frame / count, time);
      return (encoder, scene) => renderer.frame(encoder, target, scene, time, { camera });
    };
    const draw = async (scene: Scene, frame: number): Promise<number> => {
      const record = frameAt(frame, frames);
      const start = performance.now();
      await checked(device, 'timing a flight', () => submit(device, (encoder) => record(encoder, scene)));
      await device.queue.onSubmittedWorkDone();
      return performance.now() - start;
    };
    // Nothing is submitted, so a software adapter leaves the cores free. The first half lets the JIT compiler settle.
    const timeRecording = (scene: Scene): number => {
      const samples: number[] = [];
      for (let first = 0; first < RECORDED_FRAMES; first += FRAMES_PER_BATCH) {
        const batch = Array.from({ length: FRAMES_PER_BATCH }, (_, n) => frameAt(first + n, RECORDED_FRAMES));
        const start = performance.now();
        for (const record of batch) {
          const encoder = device.createCommandEncoder();
          record(encoder, scene);
          encoder.finish();
        }
        samples.push((performance.now() - start) / FRAMES_PER_BATCH);
      }
      return summarize(samples.slice(samples.length / 2)).median;
    };
    const times: number[][] = [];
    for (let frame = 0; frame <= frames; frame++) times.push([await draw(clipmap, frame), await draw(grid, frame)]);
    const [endless, fixed] = [clipmap, grid].map((scene, index) => {
      // The first frame compiles.
      const samples = times.slice(1).map((pair) => pair[index]);
      return { ...summarize(samples), worst: Math.max(...samples), recording: timeRecording(scene) };
    });
    return { frames, clipmap: endless, grid: fixed };
  } finally {
    for (const each of owned) each.destroy();
  }
}
