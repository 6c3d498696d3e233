import type { Field } from '../field/field.js';
import { resolveLayout } from '../gpu/clipmap/layout.js';
import { sidesOf } from '../recipe/overrides.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { dismiss, say } from './page.js';
import type { Subject } from './subject.js';

/** On a software adapter. Any smaller, and mountains flatten a few of their own widths away. */
const SOFTWARE_SIZE = 512;

/** A size that the user chose is the budget of vertices. */
export function flightSize({ recipe }: Field, sizeGiven: boolean): number | undefined {
  const [columns, rows] = sidesOf(recipe.grid.size);
  return sizeGiven ? Math.round(Math.sqrt(columns * rows)) : undefined;
}

export function flightSubject(field: Field, sizeGiven: boolean, loads: number): Subject {
  return {
    field,
    framing: `flight ${loads}`,
    note: 'W A S D Q E fly, and a drag looks round. A double tap cruises.',
    async realise(gpu, old) {
      const reduced = gpu.software && !sizeGiven;
      const options = { size: reduced ? SOFTWARE_SIZE : flightSize(field, sizeGiven) };
      if (old instanceof ClipmapScene && JSON.stringify(old.layout) === JSON.stringify(resolveLayout(field, options)))
        return old;
      if (!reduced) dismiss('adapter');
      else
        say(
          'adapter',
          'This is a software adapter, so the flight has fewer vertices. Choose a size under Grid to change that.',
        );
      return ClipmapScene.create(gpu, field, options);
    },
  };
}
