// From a terrain with erosion to ever finer pictures of it, none of which computes a tile on the page's thread.
import { wantedForRange } from '../../cpu/range.js';
import { makeRoom } from '../../erosion/tiles.js';
import { bytesFor, isReady, wantedBy, withCoarser, type Wanted } from '../../field/ahead.js';
import { supplyAll, type Supply } from '../../field/supply.js';
import type { Field } from '../../field/field.js';
import { guessedField, previewOf } from '../../field/drafts.js';
import { resolveGrid, type GridOptions } from '../../field/grid.js';
import { wantedByLevels } from '../../gpu/clipmap/frontier.js';
import { resolveLayout } from '../../gpu/clipmap/layout.js';
import { shrunkSize } from '../../recipe/overrides.js';
import { areaCenterOf } from '../camera/figures.js';
import { flightSize } from '../flight-subject.js';
import { standInSize } from '../grid-subject.js';
import type { Refined, State } from '../state.js';

/** The longest side of the map that the CPU draws where there is no GPU. */
export const CPU_SIDE = 512;

/** A grid's first picture has at most about this many nodes along its side. */
const FIRST_SIDE = 100;

/** A flight's first picture has this many of an erosion's levels. The scene gets the rest itself. */
const FIRST_LEVELS = 3;

type Preview = Omit<Refined, 'terrain'>;

/** The grid that is drawn, which is none in a flight on the GPU. */
export function gridOf(state: State): GridOptions | undefined {
  if (state.adapter !== 'none') return state.flying ? undefined : {};
  return { size: shrunkSize(state.recipe.grid.size, CPU_SIDE), center: areaCenterOf(state) };
}

/** A draft that has all the tiles that its layers read. Erosions get theirs in turn, since one may depend on the last. */
async function settledDraft(
  { recipe, rasters }: Field,
  level: number,
  supply: Supply,
  signal: AbortSignal,
): Promise<Field> {
  for (;;) {
    const { draft, lacks } = guessedField(recipe, rasters, level);
    if (lacks.length === 0) return draft;
    const first = lacks.filter(({ index }) => index === lacks[0].index);
    for (const lack of first) await supplyAll(supply, draft, [lack], signal);
    if (!first.every(isReady))
      throw new Error('A layer reads more eroded ground than memory holds. Give the erosion a longer "cell".');
  }
}

/** The tiles for a flight's first picture. */
function wantedFirst(field: Field, state: State): Wanted[] {
  const layout = resolveLayout(field, { size: flightSize(state) });
  const levels = wantedByLevels(field, layout, areaCenterOf(state));
  const isCoarse = ({ erosion, level }: Wanted): boolean => level >= erosion.settings.levels - FIRST_LEVELS;
  return levels.filter((wanted, level) => level === layout.levels - 1 || wanted.every(isCoarse)).flat();
}

/** The tiles that the palette's range and the stand-ins read. Most are among the grid's own. */
function wantedBeside(field: Field, { flying }: State): Wanted[] {
  const sizes = flying ? [] : [true, false].map((software) => standInSize(field.recipe.grid.size, software));
  const standIns = sizes.flatMap((size) => (size ? wantedBy(field, resolveGrid(field, { size })) : []));
  return [...wantedForRange(field), ...standIns];
}

/** The finest levels of the previews to show, ending with 0 for the land itself. It starts where the cache leaves off. */
function levelsFor(wanted: readonly Wanted[]): number[] {
  const missing = withCoarser(wanted.filter((each) => !isReady(each))).filter((each) => !isReady(each));
  if (missing.length === 0) return [0];
  const finest = Math.min(...wanted.map(({ level }) => level));
  const quick = wanted.map(
    ({ level, nodes }) => level + Math.ceil(Math.log2(Math.max(nodes.columns, nodes.rows) / FIRST_SIDE)),
  );
  const first = Math.min(Math.max(...quick), Math.max(...missing.map(({ level }) => level + 1)));
  return [...Array.from({ length: Math.max(0, first - finest) }, (_, step) => first - step), 0];
}

/** A grid's first step waits for nothing: it is a draft, if any tile is missing. */
export async function* stepsOf(state: State, supply: Supply, signal: AbortSignal): AsyncGenerator<Preview> {
  const grid = gridOf(state);
  const wantedFor = (field: Field): Wanted[] =>
    grid ? wantedBy(field, resolveGrid(field, grid)) : wantedFirst(field, state);
  const levels = grid ? levelsFor(wantedFor(state.field)) : [0];
  const release = makeRoom(bytesFor(wantedFor(state.field)));
  try {
    const first = guessedField(state.field.recipe, state.field.rasters, levels[0]);
    if (grid && !(first.lacks.length === 0 && wantedFor(first.draft).every(isReady)))
      yield { field: first.draft, draft: first.draft, final: false };
    for (const level of levels) {
      const draft = await settledDraft(state.field, level, supply, signal);
      await supplyAll(supply, draft, wantedFor(draft), signal);
      await supplyAll(supply, draft, wantedBeside(draft, state), signal);
      yield { field: previewOf(draft, level), draft, final: level === 0 };
    }
  } finally {
    release();
  }
}
