import type { VNode } from 'preact';
import { recipeSchema } from '../../../recipe/schema.js';
import { Controls } from '../recipe/controls.js';
import { beforeCurve, setUnlessEmpty, useForm } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { Section } from '../widgets/section.js';

export function Curve(): VNode {
  const form = useForm();
  const schema = recipeSchema.shape.curve;
  return (
    <Section title="Height curve" hint={hintOf(schema)}>
      <Controls
        schema={schema}
        value={form.recipe.curve ?? {}}
        around={beforeCurve(form)}
        onChange={(curve, final) => form.edit((draft) => setUnlessEmpty(draft, 'curve', curve), final)}
      />
    </Section>
  );
}
