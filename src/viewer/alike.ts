// Comparisons by content. The state keeps what has not changed as the same object, so most others are by identity.
import type { Rasters } from '../sources/raster/raster.js';

/** Whether two values are the same as JSON. */
export function isAlike(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function isSameRasters(a: Rasters, b: Rasters): boolean {
  const names = Object.keys(a);
  return names.length === Object.keys(b).length && names.every((name) => a[name] === b[name]);
}
