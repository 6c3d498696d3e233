// What the store checks before it takes a change, so that the state is always one that can be shown.
import { generateGrid } from '../cpu/generate-grid.js';
import { MOST_ROOM_BYTES } from '../erosion/tiles.js';
import { bytesFor, wantedBy } from '../field/ahead.js';
import { resolveGrid } from '../field/grid.js';
import { resolveLayout } from '../gpu/clipmap/layout.js';
import { planLevels } from '../gpu/clipmap/plans.js';
import { InputError } from '../errors.js';
import { checkMesh } from '../mesh/mesh.js';
import { areaOf } from '../mesh/info.js';
import { edgeForFaces } from '../mesh/target-edge.js';
import { requireMeshable } from '../mesh/refusals.js';
import { limits } from '../recipe/limits.js';
import { requireDrawable } from '../render/grid/scene.js';
import { flightSize } from './flight-subject.js';
import { viewsOf, type State } from './state.js';

/** About how many triangles a mesh is first cut into. */
const [FEW_FACES, MANY_FACES] = [30_000, 800_000];

/** Throws an InputError for a terrain or a moment that could not be shown. */
export function requireShowable(state: State): void {
  const { field, mesh, flying, moment } = state;
  if (!(Math.abs(moment) <= limits.largest))
    throw new InputError(`time is ${moment}. Give seconds within ±${limits.largest.toExponential()}.`);
  if (mesh) {
    requireMeshable(field.recipe);
    if (mesh.targetEdge === undefined || mesh.targetEdge >= 0) return;
    throw new InputError(`The target edge is ${mesh.targetEdge}. Give a length, or 0 to leave the mesh as it is.`);
  }
  requireDrawable(field.recipe.grid.size);
  generateGrid(field, { time: moment, window: { column: 0, row: 0, columns: 1, rows: 1 } });
  if (flying) planLevels(field, resolveLayout(field, { size: flightSize(state) }));
  else if (bytesFor(wantedBy(field, resolveGrid(field))) > MOST_ROOM_BYTES)
    throw new InputError(
      'The erosion under so large a grid is more than can be drawn. Draw a smaller size, or give it a longer "cell", ' +
        'and bake the large one.',
    );
}

/** Fills in what follows from the rest of a state, and drops what no longer applies. */
export function settled(state: State): State {
  const { adapter, view } = state;
  let { mesh } = state;
  // The edge that the adapter decides is written into the state, so that a link gives the same mesh on any machine.
  if (mesh && mesh.targetEdge === undefined && adapter !== 'starting') {
    const faces = adapter === 'hardware' ? MANY_FACES : FEW_FACES;
    mesh = { ...mesh, targetEdge: edgeForFaces(areaOf(checkMesh(mesh.model)), faces) };
  }
  const flying = state.flying && !mesh;
  return {
    ...state,
    mesh,
    flying,
    cruising: state.cruising && flying,
    view: viewsOf({ mesh, flying, adapter }).includes(view) ? view : 'lit',
    time: state.playing ? state.time : state.moment,
    subdivided: mesh && state.subdivided,
    refined: state.field.erosions.length > 0 ? state.refined : undefined,
  };
}
