// The end of a level: what is read of it.
import { clamp, exp, length, log, ONE, part } from './integers.js';
import type { Law } from './law.js';
import { FLOOR_RANGE } from './refine.js';
import type { Sheet } from './sheet.js';

export const FINISH_REACH = 2;
const BINOMIAL = Int32Array.of(1, 4, 6, 4, 1);

/** What this level has added to its parent's surface, less the part that the parent could have held. */
function newDetail({ columns, surface, smooth }: Sheet, at: number): number {
  let blurred = 0;
  for (let z = -2; z <= 2; z++)
    for (let x = -2; x <= 2; x++) {
      const other = at + z * columns + x;
      blurred += part(surface[other] - smooth[other], BINOMIAL[x + 2] * BINOMIAL[z + 2]);
    }
  return surface[at] - smooth[at] - blurred;
}

export function finish(sheet: Sheet, law: Law): void {
  const { columns, rows, surface, input, floor, lake, water, height, flow } = sheet;
  for (let z = FINISH_REACH; z < rows - FINISH_REACH; z++)
    for (let x = FINISH_REACH; x < columns - FINISH_REACH; x++) {
      const at = z * columns + x;
      const ground = input[at];
      const filled = surface[at] - ground;
      if (law.isTop) {
        lake[at] = law.isKept || ground <= law.sea ? -law.lakeFill : filled - law.lakeFill;
        const plain = part(clamp((filled / ((law.lakeFill >> 8) + 1)) | 0, -ONE, ONE), law.plain);
        floor[at] = Math.max(floor[at], plain - (ONE >> 3));
      }
      const inRiver = clamp(water[at], -2 * ONE, ONE);
      const inLake = clamp((lake[at] / ((law.lakeFill >> 11) + 1)) | 0, -2 * ONE, ONE);
      const depth = part(law.waterDepth, law.spring < 32 * ONE ? Math.max(inRiver, inLake) : -2 * ONE);
      let shown = surface[at] - Math.max(0, depth);
      if (law.isKept) shown = ground;
      else if (law.isDetail) shown = height[at] + newDetail(sheet, at);

      const inputSlope = length(input[at + 1] - input[at - 1], input[at + columns] - input[at - columns]);
      const shore = ((inputSlope + law.waterDepth) >> 8) + 1;
      const mouth = clamp(
        Math.max(floor[at] + ONE, inRiver + ONE, log(Math.max(1, flow[at] >> 4)) - 4 * ONE),
        0,
        2 * ONE,
      );
      const land = clamp((((ground - law.sea) / shore) | 0) + mouth, 0, 255);

      const slope = length(surface[at + 1] - surface[at - 1], surface[at + columns] - surface[at - columns]);
      const steep = clamp((log(slope + 1) - law.talusDrop + 2 * ONE) >> 1, 0, 255);
      const dry = clamp(-Math.max(floor[at], inRiver + (ONE >> 1), inLake), 0, ONE);
      const rough = part(part(steep, dry), clamp((7 * ONE - log(Math.max(1, flow[at] >> 4))) >> 2, 0, ONE));
      const bed = part(
        exp(Math.min(law.side - 4 * ONE, law.usualSteepness - 4 * ONE)),
        clamp(floor[at], 0, FLOOR_RANGE >> 2),
      );
      const sediment = bed + part(Math.max(0, filled), clamp(floor[at], 0, ONE));

      height[at] = clamp(shown, -law.ceiling, law.ceiling);
      water[at] = depth;
      sheet.cover[at] = (log(1 + sediment) << 16) | (rough << 8) | land;
    }
}
