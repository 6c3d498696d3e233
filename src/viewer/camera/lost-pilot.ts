// Tells a pilot who has left a bounded land behind.
import { sampleHeight } from '../../cpu/reference.js';
import { amplitudeBound, type Field } from '../../field/field.js';
import { lookOf } from '../../recipe/look.js';
import { dismiss, say } from '../messages.js';
import { TERRAIN, type State } from '../state.js';
import type { Store } from '../store.js';

/** The ground is looked at in this many steps each way, over the width of the recipe's grid. */
const STEPS = 8;

/** Ground that varies by less than this share of the amplitude bound is a plane. */
const FLAT_SHARE = 1e-4;

/** Whether all the ground around a place is one plane, or lies under water. */
function isEmptyAround(field: Field, x: number, z: number, step: number): boolean {
  const offsets = Array.from({ length: 2 * STEPS + 1 }, (_, index) => (index - STEPS) * step);
  const heights = offsets.flatMap((down) => offsets.map((across) => sampleHeight(field, x + across, z + down)));
  const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
  const water = lookOf(field.recipe).water?.level ?? -Infinity;
  return highest < water || highest - lowest <= FLAT_SHARE * amplitudeBound(field);
}

export function watchPilot(store: Store, goHome: () => void): void {
  let last: { field?: Field; place?: string; isLost: boolean } = { isLost: false };
  const follow = ({ field, flying, pose }: State): void => {
    const { center, extent } = field.recipe.grid;
    const step = extent / STEPS;
    const [x, , z] = (pose?.eye ?? [center[0], 0, center[1]]).map((value) => step * Math.round(value / step));
    const isAway = flying && Math.max(Math.abs(x - center[0]), Math.abs(z - center[1])) > extent;
    const place = isAway ? `${x} ${z}` : '';
    if (field === last.field && place === last.place) return;
    const isLost = isAway && isEmptyAround(field, x, z, step);
    // It is said once, so that a pilot who has closed the card is left in peace.
    if (isLost && !last.isLost)
      say('lost', 'You have left the land behind, and there is no more of it near here.', {
        buttons: { 'Back to the land': goHome },
      });
    if (!isLost) dismiss('lost');
    last = { field, place, isLost };
  };
  store.watch([...TERRAIN, 'pose'], follow);
  follow(store.state);
}
