import { beforeEach, expect, test, vi } from 'vitest';
import { estimateRange } from '../../src/cpu/range.js';
import { Erosion } from '../../src/erosion/erosion.js';
import {
  findTile,
  forgetTiles,
  keepTile,
  makeRoom,
  MOST_ROOM_BYTES,
  MOST_TILE_BYTES,
  tileBytes,
} from '../../src/erosion/tiles.js';
import { bytesFor, wantedBy } from '../../src/field/ahead.js';
import { supplyInSlices } from '../../src/field/supply.js';
import { createDraft } from '../../src/field/drafts.js';
import { resolveGrid } from '../../src/field/grid.js';
import { wantedByLevels } from '../../src/gpu/clipmap/frontier.js';
import { resolveLayout } from '../../src/gpu/clipmap/layout.js';
import { createField, generateGrid, sampleHeight } from '../../src/index.js';
import { stepsOf } from '../../src/viewer/refining/steps.js';

const HILLS = { kind: 'fbm', wavelength: 2000, amplitude: 300, octaves: 4 };
const ROAD = {
  kind: 'path',
  points: [
    [-900, null, 300],
    [2600, null, 500],
  ],
  width: 40,
};
const recipeOf = (layers, size = 130) => ({ version: 1, seed: 2, grid: { size, extent: 4000 }, layers });
const land = (...above) => recipeOf([HILLS, { kind: 'erosion', cell: 30 }, ...above]);

const kept = vi.spyOn(Erosion.prototype, 'keep');
beforeEach(() => {
  forgetTiles();
  kept.mockClear();
});

/** The viewer's steps, each of which is checked to compute nothing when it is made or drawn. */
async function stepsFor(recipe) {
  const field = createDraft(recipe);
  const state = { field, recipe: field.recipe, adapter: 'software', flying: false };
  // As the worker does, it takes the erosion from a field that guesses nothing.
  const supply = async (draft, wanted) => {
    expect(kept.mock.calls.length).toBe(0);
    await supplyInSlices(draft, wanted);
    kept.mockClear();
  };
  const steps = [];
  for await (const step of stepsOf(state, supply, new AbortController().signal)) {
    estimateRange(step.field);
    steps.push({ final: step.final, heights: generateGrid(step.field, { normals: true }).heights });
    expect(kept.mock.calls.length).toBe(0);
  }
  return steps;
}

test('a draft computes nothing, comes nearer as tiles arrive, and ends as the land itself', () => {
  const draftHeights = () => generateGrid(createDraft(land())).heights;
  const before = draftHeights();
  sampleHeight(createDraft(land(ROAD)), 1e6, 0);
  expect(kept.mock.calls.length).toBe(0);
  generateGrid(createField(land()), { size: 65 });
  const between = draftHeights();
  const { heights } = generateGrid(createField(land()));
  const errorOf = (guess) => guess.reduce((sum, height, at) => sum + Math.abs(height - heights[at]), 0);
  expect(errorOf(between)).toBeGreaterThan(0);
  expect(errorOf(between)).toBeLessThan(errorOf(before) / 2);
  expect(draftHeights()).toEqual(heights);
});

test.each([
  ['a road that follows the ground beyond the grid', land(ROAD)],
  [
    'a flow mask alone',
    recipeOf([HILLS, { kind: 'level', height: -9, blend: 'add', mask: { flow: [1e5, 1e12], length: 34 } }]),
  ],
])('with %s, the steps go from a draft and a preview to the land itself', async (_, recipe) => {
  const steps = await stepsFor(recipe);
  expect(steps.map(({ final }) => final)).toEqual([false, false, true]);
  expect(new Set(steps.map(({ heights }) => heights.join())).size).toBe(3);
  forgetTiles();
  expect(steps[2].heights).toEqual(generateGrid(createField(recipe)).heights);
});

test('a change above the erosion takes one step, and no tiles', async () => {
  await stepsFor(land());
  const bytes = tileBytes();
  expect(await stepsFor(land({ kind: 'stamp', center: [0, 0], radius: 300, height: 80 }))).toHaveLength(1);
  expect(tileBytes()).toBe(bytes);
});

test('a 1024² grid fits in the cache, and a flight or a 2048² grid in the room that it makes', () => {
  for (let cell = 0.05; cell < 60; cell *= 1.3) {
    const field = createDraft(recipeOf([HILLS, { kind: 'erosion', cell }]));
    const bytesAt = (size) => bytesFor(wantedBy(field, resolveGrid(field, { size })));
    expect(bytesFor(wantedByLevels(field, resolveLayout(field), [0, 0]).flat())).toBeLessThan(230 * 2 ** 20);
    expect(bytesAt(1024)).toBeLessThan(MOST_TILE_BYTES);
    expect(bytesAt(2048)).toBeLessThan(MOST_ROOM_BYTES);
  }
});

test('the cache grows for a window that is larger than itself, and shrinks again', () => {
  const words = new Int32Array(2 ** 18);
  const release = makeRoom(200 * words.byteLength);
  for (let tile = 0; tile < 200; tile++) keepTile(`tile ${tile}`, words);
  expect(findTile('tile 0')).toBe(words);
  release();
  keepTile('one more', words);
  expect(tileBytes()).toBe(MOST_TILE_BYTES);
});
