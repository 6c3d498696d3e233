import { InputError } from '../errors.js';
import { amplitudeBound, type Field } from '../field/field.js';
import { columnX, resolveGrid, rowZ } from '../field/grid.js';
import { warnOfMistakes } from '../recipe/mistaken-options.js';
import { requireFinite, show } from '../recipe/validate.js';
import type { Vec3 } from '../vec3.js';
import { createSurfaceSampler, type SurfaceOptions } from './surface.js';

export interface RayHit {
  point: [number, number, number];
  /** From the ray's origin, in world units. */
  distance: number;
  /** Of the triangle that was hit. */
  normal: [number, number, number];
}

export interface RaycastOptions extends SurfaceOptions {
  /** Follows the ray this far, whether or not that is beyond the grid's border. Default: as far as the border. */
  distance?: number;
}

/** In spacings. It takes some seconds. */
const MOST_DISTANCE = 2 ** 20;

/** Where a coordinate that moves at `rate` from `start` is inside 0..`size`. */
function within(start: number, rate: number, size: number): [number, number] {
  if (rate === 0) return start >= 0 && start <= size ? [0, Infinity] : [Infinity, 0];
  const ends = [-start / rate, (size - start) / rate];
  return [Math.min(...ends), Math.max(...ends)];
}

/** A share of a height or a distance that covers its rounding. */
const SLACK = 1e-9;

/** Where a ray is within ± `bound`. A `margin` at either end leaves it some length over flat ground too. */
function withinBound(y: number, dy: number, bound: number, margin: number): [number, number] {
  const top = bound * (1 + SLACK);
  const [enters, leaves] = within(y + top, dy, 2 * top);
  return [enters * (1 - SLACK) - margin, leaves * (1 + SLACK) + margin];
}

function checkedDistance(distance: number, spacing: number): number {
  const most = Math.floor(MOST_DISTANCE * spacing);
  if (typeof distance === 'number' && distance >= 0 && distance <= most) return distance;
  throw new InputError(
    `distance is ${show(distance)}. Give a length from 0 to ${most}, or a smaller size for a longer ray.`,
  );
}

/**
 * Where a ray first meets the grid's drawn triangles, from either side, or undefined if it misses them.
 *
 * @example
 * const hit = raycast(field, [0, 500, 0], [0.3, -1, 0.2]);
 */
export function raycast(field: Field, origin: Vec3, direction: Vec3, options: RaycastOptions = {}): RayHit | undefined {
  warnOfMistakes('raycast', options);
  const grid = resolveGrid(field, options);
  const heightAt = createSurfaceSampler(field, grid, options.time);
  for (const axis of [0, 1, 2]) {
    requireFinite(`origin[${axis}]`, origin[axis]);
    requireFinite(`direction[${axis}]`, direction[axis]);
  }
  const length = Math.hypot(direction[0], direction[1], direction[2]);
  if (length === 0) throw new InputError('direction is (0, 0, 0). Give it a length.');
  const [dx, dy, dz] = [0, 1, 2].map((axis) => direction[axis] / length);
  const [u, v] = [(origin[0] - columnX(grid, 0)) / grid.spacing, (origin[2] - rowZ(grid, 0)) / grid.spacing];
  const [du, dv] = [dx / grid.spacing, dz / grid.spacing];
  const spans = [
    ...(options.distance === undefined
      ? [within(u, du, grid.columns - 1), within(v, dv, grid.rows - 1)]
      : [[0, checkedDistance(options.distance, grid.spacing)]]),
    withinBound(origin[1], dy, amplitudeBound(field), grid.spacing),
  ];
  const gapAt = (distance: number): number =>
    origin[1] + dy * distance - heightAt(u + du * distance, v + dv * distance);

  let from = Math.max(0, ...spans.map(([enters]) => enters));
  const end = Math.min(...spans.map(([, leaves]) => leaves));
  if (!(from <= end)) return undefined;
  // Between crossings of columns, rows and diagonals, the ray stays over one triangle, so the gap is linear.
  const lines = [
    [u, du],
    [v, dv],
    [u + v, du + dv],
  ].filter(([, rate]) => rate !== 0);
  const next = lines.map(
    ([start, rate]) =>
      ((rate > 0 ? Math.floor(start + rate * from) + 1 : Math.ceil(start + rate * from) - 1) - start) / rate,
  );
  for (let gap = gapAt(from); from < end;) {
    const to = Math.min(end, ...next);
    const gapThere = gapAt(to);
    if (gap * gapThere <= 0 && gap !== gapThere) {
      const distance = from + ((to - from) * gap) / (gap - gapThere);
      const [across, down] = [u + (du * (from + to)) / 2, v + (dv * (from + to)) / 2];
      const [column, row] = [Math.floor(across), Math.floor(down)];
      const far = Number(across - column + down - row > 1);
      const tilt = [
        heightAt(column, row + far) - heightAt(column + 1, row + far),
        grid.spacing,
        heightAt(column + far, row) - heightAt(column + far, row + 1),
      ];
      const [x, y, z] = tilt.map((each) => each / Math.hypot(...tilt));
      return {
        point: [origin[0] + dx * distance, origin[1] + dy * distance, origin[2] + dz * distance],
        distance,
        normal: [x, y, z],
      };
    }
    lines.forEach(([, rate], line) => next[line] === to && (next[line] += 1 / Math.abs(rate)));
    [from, gap] = [to, gapThere];
  }
  return undefined;
}
