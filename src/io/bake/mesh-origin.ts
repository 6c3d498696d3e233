// Where a baked mesh is measured from, and what that costs an STL.
import type { Field } from '../../field/field.js';
import { resolveGrid } from '../../field/grid.js';
import { boxOf } from '../../mesh/mesh.js';
import { describeRounding, harmfulRounding } from '../mesh/losses.js';
import type { Request } from './request.js';

/** The x and z that a mesh's coordinates are measured from. All tiles share them, so they still meet. */
export function originOf({ recipe }: Field, recenter: boolean): readonly [number, number] {
  return recenter ? recipe.grid.center : [0, 0];
}

/** The warning for an STL whose coordinates are rounded too coarsely, if centring it would help. */
export function roundingWarning(field: Field, { format, recenter, tiles }: Request, mend: string): string | undefined {
  if (format !== 'stl' || recenter) return undefined;
  const { spacing } = resolveGrid(field);
  const { columns, rows } = tiles[0].window;
  const [x, z] = field.recipe.grid.center;
  const [width, depth] = [columns, rows].map((side) => (side - 1) * spacing);
  const tile = boxOf([x - width / 2, 0, z - depth / 2, x + width / 2, 0, z + depth / 2]);
  const step = harmfulRounding(tile, 2 * (columns - 1) * (rows - 1));
  return step === undefined ? undefined : describeRounding(step, mend);
}
