// Rivers as lines between nodes: carried from a level to the next, and given their width.
import { clamp, exp, length, log, ONE, part, signedByte } from './integers.js';
import { P, type Law } from './law.js';
import { MOST_AREA, NOWHERE, PARENT_MARGIN, STEP_X, STEP_Z, type Parent, type Sheet } from './sheet.js';

/** A link that drains this many cells is carried to the next level. No node is more than two links from one. */
const CARRIED_AREA = 3;
/** Nodes at a window's edge whose rivers are not all carried in. */
export const CARRY_REACH = 8;
/** How many nodes from its line a river or its floor is drawn. */
const WIDEN_RADIUS = 3;
export const WIDEN_REACH = WIDEN_RADIUS + 3;
/** The direction of a step, by 3 z + x + 4. */
const DIRECTIONS = Int32Array.of(5, 6, 7, 4, 0, 0, 3, 2, 1);

/** The direction to a node's largest donor. */
function upstreamOf(flow: Int32Array, at: number, columns: number): number {
  let largest = 0;
  let upstream = NOWHERE;
  for (let way = 0; way < 8; way++) {
    const other = flow[at + STEP_Z[way] * columns + STEP_X[way]];
    if ((other & 15) === (way ^ 4) && other > largest) {
      largest = other;
      upstream = way;
    }
  }
  return upstream;
}

/**
 * The node of the finer level that a parent's river passes through: one of the nine around `at`. It cuts corners, strays
 * by its hash and seeks low input, so that no valley keeps to the lattice.
 */
function passage(sheet: Sheet, parent: Parent, law: Law, at: number, from: number): number {
  const { columns, input } = sheet;
  const downstream = parent.flow[from] & 15;
  const upstream = upstreamOf(parent.flow, from, parent.columns);
  if (downstream === NOWHERE || upstream === NOWHERE) return at;
  const random = Math.imul(sheet.hash[at], 0x9e3779b1);
  const stray = law.isKept ? 0 : (P.stray ?? 330);
  const x = 112 * (STEP_X[upstream] + STEP_X[downstream]) + part(signedByte(random, 0), 2 * stray);
  const z = 112 * (STEP_Z[upstream] + STEP_Z[downstream]) + part(signedByte(random, 1), 2 * stray);
  if (!law.isKept) return at + clamp((z + 128) >> 8, -1, 1) * columns + clamp((x + 128) >> 8, -1, 1);
  let best = at;
  for (let way = 0; way < 8; way++) {
    const along =
      STEP_X[way] * (STEP_X[downstream] - STEP_X[upstream]) + STEP_Z[way] * (STEP_Z[downstream] - STEP_Z[upstream]);
    const other = at + STEP_Z[way] * columns + STEP_X[way];
    if (Math.abs(along) <= 1 && input[other] < input[best]) best = other;
  }
  return best;
}

/** Cuts each of the parent's rivers into the finer level, as a chain of nodes that still falls. */
export function carry(sheet: Sheet, parent: Parent, law: Law): void {
  const { columns, rows, nextSurface, flow } = sheet;
  for (let z = 4; z < rows - 4; z += 2)
    for (let x = 4; x < columns - 4; x += 2) {
      const from = ((z >> 1) + PARENT_MARGIN) * parent.columns + (x >> 1) + PARENT_MARGIN;
      const way = parent.flow[from] & 15;
      const area = parent.flow[from] >> 4;
      const high = parent.surface[from];
      if (area < CARRIED_AREA && (way !== NOWHERE || high <= law.sea)) continue;
      const to = from + STEP_Z[way] * parent.columns + STEP_X[way];
      const drop = high - parent.surface[to];
      const node = z * columns + x;
      const start = passage(sheet, parent, law, node, from);
      const end = passage(sheet, parent, law, node + 2 * (STEP_Z[way] * columns + STEP_X[way]), to);
      const spanX = (end % columns) - (start % columns);
      const spanZ = ((end / columns) | 0) - ((start / columns) | 0);
      const steps = Math.max(1, Math.abs(spanX), Math.abs(spanZ));
      const half = steps - (sheet.hash[node] & 1);
      let at = start;
      for (let step = 1; step <= steps; step++) {
        const next =
          start +
          ((((2 * (step * spanZ + 4 * steps) + half) / (2 * steps)) | 0) - 4) * columns +
          ((((2 * (step * spanX + 4 * steps) + half) / (2 * steps)) | 0) - 4);
        const stepZ = ((next - at + columns + 1) / columns) | 0;
        const direction = DIRECTIONS[3 * stepZ + next - at - (stepZ - 1) * columns + 1];
        const height = high - (((drop * (step - 1)) / steps) | 0);
        nextSurface[at] = Math.min(nextSurface[at], (height << 3) | direction);
        flow[at] = Math.max(flow[at], Math.min(MOST_AREA, 4 * area) << 4);
        at = next;
      }
    }
}

/** Parts the heights and directions that `carry` had to keep in one word. */
export function settle({ nextSurface, surface, flow }: Sheet): void {
  for (let at = 0; at < flow.length; at++) {
    surface[at] = nextSurface[at] >> 3;
    flow[at] |= flow[at] ? nextSurface[at] & 7 : NOWHERE;
  }
}

/** Writes, around each river, how far each node lies inside its floor and inside its water. */
export function widen(sheet: Sheet, law: Law): void {
  const { columns, rows, flow, floor, water, surface } = sheet;
  const margin = WIDEN_RADIUS;
  for (let z = margin; z < rows - margin; z++)
    for (let x = margin; x < columns - margin; x++) {
      const at = z * columns + x;
      if (flow[at] >> 4 < 8) continue;
      const way = flow[at] & 15;
      const area = log(flow[at] >> 4);
      const to = at + STEP_Z[way] * columns + STEP_X[way];
      // Floors are wide where a river is gentle and the rock soft.
      const gentle = clamp(
        law.side - (P.gentle ?? 5.5) * ONE - log(Math.max(1, surface[at] - surface[to])),
        -4 * ONE,
        ONE,
      );
      const floorWidth = Math.min(5 * (ONE >> 1), exp(law.floorWidth + (area >> 1) + (gentle >> 1) - sheet.rock[at]));
      const isWet = area >= law.spring;
      if (!isWet && floorWidth < ONE >> 2) continue;
      const riverWidth = clamp(exp(law.riverWidth + (area >> 1)), 112, 5 * (ONE >> 1));
      // The line runs between two nodes, each drawn towards its neighbours on the river. It is in 16ths of a cell.
      const up = upstreamOf(flow, at, columns);
      const nextUp = upstreamOf(flow, to, columns);
      const nextWay = flow[to] & 15;
      const startX = 4 * (STEP_X[up] + STEP_X[way]);
      const startZ = 4 * (STEP_Z[up] + STEP_Z[way]);
      const spanX = 16 * STEP_X[way] + 4 * (STEP_X[nextUp] + STEP_X[nextWay]) - startX;
      const spanZ = 16 * STEP_Z[way] + 4 * (STEP_Z[nextUp] + STEP_Z[nextWay]) - startZ;
      const span = Math.max(1, spanX * spanX + spanZ * spanZ);
      for (let v = -WIDEN_RADIUS; v <= WIDEN_RADIUS; v++)
        for (let u = -WIDEN_RADIUS; u <= WIDEN_RADIUS; u++) {
          const offsetX = 16 * u - startX;
          const offsetZ = 16 * v - startZ;
          const along = ((16 * clamp(offsetX * spanX + offsetZ * spanZ, 0, span)) / span) | 0;
          const distance = length(16 * offsetX - along * spanX, 16 * offsetZ - along * spanZ);
          const other = at + v * columns + u;
          floor[other] = Math.max(floor[other], floorWidth - distance);
          if (isWet) water[other] = Math.max(water[other], riverWidth - distance);
        }
    }
}
