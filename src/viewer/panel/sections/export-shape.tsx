// The rows of Export that shape a terrain's mesh.
import type { VNode } from 'preact';
import { meshSettingsShape, upOf, type MeshSettings } from '../../../io/bake/mesh/settings.js';
import { CheckRow, SelectRow } from '../widgets/choices.js';
import { NumberRow } from '../widgets/number-field.js';

interface Props {
  format: string;
  shape: MeshSettings;
  change: (change: MeshSettings) => void;
}

const NUMBERS = {
  maxError: {
    label: 'max error',
    hint: 'Uses fewer triangles, and stays within this of every height. Leave it empty to keep every vertex.',
    placeholder: 'off',
  },
  maxTriangles: {
    label: 'max triangles',
    hint: 'Uses at most so many triangles, and says what error that leaves.',
    placeholder: 'no limit',
    whole: true,
  },
  printSize: {
    label: 'print size',
    hint: "The block's longer side, in millimetres. Leave it empty to keep the terrain's units.",
    placeholder: "terrain's units",
  },
  exaggeration: { label: 'exaggeration', hint: "Multiplies the block's heights.", placeholder: 1 },
  base: {
    label: 'base',
    hint: 'The thickness under the lowest ground: in millimetres, if there is a print size.',
    placeholder: '2% of the side',
  },
};

/** The size that a block starts with, which fits the bed of any usual printer. */
const FIRST_PRINT_SIZE = 100;

export function MeshShape({ format, shape, change }: Props): VNode {
  const numberRow = (key: keyof typeof NUMBERS): VNode => {
    const allowed = meshSettingsShape[key].unwrap();
    return (
      <NumberRow
        key={key}
        {...NUMBERS[key]}
        value={shape[key]}
        allowed={allowed}
        min={allowed.minValue ?? undefined}
        max={allowed.maxValue ?? undefined}
        onChange={(value) => change({ [key]: value })}
        onClear={() => change({ [key]: undefined })}
      />
    );
  };
  return (
    <>
      {numberRow('maxError')}
      {numberRow('maxTriangles')}
      {format === 'glb' ? (
        <CheckRow
          label="meshopt"
          hint="Compresses the file, for a reader that has the meshopt decoder. Positions stay exact."
          value={shape.meshopt === true}
          onChange={(meshopt) => change({ meshopt })}
        />
      ) : (
        <SelectRow
          label="up"
          hint="The axis that heights run along. Slicers have z, and so has Blender for an STL or a PLY."
          value={upOf(shape, format)}
          options={['y', 'z']}
          onChange={(up) => change({ up })}
        />
      )}
      <CheckRow
        label="solid"
        hint="Closes the mesh with walls and a flat base, for printing."
        value={shape.solid === true}
        onChange={(solid) =>
          change({ solid, up: undefined, ...(!('printSize' in shape) && { printSize: FIRST_PRINT_SIZE }) })
        }
      />
      {shape.solid && (['printSize', 'exaggeration', 'base'] as const).map(numberRow)}
    </>
  );
}
