// Which tiles of erosion a grid will read, so that they can be computed ahead of it, on the GPU or another thread.
import type { Erosion } from '../erosion/erosion.js';
import { nodesUnder, type Nodes } from '../sources/lattice.js';
import type { Point } from '../sources/region.js';
import type { Field } from './field.js';
import { allTerms, layersOf } from './formula.js';
import { filtered } from './gate.js';
import { columnX, rowZ, type Grid } from './grid.js';
import { withWater } from './maps.js';

/** In vertices: how far beyond its window a grid's passes may read. */
const BEYOND = 12;

export interface Wanted {
  readonly erosion: Erosion;
  /** Its place among the field's `erosions`, by which another thread finds its own. */
  readonly index: number;
  readonly level: number;
  readonly nodes: Nodes;
}

/** The ground that is read for a grid's window. */
export function groundRead(grid: Grid): { corner: Point; size: Point } {
  const { column, row, columns, rows } = grid.window;
  return {
    corner: [columnX(grid, column - BEYOND), rowZ(grid, row - BEYOND)],
    size: [(columns + 2 * BEYOND) * grid.spacing, (rows + 2 * BEYOND) * grid.spacing],
  };
}

/** In the order of the recipe, and then from coarse to fine. It is empty for a field with no erosion or flow. */
export function wantedBy(field: Field, grid: Grid): Wanted[] {
  const { corner, size } = groundRead(grid);
  const wanted = new Map<string, Wanted>();
  for (const term of layersOf(withWater(field)).flatMap(allTerms)) {
    for (const lattice of (term.source.lattices && filtered(term.source, grid.edge, grid.gate).lattices) ?? []) {
      if (!lattice.eroded) continue;
      const { erosion, level } = lattice.eroded;
      const index = field.erosions.indexOf(erosion);
      wanted.set(`${index} ${level}`, { erosion, index, level, nodes: nodesUnder(lattice, corner, size) });
    }
  }
  return [...wanted.values()].sort((a, b) => a.index - b.index || b.level - a.level);
}

export function isReady({ erosion, level, nodes: { left, top, columns, rows } }: Wanted): boolean {
  return erosion.has(level, left, top, columns, rows);
}
