import type { VNode } from 'preact';
import { formatSize, parseSize, type GridSize } from '../../../recipe/overrides.js';
import { gridSchema, recipeSchema } from '../../../recipe/schema.js';
import { shortestSize } from '../../grid-size.js';
import type { Store } from '../../store.js';
import { Controls } from '../recipe/controls.js';
import { useForm } from '../recipe/form.js';
import { hintOf } from '../recipe/owner.js';
import { useWatched } from '../watched.js';
import { SelectRow } from '../widgets/choices.js';
import { Section } from '../widgets/section.js';

const SIZES = ['64', '128', '256', '512', '1024', '2048', '4097'];
const AUTOMATIC = 'automatic';
const FLIGHT_HINT = 'The flight has about as many vertices as a grid with this many along a side.';

function nameOf(size: GridSize): string {
  return formatSize(shortestSize(size));
}

/** The chosen size also says what is on screen, whenever that is another: a stand-in, or a picture from the CPU. */
function Size({ store }: { store: Store }): VNode {
  const { recipe, sizeGiven, flying, drawnSize } = useWatched(store, ['drawnSize']);
  const own = nameOf(recipe.grid.size);
  const drawn = drawnSize === undefined ? undefined : nameOf(drawnSize);
  const value = flying && !sizeGiven ? AUTOMATIC : own;
  const sizes = [...new Set([...SIZES, own])].sort((a, b) => parseInt(a) - parseInt(b));
  const options = [...(flying ? [AUTOMATIC] : []), ...sizes].map((size) => ({
    value: size,
    text: size === value && drawn && drawn !== value ? `${size} (${drawn} is drawn)` : size,
  }));
  const choose = (size: string): void => {
    if (size === AUTOMATIC) return store.edit({ sizeGiven: false });
    store.edit({ recipe: { ...recipe, grid: { ...recipe.grid, size: parseSize('size', size) } }, sizeGiven: true });
  };
  const hint = flying ? FLIGHT_HINT : hintOf(gridSchema.shape.size);
  return <SelectRow label="size" {...{ hint, value, options }} onChange={choose} />;
}

export function Grid({ store }: { store: Store }): VNode {
  const { recipe, around, edit } = useForm();
  return (
    <Section title="Grid" hint={hintOf(recipeSchema.shape.grid)} open>
      <Size store={store} />
      <Controls
        schema={gridSchema}
        keys={['extent', 'center']}
        value={recipe.grid}
        around={around}
        onChange={(grid, final) => edit((draft) => (draft.grid = grid), final)}
      />
    </Section>
  );
}
