import { mat4d, vec3d } from 'wgpu-matrix';
import type { Look } from '../recipe/look.js';
import type { Vec3 } from '../vec3.js';

/** Angles are in radians. At yaw 0 the camera looks along −z, and a positive pitch looks down. */
export interface Camera {
  /** In float64 world coordinates. The GPU sees only positions relative to it. */
  readonly eye: Vec3;
  readonly yaw: number;
  readonly pitch: number;
  /** Positive tips the picture's top towards its right. Default 0. */
  readonly roll?: number;
  /** From the picture's top to its bottom. */
  readonly fieldOfView: number;
  /** A picture narrower than this widens the field of view, to show as much from side to side. */
  readonly leastAspect?: number;
  /** Nothing nearer is drawn. There is no far limit. */
  readonly near: number;
  /** To what it looks at, where that is known. */
  readonly distance?: number;
}

export type Pose = Pick<Camera, 'eye' | 'yaw' | 'pitch'>;

/** A camera that circles a target. */
export interface Orbit {
  readonly target: Vec3;
  readonly distance: number;
  readonly yaw: number;
  readonly pitch: number;
}

const ORBIT_LENS = { fieldOfView: 0.7, leastAspect: 1.5 };
const FLIGHT_LENS = { fieldOfView: 0.8, leastAspect: 1 };

type Angles = Pick<Camera, 'yaw' | 'pitch' | 'roll'>;

export interface Axes {
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
}

export function axesOf({ yaw, pitch, roll = 0 }: Angles): Axes {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  const right: Vec3 = [cosYaw, 0, -sinYaw];
  const up: Vec3 = [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch];
  const turned = (from: Vec3, to: Vec3, angle: number): Vec3 =>
    moved(moved([0, 0, 0], from, Math.cos(angle)), to, Math.sin(angle));
  return {
    right: turned(right, up, -roll),
    up: turned(up, right, roll),
    forward: [-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch],
  };
}

/** The angles of a camera that looks along `forward`, with its top as near to `up` as that allows. */
export function anglesOf([x, y, z]: Vec3, up: Vec3): Angles {
  const facing = { yaw: Math.atan2(-x, -z), pitch: Math.atan2(-y, Math.hypot(x, z)) };
  const level = axesOf(facing);
  return { ...facing, roll: Math.atan2(vec3d.dot([...up], [...level.right]), vec3d.dot([...up], [...level.up])) };
}

/** `point` moved `distance` along `direction`. */
export function moved(point: Vec3, direction: Vec3, distance: number): Vec3 {
  const [x, y, z] = vec3d.addScaled([...point], [...direction], distance);
  return [x, y, z];
}

export function orbitCamera({ target, distance, yaw, pitch }: Orbit): Camera {
  const eye = moved(target, axesOf({ yaw, pitch }).forward, -distance);
  return { eye, yaw, pitch, ...ORBIT_LENS, near: distance / 1000, distance };
}

/** A camera over ground whose finest cells have this spacing. */
export function flightCamera({ eye, yaw, pitch }: Pose, spacing: number): Camera {
  return { eye, yaw, pitch, ...FLIGHT_LENS, near: spacing / 10 };
}

/** Half the picture's width and height at unit depth. */
export function halfPicture({ fieldOfView, leastAspect = 0 }: Camera, aspect: number): [number, number] {
  const half = Math.tan(fieldOfView / 2) * Math.max(1, leastAspect / aspect);
  return [half * aspect, half];
}

/** In radians, at the picture's middle. */
export function pixelAngle(camera: Camera, width: number, height: number): number {
  return (2 * halfPicture(camera, width / height)[1]) / height;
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

/** The view that a look asks for, of a subject that fills the picture at `distance`. Its target is measured from `origin`. */
export function homeOrbit({ camera }: Look, origin: Vec3, distance: number): Orbit {
  const target = camera.target ? moved(origin, camera.target, 1) : origin;
  const [yaw, pitch] = [180 - camera.azimuth, camera.elevation].map((degrees) => (degrees * Math.PI) / 180);
  return { target, distance: distance / camera.zoom, yaw, pitch };
}
