import type { VNode } from 'preact';
import { rubbleRecipe } from '../../../mesh/bodies/rubble-pile.js';
import { boxOf } from '../../../mesh/mesh.js';
import { bodySchema } from '../../../recipe/body.js';
import { recipeSchema } from '../../../recipe/schema.js';
import type { MeshChoice } from '../../state.js';
import type { Store } from '../../store.js';
import { Controls } from '../recipe/controls.js';
import { setUnlessEmpty, useForm } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { Section } from '../widgets/section.js';

export function Body({ store, mesh }: { store: Store; mesh: MeshChoice }): VNode {
  const { recipe, around, edit } = useForm();
  const makeRubble = (): void =>
    store.edit({ recipe: { ...rubbleRecipe(boxOf(mesh.model.positions).diagonal), seed: recipe.seed } });
  return (
    <Section title="Small body" hint={hintOf(recipeSchema.shape.body)} open>
      <Buttons>
        <Button
          label="Rubble pile"
          hint="Replaces the recipe with craters, ponds, boulders and light that suit this mesh."
          onClick={makeRubble}
        />
      </Buttons>
      <Controls
        schema={bodySchema}
        value={recipe.body ?? {}}
        around={around}
        onChange={(body, final) => edit((draft) => setUnlessEmpty(draft, 'body', body), final)}
      />
    </Section>
  );
}
