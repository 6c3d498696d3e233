import type { Flags } from '../gpu/shaders.js';
import type { Camera, Orbit } from './camera.js';
import type { PassKind } from './pipeline.js';

/** What the renderer lends a scene to draw one frame. */
export interface Painter {
  readonly camera: Camera;
  /** One for each view mode, of which the current one is true. */
  readonly flags: Flags;
  /** Runs a pass in which the renderer's own groups are bound. */
  pass(kind: PassKind, record: (pass: GPURenderPassEncoder) => void): void;
}

/** Something that is computed on the GPU and then drawn. */
export interface Scene {
  readonly vertices: number;
  /** A view that shows the whole scene. */
  readonly home: Orbit;
  /** Whether `compute` has work to do for this time. A still scene has none after its first frame. */
  isStale(time: number): boolean;
  compute(encoder: GPUCommandEncoder, time: number, timestampWrites?: GPUComputePassTimestampWrites): void;
  draw(painter: Painter): void;
  destroy(): void;
}
