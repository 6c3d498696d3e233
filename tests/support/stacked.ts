import { createField } from '../../src/field/field.js';

/** A field whose stages are those of several recipes in turn. The first gives the grid. */
export function stackedField(recipes) {
  const fields = recipes.map(createField);
  return { recipe: fields[0].recipe, stages: fields.flatMap(({ stages }) => stages) };
}
