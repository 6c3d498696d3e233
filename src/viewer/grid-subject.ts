import type { Field } from '../field/field.js';
import { gatedBy, listWavelengths } from '../field/gated.js';
import { shrunkSize, sidesOf } from '../recipe/overrides.js';
import { GridScene } from '../render/grid/scene.js';
import type { Subject } from './frame-loop.js';
import { dismiss, say } from './page.js';

/** A software adapter takes seconds over a million vertices. */
const SOFTWARE_SIDE = 256;

export function gridSubject(field: Field, sizeGiven: boolean, loads: number): Subject {
  const { extent, center } = field.recipe.grid;
  const asked = sidesOf(field.recipe.grid.size);
  const sizeOn = (software: boolean): [number, number] =>
    software && !sizeGiven ? shrunkSize(asked, SOFTWARE_SIDE) : asked;
  return {
    framing: [loads, extent, center].join(),
    note(software) {
      const dropped = gatedBy(field, (sizeOn(software)[0] - 1) / (asked[0] - 1)).wavelengths.filter(
        ({ kept }) => kept === 0,
      );
      return dropped.length > 0 ? `Too fine for this grid, so only shaded: ${listWavelengths(dropped)}` : '';
    },
    async realise(output, software, old) {
      const size = sizeOn(software);
      if (old instanceof GridScene && old.grid.columns === size[0] && old.grid.rows === size[1]) {
        old.setField(field);
        return old;
      }
      if (size.join() === asked.join()) dismiss('adapter');
      else
        say(
          'adapter',
          `This is a software adapter, so the grid starts at ${size.join('×')} and not ${asked.join('×')}. Choose a size under Grid to change that.`,
        );
      return GridScene.create(output, field, size);
    },
  };
}
