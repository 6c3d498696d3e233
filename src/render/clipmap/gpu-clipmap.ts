import * as z from 'zod';
import { wantedForRange } from '../../cpu/range.js';
import { InputError } from '../../errors.js';
import { supplyAll, supplyWithRoom, type Supply } from '../../field/supply.js';
import { requireField, type Field } from '../../field/field.js';
import { wantedByLevels } from '../../gpu/clipmap/frontier.js';
import type { LayoutOptions } from '../../gpu/clipmap/layout.js';
import { createChecked } from '../../gpu/errors.js';
import { prefetchSchema, type PrefetchOptions } from '../../gpu/grid/gpu-grid.js';
import { supplyFor } from '../../gpu/supply.js';
import { warnOfMistakes } from '../../recipe/mistaken-options.js';
import { validate } from '../../recipe/validate.js';
import { length, real } from '../../recipe/values.js';
import { anglesOf, projectionOf, type Camera } from '../camera.js';
import type { Output } from '../pipeline.js';
import { Renderer } from '../renderer.js';
import { ClipmapScene } from './scene.js';

export interface GpuClipmapOptions extends LayoutOptions {
  /** That of the textures which it will draw into. Colours are written ready for display, so no `-srgb` one. */
  format: GPUTextureFormat;
  /** Whether to smooth edges with four depth samples. `depth` then has four too. Default false. */
  antialias?: boolean;
  /** With false, pixels that show no ground keep what the target held. Default true. */
  sky?: boolean;
}

export interface ClipmapCamera {
  /** Keep it in float64: the GPU sees only positions relative to it. */
  eye: ArrayLike<number>;
  /** Of any length. */
  forward: ArrayLike<number>;
  /** Default [0, 1, 0]. */
  up?: ArrayLike<number>;
  /** From the picture's top to its bottom, in radians. Default 0.9. */
  fieldOfView?: number;
  /** Default: a tenth of `spacing`. There is no far limit. */
  near?: number;
}

export interface ClipmapFrame {
  /** A RENDER_ATTACHMENT, such as a canvas's current texture. */
  target: GPUTexture;
  camera: ClipmapCamera;
  /** In seconds. Default 0. */
  time?: number;
}

/** What it takes to draw more into a frame. */
export interface ClipmapView {
  /** `depth32float`, reversed: load it, and compare with `greater`. It lasts until the target's size changes. */
  depth: GPUTextureView;
  /** Column by column. It takes a position minus the eye to clip space. */
  viewProjection: Float32Array;
}

/** A height field without end, drawn around your camera with the recipe's look. */
export interface GpuClipmap {
  readonly vertices: number;
  /** Between the vertices at the camera. */
  readonly spacing: number;
  /** How far from the camera the ground reaches. */
  readonly reach: number;
  /** Whether the last frame showed coarser ground than it will, because erosion is still being computed. */
  readonly refining: boolean;
  /** Records what has to be computed, and the draw. Submit the encoder before the next `encode` or `setField`. */
  encode(encoder: GPUCommandEncoder, frame: ClipmapFrame): ClipmapView;
  /** The height of the triangles that are drawn at (x, z) when the camera is near, from the CPU. */
  sampleSurface(x: number, z: number, options?: { time?: number }): number;
  /** Computes in the background the erosion around an (x, z), by default the camera's. The next frame there is whole. */
  prefetch(options?: PrefetchOptions): Promise<void>;
  /** Changes the field, and keeps the size, spacing and gate. */
  setField(field: Field): void;
  destroy(): void;
}

const optionsSchema = z.object({
  format: z.enum(['bgra8unorm', 'rgba8unorm', 'rgb10a2unorm', 'rgba16float']),
  antialias: z.boolean().default(false),
  sky: z.boolean().default(true),
});

const vector = z.preprocess(
  (value) => (ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value),
  z.tuple([real, real, real]),
);
const direction = vector.refine((parts) => parts.some(Boolean), { error: 'Give a direction that is not all zeros.' });

const frameSchema = z.object({
  camera: z.strictObject({
    eye: vector,
    forward: direction,
    up: direction.default([0, 1, 0]),
    fieldOfView: z.number().positive().lt(Math.PI).default(0.9),
    near: length.optional(),
  }),
  time: real.default(0),
});

class DrawnClipmap implements GpuClipmap {
  readonly vertices: number;
  readonly spacing: number;
  readonly reach: number;
  readonly #format: GPUTextureFormat;
  readonly #overlay: boolean;
  readonly #renderer: Renderer;
  readonly #supply: Supply;
  #scene: ClipmapScene | undefined;
  #last: { readonly place: [number, number]; readonly now: number } | undefined;
  /** Whether the next frame takes at once all the levels that have their ground. */
  #prefetched = false;

  constructor(output: Output, scene: ClipmapScene, sky: boolean) {
    this.vertices = scene.vertices;
    this.spacing = scene.layout.spacing;
    this.reach = scene.layout.reach;
    this.#format = output.format;
    this.#overlay = !sky;
    this.#renderer = new Renderer(output);
    this.#supply = supplyFor(output.device);
    this.#scene = scene;
    scene.lookAhead(this.#supply);
  }

  get refining(): boolean {
    return this.#live().coarseness > 0;
  }

  prepare(): Promise<void> {
    return this.#renderer.prepare(this.#live(), { overlay: this.#overlay });
  }

  encode(encoder: GPUCommandEncoder, frame: ClipmapFrame): ClipmapView {
    warnOfMistakes('GpuClipmap.encode', frame);
    const scene = this.#live();
    const { camera: given, time } = validate(frameSchema, frame, 'the frame');
    const { eye, forward, up, fieldOfView, near = this.spacing / 10 } = given;
    const target = frame.target as GPUTexture | undefined;
    if (target?.format !== this.#format)
      throw new InputError(`target is not a texture of the format ${this.#format}. Give one, or change the option.`);
    const camera: Camera = { eye, ...anglesOf(forward, up), fieldOfView, near };
    const now = performance.now();
    scene.refine(this.#prefetched ? Infinity : (now - (this.#last?.now ?? now)) / 1000);
    [this.#last, this.#prefetched] = [{ place: [eye[0], eye[2]], now }, false];
    const depth = this.#renderer.frame(encoder, target, scene, time, { camera, overlay: this.#overlay });
    return { depth, viewProjection: Float32Array.from(projectionOf(camera, target.width / target.height)) };
  }

  sampleSurface(x: number, z: number, options: { time?: number } = {}): number {
    warnOfMistakes('GpuClipmap.sampleSurface', options);
    const { time = 0 } = options;
    return this.#live().surfaceAt(x, z, time);
  }

  async prefetch(options: PrefetchOptions = {}): Promise<void> {
    const scene = this.#live();
    const { field = scene.field, center, signal } = validate(prefetchSchema, options, 'the options');
    requireField(field);
    await supplyAll(this.#supply, field, wantedForRange(field), signal);
    const wanted = wantedByLevels(field, scene.layout, center ?? this.#last?.place ?? field.recipe.grid.center).flat();
    await supplyWithRoom(this.#supply, field, wanted, signal);
    this.#prefetched = true;
  }

  setField(field: Field): void {
    this.#live().setField(field);
  }

  destroy(): void {
    this.#scene?.destroy();
    this.#renderer.destroy();
    this.#scene = undefined;
  }

  #live(): ClipmapScene {
    if (!this.#scene) throw new Error('This clipmap was destroyed. Make a new one with createGpuClipmap.');
    return this.#scene;
  }
}

/**
 * Makes endless terrain on the caller's device, in a fixed amount of memory.
 *
 * @example
 * const terrain = await createGpuClipmap(device, field, { format });
 * terrain.encode(encoder, { target: context.getCurrentTexture(), camera: { eye, forward } });
 */
export async function createGpuClipmap(
  device: GPUDevice,
  field: Field,
  options: GpuClipmapOptions,
): Promise<GpuClipmap> {
  warnOfMistakes('createGpuClipmap', options);
  const { format, antialias, sky } = validate(optionsSchema, options, 'the options');
  const output: Output = { device, format, samples: antialias ? 4 : 1 };
  requireField(field);
  await supplyAll(supplyFor(device), field, wantedForRange(field));
  const scene = await ClipmapScene.create(output, field, options);
  const make = (): DrawnClipmap => new DrawnClipmap(output, scene, sky);
  return createChecked(device, 'creating a clipmap', make, (clipmap) => clipmap.prepare());
}
