// What lying far from the origin costs a baked STL.
import type { Field } from '../../../field/field.js';
import { resolveGrid } from '../../../field/grid.js';
import { boxOf } from '../../../mesh/mesh.js';
import { describeRounding, harmfulRounding } from '../../mesh/losses.js';
import type { BakeRequest } from '../request.js';

/** The warning for an STL whose coordinates are rounded too coarsely, if centring it would help. */
export function roundingWarning(
  field: Field,
  { format, recenter, printSize, tiles }: BakeRequest,
  mend: string,
): string | undefined {
  if (format !== 'stl' || recenter || printSize) return undefined;
  const { spacing } = resolveGrid(field);
  const { columns, rows } = tiles[0].window;
  const [x, z] = field.recipe.grid.center;
  const [width, depth] = [columns, rows].map((side) => (side - 1) * spacing);
  const tile = boxOf([x - width / 2, 0, z - depth / 2, x + width / 2, 0, z + depth / 2]);
  const step = harmfulRounding(tile, 2 * (columns - 1) * (rows - 1));
  return step === undefined ? undefined : describeRounding(step, mend);
}
