import type { FolderApi } from 'tweakpane';
import { estimateRange } from '../../cpu/range.js';
import { createField } from '../../field/field.js';
import { rounded } from '../../format.js';
import type { Recipe } from '../../recipe/schema.js';
import { curve as curveSchema } from '../../recipe/values.js';
import { addControl, addPair } from './schema-controls.js';
import { addButtons, addSwitch, type Form } from './widgets.js';

export function addCurve(folder: FolderApi, recipeForm: Form, recipe: Recipe): void {
  const curve = recipe.curve ?? {};
  const form: Form = {
    ...recipeForm,
    edit: (change) =>
      recipeForm.edit(() => {
        change();
        recipe.curve = curve.points || curve.terraces ? curve : undefined;
      }),
  };
  const reach = (of: Recipe): number => Math.max(...estimateRange(createField(of)).map(Math.abs)) || 1;
  const straight = (): [number, number][] => {
    const end = rounded(reach({ ...recipe, curve: undefined }));
    return [-end, 0, end].map((height) => [height, height]);
  };

  const { points } = curve;
  addSwitch(folder, form, 'points', points !== undefined, (on) => (curve.points = on ? straight() : undefined));
  if (points) {
    points.forEach((point, index) => addPair(folder, form, `from, to ${index + 1}`, point));
    const [before, last] = points.slice(-2);
    addButtons(folder, {
      'Add point': () => form.edit(() => points.splice(-1, 0, [(before[0] + last[0]) / 2, (before[1] + last[1]) / 2])),
      'Remove last': () => form.edit(() => points.length > 2 && points.pop()),
    });
  }
  addControl(folder, form, curveSchema, curve, 'terraces', (key) =>
    key === 'terraces' ? () => ({ step: rounded(reach(recipe) / 5) }) : undefined,
  );
}
