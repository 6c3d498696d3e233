import type { VNode } from 'preact';
import { messageOf } from '../../../errors.js';
import { isAnimated } from '../../../field/field.js';
import { engineNames } from '../../../io/bake/engines.js';
import { mapNames } from '../../../io/bake/maps.js';
import { meshOutputs } from '../../../io/mesh/formats.js';
import { choicesOf, formatOf, formatsFor, isMeshExport, takesDetail } from '../../export/choices.js';
import type { Exporter } from '../../export/exporter.js';
import { describeInputs, planExport, type ExportPlan } from '../../export/plan.js';
import { isRunning, type ExportChoices, type State } from '../../state.js';
import type { Store } from '../../store.js';
import { useSteady } from '../recipe/form.js';
import { useWatched } from '../watched.js';
import { Button, Buttons } from '../widgets/buttons.js';
import { CheckRow, SelectRow } from '../widgets/choices.js';
import { NumberRow } from '../widgets/number-field.js';
import { Note, Section } from '../widgets/section.js';
import { MeshShape } from './export-shape.js';

const ANY = 'any';

interface ChoiceProps {
  choices: ExportChoices;
  choose: (change: Partial<ExportChoices>) => void;
}

function TerrainChoices({ choices, choose }: ChoiceProps): VNode {
  return (
    <>
      <SelectRow
        label="for"
        hint="Suits the size and the format to a program, and gives the numbers to import it with."
        value={choices.engine ?? ANY}
        options={[ANY, ...engineNames]}
        onChange={(name) =>
          choose({ engine: engineNames.find((each) => each === name), set: choices.set && name !== ANY })
        }
      />
      <CheckRow
        label="whole set"
        hint="Zips all that an engine's landscape takes: heights, weights, colour, normals, water, objects and settings."
        value={choices.set === true}
        onChange={(set) => choose({ set, engine: choices.engine ?? 'unreal' })}
      />
      {choices.set ? (
        <NumberRow
          label="tiles"
          hint="Cuts the land into this many tiles along each side."
          value={choices.tiles ?? 1}
          whole
          min={1}
          max={16}
          slider={[1, 8]}
          onChange={(tiles) => choose({ tiles })}
        />
      ) : (
        <>
          <SelectRow
            label="map"
            hint="What the file holds."
            value={choices.map}
            options={mapNames}
            onChange={(map) => choose({ map })}
          />
          <SelectRow
            label="format"
            hint="The kind of file."
            value={formatOf(choices)}
            options={formatsFor(choices)}
            onChange={(format) => choose({ format })}
          />
        </>
      )}
      <NumberRow
        label="export size"
        hint="Vertices along the longer side. Leave it empty to follow the grid."
        value={choices.side || undefined}
        placeholder="automatic"
        whole
        min={2}
        onChange={(side) => choose({ side })}
        onClear={() => choose({ side: 0 })}
      />
      {takesDetail(choices) && (
        <NumberRow
          label="detail"
          hint="The map's pixels along each cell of the grid. From 2, a GLB has textures."
          value={choices.detail}
          whole
          min={1}
          max={8}
          slider={[1, 8]}
          onChange={(detail) => choose({ detail })}
        />
      )}
      {isMeshExport(choices) && (
        <MeshShape
          format={formatOf(choices)}
          shape={choices.shape ?? {}}
          change={(change) => choose({ shape: { ...choices.shape, ...change } })}
        />
      )}
    </>
  );
}

function tryPlan(state: State): ExportPlan | string {
  try {
    return planExport(state);
  } catch (error) {
    return messageOf(error);
  }
}

/** What the file will hold, and the command that makes the same. */
function Plan({ store }: { store: Store }): VNode {
  const state = useWatched(store, ['pose']);
  const plan = useSteady(() => tryPlan(state));
  if (typeof plan === 'string') return <Note>{plan}</Note>;
  const { name, summary, refusal, lacks, recipeFile, command } = plan;
  return (
    <div id="export-plan">
      <Note>
        {name}: {summary}.
        {isRunning(state) && isAnimated(state.field) && ' To export another moment, pause time there.'}
      </Note>
      {refusal && <Note>{refusal}</Note>}
      {lacks && <Note>{lacks}</Note>}
      <Note>
        This command makes the same file{describeInputs(plan)}
        {recipeFile && `, once you save the recipe as ${recipeFile}`}:
      </Note>
      <Note code>{command}</Note>
    </div>
  );
}

export function Export({ store, exporter }: { store: Store; exporter: Exporter }): VNode {
  const { mesh, flying, exportChoices: choices } = store.state;
  const choose = (change: Partial<ExportChoices>): void => store.set({ exportChoices: { ...choices, ...change } });
  return (
    <Section title="Export" hint="Saves the land as a file for other programs.">
      {mesh ? (
        <SelectRow
          label="format"
          hint="The kind of file."
          value={choices.meshFormat}
          options={meshOutputs}
          onChange={(meshFormat) => choose({ meshFormat })}
        />
      ) : (
        <TerrainChoices choices={choicesOf(store.state)} choose={choose} />
      )}
      <Buttons>
        <Button
          label={flying ? 'Export this area' : 'Download'}
          hint="Makes the file, and saves it."
          onClick={() => exporter.download()}
        />
      </Buttons>
      <Plan store={store} />
    </Section>
  );
}
