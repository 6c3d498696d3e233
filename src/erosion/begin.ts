// The start of the top level.
import { log, part, signedByte } from './integers.js';
import type { Law } from './law.js';
import { FLOOR_RANGE, lowestAround, NOWHERE, packSlopes, type Sheet } from './sheet.js';

/** A closed basin stays closed only if no ground within this many top nodes is lower. */
export const SINK_REACH = 14;
const UNREACHED = 2 ** 27;

/** Floods the input. Only the sea and the lowest basins will let the flood out. */
export function begin(sheet: Sheet, law: Law): void {
  const { columns, rows, input, hash, goal, surface, flow, steepness, rock, floor, water, slopes } = sheet;
  for (let z = SINK_REACH; z < rows - SINK_REACH; z++)
    for (let x = SINK_REACH; x < columns - SINK_REACH; x++) {
      const at = z * columns + x;
      const ground = input[at];
      const near = lowestAround(input, at, columns, 2);
      surface[at] = ground <= law.sea ? ground : UNREACHED;
      if (ground > law.sea && ground === near && ground === lowestAround(input, at, columns, SINK_REACH)) {
        const rim = (input[at - 2] + input[at + 2] + input[at - 2 * columns] + input[at + 2 * columns]) >> 2;
        surface[at] = ground + Math.min(law.deepestFill, (rim - ground) >> 1);
      }
      goal[at] = ground;
      flow[at] = NOWHERE;
      steepness[at] = Math.max(1, (ground - Math.max(law.sea, near)) >> 1);
      rock[at] = part(signedByte(hash[at], 0), law.rockNoise);
      floor[at] = water[at] = -FLOOR_RANGE;
      const slope = Math.max(law.gentlest, log(steepness[at]) + rock[at]);
      slopes[at] = law.isKept ? 0 : packSlopes(slope + law.hillDrop, slope + law.gullyDrop);
    }
}

/** Lets the flood off ground that is too far from any outlet for it to have drained. */
export function release({ surface, goal }: Sheet): void {
  for (let at = 0; at < surface.length; at++) if (surface[at] === UNREACHED) surface[at] = goal[at];
}
