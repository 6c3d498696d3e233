// The shape of one boulder, and how it is turned. The draws are in fullseye's order.
import quickHull from 'quickhull3d/dist/quickhull3d.js';
import { vec3d } from 'wgpu-matrix';
import { normalDeviate } from '../../noise/distributions.js';
import type { NumpyRandom } from '../../noise/numpy-random.js';

/** A closed mesh. */
export interface Stone {
  readonly points: readonly (readonly number[])[];
  readonly indices: readonly number[];
  /** Whether all its edges are sharp. */
  readonly faceted?: boolean;
}

/** Three unit axes, right-handed. */
export type Axes = readonly ArrayLike<number>[];

const GOLDEN = (1 + Math.sqrt(5)) / 2;

// prettier-ignore
const ICOSAHEDRON: Stone = {
  points: [
    [-1, GOLDEN, 0], [1, GOLDEN, 0], [-1, -GOLDEN, 0], [1, -GOLDEN, 0], [0, -1, GOLDEN], [0, 1, GOLDEN],
    [0, -1, -GOLDEN], [0, 1, -GOLDEN], [GOLDEN, 0, -1], [GOLDEN, 0, 1], [-GOLDEN, 0, -1], [-GOLDEN, 0, 1],
  ],
  indices: [
    0, 11, 5, 0, 5, 1, 0, 1, 7, 0, 7, 10, 0, 10, 11, 1, 5, 9, 5, 11, 4, 11, 10, 2, 10, 7, 6, 7, 1, 8,
    3, 9, 4, 3, 4, 2, 3, 2, 6, 3, 6, 8, 3, 8, 9, 4, 9, 5, 2, 4, 11, 6, 2, 10, 8, 6, 7, 9, 8, 1,
  ],
};

function unit(vector: readonly number[]): number[] {
  const length = Math.hypot(...vector);
  return vector.map((part) => part / length);
}

/** Cuts every face in four. `place` may move each new point. */
export function quartered(stone: Stone, place = (midpoint: number[]): number[] => midpoint): Stone {
  const points = [...stone.points];
  const midpoints = new Map<number, number>();
  const between = (a: number, b: number): number => {
    const edge = Math.min(a, b) * stone.points.length + Math.max(a, b);
    const known = midpoints.get(edge);
    if (known !== undefined) return known;
    midpoints.set(edge, points.length);
    return points.push(place(points[a].map((part, axis) => (part + points[b][axis]) / 2))) - 1;
  };
  const indices: number[] = [];
  for (let at = 0; at < stone.indices.length; at += 3) {
    const [a, b, c] = stone.indices.slice(at, at + 3);
    const [ab, bc, ca] = [between(a, b), between(b, c), between(c, a)];
    indices.push(a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca);
  }
  return { points, indices };
}

/** Of radius 1, with 20 × 4^levels faces. */
export function icosphere(levels: number): Stone {
  if (levels > 0) return quartered(icosphere(levels - 1), unit);
  return { ...ICOSAHEDRON, points: ICOSAHEDRON.points.map(unit) };
}

/** The convex hull of points, wound outward. It keeps only those that are its corners. */
export function hullOf(cloud: number[][]): Stone {
  const indices = quickHull(cloud as [number, number, number][]).flat();
  const kept = [...new Set(indices)].sort((a, b) => a - b);
  return {
    points: kept.map((point) => cloud[point]),
    indices: indices.map((point) => kept.indexOf(point)),
    faceted: true,
  };
}

/** The hull of `count` points that lie from 0.8 to 1 from the origin. */
export function randomHull(random: NumpyRandom, count: number): Stone {
  const directions = Array.from({ length: count }, () => unit([0, 1, 2].map(() => normalDeviate(random))));
  return hullOf(
    directions.map((direction) => {
      const radius = random.uniform(0.8, 1);
      return direction.map((part) => part * radius);
    }),
  );
}

/** The last is the normal, about which they are spun at random. */
export function uprightAxes(random: NumpyRandom, normal: Float64Array): Axes {
  const tangent = vec3d.normalize(vec3d.cross(normal, Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]));
  const angle = 2 * Math.PI * random.uniform();
  const first = vec3d.addScaled(vec3d.scale(tangent, Math.cos(angle)), vec3d.cross(normal, tangent), Math.sin(angle));
  return [first, vec3d.cross(normal, first), normal];
}

/** Every turn is as likely as any other. */
export function randomAxes(random: NumpyRandom): Axes {
  const [w, x, y, z] = unit([0, 1, 2, 3].map(() => normalDeviate(random)));
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/** Stretches a stone by the semi-axes `a`, `b` and `c`, along three axes. */
export function stretched(stone: Stone, [a, b, c]: readonly number[], [first, second, third]: Axes): Stone {
  const points = stone.points.map(([x, y, z]) =>
    [0, 1, 2].map((axis) => a * x * first[axis] + b * y * second[axis] + c * z * third[axis]),
  );
  return { ...stone, points };
}

export function raised(stone: Stone, normal: Float64Array, by: number): Stone {
  return { ...stone, points: stone.points.map((point) => point.map((part, axis) => part + by * normal[axis])) };
}

/** Moves a stone along the normal, until this share of its height lies under the origin. */
export function buried(stone: Stone, normal: Float64Array, share: number): Stone {
  const heights = stone.points.map(([x, y, z]) => x * normal[0] + y * normal[1] + z * normal[2]);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  return raised(stone, normal, -low - share * (high - low));
}
