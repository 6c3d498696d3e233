import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { layerKinds } from '../../../recipe/layers/registry.js';
import { recipeSchema } from '../../../recipe/schema.js';
import { appendLayer, rearrangeLayers } from '../../../recipe/seeds.js';
import type { LayerSelection } from '../../shaping/selection.js';
import { nameOf } from '../../shaping/shapes.js';
import { useChanges } from '../../shaping/watchable.js';
import { Controls } from '../recipe/controls.js';
import { useEntryKeys } from '../recipe/entry-keys.js';
import { insideLayer, useForm, type Form } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { Section } from '../widgets/section.js';
import './layers.css';

/** In a longer list, a layer has controls only while it is open, since every edit draws them all again. */
const FEW_LAYERS = 6;

interface ControlsProps {
  index: number;
  selection: LayerSelection;
  /** True while these controls are on the page. */
  controlled: { current: boolean };
}

function LayerControls({ index, selection, controlled }: ControlsProps): VNode {
  const form = useForm();
  useLayoutEffect(() => {
    controlled.current = true;
    return () => void (controlled.current = false);
  }, [controlled]);
  const layer = form.recipe.layers[index];
  return (
    <Controls
      schema={layerKinds[layer.kind].schema}
      value={layer}
      around={insideLayer(form, index)}
      onChange={(next, final) => {
        form.edit((draft) => (draft.layers[index] = next), final);
        selection.select(index);
      }}
    />
  );
}

interface LayerProps {
  index: number;
  count: number;
  title: string;
  hint: string;
  detail: string;
  startsOpen: boolean;
  current: boolean;
  reveal: number | undefined;
  selection: LayerSelection;
  edit: Form['edit'];
}

function LayerTools({ index, count, edit }: LayerProps): VNode {
  const arrange = (...splice: [number, number, ...number[]]): void =>
    edit((draft) => rearrangeLayers(draft, [...draft.layers.keys()].toSpliced(...splice)));
  return (
    <>
      <Button
        icon="up"
        label={`Move layer ${index + 1} up`}
        hint="Moves the layer one place earlier. It keeps its shape."
        disabled={index === 0}
        onClick={() => arrange(index - 1, 2, index, index - 1)}
      />
      <Button
        icon="down"
        label={`Move layer ${index + 1} down`}
        hint="Moves the layer one place later. It keeps its shape."
        disabled={index === count - 1}
        onClick={() => arrange(index, 2, index + 1, index)}
      />
      <Button
        icon="remove"
        label={`Remove layer ${index + 1}`}
        hint="Removes the layer. The others keep their shapes."
        onClick={() => arrange(index, 1)}
      />
    </>
  );
}

/** One that has no controls is drawn again only when its title's line changes. */
function Layer(props: LayerProps): VNode {
  const { index, count, title, hint, detail, current, reveal, selection } = props;
  // One that opened by itself makes way for the next that is picked in the picture.
  const [first] = useState({ open: props.startsOpen, picks: selection.picks });
  const open = first.open && first.picks === selection.picks;
  const form = useForm();
  const controlled = useRef(false);
  return useMemo(() => {
    const controls = <LayerControls {...{ index, selection, controlled }} />;
    return (
      <Section
        {...{ title, hint, detail, open, current, reveal }}
        tools={<LayerTools {...props} />}
        onSelect={(selected) => selection.select(selected ? index : undefined)}
      >
        {count > FEW_LAYERS ? () => controls : controls}
      </Section>
    );
  }, [index, count, title, hint, detail, open, current, reveal, controlled.current && form]);
}

export function Layers({ selection }: { selection: LayerSelection }): VNode {
  const { recipe, around, edit } = useForm();
  useChanges(selection);
  // The selection may speak before the panel has been given the recipe that it speaks of.
  const keys = useEntryKeys(recipe.layers);
  const selected = selection.layer === recipe.layers[selection.index ?? -1] ? selection.index : undefined;
  // A layer that the user has just added starts open.
  const adding = useRef(false);
  const added = adding.current ? keys.at(-1) : undefined;
  adding.current = false;
  // One that is picked in the picture is open until the next is.
  const picked = useRef<{ key: number; count: number } | undefined>(undefined);
  if (selected !== undefined && selection.picks !== (picked.current?.count ?? 0))
    picked.current = { key: keys[selected], count: selection.picks };

  return (
    <Section
      title="Layers"
      hint={hintOf(recipeSchema.shape.layers)}
      detail={String(keys.length)}
      open={around.subject === 'mesh'}
      reveal={picked.current?.count}
    >
      <div class="entries">
        {recipe.layers.map((layer, index) => (
          <Layer
            key={keys[index]}
            {...{ index, selection, edit }}
            count={keys.length}
            title={`${index + 1}. ${nameOf(layer)}`}
            hint={hintOf(layerKinds[layer.kind].schema)}
            detail={layer.muted ? 'muted' : nameOf(layer) === layer.kind ? '' : layer.kind}
            startsOpen={(index === 0 && nameOf(layer) === layer.kind) || keys[index] === added}
            current={index === selected}
            reveal={picked.current?.key === keys[index] ? picked.current.count : undefined}
          />
        ))}
      </div>
      <Buttons>
        {Object.entries(layerKinds).map(([name, kind]) => {
          const starter = kind.starter?.(recipe.grid.extent);
          return (
            starter && (
              <Button
                label={`+ ${name}`}
                hint={`Adds a layer. ${hintOf(kind.schema)}`}
                onClick={() => {
                  edit((draft) => appendLayer(draft, starter));
                  adding.current = true;
                  selection.select(keys.length);
                }}
              />
            )
          );
        })}
      </Buttons>
    </Section>
  );
}
