import type { VNode } from 'preact';
import { materialNames } from '../../../field/materials.js';
import { recipeSchema } from '../../../recipe/schema.js';
import { Controls } from '../recipe/controls.js';
import { setUnlessEmpty, useForm } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { Note, Section } from '../widgets/section.js';

export function Materials(): VNode {
  const { recipe, around, edit } = useForm();
  return (
    <Section title="Materials" hint={hintOf(recipeSchema.shape.materials)}>
      <Controls
        schema={recipeSchema}
        keys={['materials']}
        value={recipe}
        around={around}
        onChange={({ materials }, final) => edit((draft) => setUnlessEmpty(draft, 'materials', materials), final)}
      />
      {!recipe.materials?.length && <Note>The palette gives: {materialNames(recipe).join(', ')}.</Note>}
    </Section>
  );
}
