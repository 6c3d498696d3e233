// Our side is alpine with 200 stamps, and the peer is alpine alone. Both give heights at 1024², about a centre that moves.
import { amplitudeBound, createField, generateGrid, presets, sampleHeight } from 'terrawave';
import { SIZE, SPACING } from '../alpine-land.js';
import { withStamps } from '../stamped-land.js';
import { requireNear, spotChecks } from './contest.js';

const optionsOf = (round) => ({ time: 0.37 * round, center: [3.7 * round, 1.3 * round] });
const along = (index, middle) => middle + SPACING * (index - (SIZE - 1) / 2);

export function stamps() {
  const fields = [withStamps(presets.alpine), presets.alpine].map((recipe) => createField(recipe));
  const [ours, peer] = fields.map((field) => (round) => generateGrid(field, optionsOf(round)).heights);
  function check(stamped, bare, round) {
    const { time, center } = optionsOf(round);
    for (const [index, heights] of [stamped, bare].entries())
      for (const vertex of spotChecks(SIZE * SIZE, round)) {
        const [x, z] = [along(vertex % SIZE, center[0]), along(Math.floor(vertex / SIZE), center[1])];
        const expected = sampleHeight(fields[index], x, z, { time });
        requireNear(`Height ${vertex}`, heights[vertex], expected, 1e-5 * amplitudeBound(fields[1]));
      }
  }
  return { ours, peer, check };
}
