/** Rows of cells in a band. Walked column by column, so few rows keep shared vertices in the GPU's vertex cache. */
export const BAND_ROWS = 14;

export const INDICES_PER_CELL = 6;

/**
 * The triangles of a band of cells, facing +y. Every band of a grid is drawn from these, with its first vertex as the
 * base, since indices for a whole 4097² grid would take 384 MiB.
 */
export function bandIndices(columns: number, cellRows: number): Uint32Array {
  const indices = new Uint32Array((columns - 1) * cellRows * INDICES_PER_CELL);
  for (let column = 0, at = 0; column < columns - 1; column++) {
    for (let row = 0; row < cellRows; row++, at += INDICES_PER_CELL) {
      const corner = row * columns + column;
      const below = corner + columns;
      indices.set([corner, below, corner + 1, below, below + 1, corner + 1], at);
    }
  }
  return indices;
}
