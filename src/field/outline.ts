// A field for heights that are only looked at. Its slopes come from elsewhere, so it can carry noise up to the limit of
// its samples, and keep its peaks.
import type { Term } from '../sources/source.js';
import type { Field } from './field.js';
import type { FieldLayer } from './formula.js';
import type { Gate } from './gate.js';

export const OUTLINE_GATE: Gate = { nyquist: 2, fade: 1 };

/** Most of an octave's power lies at wavelengths longer than this many of its cells. */
const CELLS_PER_WAVE = 1.5;

/** Noise is judged by its lattice alone, with no allowance for the creases of folds and warps. */
function outlined(term: Term): Term {
  const { noise, rates } = term.source;
  return noise ? { ...term, band: CELLS_PER_WAVE / Math.max(...rates.map(Math.abs)) } : term;
}

/** The same land and recipe, under another gate. */
export function withGate(field: Field, gate: Gate): Field {
  return { ...field, recipe: { ...field.recipe, gate } };
}

export function outlineOf(field: Field): Field {
  const each = <Layer extends FieldLayer>(layer: Layer): Layer => ({ ...layer, terms: layer.terms.map(outlined) });
  const stages = field.stages.map((stage) => ({
    ...stage,
    layers: stage.layers.map(each),
    overlays: stage.overlays.map(each),
  }));
  return { ...withGate(field, OUTLINE_GATE), stages };
}
