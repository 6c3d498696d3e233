// The two passes that are repeated. Each reads a node's eight neighbours and only ever lowers it, never to the height of
// the neighbour that it drains to, so ground that drains goes on draining. src/wasm/erode.ts has them in SIMD.
import { clamp, exp, length, log, ONE } from './integers.js';
import type { Law } from './law.js';
import { MOST_AREA, NOWHERE, packSlopes, STEP_X, STEP_Z, type Sheet } from './sheet.js';

/** What differs from one round of cutting to the next. */
export interface Round {
  /** Water that drains more cells than this keeps its course. */
  readonly locked: number;
  /** How many cells a trunk may claim beyond those that feed it. */
  readonly slack: number;
  /** Bits that are set in the slopes of all but lakes. */
  readonly hardening: number;
}

/**
 * In the last rounds no water changes course, so that each river's area reaches the node beneath it. A course that a
 * trunk has left dries up in every other round, and so more slowly than its new course fills.
 */
export function roundOf({ cuts, lockedCuts, trunk, levelsLakes }: Law, round: number): Round {
  // Lakes come level only once their outlets are no longer cut, and their trunks are free to find the lowest.
  const isLevelling = levelsLakes && round >= 10;
  return {
    locked: round >= cuts - lockedCuts ? -1 : isLevelling ? MOST_AREA : trunk,
    slack: round & 1 || round >= cuts - 2 ? MOST_AREA : trunk >> 1,
    hardening: isLevelling ? packSlopes(28 * ONE, 64 * ONE) : 0,
  };
}

/** Lets the surface sink towards its goal as far as it still drains (Planchon and Darboux, 2002). */
export function fill({ columns, rows, surface, nextSurface, goal, hash }: Sheet, { leastDrop }: Law): void {
  for (let at = columns + 1; at < columns * (rows - 1) - 1; at++) {
    const up = at - columns;
    const down = at + columns;
    const straight = Math.min(surface[up], surface[at - 1], surface[at + 1], surface[down]);
    const diagonal = Math.min(surface[up - 1], surface[up + 1], surface[down - 1], surface[down + 1]);
    const drop = leastDrop * (1 + (hash[at] & 3));
    nextSurface[at] = Math.min(surface[at], Math.max(goal[at], drop + Math.min(straight, diagonal + (drop >> 1))));
  }
}

/** Routes the water one step, and cuts each node towards the slope that its drained area allows. */
export function cut(sheet: Sheet, law: Law, { locked, slack, hardening }: Round): void {
  const { columns, rows, surface, nextSurface, flow, nextFlow, slopes, input, hash } = sheet;
  const { sea } = law;
  const offsets = STEP_X.map((x, way) => x + STEP_Z[way] * columns);
  for (let at = columns + 1; at < columns * (rows - 1) - 1; at++) {
    const height = surface[at];
    const own = flow[at] >> 4;
    const kept = own > locked ? flow[at] & 15 : NOWHERE;
    let best = 0;
    let sum = 0;
    let largest = 0;
    for (let each = 0; each < 8; each++) {
      const other = at + offsets[each];
      const given = (flow[other] & 15) === (each ^ 4) ? flow[other] >> 4 : 0;
      sum = (sum + given) | 0;
      largest = Math.max(largest, given);
      // The steepest way wins, under weights that the hash varies fourfold.
      const drop = Math.min((height - surface[other]) | 0, 1 << 24);
      if (drop <= 0) continue;
      const score = ONE + log(drop) + 32 * ((hash[at] >>> (4 * each)) & 15) + (each & 1 ? 0 : 90);
      best = Math.max(best, ((each === kept ? 1 << 20 : score) << 3) | each);
    }
    const way = best ? best & 7 : NOWHERE;
    const gap = height - Math.max(sea, surface[at + offsets[way]]);
    const area =
      Math.max(own, largest) > law.trunk
        ? Math.max(largest, Math.min(own, sum + (sum >> 3) + slack))
        : Math.min(MOST_AREA, sum + (height > sea ? 1 : 0));

    // Slope falls with area to the power 1/32 on a hillside, 1/4 in a gully and 7/16 in a river.
    const size = log(Math.max(1, area));
    const eased = (size >> 2) + ((3 * clamp(size - law.river, 0, law.riverSpan)) >> 4);
    const sunk = input[at] - height;
    const resistance = clamp(sunk >> law.bedrockShift, 0, 3 * ONE);
    const limits = slopes[at] && slopes[at] | hardening;
    const allowed = exp(Math.min((limits >> 16) - (size >> 5), (limits & 65535) - eased + resistance));
    let slope = way & 1 ? gap - (gap >> 2) - (gap >> 5) - (gap >> 7) : gap;
    if (area < 2) {
      // A crest goes by its true gradient, which evens out the bias of eight directions.
      const fallX = height - Math.max(sea, Math.min(surface[at - 1], surface[at + 1]));
      const fallZ = height - Math.max(sea, Math.min(surface[at - columns], surface[at + columns]));
      slope = Math.max(slope, length(Math.max(0, fallX), Math.max(0, fallZ)));
    }
    const wear = area < 4 ? (slope - allowed) >> 1 : slope - allowed;
    nextSurface[at] = height - Math.max(0, Math.min(wear, gap - law.leastDrop, law.deepestCut - sunk));
    nextFlow[at] = (area << 4) | way;
  }
}
