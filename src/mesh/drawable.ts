// A prepared mesh as a scene draws it: with a vertex for each side of a hard edge.
import type { Mesh } from './mesh.js';
import type { PreparedSurface } from './prepare.js';
import { listRings, packRings, type Rings } from './rings.js';
import { cutAtHardEdges } from './shading.js';
import { copied, copiedAttributes } from './vertex-copies.js';
import { surfaceOf } from './weld.js';

/** The old vertices keep their numbers in `model`, whose attributes fit the rings. */
export function drawable<Input extends Mesh>({
  model,
  sourceEdge,
  weights,
}: { model: Input } & Omit<PreparedSurface<Mesh>, 'model'>): { model: Input; rings: Rings } {
  const cut = model.shading && cutAtHardEdges(model, surfaceOf(model, true));
  if (!cut) return { model, rings: packRings(model, { weld: true, sourceEdge, weights }) };
  const { originals, positions, given } = cut;
  const split = { ...model, positions, indices: given, attributes: copiedAttributes(originals, model) };
  const rings = packRings(split, {
    weld: true,
    sourceEdge: sourceEdge && copied(originals, sourceEdge, 1),
    weights: weights && copied(originals, weights, 1),
  });
  return { model: split, rings: { ...rings, indices: cut.indices, sides: listRings(cut) } };
}
