// A field's silhouette: heights that are only looked at. Their slopes come from elsewhere, so they can carry noise up to
// the limit of their samples, and keep their peaks.
import type { Field } from '../../field/field.js';
import type { FieldLayer } from '../../field/formula.js';
import type { Gate } from '../../field/gate.js';
import type { Term } from '../../sources/source.js';

export const SILHOUETTE_GATE: Gate = { nyquist: 2, fade: 1 };

/** Most of an octave's power lies at wavelengths longer than this many of its cells. */
const CELLS_PER_WAVE = 1.5;

/** Noise is judged by its lattice alone, with no allowance for the creases of folds and warps. */
function judgedByLattice(term: Term): Term {
  const { noise, rates } = term.source;
  return noise ? { ...term, band: CELLS_PER_WAVE / Math.max(...rates.map(Math.abs)) } : term;
}

/** The same land and recipe, under another gate. */
export function withGate(field: Field, gate: Gate): Field {
  return { ...field, recipe: { ...field.recipe, gate } };
}

export function silhouetteOf(field: Field): Field {
  const each = <Layer extends FieldLayer>(layer: Layer): Layer => ({
    ...layer,
    terms: layer.terms.map(judgedByLattice),
  });
  const stages = field.stages.map((stage) => ({
    ...stage,
    layers: stage.layers.map(each),
    overlays: stage.overlays.map(each),
  }));
  return { ...withGate(field, SILHOUETTE_GATE), stages };
}
