import * as z from 'zod';
import { validate } from '../recipe/validate.js';

const INDICES_PER_CELL = 6;

/** Cells are listed column by column in bands of this many rows, which keeps shared vertices in a GPU's vertex cache. */
export const BAND_ROWS = 14;

const sizeSchema = z.object({ columns: z.int().min(2), rows: z.int().min(2) });

/** The two triangles of every cell, facing +y, for a grid with this many vertices each way. */
export function gridIndices(columns: number, rows: number): Uint32Array {
  validate(sizeSchema, { columns, rows }, 'the size');
  const indices = new Uint32Array((columns - 1) * (rows - 1) * INDICES_PER_CELL);
  for (let top = 0, at = 0; top < rows - 1; top += BAND_ROWS) {
    for (let column = 0; column < columns - 1; column++) {
      for (let row = top; row < Math.min(top + BAND_ROWS, rows - 1); row++, at += INDICES_PER_CELL) {
        const corner = row * columns + column;
        indices[at] = corner;
        indices[at + 1] = indices[at + 3] = corner + columns;
        indices[at + 2] = indices[at + 5] = corner + 1;
        indices[at + 4] = corner + columns + 1;
      }
    }
  }
  return indices;
}
