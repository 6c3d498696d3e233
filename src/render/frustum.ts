import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../vec3.js';
import { axesOf, halfPicture, moved, type Camera } from './camera.js';

/** Whether a box, given by two corners relative to the eye, may show. It is never false for one that does. */
export type BoxTest = (low: Vec3, high: Vec3) => boolean;

export type ViewBounds = Record<'low' | 'high', readonly [number, number]>;

const UP = [0, 1, 0];

/** In order around the picture. */
function cornerRays(camera: Camera, aspect: number): number[][] {
  const { right, up, forward } = axesOf(camera);
  const [halfWidth, halfHeight] = halfPicture(camera, aspect);
  const corner = (x: number, y: number): number[] => [
    ...moved(moved(forward, right, x * halfWidth), up, y * halfHeight),
  ];
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

export function frustumOf(camera: Camera, aspect: number): BoxTest {
  const rays = cornerRays(camera, aspect);
  // Beside the four sides, upright planes through the corners. Only those can rule out a tall box behind the eye.
  const normals = rays
    .flatMap((ray, index) => [rays[(index + 1) % 4], UP].map((other) => vec3d.cross(ray, other)))
    .flatMap((normal) => [normal, vec3d.negate(normal)])
    .filter((normal) => rays.every((ray) => vec3d.dot(normal, ray) > -1e-12));
  return (low, high) =>
    normals.every(
      (normal) =>
        normal[0] * (normal[0] > 0 ? high : low)[0] +
          normal[1] * (normal[1] > 0 ? high : low)[1] +
          normal[2] * (normal[2] > 0 ? high : low)[2] >=
        0,
    );
}

/**
 * The least and the most x and z of what a camera can see, as shares of the larger of |x| and |z| there. On a square
 * of ground around the eye, from −1 to 1, that is the rectangle which the view passes over.
 */
export function viewBoundsOf(camera: Camera, aspect: number): ViewBounds {
  const corners = cornerRays(camera, aspect).map(([x, , z]) => [x, z]);
  // The furthest reach is at a corner, or where a side of the picture crosses an axis.
  const crossings = corners.flatMap((from, index) => {
    const to = corners[(index + 1) % 4];
    const shares = [0, 1].map((axis) => from[axis] / (from[axis] - to[axis])).filter((share) => share > 0 && share < 1);
    return shares.map((share) => from.map((value, axis) => value + share * (to[axis] - value)));
  });
  const [xs, zs] = [0, 1].map((axis) =>
    [...corners, ...crossings].map((ray) => ray[axis] / Math.max(Math.abs(ray[0]), Math.abs(ray[1]), Number.MIN_VALUE)),
  );
  return { low: [Math.min(0, ...xs), Math.min(0, ...zs)], high: [Math.max(0, ...xs), Math.max(0, ...zs)] };
}
