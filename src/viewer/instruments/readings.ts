// Places on the ground, in words.
import { formatFigure } from '../../format.js';
import type { Vec3 } from '../../vec3.js';

/** A position, to a tenth of the spacing. */
export function describePlace([x, , z]: Vec3, spacing: number): string {
  const decimals = Math.min(12, Math.max(0, 1 - Math.floor(Math.log10(spacing))));
  return `x ${x.toFixed(decimals)}  z ${z.toFixed(decimals)}`;
}

/** A point's position, and on a second line its height and slope. */
export function describeGround(point: Vec3, normal: Vec3, spacing: number): string {
  const slope = (Math.acos(normal[1]) * 180) / Math.PI;
  return `${describePlace(point, spacing)}\nheight ${formatFigure(point[1], 4)}  slope ${slope.toFixed(0)}°`;
}
