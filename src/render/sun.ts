import type { Vec3 } from '../vec3.js';

/** Half the sun's apparent size in degrees: several times the true one, for penumbras wide enough to see. */
const SUN_RADIUS = 1.5;

/** A unit vector from degrees of azimuth, clockwise from north (−z), and of elevation. */
export function towards(azimuth: number, elevation: number): Vec3 {
  const [around, up] = [azimuth, elevation].map((degrees) => (degrees * Math.PI) / 180);
  return [Math.sin(around) * Math.cos(up), Math.sin(up), -Math.cos(around) * Math.cos(up)];
}

/** How far the rays of the sun's upper and lower edge fall over `run`. */
export function sunFalls(elevation: number, run: number): number[] {
  return [SUN_RADIUS, -SUN_RADIUS].map(
    (edge) => run * Math.tan((Math.min(89.9, Math.max(0.1, elevation + edge)) * Math.PI) / 180),
  );
}
