import type { VNode } from 'preact';
import { recipeSchema } from '../../../recipe/schema.js';
import { gateOn } from '../../../recipe/values.js';
import { Controls } from '../recipe/controls.js';
import { useForm } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { CheckRow } from '../widgets/choices.js';
import { Note, Section } from '../widgets/section.js';

export function Gate(): VNode {
  const { recipe, around, edit } = useForm();
  const { gate } = recipe;
  const hint = hintOf(recipeSchema.shape.gate);
  return (
    <Section title="Gate" hint={hint} detail={gate ? '' : 'off'}>
      {around.subject === 'flight' && <Note>This gate is for exports. The flight has one of its own.</Note>}
      <CheckRow
        label="on"
        hint={hint}
        value={gate !== false}
        onChange={(on) => edit((draft) => (draft.gate = on && gateOn.parse({})))}
      />
      {gate && (
        <Controls
          schema={gateOn}
          value={gate}
          around={around}
          onChange={(next, final) => edit((draft) => (draft.gate = next), final)}
        />
      )}
    </Section>
  );
}
