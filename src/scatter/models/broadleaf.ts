import type { Vec3 } from '../../vec3.js';
import { around, GOLDEN_ANGLE, sum, unit, UP, type ModelKind, type Sketch, type Vertex } from './sketch.js';

const MIDDLE: Vec3 = [0, 0.62, 0];
const [RADIUS, FORK] = [0.38, 0.27];

interface Clump {
  readonly center: Vec3;
  readonly radius: number;
  readonly tone: number;
}

/** They are drawn first, so that every level of detail has the same. */
function clumpsOf(sketch: Sketch): Clump[] {
  return Array.from({ length: 13 }, (_, index) => {
    const y = 1 - index / 7;
    const outwards = around(index * GOLDEN_ANGLE, Math.sqrt(1 - y * y), 0.95 * y);
    const radius = sketch.random(0.13, 0.18);
    const center = sum(MIDDLE, [outwards, RADIUS * sketch.random(0.95, 1.1) - radius]);
    return { center, radius, tone: sketch.random(0.85, 1.15) };
  });
}

/** A point of foliage, at `depth` times its clump's radius from the middle of that. */
function foliage({ center, radius, tone }: Clump, direction: Vec3, depth: number, brightness: number): Vertex {
  const position = sum(center, [direction, depth * radius]);
  const fromMiddle = sum(position, [MIDDLE, -1]);
  const open = Math.min(1, Math.hypot(...fromMiddle) / RADIUS);
  const normal = sum(direction, [unit(fromMiddle), 0.9], [UP, 0.45]);
  return { position, normal, tone: tone * brightness * (0.3 + 0.75 * open ** 2) * (1 + 0.25 * direction[1]) };
}

/** A lumpy ball. Each of `levels` is the height of a ring, from −1 to 1. */
function drawBall(sketch: Sketch, clump: Clump, levels: number[], sides: number, depth: number, tone: number): void {
  const turn = sketch.random(0, Math.PI);
  sketch.skin(
    levels.map((y, level) =>
      Array.from({ length: Math.abs(y) < 1 ? sides : 1 }, (_, side) => {
        const direction = around(turn + (2 * Math.PI * (side + level / 2)) / sides, Math.sqrt(1 - y * y), y);
        return foliage(clump, direction, depth * sketch.random(0.8, 1.15), tone * sketch.random(0.7, 1.3));
      }),
    ),
  );
}

function drawLeaves(sketch: Sketch, clump: Clump, count: number, size: number): void {
  for (let leaf = 0; leaf < count; leaf++) {
    const depth = sketch.random(0.7, 1.12);
    const middle = foliage(clump, sketch.direction(), depth, sketch.random(0.8, 1.35) * depth);
    const [along, across] = [sketch.direction(), sketch.direction()];
    const normal = sum(unit(middle.normal), [sketch.direction(), 0.45]);
    const corner = (by: number, aside: number): Vertex => ({
      ...middle,
      normal,
      position: sum(middle.position, [along, by * size], [across, aside * size]),
    });
    sketch.triangle(corner(1, 0), corner(-0.6, 0.7), corner(-0.6, -0.7));
  }
}

export const broadleaf: ModelKind = {
  width: 2 * RADIUS,
  middle: MIDDLE[1],
  area: 0.4,
  bark: '#5d5244',
  tone: 0.95,
  leaves: 75,
  card: [
    [-0.25, 0.25],
    [0.25, 0.25],
    [RADIUS, 0.72],
    [0, 1],
    [-RADIUS, 0.72],
  ],
  draw(sketch, detail) {
    const clumps = clumpsOf(sketch);
    const foot: Vec3 = [0, -0.05, 0];
    if (detail === 2) {
      sketch.limb(2, [foot, 0.035, 0.7], [MIDDLE, 0, 0.4]);
      return drawBall(sketch, { center: MIDDLE, radius: RADIUS, tone: 1 }, [-0.65, 0.4, 1], 5, 1.1, 0.8);
    }
    if (detail === 1) {
      sketch.limb(3, [foot, 0.035, 0.8], [[0, 0.75, 0], 0, 0.4]);
      for (const clump of clumps) {
        drawBall(sketch, clump, [-1, 0.1, 1], 4, 0.95, 0.75);
        drawLeaves(sketch, clump, 14, 0.075);
      }
      return;
    }
    const fork: Vec3 = [0.012, FORK, 0.006];
    sketch.limb(8, [foot, 0.05, 0.8], [[0, 0.04, 0], 0.027, 1], [fork, 0.021, 0.8], [MIDDLE, 0.008, 0.4]);
    for (const [index, clump] of clumps.entries()) {
      const start = sum(fork, [UP, 0.2 - index / 55]);
      const elbow = sum(start, [sum(clump.center, [start, -1]), 0.55], [UP, -0.02]);
      sketch.limb(3, [start, 0.012, 0.65], [elbow, 0.008, 0.5], [clump.center, 0, 0.4]);
      drawBall(sketch, clump, [-1, -0.4, 0.5, 1], 5, 0.7, 0.6);
      drawLeaves(sketch, clump, 190, 0.036);
    }
  },
};
