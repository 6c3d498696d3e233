import { vec3d } from 'wgpu-matrix';
import { axesOf, halfPicture, moved, pixelRays, type Axes, type Camera } from '../../render/camera.js';
import type { Vec3 } from '../../vec3.js';

/** In CSS pixels, from the picture's top left corner. */
export type Pixel = readonly [x: number, y: number];

export function apart(a: readonly number[], b: readonly number[]): number {
  return Math.hypot(...a.map((value, axis) => value - b[axis]));
}

/** Goes between the world and a picture of it. */
export class Lens {
  readonly camera: Camera;
  readonly width: number;
  readonly height: number;
  readonly #axes: Axes;
  /** A pixel's size at unit depth. */
  readonly #unitPixel: number;

  constructor(camera: Camera, width: number, height: number) {
    this.camera = camera;
    this.width = width;
    this.height = height;
    this.#axes = axesOf(camera);
    this.#unitPixel = (2 * halfPicture(camera, width / height)[1]) / height;
  }

  /** From the eye to that pixel's point at unit depth. */
  rayThrough([x, y]: Pixel): Vec3 {
    const { topLeft, perPixelX, perPixelY } = pixelRays(this.camera, this.width, this.height);
    return moved(moved(topLeft, perPixelX, x), perPixelY, y);
  }

  /** A point behind the eye has none. */
  pixelOf(point: Vec3): Pixel | undefined {
    if (this.#along('forward', point) < this.camera.near) return undefined;
    const size = this.pixelSizeAt(point);
    return [this.width / 2 + this.#along('right', point) / size, this.height / 2 - this.#along('up', point) / size];
  }

  /** The length in the world that one pixel covers at a point's depth. */
  pixelSizeAt(point: Vec3): number {
    return this.#unitPixel * Math.max(this.camera.near, this.#along('forward', point));
  }

  shows([x, y]: Pixel): boolean {
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  #along(axis: keyof Axes, point: Vec3): number {
    return vec3d.dot([...moved(point, this.camera.eye, -1)], [...this.#axes[axis]]);
  }
}
