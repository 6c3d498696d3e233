import { boundsOf } from '../../src/field/bounds.js';
import { createField } from '../../src/field/field.js';

/** A field whose stages are those of several recipes in turn. The first gives the grid. */
export function stackedField(recipes) {
  const fields = recipes.map((recipe) => createField(recipe));
  const stages = fields.flatMap((field) => field.stages);
  return { ...fields[0], stages, bound: boundsOf({ stages }, 'widest').bound };
}
