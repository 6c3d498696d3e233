// Gives rivers and their floors a width, by the distance to a smooth line.
import { clamp, exp, length, log, ONE } from './integers.js';
import type { Law } from './law.js';
import { STEP_X, STEP_Z, upstreamOf, type Sheet } from './sheet.js';

/** How many nodes from a river's node its width is drawn. */
const WIDEN_RADIUS = 4;
export const WIDEN_REACH = WIDEN_RADIUS + 2;

/** Half widths, in 256ths of a cell. A narrower river would come apart on diagonals when it is interpolated. */
const NARROWEST = 112;
const WIDEST = 640;

function widenLink(sheet: Sheet, law: Law, at: number): void {
  const { columns, flow, floor, water, surface } = sheet;
  const way = flow[at] & 15;
  const area = log(flow[at] >> 4);
  const to = at + STEP_Z[way] * columns + STEP_X[way];
  // Floors are wide where a river is gentle and the rock soft.
  const gentle = clamp(law.gentleDrop - log(Math.max(1, surface[at] - surface[to])), -4 * ONE, ONE);
  const floorWidth = Math.min(WIDEST, exp(law.floorWidth + ((area + gentle) >> 1) - sheet.rock[at]));
  const hasFloor = floorWidth >= ONE >> 1;
  const isWet = area >= law.spring;
  if (!isWet && !hasFloor) return;
  const growth = exp(law.riverWidth + (area >> 1)) - exp(law.riverWidth + (law.spring >> 1));
  const riverWidth = clamp(NARROWEST + growth, NARROWEST, WIDEST);
  const radius = Math.min(WIDEN_RADIUS, 2 + (Math.max(floorWidth, riverWidth) >> 8));

  // The line joins two nodes, each drawn towards its neighbours on the river. It is in 16ths of a cell.
  const up = upstreamOf(flow, at, columns);
  const nextUp = upstreamOf(flow, to, columns);
  const nextWay = flow[to] & 15;
  const startX = 4 * (STEP_X[up] + STEP_X[way]);
  const startZ = 4 * (STEP_Z[up] + STEP_Z[way]);
  const spanX = 16 * STEP_X[way] + 4 * (STEP_X[nextUp] + STEP_X[nextWay]) - startX;
  const spanZ = 16 * STEP_Z[way] + 4 * (STEP_Z[nextUp] + STEP_Z[nextWay]) - startZ;
  const span = Math.max(1, spanX * spanX + spanZ * spanZ);
  const inverse = ((1 << 20) / span) | 0;
  for (let v = -radius; v <= radius; v++)
    for (let u = -radius; u <= radius; u++) {
      const offsetX = 16 * u - startX;
      const offsetZ = 16 * v - startZ;
      const along = (clamp(offsetX * spanX + offsetZ * spanZ, 0, span) * inverse + (1 << 15)) >> 16;
      const distance = length(16 * offsetX - along * spanX, 16 * offsetZ - along * spanZ);
      const other = at + v * columns + u;
      if (hasFloor) floor[other] = Math.max(floor[other], floorWidth - distance);
      if (isWet) water[other] = Math.max(water[other], riverWidth - distance);
    }
}

/** Writes how far each node within the apron lies inside a floor, and inside a river. */
export function widen(sheet: Sheet, law: Law): void {
  const { columns, rows, flow } = sheet;

  const margin = law.apron - WIDEN_RADIUS;
  for (let z = margin; z < rows - margin; z++)
    for (let at = z * columns + margin; at < (z + 1) * columns - margin; at++)
      if (flow[at] >> 4 >= law.leastWidened) widenLink(sheet, law, at);
}
