import type { VNode } from 'preact';
import { lookOf, lookSchema, paletteOf, paletteSchema, type Look as LookValues } from '../../../recipe/look.js';
import { paletteNames } from '../../../recipe/palettes.js';
import { recipeSchema } from '../../../recipe/schema.js';
import type { ViewMode } from '../../../render/scene.js';
import type { State } from '../../state.js';
import type { Store } from '../../store.js';
import { Controls } from '../recipe/controls.js';
import { useForm } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { SelectRow } from '../widgets/choices.js';
import { Group, Note, Section } from '../widgets/section.js';

const OWN = 'own';

/** The camera is saved from the picture, and not typed. */
const ALL_KEYS = Object.keys(lookSchema.shape).filter((key) => key !== 'camera');

/** The views that use only a part of the look. */
const KEYS_OF_VIEWS: Partial<Record<ViewMode, string[]>> = {
  wireframe: ['palette', 'sunAzimuth', 'sunElevation'],
  color: ['palette', 'occlusion', 'texture'],
  error: ['sunAzimuth', 'sunElevation'],
  normal: [],
  slope: [],
  gate: [],
};

/** Those that a flat map uses. */
const KEYS_OF_MAPS = ['palette', 'water'];

function keysInUse({ view, adapter, instrument }: State): string[] {
  const drawn = KEYS_OF_VIEWS[view] ?? (adapter === 'none' ? KEYS_OF_MAPS : ALL_KEYS);
  const mapped = instrument === 'map' || instrument === 'section' ? KEYS_OF_MAPS : [];
  return ALL_KEYS.filter((key) => drawn.includes(key) || mapped.includes(key));
}

function Palette({
  look,
  onChange,
}: {
  look: LookValues;
  onChange: (look: LookValues, final: boolean) => void;
}): VNode {
  const { around } = useForm();
  const { palette } = look;
  const named = typeof palette === 'string';
  const set = (next: LookValues['palette'], final = true): void => onChange({ ...look, palette: next }, final);
  return (
    <>
      <SelectRow
        label="palette"
        hint={hintOf(lookSchema.shape.palette)}
        value={named ? palette : OWN}
        options={named ? paletteNames : [OWN, ...paletteNames]}
        onChange={(name) => name !== OWN && set(name)}
      />
      {named ? (
        <Buttons>
          <Button
            label="Edit palette"
            hint="Copies the palette into the recipe, so that its colours can be changed."
            onClick={() => set(paletteOf(look))}
          />
        </Buttons>
      ) : (
        <Group label="palette">
          <Controls schema={paletteSchema} value={palette} around={around} onChange={set} />
        </Group>
      )}
    </>
  );
}

export function Look({ store }: { store: Store }): VNode {
  const { recipe, around, edit } = useForm();
  const { state } = store;
  // A recipe with no look gains one only when it is changed.
  const look = lookOf(recipe);
  const onChange = (next: LookValues, final: boolean): void => edit((draft) => (draft.look = next), final);
  const keys = keysInUse(state);
  const hasMaterials = !state.mesh && state.view !== 'wireframe' && Boolean(recipe.materials?.length);
  const hasOwnColors = state.subdivided?.skin !== undefined && look.texture !== false && state.view === 'lit';
  const picture = state.adapter === 'none' ? 'a picture from the CPU' : `the ${state.view} view`;
  return (
    <Section title="Look" hint={hintOf(recipeSchema.shape.look)}>
      {keys.includes('palette') && !hasMaterials && !hasOwnColors && <Palette {...{ look, onChange }} />}
      {keys.includes('palette') && hasMaterials && <Note>The materials take the palette's place.</Note>}
      {hasOwnColors && <Note>The mesh's own colours take the palette's place.</Note>}
      <Controls
        schema={lookSchema}
        keys={keys.filter((key) => key !== 'palette')}
        value={look}
        {...{ around, onChange }}
      />
      {keys.length < ALL_KEYS.length && <Note>What {picture} does not use is hidden.</Note>}
    </Section>
  );
}
