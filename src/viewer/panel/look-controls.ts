import type { FolderApi } from 'tweakpane';
import { estimateRange } from '../../cpu/range.js';
import { createField } from '../../field/field.js';
import { rounded } from '../../format.js';
import { lookOf, lookSchema, paletteOf, paletteSchema } from '../../recipe/look.js';
import { paletteNames, type PaletteName } from '../../recipe/palettes.js';
import type { Recipe } from '../../recipe/schema.js';
import { addControl, addControls } from './schema-controls.js';
import { addButtons, listOptions, type Form } from './widgets.js';

const OWN = 'own';
const GROUND_KEYS = ['haze', 'occlusion', 'water'];

export function addLook(folder: FolderApi, recipeForm: Form, recipe: Recipe, onMesh: boolean): void {
  // A recipe with no look gains one only when it is changed.
  const look = structuredClone(lookOf(recipe));
  const form: Form = {
    ...recipeForm,
    tweak: (final) => ((recipe.look = look), recipeForm.tweak(final)),
    edit: (change) => ((recipe.look = look), recipeForm.edit(change)),
  };
  const { palette } = look;
  const names = typeof palette === 'string' ? paletteNames : [OWN, ...paletteNames];
  folder
    .addBinding({ palette: typeof palette === 'string' ? palette : OWN }, 'palette', listOptions(names))
    .on('change', ({ value }) => form.edit(() => (look.palette = value as PaletteName)));
  if (typeof palette === 'string')
    addButtons(folder, { 'Edit palette': () => form.edit(() => (look.palette = structuredClone(paletteOf(look)))) });
  else
    addControls(form.folder(folder, 'colours', true), form, paletteSchema, palette, () => ({
      at: 1,
      color: '#ffffff',
    }));

  const water = (): object => {
    const [low, high] = estimateRange(createField(recipe));
    return { level: rounded(low + 0.3 * (high - low)) };
  };
  for (const key of ['sky', 'sunAzimuth', 'sunElevation', 'clouds', 'shadows', ...(onMesh ? [] : GROUND_KEYS)]) {
    addControl(folder, form, lookSchema, look, key, (name) => (name === 'water' ? water : undefined));
  }
}
