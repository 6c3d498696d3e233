import { InputError } from '../../errors.js';
import type { GridWindow } from '../../field/grid.js';
import { limits } from '../../recipe/limits.js';
import { formatSize } from '../../recipe/overrides.js';
import { engines, nearestSide, type Engine, type EngineName } from './engines.js';

export type Pair = readonly [number, number];

export interface Tile {
  readonly window: GridWindow;
  /** What its file's name gains. */
  readonly suffix: string;
  /** For a map in several files, which of them it is. */
  readonly part?: number;
}

function sizeText([columns, rows]: Pair): string {
  return formatSize(columns === rows ? columns : [columns, rows]);
}

const eachAxis = (of: (axis: number) => number): Pair => [of(0), of(1)];

/** A tile's columns and rows. Where the grid does not cut evenly, `round` picks those of a grid near it that does. */
export function tileSides(size: Pair, counts: Pair, sharedEdges: boolean, round: (step: number) => number): Pair {
  const overlap = Number(sharedEdges);
  return eachAxis((axis) => Math.max(1, round((size[axis] - overlap) / counts[axis])) + overlap);
}

/** The size of the grid that such tiles make up. */
export function joinedSize(sides: Pair, counts: Pair, sharedEdges: boolean): Pair {
  const overlap = Number(sharedEdges);
  return eachAxis((axis) => (sides[axis] - overlap) * counts[axis] + overlap);
}

/** Refuses a grid whose tiles an engine would not take as height maps. */
export function requireEngineSize(name: EngineName, size: Pair, counts: Pair): void {
  const { sides: allowed, square } = engines[name];
  if (!allowed) return;
  const sides = eachAxis((axis) => (size[axis] - 1) / counts[axis] + 1);
  const valid = eachAxis((axis) => {
    const count = square ? Math.max(...counts) : counts[axis];
    const possible = allowed.filter((side) => (side - 1) * count < limits.gridSide);
    return nearestSide({ sides: possible }, sides[square ? 0 : axis]);
  });
  if (valid.every((side, axis) => side === sides[axis])) return;
  throw new InputError(
    `${name} takes ${square ? 'square ' : ''}height maps with a side of ${allowed.join(', ')}, and size ` +
      `${sizeText(size)}${counts[0] * counts[1] > 1 ? ` in ${counts.join('x')} tiles` : ''} does not give one. The nearest size that does is ${sizeText(joinedSize(valid, counts, true))}.`,
  );
}

/** Refuses a grid that does not cut evenly, and names the sizes beside it whose tiles are ones that `fits`. */
export function requireEvenCut(size: Pair, counts: Pair, sharedEdges: boolean, fits: (sides: Pair) => boolean): void {
  const near = [Math.floor, Math.ceil]
    .map((round) => tileSides(size, counts, sharedEdges, round))
    .filter(fits)
    .map((sides) => joinedSize(sides, counts, sharedEdges))
    .filter((sides) => Math.max(...sides) <= limits.gridSide)
    .map(sizeText);
  if (near.includes(sizeText(size))) return;
  throw new InputError(
    `size ${sizeText(size)} does not cut evenly into ${counts.join('x')} tiles${sharedEdges ? ' that share their edges' : ''}. Use a size of ${[...new Set(near)].join(' or ')}.`,
  );
}

/** Tiles row by row. Their y counts from the edge that the engine starts at. */
export function cutTiles(size: Pair, counts: Pair, sharedEdges: boolean, engine?: Engine): Tile[] {
  const [columns, rows] = tileSides(size, counts, sharedEdges, Math.round);
  const steps = [columns, rows].map((side) => side - Number(sharedEdges));
  return Array.from({ length: counts[0] * counts[1] }, (_, index) => {
    const [x, y] = [index % counts[0], Math.floor(index / counts[0])];
    const row = (engine?.southFirst ? counts[1] - 1 - y : y) * steps[1];
    return {
      window: { column: x * steps[0], row, columns, rows },
      suffix: engine?.tileSuffix?.(x, y, counts) ?? `_x${x}_y${y}`,
    };
  });
}
