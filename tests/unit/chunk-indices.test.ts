import { expect, test } from 'vitest';
import { levelIndices } from '../../src/render/chunk-indices.js';

/** The edges that belong to one triangle alone. */
function openEdges(indices) {
  const uses = new Map();
  indices.forEach((from, at) => {
    const to = indices[at % 3 === 2 ? at - 2 : at + 1];
    const edge = `${Math.min(from, to)} ${Math.max(from, to)}`;
    uses.set(edge, (uses.get(edge) ?? 0) + 1);
  });
  return [...uses.keys()].filter((edge) => uses.get(edge) === 1).sort();
}

test('every level of a chunk ends in the same 256 edges, so neighbours meet whatever their levels', () => {
  const [finest, ...coarser] = levelIndices(1024, 1024).map(openEdges);
  expect(finest).toHaveLength(256);
  expect(coarser).toEqual(Array(4).fill(finest));
});
