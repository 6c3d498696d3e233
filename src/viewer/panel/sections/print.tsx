import type { VNode } from 'preact';
import { axisEnds, type AxisEnd } from '../../../mesh/repair/keep.js';
import { editPrinting, type FacePicker } from '../../picking/face-picker.js';
import { useChanges } from '../../shaping/watchable.js';
import { subdividedOf, type MeshChoice } from '../../state.js';
import type { Store } from '../../store.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { CheckRow, SelectRow } from '../widgets/choices.js';
import { Group, Note, Section } from '../widgets/section.js';

const NO_END = 'none';

export function Print({ store, mesh, picker }: { store: Store; mesh: MeshChoice; picker: FacePicker }): VNode {
  useChanges(picker);
  const { repair = false, keepFlat = [], keepMaterials = [], keepFaces = [] } = mesh.printing ?? {};
  const { done = [], warnings = [] } = subdividedOf(store.state)?.report ?? {};
  const materials = [...new Set(mesh.model.materials?.map(({ name }) => name))];
  const ends = keepFlat.join() || NO_END;
  return (
    <Section
      title="Printing"
      hint="Keeps a part fit to print: closed, with no triangles that cross, and flat where it must be."
      detail={warnings.length > 0 ? `${warnings.length} to check` : undefined}
      open
    >
      <CheckRow
        label="repair"
        hint="Closes T-junctions, winds the facets outward, and eases the relief off at sharp edges, thin walls and contacts."
        value={repair}
        onChange={(on) => editPrinting(store, { repair: on })}
      />
      <SelectRow
        label="keep flat"
        hint="Leaves the faces at this end of an axis where they are, with nothing pushed past them. A part's base is usually at -z."
        value={ends}
        options={[...new Set([NO_END, ...axisEnds, ends])]}
        onChange={(chosen) =>
          editPrinting(store, { keepFlat: chosen === NO_END ? [] : (chosen.split(',') as AxisEnd[]) })
        }
      />
      {materials.length > 0 && (
        <Group label="Materials that take no relief">
          {materials.map((name) => (
            <CheckRow
              key={name}
              label={`keep ${name}`}
              hint={`Keeps relief off the material ${name}.`}
              value={keepMaterials.includes(name)}
              onChange={(on) =>
                editPrinting(store, {
                  keepMaterials: materials.filter((each) => (each === name ? on : keepMaterials.includes(each))),
                })
              }
            />
          ))}
        </Group>
      )}
      <Buttons>
        <Button
          label={picker.faces ? 'Stop picking' : 'Pick faces'}
          hint="Click faces in the picture to keep relief off them, and again to let it back."
          onClick={() => (picker.faces ? picker.stop() : picker.start())}
        />
        <Button
          label="Clear faces"
          hint="Lets relief back onto every face that was picked."
          disabled={keepFaces.length === 0}
          onClick={() => editPrinting(store, { keepFaces: [] })}
        />
      </Buttons>
      {keepFaces.length > 0 && <Note>{`Faces with no relief: ${keepFaces.join(', ')}`}</Note>}
      {[...warnings, ...done].map((text) => (
        <Note key={text}>{text}</Note>
      ))}
    </Section>
  );
}
