import type { VNode } from 'preact';
import { recipeSchema } from '../../../recipe/schema.js';
import { Controls } from '../recipe/controls.js';
import { setUnlessEmpty, useForm } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { Section } from '../widgets/section.js';

export function Scatter(): VNode {
  const { recipe, around, edit } = useForm();
  return (
    <Section title="Scatter" hint={hintOf(recipeSchema.shape.scatter)}>
      <Controls
        schema={recipeSchema}
        keys={['scatter']}
        value={{ ...recipe, scatter: recipe.scatter ?? [] }}
        around={around}
        onChange={({ scatter }, final) => edit((draft) => setUnlessEmpty(draft, 'scatter', scatter), final)}
      />
    </Section>
  );
}
