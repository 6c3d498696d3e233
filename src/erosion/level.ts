// One window of one level, from its input and its parent.
import { finish, FINISH_REACH } from './finish.js';
import type { Law } from './law.js';
import { begin, refine, SINK_REACH } from './refine.js';
import { carry, CARRY_REACH, settle, widen, WIDEN_REACH } from './rivers.js';
import { cut, fill } from './rounds.js';
import { hashNodes, PLANES, sheetOf, type NodeWindow, type Parent, type Sheet } from './sheet.js';

/** In the last rounds no water changes course, so that each river's area reaches the node beneath it. */
const SETTLING_CUTS = 3;

/** How far a window's edge spoils it. It is even. */
export function apronOf({ isTop, fills, cuts }: Law): number {
  return (isTop ? SINK_REACH : CARRY_REACH) + fills + cuts + Math.max(WIDEN_REACH, FINISH_REACH);
}

/** The sheet is good until the next call, and only inside its apron. */
export function computeLevel(law: Law, area: NodeWindow, input?: Int32Array, parent?: Parent): Sheet {
  const sheet = sheetOf(area, PLANES, new Int32Array(PLANES.length * area.columns * area.rows));
  if (input) sheet.input.set(input);
  hashNodes(sheet, law);
  if (parent) {
    refine(sheet, parent, law);
    carry(sheet, parent, law);
    settle(sheet);
  } else begin(sheet, law);
  const { surface, flow, nextSurface, nextFlow } = sheet;
  const sheets = [sheet, { ...sheet, surface: nextSurface, nextSurface: surface, flow: nextFlow, nextFlow: flow }];
  for (let round = 0; round < law.fills; round++) fill(sheets[round & 1], law);
  for (let round = 0; round < law.cuts; round++)
    cut(sheets[round & 1], law, round < law.cuts - SETTLING_CUTS ? law.trunk : -1);
  widen(sheet, law);
  finish(sheet, law);
  return sheet;
}
