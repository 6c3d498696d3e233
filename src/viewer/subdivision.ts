import type { Field } from '../field/field.js';
import { listWavelengths } from '../field/gated.js';
import { isCarried, sharesOf } from '../mesh/shares.js';
import { DEFAULT_MAX_FACES } from '../mesh/subdivide.js';
import { facesForEdge } from '../mesh/target-edge.js';
import type { Subdivided } from './mesh-work.js';
import { subdividedOf } from './state.js';
import type { Store } from './store.js';
import { inWorker, Lane } from './tasks.js';

/** Subdivides the state's mesh whenever that changes. If it is cancelled or fails, the state goes back to what is shown. */
export function keepSubdivided(store: Store): void {
  const onStop = (reason: 'cancelled' | 'failed'): void => {
    const { shown, state } = store;
    const isNew = shown?.mesh?.model !== state.mesh?.model;
    // A mesh that has only just been opened is of more use uncut than not at all.
    if (isNew && state.mesh?.targetEdge && (reason === 'failed' || !shown)) store.dropSubdivision();
    else if (shown) store.goBack();
    else store.open({ mesh: undefined });
  };
  const lane = new Lane('subdivide', { errorTopic: 'input', onStop });
  const follow = (): void => {
    const { mesh: choice } = store.state;
    if (choice?.targetEdge === undefined || subdividedOf(store.state)) return lane.clear();
    void lane.run(async (task) => {
      task.progress(`${choice.targetEdge ? 'Subdividing' : 'Preparing'} ${choice.name}`);
      store.set({ subdivided: { ...(await inWorker('subdivided', [choice], task)), choice } });
    });
  };
  store.watch(['mesh'], follow);
  follow();
}

/** An estimate from the area may be this many times too low. */
const ESTIMATE_MARGIN = 2;

/** What the triangles cannot carry in full, and the target edge that would, if the viewer can cut so fine. */
export function lackingIn(
  { edges, area }: Subdivided,
  field: Field,
): { wavelengths: string; edge?: number } | undefined {
  const { octaves, targetEdge } = sharesOf(edges, field);
  if (!targetEdge) return undefined;
  const lacking = octaves.filter((octave) => !isCarried(octave));
  return {
    wavelengths: listWavelengths(lacking.map(({ wavelength, carried }) => ({ wavelength, kept: carried }))),
    edge: ESTIMATE_MARGIN * facesForEdge(area, targetEdge) <= DEFAULT_MAX_FACES ? targetEdge : undefined,
  };
}
