import type { Field } from '../field/field.js';
import { layersOf } from '../field/formula.js';
import type { Grid } from '../field/grid.js';
import { fieldAt } from './reference.js';

export type Line = Record<'from' | 'to', [number, number]>;

export interface Section {
  /** Along the line. */
  distances: number[];
  /** The whole field, through its curve. */
  sum: number[];
  /** What each wave or octave adds, with its mask, warp and damping. */
  terms: { wavelength: number; heights: number[] }[];
}

/** More curves than this cannot be told apart. */
const MOST_TERMS = 24;

/** The field along a line, as a grid with this edge and gate carries it. */
export function sectionOf(
  field: Field,
  { edge, gate }: Pick<Grid, 'edge' | 'gate'>,
  { from, to }: Line,
  count: number,
  time: number,
): Section {
  const shares = Array.from({ length: count }, (_, index) => index / (count - 1));
  const along = (part: Field): number[] =>
    shares.map((share) =>
      fieldAt(part, from[0] + share * (to[0] - from[0]), 0, from[1] + share * (to[1] - from[1]), time, edge, gate),
    );
  const terms = layersOf(field)
    .flatMap((layer) => layer.terms.map((term, index) => ({ layer, term, index })))
    .slice(0, MOST_TERMS)
    .map(({ layer, term, index }) => {
      // A damped octave depends on those before it, so they stay, too faint to add anything.
      const before = layer.damping ? layer.terms.slice(0, index).map((each) => ({ ...each, amplitude: 0 })) : [];
      return {
        wavelength: term.source.wavelength,
        heights: along({ recipe: field.recipe, stages: [{ layers: [{ ...layer, terms: [...before, term] }] }] }),
      };
    });
  return {
    distances: shares.map((share) => share * Math.hypot(to[0] - from[0], to[1] - from[1])),
    sum: along(field),
    terms,
  };
}
