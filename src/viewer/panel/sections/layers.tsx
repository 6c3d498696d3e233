import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { layerKinds } from '../../../recipe/layers/registry.js';
import { recipeSchema } from '../../../recipe/schema.js';
import { appendLayer, rearrangeLayers } from '../../../recipe/seeds.js';
import { Controls } from '../recipe/controls.js';
import { useEntryKeys } from '../recipe/entry-keys.js';
import { insideLayer, useForm } from '../recipe/form.js';
import { hintOf, type Values } from '../recipe/owner.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { Section } from '../widgets/section.js';

function Layer({ index, startsOpen }: { index: number; startsOpen: boolean }): VNode {
  const form = useForm();
  const { layers } = form.recipe;
  const layer = layers[index];
  const { name, muted }: Values = layer;
  const { schema } = layerKinds[layer.kind];
  const order = layers.map((_, each) => each);
  const arrange = (next: number[]): void => form.edit((draft) => rearrangeLayers(draft, next));
  const tools = (
    <>
      <Button
        icon="up"
        label={`Move layer ${index + 1} up`}
        hint="Moves the layer one place earlier. It keeps its shape."
        disabled={index === 0}
        onClick={() => arrange(order.toSpliced(index - 1, 2, index, index - 1))}
      />
      <Button
        icon="down"
        label={`Move layer ${index + 1} down`}
        hint="Moves the layer one place later. It keeps its shape."
        disabled={index === layers.length - 1}
        onClick={() => arrange(order.toSpliced(index, 2, index + 1, index))}
      />
      <Button
        icon="remove"
        label={`Remove layer ${index + 1}`}
        hint="Removes the layer. The others keep their shapes."
        onClick={() => arrange(order.toSpliced(index, 1))}
      />
    </>
  );
  const [open] = useState(startsOpen);
  return (
    <Section
      title={`${index + 1}. ${typeof name === 'string' ? name : layer.kind}`}
      hint={hintOf(schema)}
      detail={muted ? 'muted' : ''}
      {...{ open, tools }}
    >
      <Controls
        schema={schema}
        value={layer}
        around={insideLayer(form, index)}
        onChange={(next, final) => form.edit((draft) => (draft.layers[index] = next), final)}
      />
    </Section>
  );
}

export function Layers(): VNode {
  const { recipe, around, edit } = useForm();
  const keys = useEntryKeys(recipe.layers);
  // A layer that the user has just added starts open.
  const adding = useRef(false);
  const added = adding.current ? keys.at(-1) : undefined;
  adding.current = false;
  return (
    <Section
      title="Layers"
      hint={hintOf(recipeSchema.shape.layers)}
      detail={String(keys.length)}
      open={around.subject === 'mesh'}
    >
      <div class="entries">
        {keys.map((key, index) => (
          <Layer key={key} index={index} startsOpen={index === 0 || key === added} />
        ))}
      </div>
      <Buttons>
        {Object.entries(layerKinds).map(
          ([name, { schema, starter }]) =>
            starter && (
              <Button
                label={`+ ${name}`}
                hint={`Adds a layer. ${hintOf(schema)}`}
                onClick={() => {
                  edit((draft) => appendLayer(draft, starter(recipe.grid.extent)));
                  adding.current = true;
                }}
              />
            ),
        )}
      </Buttons>
    </Section>
  );
}
