import type { Point } from '../region.js';

/** The most that a line turns from one piece to the next, in radians. */
const MOST_TURN = 0.1;

/** The directions of a centripetal Catmull-Rom spline, which neither loops nor overshoots (Yuksel and others, 2011). */
function tangentsOf(before: Point, from: Point, to: Point, after: Point): [Point, Point] {
  const pace = (a: Point, b: Point): number => Math.sqrt(Math.hypot(b[0] - a[0], b[1] - a[1]));
  const at = (a: Point, b: Point, c: Point): Point => {
    const [first, second] = [pace(a, b), pace(b, c)];
    const along = (axis: 0 | 1): number =>
      pace(from, to) *
      ((b[axis] - a[axis]) / first - (c[axis] - a[axis]) / (first + second) + (c[axis] - b[axis]) / second);
    return [along(0), along(1)];
  };
  return [at(before, from, to), at(from, to, after)];
}

function angleBetween([ax, az]: Point, [bx, bz]: Point): number {
  return Math.abs(Math.atan2(ax * bz - az * bx, ax * bx + az * bz));
}

/** A smooth line through distinct points, in pieces of about `longest` at most. `given` says where they are in it. */
export function splineThrough(through: readonly Point[], longest: number): { points: Point[]; given: number[] } {
  const beyond = (end: Point, inner: Point): Point => [2 * end[0] - inner[0], 2 * end[1] - inner[1]];
  const points = [through[0]];
  const given = [0];
  for (let index = 1; index < through.length; index++) {
    const [from, to] = [through[index - 1], through[index]];
    const chord: Point = [to[0] - from[0], to[1] - from[1]];
    const [start, end] = tangentsOf(
      through[index - 2] ?? beyond(from, to),
      from,
      to,
      through[index + 1] ?? beyond(to, from),
    );
    const turn = angleBetween(start, chord) + angleBetween(chord, end);
    const count = Math.ceil(Math.max(Math.hypot(...chord) / longest, turn / MOST_TURN));
    for (let n = 1; n <= count; n++) {
      const t = n / count;
      const along = (axis: 0 | 1): number =>
        from[axis] + chord[axis] * t * t * (3 - 2 * t) + t * (1 - t) * (start[axis] * (1 - t) - end[axis] * t);
      points.push([along(0), along(1)]);
    }
    given.push(points.length - 1);
  }
  return { points, given };
}

/** How far along a line each of its points lies. */
export function distancesAlong(points: readonly Point[]): number[] {
  let sum = 0;
  return points.map(([x, z], n) => (sum += n && Math.hypot(x - points[n - 1][0], z - points[n - 1][1])));
}
