// Carries a parent's rivers into the finer level, so that it drains as its parent does.
import { clamp, part, signedByte } from './integers.js';
import type { Law } from './law.js';
import { MOST_AREA, NOWHERE, PARENT_MARGIN, STEP_X, STEP_Z, upstreamOf, type Parent, type Sheet } from './sheet.js';

/** Nodes at a window's edge whose rivers are not all carried in. */
export const CARRY_REACH = 8;
/** The direction of a step, by 3 z + x + 4. */
const DIRECTIONS = Int32Array.of(5, 6, 7, 4, 0, 0, 3, 2, 1);

/** Whether a neighbour's river is apart from a node's, and the smaller of the two could capture the larger. */
function isRival({ columns, flow, surface }: Parent, law: Law, at: number, x: number, z: number): boolean {
  const other = at + z * columns + x;
  const way = DIRECTIONS[3 * z + x + 4];
  const isJoined = other === at || (flow[at] & 15) === way || (flow[other] & 15) === (way ^ 4);
  return !isJoined && flow[other] >> 4 >= law.leastCarried && flow[other] > flow[at] === surface[other] > surface[at];
}

/** Whether a node's link passes diagonally under a larger trunk's, which it would capture if it were carried. */
function undercuts({ columns, flow, surface }: Parent, law: Law, at: number): boolean {
  const way = flow[at] & 15;
  if (!(way & 1)) return false;
  const before = at + STEP_Z[way - 1] * columns + STEP_X[way - 1];
  const after = at + STEP_Z[(way + 1) & 7] * columns + STEP_X[(way + 1) & 7];
  const crossing = Math.max(
    (flow[before] & 15) === ((way + 2) & 7) ? flow[before] : 0,
    (flow[after] & 15) === ((way + 6) & 7) ? flow[after] : 0,
  );
  const isUnder = surface[at] + surface[before + after - at] < surface[before] + surface[after];
  return isUnder && crossing >> 4 > law.trunk && crossing >> 2 > flow[at];
}

/** A sum of four hashes, each shared with the neighbours on one side, so that rivers side by side stray together. */
function strayAt({ columns, hash }: Sheet, at: number, byte: number): number {
  const above = signedByte(hash[at - columns - 1], byte) + signedByte(hash[at - columns + 1], byte);
  return above + signedByte(hash[at + columns - 1], byte) + signedByte(hash[at + columns + 1], byte);
}

/**
 * The step from a parent's node to the finer node that its river passes through, as 3 z + x + 4. A river cuts corners
 * and strays, so that no valley keeps to the lattice. On a height map it moves sideways to the lowest ground.
 */
function passage(sheet: Sheet, parent: Parent, law: Law, at: number, from: number): number {
  const down = parent.flow[from] & 15;
  const up = upstreamOf(parent.flow, from, parent.columns);
  if (down === NOWHERE || up === NOWHERE) return 4;
  let x = clamp((112 * (STEP_X[up] + STEP_X[down]) + part(strayAt(sheet, at, 3), law.stray) + 128) >> 8, -1, 1);
  let z = clamp((112 * (STEP_Z[up] + STEP_Z[down]) + part(strayAt(sheet, at, 1), law.stray) + 128) >> 8, -1, 1);
  if (law.isKept) {
    const { columns, input } = sheet;
    const sideX = clamp(STEP_Z[up] - STEP_Z[down], -1, 1);
    const sideZ = clamp(STEP_X[down] - STEP_X[up], -1, 1);
    const [left, right] = [input[at - sideZ * columns - sideX], input[at + sideZ * columns + sideX]];
    const fall = parent.surface[from] - parent.surface[from + STEP_Z[down] * parent.columns + STEP_X[down]];
    const side = Math.min(left, right) >= input[at] ? 0 : left < right ? -1 : 1;
    // It is free to stray where the ground is no steeper across the river than along it.
    if (Math.max(left, right) - input[at] > fall >> 1) [x, z] = [side * sideX, side * sideZ];
  }
  const isBarred =
    isRival(parent, law, from, x, 0) || isRival(parent, law, from, 0, z) || isRival(parent, law, from, x, z);
  return isBarred ? 4 : 3 * z + x + 4;
}

/** Cuts the link from one of the parent's nodes into the finer level, as a chain of nodes that still falls. */
function carryLink(sheet: Sheet, parent: Parent, law: Law, node: number, from: number): void {
  const { columns, nextSurface, flow } = sheet;
  const way = parent.flow[from] & 15;
  const to = from + STEP_Z[way] * parent.columns + STEP_X[way];
  const high = parent.surface[from];
  // A river meets the sea at its level, and runs on under it, in case the finer coast lies further out.
  const drop = high - (high > law.sea ? Math.max(law.sea, parent.surface[to]) : parent.surface[to]);
  const start = passage(sheet, parent, law, node, from);
  const end = passage(sheet, parent, law, node + 2 * (STEP_Z[way] * columns + STEP_X[way]), to);
  const spanX = 2 * STEP_X[way] + (end % 3) - (start % 3);
  const spanZ = 2 * STEP_Z[way] + ((end / 3) | 0) - ((start / 3) | 0);
  const steps = Math.max(1, Math.abs(spanX), Math.abs(spanZ));
  // Halves round up or down by chance. The rest keeps what is divided positive.
  const rounding = 9 * steps - (sheet.hash[node] & 1);
  const first = node + (((start / 3) | 0) - 1) * columns + (start % 3) - 1;

  for (let step = 0, x = 0, z = 0; step < steps; step++) {
    const nextX = (((2 * (step + 1) * spanX + rounding) / (2 * steps)) | 0) - 4;
    const nextZ = (((2 * (step + 1) * spanZ + rounding) / (2 * steps)) | 0) - 4;
    const at = first + z * columns + x;
    const height = high - (((drop * step) / steps) | 0);
    // Where chains cross, the lowest decides the direction.
    nextSurface[at] = Math.min(nextSurface[at], (height << 3) | DIRECTIONS[3 * (nextZ - z) + nextX - x + 4]);
    flow[at] = Math.max(flow[at], Math.min(MOST_AREA, 4 * (parent.flow[from] >> 4)) << 4);
    x = nextX;
    z = nextZ;
  }
}

export function carry(sheet: Sheet, parent: Parent, law: Law): void {
  const { columns, rows } = sheet;
  for (let z = 4; z < rows - 4; z += 2)
    for (let x = 4; x < columns - 4; x += 2) {
      const from = ((z >> 1) + PARENT_MARGIN) * parent.columns + (x >> 1) + PARENT_MARGIN;
      const isSink = (parent.flow[from] & 15) === NOWHERE && parent.surface[from] > law.sea;
      if (isSink || (parent.flow[from] >> 4 >= law.leastCarried && !undercuts(parent, law, from)))
        carryLink(sheet, parent, law, z * columns + x, from);
    }
}

/** Parts the heights and directions that `carry` kept in one word, and holds the trunks on dry land where they are. */
export function settle({ nextSurface, surface, flow, goal, lake }: Sheet, { trunk }: Law): void {
  for (let at = 0; at < flow.length; at++) {
    surface[at] = nextSurface[at] >> 3;
    if (flow[at] >> 4 > trunk && lake[at] <= 0) goal[at] = surface[at];
    flow[at] |= flow[at] ? nextSurface[at] & 7 : NOWHERE;
  }
}
