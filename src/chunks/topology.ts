// The triangles that every chunk has. After the grid's vertices come those of a short skirt, which closes the hairline
// gaps that rounding leaves between separate meshes.
import { CELLS, SIDE } from './chunk.js';

/** Cells are listed in square blocks with this many along a side, which suits a vertex cache and a ray alike. */
export const BLOCK_CELLS = 8;

export const GRID_VERTICES = SIDE * SIDE;

/** The vertex of the grid that each of the skirt's hangs from, clockwise from the north-west as seen from above. */
export const RIM = Uint16Array.from({ length: 4 * CELLS }, (_, at) => {
  const step = at % CELLS;
  return [step, step * SIDE + CELLS, GRID_VERTICES - 1 - step, (CELLS - step) * SIDE][Math.floor(at / CELLS)];
});

export const VERTICES = GRID_VERTICES + RIM.length;

/** Each cell is cut from corner (1, 0) to corner (0, 1), as a grid's are. */
export function chunkIndices(): Uint16Array {
  const indices: number[] = [];
  for (let top = 0; top < CELLS; top += BLOCK_CELLS)
    for (let left = 0; left < CELLS; left += BLOCK_CELLS)
      for (let cell = 0; cell < BLOCK_CELLS * BLOCK_CELLS; cell++) {
        const corner = (top + Math.floor(cell / BLOCK_CELLS)) * SIDE + left + (cell % BLOCK_CELLS);
        indices.push(corner, corner + SIDE, corner + 1, corner + SIDE, corner + SIDE + 1, corner + 1);
      }
  RIM.forEach((vertex, at) => {
    const next = (at + 1) % RIM.length;
    indices.push(vertex, RIM[next], GRID_VERTICES + at, RIM[next], GRID_VERTICES + next, GRID_VERTICES + at);
  });
  return Uint16Array.from(indices);
}
