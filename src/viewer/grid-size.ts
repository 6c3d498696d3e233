import { sidesOf, type GridSize } from '../recipe/overrides.js';

/** A square's size as one number, as people write it. */
export function shortestSize(size: GridSize): GridSize {
  const [columns, rows] = sidesOf(size);
  return columns === rows ? columns : size;
}
