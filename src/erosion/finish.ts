// The end of a level: what is read of it.
import { clamp, length, log, ONE, part } from './integers.js';
import type { Law } from './law.js';
import type { Sheet } from './sheet.js';

/** In 16ths. It passes long waves whole, so that taking it away leaves none of them. */
const LOW_PASS = Int32Array.of(-1, 4, 10, 4, -1);

/** What this level has added to its parent's surface, less the part that the parent could have held. */
function newDetail({ columns, surface, upsampled }: Sheet, { tapStep, creep }: Law, at: number): number {
  // More than this comes of a river that was routed through the map's ground, and not of the slope.
  const most = 6 * creep;
  let blurred = 0;
  for (let z = -2; z <= 2; z++)
    for (let x = -2; x <= 2; x++) {
      const other = at + tapStep * (z * columns + x);
      blurred += part(clamp(surface[other] - upsampled[other], -most, most), LOW_PASS[x + 2] * LOW_PASS[z + 2]);
    }
  return clamp(surface[at] - upsampled[at], -most, most) - blurred;
}

/** Puts lakes where a basin is deeply filled, and at the top level a plain of sediment wherever one is filled at all. */
function floodBasin({ surface, input, goal, lake, floor }: Sheet, law: Law, at: number): void {
  const filled = surface[at] - input[at];
  const holdsLakes = !law.isKept && input[at] > law.sea;
  if (law.isTop) {
    lake[at] = (holdsLakes ? filled : 0) - law.lakeFill;
    const plain = part(clamp((filled / ((law.lakeFill >> 8) + 1)) | 0, -ONE, ONE), law.plain);
    floor[at] = Math.max(floor[at], plain - (ONE >> 3));
  } else if (holdsLakes)
    lake[at] = Math.max(lake[at], surface[at] - Math.max(input[at], goal[at]) - (law.lakeFill >> 1));
}

/** How far a node lies inside a lake, on the scale of a river's width. */
function inLake(lake: number, { lakeFill }: Law): number {
  const scale = (lakeFill >> 11) + 1;
  return lake <= -2 * ONE * scale ? -2 * ONE : Math.min((lake / scale) | 0, ONE);
}

/** The rise across two cells. */
function slopeAt(plane: Int32Array, at: number, columns: number): number {
  return length(plane[at + 1] - plane[at - 1], plane[at + columns] - plane[at - columns]);
}

/** The input shows within about two cells of its coast, but not where a river or its floor comes down to the sea. */
function coastRow({ columns, input, floor, water, flow, cover }: Sheet, law: Law, start: number, end: number): void {
  const { sea, waterDepth } = law;
  for (let at = start; at < end; at++) {
    const shore = ((slopeAt(input, at, columns) + waterDepth) >> 8) + 1;
    cover[at] = 255;
    if ((input[at] - sea) >> 8 >= shore) continue;
    const size = log(Math.max(1, flow[at] >> 4));
    const mouth = clamp(Math.max(floor[at] + ONE, water[at] + ONE, size - 4 * ONE), 0, 2 * ONE);
    cover[at] = clamp((((input[at] - sea) / shore) | 0) + mouth, 0, 255);
  }
}

function coverRow(
  { columns, surface, input, floor, water, flow, cover }: Sheet,
  law: Law,
  start: number,
  end: number,
): void {
  const { talusDrop, floorBed } = law;
  for (let at = start; at < end; at++) {
    const steep = clamp((log(slopeAt(surface, at, columns) + 1) - talusDrop + 2 * ONE) >> 1, 0, 255);
    const dry = clamp(-Math.max(floor[at], water[at] + (ONE >> 1)) | 0, 0, ONE);
    cover[at] |= ((steep * dry * clamp((7 * ONE - log(Math.max(1, flow[at] >> 4))) >> 2, 0, ONE)) >> 16) << 8;
    const covered = Math.min(floor[at] + (ONE >> 1), 4 * ONE);
    if (covered <= 0) continue;
    const sediment = part(floorBed, covered) + part(Math.max(0, surface[at] - input[at]), Math.min(covered, ONE));
    cover[at] |= log(1 + sediment) << 16;
  }
}

function heightRow(sheet: Sheet, law: Law, start: number, end: number): void {
  const { columns, surface, input, water, height } = sheet;
  const { waterDepth, creep: most, ceiling } = law;
  for (let at = start; at < end; at++) {
    const up = at - columns;
    const down = at + columns;
    const depth = part(waterDepth, law.isDry ? -2 * ONE : water[at]);
    // Soil creeps: it smooths away rills, but is too thin to blunt a steep ridge.
    const straight = surface[up] + surface[at - 1] + surface[at + 1] + surface[down] - (surface[at] << 2);
    const diagonal = surface[up - 1] + surface[up + 1] + surface[down - 1] + surface[down + 1] - (surface[at] << 2);
    const creep = part(clamp((straight >> 3) + (diagonal >> 4), -most, most), clamp(-water[at] | 0, 0, ONE));
    // A river that runs on under the sea leaves no mark on its bed.
    let shown = Math.max(surface[at] + creep - Math.max(0, depth), Math.min(input[at], law.sea - waterDepth));
    if (law.isKept) shown = input[at];
    else if (law.isDetail) shown = height[at] + newDetail(sheet, law, at);
    height[at] = clamp(shown, -ceiling, ceiling);
    water[at] = depth;
  }
}

function finishRow(sheet: Sheet, law: Law, start: number, end: number): void {
  const { water, lake } = sheet;
  if (law.freshness) for (let at = start; at < end; at++) floodBasin(sheet, law, at);
  coastRow(sheet, law, start, end);
  for (let at = start; at < end; at++) water[at] = Math.max(Math.min(water[at], ONE), inLake(lake[at], law));
  coverRow(sheet, law, start, end);
  heightRow(sheet, law, start, end);
}

export function finish(sheet: Sheet, law: Law): void {
  const { columns, rows } = sheet;
  for (let z = law.apron; z < rows - law.apron; z++)
    finishRow(sheet, law, z * columns + law.apron, (z + 1) * columns - law.apron);
}
