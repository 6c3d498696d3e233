// The two passes that are repeated. Each reads a node's eight neighbours and only ever lowers it, never below the
// neighbour that it drains to, so ground that drains goes on draining.
import { exp, length, log } from './integers.js';
import { P, type Law } from './law.js';
import { MOST_AREA, NOWHERE, STEP_X, STEP_Z, type Sheet } from './sheet.js';

/** Lets the surface sink towards its goal as far as it still drains (Planchon and Darboux, 2002). */
export function fill({ columns, rows, surface, nextSurface, goal, hash }: Sheet, law: Law): void {
  for (let at = columns + 1; at < columns * (rows - 1) - 1; at++) {
    const [up, down] = [at - columns, at + columns];
    const straight = Math.min(surface[up], surface[at - 1], surface[at + 1], surface[down]);
    const diagonal = Math.min(surface[up - 1], surface[up + 1], surface[down - 1], surface[down + 1]);
    const drop = law.leastDrop * (1 + (hash[at] & 3));
    const lowest = Math.min(straight + drop, diagonal + drop + (drop >> 1));
    nextSurface[at] = Math.min(surface[at], Math.max(goal[at], lowest));
  }
}

/** Routes the water one step, and cuts each node towards the slope that its drained area allows. */
export function cut(sheet: Sheet, law: Law, locked: number): void {
  const { columns, rows, surface, nextSurface, flow, nextFlow, slopes, hash } = sheet;
  const { trunk, sea, leastDrop } = law;
  const offsets = STEP_X.map((x, way) => x + STEP_Z[way] * columns);
  const jit = P.jit ?? 2,
    rate = P.rate ?? 1,
    iso = P.iso ?? 1;
  for (let at = columns + 1; at < columns * (rows - 1) - 1; at++) {
    const height = surface[at];
    const own = flow[at] >> 4;
    const kept = own > locked ? flow[at] & 15 : NOWHERE;
    const random = hash[at];
    let best = 0,
      way = NOWHERE,
      gap = 0,
      sum = 0,
      largest = 0;
    for (let each = 0; each < 8; each++) {
      const other = at + offsets[each];
      const drop = height - surface[other];
      if ((flow[other] & 15) === (each ^ 4)) {
        sum += flow[other] >> 4;
        largest = Math.max(largest, flow[other] >> 4);
      }
      if (drop <= 0) continue;
      const weight = (16 + jit * ((random >>> (4 * each)) & 15)) * (each & 1 ? 5 : 7);
      const score = each === kept ? 2 ** 31 - 1 : Math.min(drop, 1 << 22) * weight;
      if (score > best) {
        best = score;
        way = each;
        gap = drop;
      }
    }
    const area =
      Math.max(own, largest) > trunk ? Math.max(own, largest) : Math.min(MOST_AREA, sum + (height > sea ? 1 : 0));
    gap = Math.min(gap, height - sea);
    const allowed = exp(Math.min(slopes[at] >> 16, (slopes[at] & 65535) - ((7 * log(Math.max(1, area))) >> 4)));
    let slope = way & 1 ? gap - (gap >> 2) - (gap >> 5) - (gap >> 7) : gap;
    if (iso && area < 4) {
      const across = height - Math.max(sea, Math.min(height, surface[at - 1], surface[at + 1]));
      const along = height - Math.max(sea, Math.min(height, surface[at - columns], surface[at + columns]));
      slope = Math.max(slope, length(across, along));
    }
    const wear = area < 4 ? (slope - allowed) >> rate : slope - allowed;
    nextSurface[at] = height - Math.max(0, Math.min(gap - leastDrop, wear));
    nextFlow[at] = (area << 4) | way;
  }
}
