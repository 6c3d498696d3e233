// The end of a level: what is read of it.
import { clamp, length, log, ONE, part } from './integers.js';
import type { Law } from './law.js';
import type { Sheet } from './sheet.js';

const BINOMIAL = Int32Array.of(1, 4, 6, 4, 1);

/** What this level has added to its parent's surface, less the part that the parent could have held. */
function newDetail({ columns, surface, upsampled }: Sheet, { tapStep, creep }: Law, at: number): number {
  // More than this comes of a river that was routed through the map's ground, and not of the slope.
  const most = 6 * creep;
  let blurred = 0;
  for (let z = -2; z <= 2; z++)
    for (let x = -2; x <= 2; x++) {
      const other = at + tapStep * (z * columns + x);
      blurred += part(clamp(surface[other] - upsampled[other], -most, most), BINOMIAL[x + 2] * BINOMIAL[z + 2]);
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

function finishRow(sheet: Sheet, law: Law, z: number): void {
  const { columns, surface, input, floor, lake, water, height, flow, cover } = sheet;
  for (let at = z * columns + law.apron; at < (z + 1) * columns - law.apron; at++) {
    if (law.freshness) floodBasin(sheet, law, at);
    const up = at - columns;
    const down = at + columns;
    const ground = input[at];
    const inRiver = clamp(water[at], -2 * ONE, ONE);
    const inLake = clamp((lake[at] / ((law.lakeFill >> 11) + 1)) | 0, -2 * ONE, ONE);
    const inWater = Math.max(inRiver, inLake);
    const depth = part(law.waterDepth, law.isDry ? -2 * ONE : inWater);

    // Soil creeps: it smooths away rills, but is too thin to blunt a steep ridge.
    const straight = surface[up] + surface[at - 1] + surface[at + 1] + surface[down] - 4 * surface[at];
    const diagonal = surface[up - 1] + surface[up + 1] + surface[down - 1] + surface[down + 1] - 4 * surface[at];
    const creep = part(clamp((straight >> 3) + (diagonal >> 4), -law.creep, law.creep), clamp(-inWater, 0, ONE));
    let shown = surface[at] + creep;
    if (law.isKept) shown = ground;
    else if (law.isDetail) shown = height[at] + newDetail(sheet, law, at);
    else shown = Math.max(shown - Math.max(0, depth), Math.min(ground, law.sea - law.waterDepth));

    // The input shows within about two cells of its coast, but not where a river or its floor comes down to the sea.
    const size = log(Math.max(1, flow[at] >> 4));
    const shore = ((length(input[at + 1] - input[at - 1], input[down] - input[up]) + law.waterDepth) >> 8) + 1;
    const mouth = clamp(Math.max(floor[at] + ONE, inRiver + ONE, size - 4 * ONE), 0, 2 * ONE);
    const land = clamp((((ground - law.sea) / shore) | 0) + mouth, 0, 255);

    const slope = length(surface[at + 1] - surface[at - 1], surface[down] - surface[up]);
    const steep = clamp((log(slope + 1) - law.talusDrop + 2 * ONE) >> 1, 0, 255);
    const dry = clamp(-Math.max(floor[at], inWater + (ONE >> 1)), 0, ONE);
    const rough = (steep * dry * clamp((7 * ONE - size) >> 2, 0, ONE)) >> 16;
    const covered = clamp(floor[at] + (ONE >> 1), 0, 4 * ONE);
    const sediment = part(law.floorBed, covered) + part(Math.max(0, surface[at] - ground), Math.min(covered, ONE));

    height[at] = clamp(shown, -law.ceiling, law.ceiling);
    water[at] = depth;
    cover[at] = (log(1 + sediment) << 16) | (rough << 8) | land;
  }
}

export function finish(sheet: Sheet, law: Law): void {
  for (let z = law.apron; z < sheet.rows - law.apron; z++) finishRow(sheet, law, z);
}
