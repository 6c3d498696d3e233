import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../vec3.js';
import { around, sum, unit, type ModelKind, type Sketch } from './sketch.js';

/** Half its size along each axis. Its middle is low, so that it is bedded in a slope too. */
const HALF: Vec3 = [1.35, 1.05, 1];
const MIDDLE = 0.2;

interface Cut {
  readonly normal: Vec3;
  readonly distance: number;
}

/** On a ball from which planes have cut flakes. */
function surfaceAt(cuts: readonly Cut[], direction: Vec3, roughness: number): Vec3 {
  const distances = cuts.map(({ normal, distance }) => distance / vec3d.dot([...normal], [...direction]));
  const radius = Math.min(1, ...distances.filter((distance) => distance > 0)) * (1 + roughness);
  const [x, y, z] = direction.map((part, axis) => part * radius * HALF[axis]);
  return [x, y + MIDDLE, z];
}

/** Gives each triangle its own normal and tone. */
function facet(sketch: Sketch): void {
  const vertices = sketch.vertices.splice(0);
  const indices = sketch.indices.splice(0);
  for (let at = 0; at < indices.length; at += 3) {
    const corners = indices.slice(at, at + 3).map((index) => vertices[index]);
    const [along, across] = [1, 2].map((index) => [...sum(corners[index].position, [corners[0].position, -1])]);
    const [x, y, z] = vec3d.cross(along, across);
    const tone = sketch.random(0.92, 1.08);
    const [a, b, c] = corners.map((corner) => ({
      ...corner,
      normal: sum(unit([x, y, z]), [corner.normal, 0.3]),
      tone: tone * corner.tone,
    }));
    sketch.triangle(a, b, c);
  }
}

export const boulder: ModelKind = {
  width: 1.8,
  middle: 0.4,
  area: 1.8,
  bark: '#000000',
  tone: 0.85,
  card: [
    [-0.9, 0],
    [0.9, 0],
    [0.5, 0.85],
    [-0.4, 0.85],
  ],
  draw(sketch, detail) {
    const cuts = [
      { normal: unit([0.25, 1, 0.1]), distance: 0.72 },
      ...Array.from({ length: 16 }, () => ({ normal: sketch.direction(), distance: sketch.random(0.62, 0.85) })),
    ];
    const [rings, sides] = [
      [9, 18],
      [4, 8],
      [2, 5],
    ][detail];
    sketch.skin(
      Array.from({ length: rings + 1 }, (_, ring) => {
        const latitude = -0.7 + ((Math.PI / 2 + 0.7) * ring) / rings;
        return Array.from({ length: ring < rings ? sides : 1 }, (_, side) => {
          const normal = around((2 * Math.PI * (side + ring / 2)) / sides, Math.cos(latitude), Math.sin(latitude));
          const position = surfaceAt(cuts, normal, sketch.random(-0.025, 0.025));
          return { position, normal, tone: 0.65 + 0.35 * Math.max(0, position[1]) };
        });
      }),
    );
    if (detail < 2) facet(sketch);
  },
};
