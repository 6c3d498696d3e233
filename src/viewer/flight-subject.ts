import { resolveLayout } from '../gpu/clipmap/layout.js';
import { sidesOf } from '../recipe/overrides.js';
import { ClipmapScene } from '../render/clipmap/scene.js';
import { isAlike } from './alike.js';
import { dismiss, say } from './messages.js';
import { supply } from './refining/supply.js';
import type { State, Terrain } from './state.js';
import type { Subject } from './subject.js';

/** With fewer vertices than a software adapter gets, mountains look flat from a few of their own widths away. */
const [SOFTWARE_SIZE, HARDWARE_SIZE] = [512, 1024];

/** A flight's budget is this many vertices squared. A size that the user chose sets it, and otherwise the adapter. */
export function flightSize({ recipe, sizeGiven, adapter }: Pick<State, 'recipe' | 'sizeGiven' | 'adapter'>): number {
  const [columns, rows] = sidesOf(recipe.grid.size);
  if (sizeGiven) return Math.round(Math.sqrt(columns * rows));
  return adapter === 'software' ? SOFTWARE_SIZE : HARDWARE_SIZE;
}

export function flightSubject(terrain: Terrain, field = terrain.field): Subject {
  const { sizeGiven } = terrain;
  return {
    terrain,
    field,
    note: 'W A S D Q E fly, and a drag looks round. A double tap cruises, and G walks.',
    async realise(gpu, old) {
      const options = { size: flightSize({ ...terrain, adapter: gpu.software ? 'software' : 'hardware' }) };
      if (old instanceof ClipmapScene && isAlike(old.layout, resolveLayout(field, options))) return old;
      if (!gpu.software || sizeGiven) dismiss('adapter');
      else
        say(
          'adapter',
          'This is a software adapter, so the flight has fewer vertices. Choose a size under Grid to change that.',
        );
      const scene = await ClipmapScene.create(gpu, field, options);
      scene.lookAhead(supply);
      return scene;
    },
  };
}
