// The start of a finer level: the ground that its water will work on.
import { clamp, exp, length, log, midway, mix, ONE, part, signedByte } from './integers.js';
import type { Law } from './law.js';
import { FLOOR_RANGE, lowestAround, packSlopes, PARENT_MARGIN, type Parent, type Sheet } from './sheet.js';

/** A parent's plane at a finer node: at `at`, or half a step `right` or `down` from it. Those are offsets, or 0. */
function cubic(plane: Int32Array, at: number, right: number, down: number): number {
  if (!down) return right ? midway(plane, at, 1) : plane[at];
  if (!right) return midway(plane, at, down);
  const inner = midway(plane, at, 1) + midway(plane, at + down, 1);
  return (inner >> 1) + ((inner - midway(plane, at - down, 1) - midway(plane, at + 2 * down, 1)) >> 4);
}

function linear(plane: Int32Array, at: number, right: number, down: number): number {
  return (plane[at] + plane[at + right] + plane[at + down] + plane[at + right + down]) >> 2;
}

/** How hard the bed of rock at a height is, from -128 to 127. */
function bedAt(height: number, { bedShift, bedKey }: Law): number {
  const bed = height >> bedShift;
  const across = clamp((((height - (bed << bedShift)) << 4) >> (bedShift - 4)) * 3 - ONE, 0, ONE);
  const under = mix((bedKey + bed) | 0) >> 24;
  return across ? under + part((mix((bedKey + bed + 1) | 0) >> 24) - under, across) : under;
}

/** The top of the sediment around a node, which streams spread in cones from where they reach a floor. */
function fanAt({ columns, surface, flow, floor }: Parent, from: number, x: number, z: number, drop: number): number {
  let top = -(1 << 27);
  for (let v = -1; v <= 2; v++)
    for (let u = -1; u <= 2; u++) {
      const other = from + v * columns + u;
      if (flow[other] >> 4 >= 6 && floor[other] > -180)
        top = Math.max(top, surface[other] - part(drop, length(ONE * (2 * u - x), ONE * (2 * v - z))));
    }
  return top;
}

/** The steepness that a node's height above the valleys around it calls for. */
function steepnessAt(parent: Parent, law: Law, from: number, across: number, ground: number): number {
  const valleys = law.isKept ? parent.input : parent.surface;
  const low = Math.min(
    lowestAround(valleys, from, parent.columns, 1),
    lowestAround(valleys, across, parent.columns, 1),
  );
  return exp(log(Math.max(1, ground - Math.max(law.sea, low))) - law.inputDrop - 2 * ONE);
}

function refineRow(sheet: Sheet, parent: Parent, law: Law, z: number): void {
  const { columns, input, hash } = sheet;
  const { sea, freshness } = law;
  const lakes = parent.lake;
  const down = (z & 1) * parent.columns;
  for (let x = 0; x < columns; x++) {
    const at = z * columns + x;
    const from = ((z >> 1) + PARENT_MARGIN) * parent.columns + (x >> 1) + PARENT_MARGIN;
    const right = x & 1;
    const random = hash[at];
    const smooth = cubic(parent.surface, from, right, down);
    const smoothInput = cubic(parent.input, from, right, down);
    const ground = law.readsInput ? input[at] : smoothInput;
    const detail = ground - smoothInput;

    const rock = linear(parent.rock, from, right, down) + part(signedByte(random, 0), law.rockNoise);
    const wettest = Math.max(lakes[from], lakes[from + right], lakes[from + down], lakes[from + right + down]);
    let lake = Math.min(wettest + (freshness ? law.lakeFill >> 2 : 0), linear(lakes, from, right, down) - detail);
    let floor = 2 * linear(parent.floor, from, right, down) + (signedByte(random, 1) >> 1);
    let steepness = linear(parent.steepness, from, right, down);
    if (freshness) {
      steepness += part(steepnessAt(parent, law, from, from + right + down, ground) - steepness, freshness);
      // A lake that has drained is gone, and input that stands far above a floor is left as a hill.
      lake = Math.min(lake, smooth - ground - (law.lakeFill >> 1));
      floor = Math.min(floor, ((law.floorDepth + smooth - ground) / ((law.floorDepth >> 9) + 1)) | 0);
    }
    floor = clamp(floor, -FLOOR_RANGE, FLOOR_RANGE);

    const hardness = rock + part(bedAt(smooth + part(2 << law.bedShift, rock), law), law.strata);
    const slope = log(steepness);
    const gully = slope + hardness + law.gullyDrop;
    const talus = Math.max(law.talusDrop, slope + law.inputDrop + (ONE >> 1));
    let hill = Math.min(slope + hardness + law.hillDrop, talus + (hardness >> 1));
    const rise = exp(Math.min(hill, gully));
    const bare = clamp((ONE >> 1) - (floor >> law.footShift), 0, ONE);
    const raised = part(rise, law.lift + part(signedByte(random, 2), law.roughness));
    let goal = smooth + part(detail + part(smoothInput - smooth, law.pull) + raised, bare);
    if (freshness) goal = Math.min(goal, Math.max(ground, smooth + detail) + law.headroom);
    if (bare < ONE) {
      const fanDrop = Math.min(slope + law.hillDrop, law.talusDrop) + law.fanDrop;
      if (law.hasFans) goal += part(Math.max(0, fanAt(parent, from, right, z & 1, exp(fanDrop)) - goal), ONE - bare);
      hill += part(Math.min(0, fanDrop + 180 - hill), ONE - bare);
    }
    if (ground <= sea || law.isKept) goal = ground;
    else if (lake > 0) goal = Math.max(sea + 2 * law.waterDepth, smooth - law.lakeFill);
    else goal = Math.max(goal, sea + Math.min(ground - sea, 1 + (rise >> 3)));
    goal = clamp(goal, -law.ceiling, law.ceiling);

    input[at] = ground;
    if (law.isDetail) {
      sheet.upsampled[at] = smooth;
      sheet.height[at] = cubic(parent.height, from, right, down);
    }
    sheet.goal[at] = goal;
    sheet.nextSurface[at] =
      (ground <= sea ? goal : (law.isKept ? goal : Math.max(goal, smooth)) + law.deepestFill) << 3;
    sheet.flow[at] = 0;
    sheet.steepness[at] = steepness;
    sheet.rock[at] = rock;
    sheet.floor[at] = floor;
    sheet.lake[at] = lake;
    sheet.water[at] = -FLOOR_RANGE;
    const leastGully = law.gentlest + law.gullyDrop;
    const slopes = packSlopes(Math.max(hill, law.gentlest + law.inputDrop - ONE), Math.max(gully, leastGully));
    sheet.slopes[at] = law.isKept || lake > 0 ? 0 : slopes;
  }
}

/** The goal is the parent's surface with the input's new detail, hillsides raised for water to cut, and fans spread. */
export function refine(sheet: Sheet, parent: Parent, law: Law): void {
  for (let z = 0; z < sheet.rows; z++) refineRow(sheet, parent, law, z);
}
