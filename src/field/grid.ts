import * as z from 'zod';
import { InputError } from '../errors.js';
import { sidesOf } from '../recipe/overrides.js';
import { validate } from '../recipe/validate.js';
import { gate, gridSize, length, pair } from '../recipe/values.js';
import type { Box } from '../sources/region.js';
import { requireField, type Field } from './field.js';
import { EDGE_PER_SPACING, FIXED_GATE, type Gate } from './gate.js';

/** A rectangle of a grid's vertices. */
export interface GridWindow {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** Each option defaults to the recipe's. */
export interface GridOptions {
  /** Vertices along each side, or [columns, rows]. */
  size?: number | readonly [number, number];
  /** Distance from the first column to the last. */
  extent?: number;
  /** The (x, z) of the whole grid's middle. */
  center?: readonly [number, number];
  /** The part to compute. It has the same bits as that part of the whole. */
  window?: GridWindow;
  gate?: Partial<Gate> | false;
}

/** Where a grid's vertices lie, and what they can carry. */
export interface Grid {
  readonly columns: number;
  readonly rows: number;
  readonly spacing: number;
  readonly center: readonly [number, number];
  readonly window: GridWindow;
  readonly edge: number;
  readonly gate: Gate | false;
}

const index = z.int().min(0);
const count = z.int().min(1);
const optionsSchema = z.object({
  size: gridSize.optional(),
  extent: length.optional(),
  center: pair.optional(),
  window: z.strictObject({ column: index, row: index, columns: count, rows: count }).optional(),
  gate: gate.optional(),
});

export function resolveGrid(field: Field, options: GridOptions = {}): Grid {
  requireField(field);
  const given = validate(optionsSchema, options, 'the options');
  const { grid, gate } = field.recipe;
  const [columns, rows] = sidesOf(given.size ?? grid.size);
  const window = given.window ?? { column: 0, row: 0, columns, rows };
  if (window.column + window.columns > columns || window.row + window.rows > rows) {
    throw new InputError(
      `window reaches to ${window.column + window.columns}×${window.row + window.rows}, ` +
        `outside the ${columns}×${rows} grid. Shrink or move it.`,
    );
  }
  const spacing = (given.extent ?? grid.extent) / (columns - 1);
  const center = given.center ?? grid.center;
  return { columns, rows, spacing, center, window, edge: spacing * EDGE_PER_SPACING, gate: given.gate ?? gate };
}

/** A grid without end, whose vertex (0, 0) is the origin. The recipe's own grid and gate play no part in it. */
export function fixedGrid(spacing: number, window: GridWindow = { column: 0, row: 0, columns: 1, rows: 1 }): Grid {
  return { columns: 1, rows: 1, center: [0, 0], spacing, edge: spacing * EDGE_PER_SPACING, gate: FIXED_GATE, window };
}

/** The x of a column of the whole grid. Columns beyond the border continue at the same spacing. */
export function columnX(grid: Grid, column: number): number {
  return grid.center[0] + grid.spacing * (column - (grid.columns - 1) / 2);
}

export function rowZ(grid: Grid, row: number): number {
  return grid.center[1] + grid.spacing * (row - (grid.rows - 1) / 2);
}

/** From the window's first vertex to its last. */
export function boxOfWindow(grid: Grid): Box {
  const { column, row, columns, rows } = grid.window;
  return [columnX(grid, column), rowZ(grid, row), columnX(grid, column + columns - 1), rowZ(grid, row + rows - 1)];
}
