import type { VNode } from 'preact';
import { recipeSchema, type Recipe } from '../../../recipe/schema.js';
import { Controls } from './controls.js';
import { useForm } from './form.js';

/** The controls of some of the keys at the top of the recipe. */
export function RecipeKeys({ keys }: { keys: readonly (keyof Recipe)[] }): VNode {
  const { recipe, around, edit } = useForm();
  const onChange = (next: Recipe, final: boolean): void => edit((draft) => Object.assign(draft, next), final);
  return <Controls schema={recipeSchema} value={recipe} {...{ keys, around, onChange }} />;
}
