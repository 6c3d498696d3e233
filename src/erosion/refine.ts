// The start of a finer level: the ground that its water will work on.
import { clamp, exp, length, log, mix, ONE, part, signedByte } from './integers.js';
import type { Law } from './law.js';
import { FLOOR_RANGE, lowestAround, packSlopes, PARENT_MARGIN, type Parent, type Sheet } from './sheet.js';
import { upsampleCubic, upsampleLargest, upsampleLinear } from './upsample.js';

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

function sourceOf(parent: Parent, x: number, z: number): number {
  return ((z >> 1) + PARENT_MARGIN) * parent.columns + (x >> 1) + PARENT_MARGIN;
}

/** Adds this level's share to what a row has inherited. */
function varyRow(sheet: Sheet, parent: Parent, law: Law, z: number): void {
  const {
    columns,
    input,
    hash,
    upsampled,
    rock,
    lake,
    floor,
    steepness,
    surface: upsampledInput,
    water: wettest,
  } = sheet;
  const { freshness, rockNoise, lakeFill, floorDepth } = law;
  for (let x = 0, at = z * columns; x < columns; x++, at++) {
    const ground = input[at];
    // A shore spreads over low input sooner than it leaves high input, since rivers lose their way on a dry lake bed.
    const detail = ground - upsampledInput[at];
    let inLake = Math.min(
      wettest[at] + (law.levelsLakes ? lakeFill >> 2 : 0),
      lake[at] - Math.min(detail, detail >> 2),
    );
    let inFloor = 2 * floor[at] + (signedByte(hash[at], 1) >> 1);
    if (freshness) {
      const from = sourceOf(parent, x, z);
      const fresh = steepnessAt(parent, law, from, from + (z & 1) * parent.columns + (x & 1), ground);
      steepness[at] += part(fresh - steepness[at], freshness);
      // A lake that has drained is gone, and input that stands far above a floor is left as a hill.
      inLake = Math.min(inLake, upsampled[at] - ground - (lakeFill >> 2));
      inFloor = Math.min(inFloor, ((floorDepth + upsampled[at] - ground) / ((floorDepth >> 9) + 1)) | 0);
    }
    rock[at] += part(signedByte(hash[at], 0), rockNoise);
    lake[at] = inLake;
    floor[at] = clamp(inFloor, -FLOOR_RANGE, FLOOR_RANGE);
  }
}

/** The slopes that a row's rock holds. */
function slopeRow(
  { columns, upsampled, rock, steepness, nextSurface: hills, slopes: gullies }: Sheet,
  law: Law,
  z: number,
): void {
  const { bedShift, strata, gullyDrop, hillDrop, talusDrop, inputDrop } = law;
  for (let at = z * columns; at < (z + 1) * columns; at++) {
    const hardness = rock[at] + part(bedAt(upsampled[at] + part(2 << bedShift, rock[at]), law), strata);
    const slope = log(steepness[at]);
    // Input that is steeper than the talus stays so.
    const talus = Math.max(talusDrop, slope + inputDrop + (ONE >> 1));
    hills[at] = Math.min(slope + hardness + hillDrop, talus + (hardness >> 1));
    gullies[at] = slope + hardness + gullyDrop;
  }
}

/** Raises a row's hillsides for water to cut. Floors stay as they are. */
function liftRow(sheet: Sheet, law: Law, z: number): void {
  const {
    columns,
    input,
    hash,
    upsampled,
    floor,
    goal,
    surface: upsampledInput,
    nextSurface: hills,
    slopes: gullies,
    nextFlow: rises,
  } = sheet;
  const { footShift, lift, roughness, pull, freshness, headroom } = law;
  for (let at = z * columns; at < (z + 1) * columns; at++) {
    const smooth = upsampled[at];
    const detail = input[at] - upsampledInput[at];
    rises[at] = exp(Math.min(hills[at], gullies[at]));
    const raised = part(rises[at], lift + part(signedByte(hash[at], 2), roughness));
    const lifted =
      smooth + part(detail + part(upsampledInput[at] - smooth, pull) + raised, bareness(floor[at], footShift));
    goal[at] = freshness ? Math.min(lifted, Math.max(input[at], smooth + detail) + headroom) : lifted;
  }
}

function bareness(floor: number, footShift: number): number {
  return clamp((ONE >> 1) - (floor >> footShift), 0, ONE);
}

/** Spreads fans over a row's floors, and eases their slopes. */
function coverRow(
  { columns, floor, steepness, goal, nextSurface: hills }: Sheet,
  parent: Parent,
  law: Law,
  z: number,
): void {
  for (let x = 0, at = z * columns; x < columns; x++, at++) {
    const covered = ONE - bareness(floor[at], law.footShift);
    if (!covered) continue;
    const fanDrop = Math.min(log(steepness[at]) + law.hillDrop, law.talusDrop) + law.fanDrop;
    hills[at] += part(Math.min(0, fanDrop + 180 - hills[at]), covered);
    // A floor that dipped under its parent's nodes would draw the river out of its bed.
    const from = sourceOf(parent, x, z);
    const below = from + (z & 1) * parent.columns;
    const { surface } = parent;
    let top = Math.min(surface[from], surface[from + (x & 1)], surface[below], surface[below + (x & 1)]);
    if (law.hasFans) top = Math.max(top, fanAt(parent, from, x & 1, z & 1, exp(fanDrop)));
    goal[at] += part(Math.max(0, top - goal[at]), covered);
  }
}

/** The height of the lake that one of the parent's nodes around a node lies in. */
function poolAt(parent: Parent, x: number, z: number): number {
  let pool = -(1 << 27);
  for (let corner = 0; corner < 4; corner++) {
    const from = sourceOf(parent, x + (corner & 1), z + (corner >> 1));
    if (parent.lake[from] > 0) pool = Math.max(pool, parent.surface[from]);
  }
  return pool;
}

/** Holds a row's goal to the sea and the lakes, and floods it. */
function floodRow(sheet: Sheet, parent: Parent, law: Law, z: number): void {
  const { columns, input, upsampled, lake, goal, nextSurface, slopes, nextFlow: rises } = sheet;
  const { sea, isKept, ceiling, deepestFill, gentlest } = law;
  const lakeSlopes = law.levelsLakes ? 0 : packSlopes(28 * ONE, 64 * ONE);
  const [leastHill, leastGully] = [gentlest + law.inputDrop - ONE, gentlest + law.gullyDrop];
  for (let at = z * columns; at < (z + 1) * columns; at++) {
    const ground = input[at];
    let held = Math.max(goal[at], sea + Math.min(ground - sea, 1 + (rises[at] >> 3)));
    if (ground <= sea || isKept) held = ground;
    else if (lake[at] > 0)
      held = Math.max(
        sea + 2 * law.waterDepth,
        law.levelsLakes ? upsampled[at] - 2 * law.lakeFill : poolAt(parent, at - z * columns, z),
      );
    goal[at] = held = clamp(held, -ceiling, ceiling);
    slopes[at] = isKept
      ? 0
      : lake[at] > 0
        ? lakeSlopes
        : packSlopes(Math.max(nextSurface[at], leastHill), Math.max(slopes[at], leastGully));
    nextSurface[at] = (ground <= sea ? held : (isKept ? held : Math.max(held, upsampled[at])) + deepestFill) << 3;
  }
}

/**
 * Sets the goal: the parent's surface with the input's new detail, hillsides raised and fans spread. It goes in short
 * loops, which engines compile far better than one long one. They hand on values in planes that are not yet in use.
 */
export function refine(sheet: Sheet, parent: Parent, law: Law): void {
  upsampleCubic(sheet, parent.surface, sheet.upsampled, sheet.nextFlow);
  upsampleCubic(sheet, parent.input, sheet.surface, sheet.nextFlow);
  if (law.isDetail) upsampleCubic(sheet, parent.height, sheet.height, sheet.nextFlow);
  if (!law.readsInput) sheet.input.set(sheet.surface);
  for (const plane of ['rock', 'lake', 'floor', 'steepness'] as const)
    upsampleLinear(sheet, parent[plane], sheet[plane]);
  upsampleLargest(sheet, parent.lake, sheet.water);
  for (let z = 0; z < sheet.rows; z++) {
    varyRow(sheet, parent, law, z);
    slopeRow(sheet, law, z);
    liftRow(sheet, law, z);
    coverRow(sheet, parent, law, z);
    floodRow(sheet, parent, law, z);
  }
  sheet.flow.fill(0);
  sheet.water.fill(-FLOOR_RANGE);
}
