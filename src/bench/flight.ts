import type { Field } from '../field/field.js';
import { submit } from '../gpu/adapter.js';
import { checked } from '../gpu/errors.js';
import type { Camera } from '../render/camera.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { GridScene } from '../render/grid/scene.js';
import type { Output } from '../render/pipeline.js';
import { Renderer } from '../render/renderer.js';
import type { Scene } from '../render/scene.js';
import { createTarget } from '../render/snapshot.js';
import { cameraAlongFlight } from './flight-path.js';
import { createGpuWait } from './gpu-wait.js';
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
  /** How many were timed. */
  frames: number;
}

/** The flight lasts four seconds. */
const [FLIGHT_FRAMES, FRAME_RATE] = [240, 60];

/** A browser rounds its clock to 0.1 ms, so recordings are timed together. */
const FRAMES_PER_BATCH = 10;

/** Records one frame of the flight, from 0 to `FLIGHT_FRAMES`. */
type Recorder = (encoder: GPUCommandEncoder, frame: number) => void;

/** Nothing is submitted, so a software adapter leaves the cores free. The first flight lets the JIT compiler settle. */
function timeRecording(device: GPUDevice, record: Recorder): number {
  const samples: number[] = [];
  for (let first = 0; first < 2 * FLIGHT_FRAMES; first += FRAMES_PER_BATCH) {
    const start = performance.now();
    for (let frame = first; frame < first + FRAMES_PER_BATCH; frame++) {
      const encoder = device.createCommandEncoder();
      record(encoder, frame % FLIGHT_FRAMES);
      encoder.finish();
    }
    samples.push((performance.now() - start) / FRAMES_PER_BATCH);
  }
  return summarize(samples.slice(samples.length / 2)).median;
}

/**
 * Times `count` frames, evenly spread along the flight. Each is waited for, so that the worst one shows. Both scenes
 * draw it in turn, with the same camera.
 */
export async function timeFlight(output: Output, field: Field, count: number): Promise<Flight> {
  const { device } = output;
  const frames = Math.min(count, FLIGHT_FRAMES);
  const renderer = new Renderer(output);
  const target = createTarget(output, WIDTH, HEIGHT);
  const owned: { destroy(): void }[] = [renderer, target];
  try {
    const clipmap = await ClipmapScene.create(output, field);
    owned.push(clipmap);
    const grid = await GridScene.create(output, field, STANDARD_SIZE);
    owned.push(grid);
    const cameras = Array.from({ length: FLIGHT_FRAMES + 1 }, (_, frame): Camera =>
      cameraAlongFlight(clipmap, frame / FLIGHT_FRAMES, frame / FRAME_RATE),
    );
    const recorders = [clipmap, grid].map(
      (scene: Scene): Recorder =>
        (encoder, frame) =>
          renderer.frame(encoder, target, scene, frame / FRAME_RATE, { camera: cameras[frame] }),
    );
    const catchUp: Recorder = (encoder, frame) => {
      clipmap.follow(cameras[frame], WIDTH / HEIGHT, frame / FRAME_RATE);
      if (clipmap.isStale(frame / FRAME_RATE)) clipmap.compute(encoder, frame / FRAME_RATE);
    };
    const finished = await createGpuWait(device);
    const run = async (record: Recorder, frame: number): Promise<number> => {
      const start = performance.now();
      await checked(device, 'timing a flight', () => submit(device, (encoder) => record(encoder, frame)));
      await finished();
      return performance.now() - start;
    };

    // The first frame compiles.
    for (const record of recorders) await run(record, 0);
    const samples: number[][] = [[], []];
    for (let n = 1; n <= frames; n++) {
      const frame = Math.round((n * FLIGHT_FRAMES) / frames);
      // The levels then hold what they would if no frame had been skipped.
      await run(catchUp, frame - 1);
      for (const [scene, record] of recorders.entries()) samples[scene].push(await run(record, frame));
    }
    const [endless, fixed] = recorders.map((record, scene) => ({
      ...summarize(samples[scene]),
      worst: Math.max(...samples[scene]),
      recording: timeRecording(device, record),
    }));
    return { frames, clipmap: endless, grid: fixed };
  } finally {
    for (const each of owned) each.destroy();
  }
}
