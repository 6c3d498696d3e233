import { vec3d } from 'wgpu-matrix';
import { around, sum, type ModelKind, type Point, type Sketch, type Vertex } from './sketch.js';

/** Half its size along each axis. Its middle is low, so that it is bedded in a slope too. */
const HALF: Point = [0.95, 0.85, 0.75];
const MIDDLE = 0.25;

interface Cut {
  readonly normal: Point;
  readonly distance: number;
  readonly tone: number;
}

/** A ball from which planes have cut flakes. */
function surfaceAt(sketch: Sketch, cuts: readonly Cut[], direction: Point, grain: number): Vertex {
  let nearest: Cut = { normal: direction, distance: 1.1, tone: 1 };
  for (const cut of cuts) {
    const distance = cut.distance / vec3d.dot([...cut.normal], [...direction]);
    if (distance > 0 && distance < nearest.distance) nearest = { ...cut, distance };
  }
  const [x, y, z] = direction.map((part, axis) => part * nearest.distance * HALF[axis]);
  return {
    position: [x, y + MIDDLE, z],
    normal: sum(nearest.normal, [direction, 0.25], [sketch.direction(), grain]),
    tone: nearest.tone * (0.8 + 0.3 * y) * (1 + sketch.random(-grain, grain)),
  };
}

export const boulder: ModelKind = {
  width: 1.5,
  middle: 0.4,
  area: 1.5,
  bark: '#000000',
  tone: 0.9,
  card: [
    [-0.85, 0],
    [0.85, 0],
    [0.4, 0.9],
    [-0.4, 0.9],
  ],
  draw(sketch, detail) {
    const cuts = Array.from({ length: 26 }, () => ({
      normal: sketch.direction(),
      distance: sketch.random(0.72, 0.95),
      tone: sketch.random(0.88, 1.12),
    }));
    const [rings, sides, grain] = [
      [16, 28, 0.14],
      [5, 9, 0.06],
      [2, 5, 0],
    ][detail];
    sketch.skin(
      Array.from({ length: rings + 1 }, (_, ring) => {
        const latitude = -0.7 + ((Math.PI / 2 + 0.7) * ring) / rings;
        return Array.from({ length: ring < rings ? sides : 1 }, (_, side) => {
          const direction = around((2 * Math.PI * (side + ring / 2)) / sides, Math.cos(latitude), Math.sin(latitude));
          return surfaceAt(sketch, cuts, direction, grain);
        });
      }),
    );
  },
};
