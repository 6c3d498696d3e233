// The start of a level: the ground that its water will work on.
import { clamp, exp, length, log, midway, mix, ONE, part, signedByte } from './integers.js';
import { P, type Law } from './law.js';
import { NOWHERE, PARENT_MARGIN, type Parent, type Sheet } from './sheet.js';

/** A closed basin stays closed only if no ground within this many top nodes is lower. */
export const SINK_REACH = 14;
/** `floor` is held to this many 256ths of a cell, either way. */
export const FLOOR_RANGE = 16 * ONE;
const UNREACHED = 2 ** 27;

function cubic(plane: Int32Array, at: number, right: number, down: number): number {
  if (!down) return right ? midway(plane[at - 1], plane[at], plane[at + 1], plane[at + 2]) : plane[at];
  if (!right) return midway(plane[at - down], plane[at], plane[at + down], plane[at + 2 * down]);
  const [a, c, d] = [at - down, at + down, at + 2 * down];
  return midway(
    midway(plane[a - 1], plane[a], plane[a + 1], plane[a + 2]),
    midway(plane[at - 1], plane[at], plane[at + 1], plane[at + 2]),
    midway(plane[c - 1], plane[c], plane[c + 1], plane[c + 2]),
    midway(plane[d - 1], plane[d], plane[d + 1], plane[d + 2]),
  );
}

function linear(plane: Int32Array, at: number, right: number, down: number): number {
  return (plane[at] + plane[at + right] + plane[at + down] + plane[at + right + down]) >> 2;
}

/** The lowest of a plane within `reach` nodes of one. */
function lowestAround(plane: Int32Array, at: number, columns: number, reach: number): number {
  let lowest = plane[at];
  for (let z = -reach; z <= reach; z++)
    for (let x = -reach; x <= reach; x++) lowest = Math.min(lowest, plane[at + z * columns + x]);
  return lowest;
}

/** The logarithms of a node's drop on a hillside, and in a channel that drains one cell. */
function packSlopes(hill: number, channel: number): number {
  return (clamp(hill, 0, 28 * ONE) << 16) | clamp(channel, 0, 64 * ONE);
}

/** Nothing is cut from a node with these slopes. */
const UNCUT = packSlopes(28 * ONE, 64 * ONE);

/** The top level starts as the input, under water that only the sea and the lowest basins let out. */
export function begin(sheet: Sheet, law: Law): void {
  const { columns, rows, input, hash } = sheet;
  for (let z = SINK_REACH; z < rows - SINK_REACH; z++)
    for (let x = SINK_REACH; x < columns - SINK_REACH; x++) {
      const at = z * columns + x;
      const ground = input[at];
      const near = lowestAround(input, at, columns, 1);
      const isSink = ground === near && ground === lowestAround(input, at, columns, SINK_REACH);
      const above = ground - Math.max(law.sea, lowestAround(input, at, columns, 2));
      const steepness = Math.max(above >> 1, exp(law.usualSteepness - 5 * ONE));
      const rock = part(signedByte(hash[at], 0), law.rockNoise);
      const slope = log(steepness) + rock;
      sheet.goal[at] = ground;
      sheet.surface[at] = ground <= law.sea ? ground : isSink ? ground + law.deepestFill : UNREACHED;
      sheet.flow[at] = NOWHERE;
      sheet.steepness[at] = steepness;
      sheet.rock[at] = rock;
      sheet.floor[at] = sheet.water[at] = -FLOOR_RANGE;
      sheet.slopes[at] = packSlopes(slope + law.hillDrop, slope + law.channelDrop);
    }
}

/** How hard the bed of rock at a height is, from -128 to 127. */
function bedAt(height: number, law: Law): number {
  const bed = height >> law.bedShift;
  const across = clamp((((height - (bed << law.bedShift)) << 4) >> (law.bedShift - 4)) * 3 - ONE, 0, ONE);
  const under = mix(law.bedKey + bed) >> 24;
  return under + part((mix(law.bedKey + bed + 1) >> 24) - under, across);
}

/** A finer level starts as its parent, with the input's new detail, and with hillsides raised for water to cut. */
export function refine(sheet: Sheet, parent: Parent, law: Law): void {
  const { columns, rows, input, hash } = sheet;
  for (let z = 0; z < rows; z++)
    for (let x = 0; x < columns; x++) {
      const at = z * columns + x;
      const from = ((z >> 1) + PARENT_MARGIN) * parent.columns + (x >> 1) + PARENT_MARGIN;
      const right = x & 1;
      const down = (z & 1) * parent.columns;
      const random = hash[at];
      const smooth = cubic(parent.surface, from, right, down);
      const smoothInput = cubic(parent.input, from, right, down);
      const ground = law.readsInput ? input[at] : smoothInput;
      const detail = ground - smoothInput;

      let steepness = linear(parent.steepness, from, right, down);
      if (law.freshness) {
        const low = Math.min(
          lowestAround(parent.surface, from, parent.columns, 1),
          lowestAround(parent.surface, from + right + down, parent.columns, 1),
        );
        const above = Math.max(1, ground - Math.max(law.sea, low));
        const fresh = exp(Math.max(log(above) - law.hillDrop + (P.fr ?? -0.3) * 256, law.usualSteepness - 5 * ONE));
        steepness += part(fresh - steepness, law.freshness);
      }
      const rock = linear(parent.rock, from, right, down) + part(signedByte(random, 0), law.rockNoise);
      const lake = linear(parent.lake, from, right, down) - detail;
      const floor = clamp(
        2 * linear(parent.floor, from, right, down) + (signedByte(random, 1) >> 1),
        -FLOOR_RANGE,
        FLOOR_RANGE,
      );

      const hardness = rock + part(bedAt(smooth + (rock << (law.bedShift - 7)), law), law.strata);
      const slope = log(steepness) + hardness;
      const channel = slope + law.channelDrop;
      const hill = Math.min(slope + law.hillDrop, law.talusDrop + (hardness >> 1));
      const rise = exp(Math.min(hill, channel));
      const bare = clamp((ONE >> 1) - floor, 0, ONE);
      const raised = part(rise, law.lift + part(signedByte(random, 2), law.roughness));
      let goal = smooth + part(detail + part(smoothInput - smooth, law.pull) + raised, bare);
      let slopes = packSlopes(hill - part((P.fs ?? 3.5) * ONE, ONE - bare), channel);
      if (ground <= law.sea) goal = ground;
      else if (law.isKept) goal = ground;
      else if (lake > 0) [goal, slopes] = [Math.max(law.sea + 1, smooth - law.lakeFill), 0];
      else goal = Math.max(goal, law.sea + Math.min(ground - law.sea, rise >> 3));
      goal = clamp(goal, -law.ceiling, law.ceiling);

      input[at] = ground;
      sheet.smooth[at] = smooth;
      if (law.isDetail) sheet.height[at] = cubic(parent.height, from, right, down);
      sheet.goal[at] = goal;
      sheet.nextSurface[at] = (ground <= law.sea ? goal : goal + law.deepestFill) << 3;
      sheet.flow[at] = 0;
      sheet.steepness[at] = steepness;
      sheet.rock[at] = rock;
      sheet.floor[at] = floor;
      sheet.lake[at] = lake;
      sheet.water[at] = -FLOOR_RANGE;
      sheet.slopes[at] = law.isKept && P.uncut ? UNCUT : slopes;
    }
}
void length;
