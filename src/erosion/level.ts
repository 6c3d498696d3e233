// One window of one level, from its input and its parent. src/gpu/erosion/level.ts runs the same passes.
import { begin, release } from './begin.js';
import { carry, settle } from './carry.js';
import { finish } from './finish.js';
import type { Law } from './law.js';
import { refine } from './refine.js';
import { roundOf } from './rounds.js';
import { hashNodes, PLANES, sheetOf, type NodeWindow, type Parent, type Sheet } from './sheet.js';
import { widen } from './widen.js';
import { getErosionWorkspace, type ErosionWorkspace } from './workspace.js';

/** A window of a level, apron included, with all that it is computed from. */
export interface LevelJob {
  readonly law: Law;
  readonly area: NodeWindow;
  readonly input?: Int32Array;
  readonly parent?: Parent;
}

/** The sheet is good until the next call, and only inside its apron. */
export function computeLevel(
  { law, area, input, parent }: LevelJob,
  { words, fill, cut }: ErosionWorkspace = getErosionWorkspace(),
): Sheet {
  const sheet = sheetOf(area, PLANES, words);
  if (input) sheet.input.set(input);
  hashNodes(sheet, law);
  if (parent) {
    refine(sheet, parent, law);
    carry(sheet, parent, law);
    settle(sheet, law);
  } else begin(sheet, law);
  const { surface, flow, nextSurface, nextFlow } = sheet;
  const sheets = [sheet, { ...sheet, surface: nextSurface, nextSurface: surface, flow: nextFlow, nextFlow: flow }];
  for (let round = 0; round < law.fills; round++) fill(sheets[round & 1], law);
  if (!parent) release(sheet);
  for (let round = 0; round < law.cuts; round++) cut(sheets[round & 1], law, roundOf(law, round));
  widen(sheet, law);
  finish(sheet, law);
  return sheet;
}
