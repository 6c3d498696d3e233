// The triangles of one chunk of a grid at each level. All chunks share them.
import { CHUNK_CELLS, INDICES_PER_ROW } from '../gpu/constants.js';

/** Level l joins every 2ˡ-th vertex. */
export const LEVELS = 5;

/** See INDICES_PER_ROW. */
const BAND_CELLS = 7;

/** The least step from row to row that suits the same caches, for rows of this many vertices. */
export function indicesPerRow(vertices: number): number {
  return 8 + 64 * Math.ceil((vertices - 8) / 64);
}

/** The triangles of this many cells each way, with the same diagonal as `gridIndices`. */
export function cellIndices(stride: number, columns: number, rows: number, perRow = INDICES_PER_ROW): number[] {
  const indices: number[] = [];
  const below = stride * perRow;
  for (let left = 0; left < columns; left += BAND_CELLS * stride) {
    for (let row = 0; row < rows; row += stride) {
      for (let column = left; column < Math.min(left + BAND_CELLS * stride, columns); column += stride) {
        const corner = row * perRow + column;
        indices.push(corner, corner + below, corner + stride, corner + below, corner + below + stride, corner + stride);
      }
    }
  }
  return indices;
}

/**
 * Upright triangles that join a level's sides to every vertex along them. All levels then end in the same edges, so
 * neighbours meet with no crack and no T-junction, whatever their levels.
 */
function seamIndices(stride: number): number[] {
  const sides = [
    [0, 1],
    [0, INDICES_PER_ROW],
    [CHUNK_CELLS * INDICES_PER_ROW, 1],
    [CHUNK_CELLS, INDICES_PER_ROW],
  ];
  const indices: number[] = [];
  for (const [first, step] of sides) {
    for (let along = 1; along < CHUNK_CELLS; along++) {
      // The lowest set bit is the stride of the coarsest level that has this vertex.
      const reach = along & -along;
      if (reach < stride) indices.push(...[along - reach, along, along + reach].map((each) => first + each * step));
    }
  }
  return indices;
}

/** The indices of each level, for a grid with this many vertices each way. */
export function levelIndices(columns: number, rows: number): number[][] {
  const [across, down] = [columns, rows].map((vertices) => Math.min(vertices - 1, CHUNK_CELLS));
  return Array.from({ length: LEVELS }, (_, level) => [
    ...cellIndices(2 ** level, across, down),
    ...seamIndices(2 ** level),
  ]);
}
