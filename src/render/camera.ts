import { mat4d, vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../noise/lattice.js';
import type { Look } from '../recipe/look.js';

/** Angles are in radians. At yaw 0 the camera looks along −z, and a positive pitch looks down. */
export interface Camera {
  /** In float64 world coordinates. The GPU sees only positions relative to it. */
  readonly eye: Vec3;
  readonly yaw: number;
  readonly pitch: number;
  /** From the picture's top to its bottom. A picture narrower than 3:2 widens it, to show as much from side to side. */
  readonly fieldOfView: number;
  /** Nothing nearer is drawn. There is no far limit. */
  readonly near: number;
}

/** A camera that circles a target. */
export interface Orbit {
  readonly target: Vec3;
  readonly distance: number;
  readonly yaw: number;
  readonly pitch: number;
}

const FIELD_OF_VIEW = 0.7;

export interface Axes {
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
}

export function axesOf({ yaw, pitch }: Pick<Camera, 'yaw' | 'pitch'>): Axes {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return {
    right: [cosYaw, 0, -sinYaw],
    up: [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
    forward: [-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch],
  };
}

/** `point` moved `distance` along `direction`. */
export function moved(point: Vec3, direction: Vec3, distance: number): Vec3 {
  const [x, y, z] = vec3d.addScaled([...point], [...direction], distance);
  return [x, y, z];
}

export function orbitCamera({ target, distance, yaw, pitch }: Orbit): Camera {
  const eye = moved(target, axesOf({ yaw, pitch }).forward, -distance);
  return { eye, yaw, pitch, fieldOfView: FIELD_OF_VIEW, near: distance / 1000 };
}

/** Half the picture's width and height at unit depth. */
export function halfPicture({ fieldOfView }: Camera, aspect: number): [number, number] {
  const half = Math.tan(fieldOfView / 2) * Math.max(1, 1.5 / aspect);
  return [half * aspect, half];
}

/** From eye-relative positions to clip space, with depth reversed so that float32 is precise at every distance. */
export function projectionOf(camera: Camera, aspect: number): Float64Array {
  const { forward, up } = axesOf(camera);
  const lens = mat4d.perspectiveReverseZ(2 * Math.atan(halfPicture(camera, aspect)[1]), aspect, camera.near);
  return mat4d.multiply(lens, mat4d.lookAt([0, 0, 0], [...forward], [...up]));
}

/** The ray through the picture's top left corner, reaching unit depth, and its change from pixel to pixel. */
export function pixelRays(
  camera: Camera,
  width: number,
  height: number,
): Record<'topLeft' | 'perPixelX' | 'perPixelY', Vec3> {
  const { right, up, forward } = axesOf(camera);
  const [halfWidth, halfHeight] = halfPicture(camera, width / height);
  return {
    topLeft: moved(moved(forward, right, -halfWidth), up, halfHeight),
    perPixelX: moved([0, 0, 0], right, (2 * halfWidth) / width),
    perPixelY: moved([0, 0, 0], up, (-2 * halfHeight) / height),
  };
}

/** The view that a look asks for, of a target that fills the picture at `distance`. */
export function homeOrbit({ camera }: Look, target: Vec3, distance: number): Orbit {
  const [yaw, pitch] = [180 - camera.azimuth, camera.elevation].map((degrees) => (degrees * Math.PI) / 180);
  return { target, distance: distance / camera.zoom, yaw, pitch };
}
