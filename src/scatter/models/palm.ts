import type { Vec3 } from '../../vec3.js';
import { around, GOLDEN_ANGLE, sum, UP, type ModelKind, type Sketch, type Vertex } from './sketch.js';

const [CROWN_HEIGHT, LEAN, FROND] = [0.8, 0.1, 0.34];

const trunkAt = (share: number): Vec3 => [LEAN * share * (2 - share), CROWN_HEIGHT * share, 0];

/** `age` runs from 0 for a frond that points up to 1 for one that hangs. */
function frondOf(angle: number, age: number): (share: number, aside: number, tone: number) => Vertex {
  const [out, side] = [around(angle), around(angle + Math.PI / 2)];
  const pitch = 1.25 - 1.55 * age;
  const normal = sum(UP, [out, 0.3 + 0.6 * age]);
  return (share, aside, tone) => ({
    position: sum(
      trunkAt(1),
      [out, FROND * share * (Math.cos(pitch) + 0.15 * share * (1 - 2 * age))],
      [UP, FROND * share * (Math.sin(pitch) - 0.45 * share) - 0.6 * Math.abs(aside)],
      [side, aside],
    ),
    normal: sum(normal, [side, 0.5 * Math.sign(aside)]),
    tone: tone * (1.15 - 0.4 * age) * (0.6 + 0.6 * share),
  });
}

function drawLeaflets(sketch: Sketch, at: ReturnType<typeof frondOf>): void {
  const pairs = 16;
  for (let pair = 0; pair < pairs; pair++) {
    const share = 0.08 + (0.92 * pair) / pairs;
    const length = 0.07 * Math.sin(Math.PI * (0.15 + 0.75 * share));
    for (const sign of [-1, 1]) {
      const tip = at(share + 0.13, sign * length * sketch.random(0.85, 1.15), sketch.random(1, 1.3));
      sketch.triangle(at(share, 0, 0.85), at(share + 0.92 / pairs, 0, 0.85), tip);
    }
  }
}

export const palm: ModelKind = {
  width: 1.6 * FROND,
  middle: CROWN_HEIGHT,
  area: 0.12,
  bark: '#857560',
  tone: 0.95,
  card: [
    [-0.22, 0.92],
    [0, 0.55],
    [0.22, 0.92],
  ],
  draw(sketch, detail) {
    const [joints, sides, fronds] = [
      [14, 7, 22],
      [2, 3, 14],
      [1, 2, 7],
    ][detail];
    sketch.limb(
      sides,
      ...Array.from({ length: joints + 1 }, (_, joint) => {
        const share = (1.05 * joint) / joints - 0.05;
        return [trunkAt(share), 0.011 + 0.012 * (1 - share) ** 4, joint % 2 ? 0.8 : 1] as const;
      }),
    );
    for (let frond = 0; frond < fronds; frond++) {
      const at = frondOf(frond * GOLDEN_ANGLE, (frond + 0.5) / fronds);
      if (detail === 0) drawLeaflets(sketch, at);
      else if (detail === 2) sketch.triangle(at(0, 0, 1), at(0.85, -0.07, 1), at(0.85, 0.07, 1));
      else {
        const [root, left, right, tip] = [at(0, 0, 1), at(0.55, -0.06, 1), at(0.55, 0.06, 1), at(1.05, 0, 1)].map(
          (vertex) => sketch.vertex(vertex),
        );
        const rib = sketch.vertex(at(0.5, 0, 1));
        sketch.indices.push(root, left, rib, root, rib, right, left, tip, rib, rib, tip, right);
      }
    }
  },
};
