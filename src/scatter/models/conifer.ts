import type { Vec3 } from '../../vec3.js';
import { around, GOLDEN_ANGLE, sum, UP, type ModelKind, type Sketch, type Vertex } from './sketch.js';

/** The height of the lowest boughs, and their length. */
const [SKIRT, REACH] = [0.13, 0.225];

const reachAt = (y: number): number => REACH * ((1 - y) / (1 - SKIRT)) ** 0.9;

function needles(position: Vec3, tone: number): Vertex {
  const [x, y, z] = position;
  const out = Math.hypot(x, z);
  return { position, normal: out > 0 ? [x / out, 0.55, z / out] : UP, tone: tone * (0.75 + 0.4 * y) };
}

/** Cones with jagged hems, one inside the other. */
function drawTiers(sketch: Sketch, tiers: number, points: number, width: number, tone: number): void {
  const step = (1 - SKIRT) / (tiers + 0.6);
  for (let tier = 0; tier < tiers; tier++) {
    const y = SKIRT + tier * step;
    const hem = Array.from({ length: points }, (_, point) => {
      const isTip = point % 2 === 0;
      const angle = tier * GOLDEN_ANGLE + (2 * Math.PI * (point + sketch.random(-0.25, 0.25))) / points;
      const reach = width * reachAt(y) * (isTip ? sketch.random(0.95, 1.2) : 0.62);
      return needles(around(angle, reach, y + step * sketch.random(-0.15, 0.15)), tone * (isTip ? 1.25 : 0.7));
    });
    sketch.skin([hem, [needles([0, Math.min(1, y + 2.2 * step), 0], tone * (tier < tiers - 2 ? 0.35 : 0.9))]]);
  }
}

/** It sags and turns up again, with sprays that hang from both sides. */
function drawBough(sketch: Sketch, y: number, angle: number): void {
  const length = reachAt(y) * sketch.random(0.8, 1.2) + 0.008;
  const [out, side] = [around(angle), around(angle + Math.PI / 2)];
  const rise = 0.75 * y - 0.62;
  const along = (share: number): Vec3 =>
    sum([0, y + 0.3 * length * (1 - y), 0], [out, share * length], [UP, length * share * (rise + 0.25 * share ** 2)]);
  const tone = sketch.random(0.85, 1.15);
  const sprays = Math.round(3 + 25 * length);
  for (let spray = 0; spray < sprays; spray++) {
    const share = 0.2 + (0.72 * spray) / sprays;
    const size = (0.012 + 0.24 * length) * (1.15 - 0.7 * share);
    const [inner, outer] = [share, share + 1 / sprays].map((at) => needles(along(at), tone * (0.3 + 0.75 * at)));
    for (const sign of [-1, 1]) {
      const tip = sum(outer.position, [side, sign * size], [out, 0.4 * size], [UP, -size * sketch.random(0.2, 1)]);
      sketch.triangle(inner, outer, needles(tip, tone * (0.75 + 0.8 * share)));
    }
  }
}

export const conifer: ModelKind = {
  width: 2 * REACH,
  middle: 0.42,
  area: 0.18,
  bark: '#57463a',
  tone: 0.85,
  leaves: 130,
  card: [
    [-REACH, SKIRT / 2],
    [REACH, SKIRT / 2],
    [0, 1],
  ],
  draw(sketch, detail) {
    if (detail === 2) {
      const hem = [0, 1, 2, 3, 4].map((side) => needles(around(0.4 * Math.PI * side, 1.12 * REACH, 0.7 * SKIRT), 0.85));
      return sketch.skin([hem, [needles([0, 1, 0], 0.9)]]);
    }
    if (detail === 1) {
      sketch.limb(3, [[0, -0.04, 0], 0.02, 0.7], [[0, 0.6, 0], 0, 0.3]);
      return drawTiers(sketch, 7, 10, 1.05, 1.05);
    }
    sketch.limb(
      8,
      [[0, -0.04, 0], 0.028, 0.8],
      [[0, 0.03, 0], 0.015, 1],
      [[0, 0.25, 0], 0.012, 0.5],
      [[0, 1, 0], 0, 0.5],
    );
    drawTiers(sketch, 10, 10, 0.5, 0.45);
    const boughs = 130;
    for (let bough = 0; bough < boughs; bough++)
      drawBough(sketch, SKIRT + 0.02 + (0.96 - SKIRT) * (bough / boughs) ** 1.1, bough * GOLDEN_ANGLE);
  },
};
