import type { Field } from '../field/field.js';
import type { Flags } from '../gpu/shaders.js';
import type { Acreage } from '../scatter/forest/forest.js';
import type { Vec3 } from '../vec3.js';
import type { Camera, Orbit } from './camera.js';
import type { Setting } from './look-uniform.js';
import type { Output, PassKind } from './pipeline.js';

/** What the colours show. A scene draws `lit` in place of a mode that is not its own. */
export const clipmapModes = ['lit', 'wireframe', 'normal', 'slope', 'color'] as const;
export const groundModes = [...clipmapModes, 'error'] as const;
export const meshModes = ['lit', 'before', 'gate', 'geometry', 'normal'] as const;

export type ViewMode = (typeof groundModes | typeof meshModes)[number];

/** What decides a frame's pipelines, beside the field. */
export interface Style {
  readonly output: Output;
  /** Those of the look, and one for each view mode, of which the current one is true. */
  readonly flags: Flags;
}

/** What the renderer lends a scene to draw one frame. The last pass must be a `shading` or a `color` one. */
export interface Painter extends Style {
  /** Whether the eye is near enough to see fine ground. */
  readonly near: boolean;
  readonly camera: Camera;
  /** The picture's size in pixels. */
  readonly width: number;
  readonly height: number;
  /** The bottom and the top of the rows that are drawn, where the whole picture runs from −1 to 1. */
  readonly stripe: readonly [number, number];
  readonly compute: (record: (pass: GPUComputePassEncoder) => void) => void;
  /** Runs a pass in which the renderer's own groups are bound. A `shadow` pass draws into `depth`. */
  pass(kind: PassKind, record: (pass: GPURenderPassEncoder) => void, depth?: GPUTextureView): void;
}

/** A height field's ground as it is drawn, for objects to stand on. */
export interface Footing {
  /** Two uniforms that place it, and its heights, shadows and occlusions. */
  readonly buffers: readonly GPUBuffer[];
  /** Of the eye above it, roughly. */
  readonly altitude: number;
}

/** What a scene that can bear a forest says of itself. */
export interface Soil {
  /** In shaders/render/forest. */
  readonly shader: string;
  readonly acreage: Acreage;
  footingFrom(eye: Vec3): Footing;
}

/** Something that is computed on the GPU and then drawn. */
export interface Scene {
  readonly field: Field;
  readonly vertices: number;
  readonly modes: readonly ViewMode[];
  /** The view that the scene opens with. */
  readonly home: Orbit;
  readonly setting: Setting;
  /** Of the eye above the ground, in a scene that follows it. */
  readonly altitude?: number;
  readonly soil?: Soil;
  /** Compiles in the background all that it takes to compute and draw a field, which need not be its own yet. */
  prepare(field: Field, style: Style): Promise<unknown>;
  setField(field: Field): void;
  /** Tells a scene that lies around the eye what will be seen. It comes before those below. */
  follow?(camera: Camera, aspect: number, time: number): void;
  /** Whether `compute` has work to do for this time. A still scene has none after its first frame. */
  isStale(time: number): boolean;
  compute(encoder: GPUCommandEncoder, time: number, timestampWrites?: GPUComputePassTimestampWrites): void;
  /** Computes now the light of what `compute` wrote, which the next `draw` would otherwise do. */
  light?(compute: Painter['compute']): void;
  draw(painter: Painter): void;
  destroy(): void;
}
