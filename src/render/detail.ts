import type { FieldLayer, Term } from '../field/field.js';
import { bandGate, type Gate } from '../field/gate.js';
import type { DetailedTerm } from '../gpu/term-table.js';

/** No camera gets near enough to resolve a wavelength of less than this share of an edge. */
const FINEST = 2 ** -12;

/**
 * The layers whose sum is the whole field less the gated one. With S and M for a layer's sum and mask, that is
 * (S − gated S) · M + gated S · (M − gated M). A term's `detail` is the part that fades below the pixel's size.
 */
export function detailLayers(layers: readonly FieldLayer[], edge: number, gate: Gate | false): FieldLayer[] {
  const split = <T extends Term>(term: T, keep: number, leave: number): T => {
    const weight = bandGate(term.wavelength, edge, gate);
    const detail = term.wavelength < FINEST * edge ? 0 : leave * (1 - weight) * term.amplitude;
    return { ...term, amplitude: keep * weight * term.amplitude, detail };
  };
  const audible = ({ amplitude, detail }: DetailedTerm): boolean => amplitude !== 0 || detail !== 0;
  return layers
    .flatMap(({ terms, mask }): FieldLayer[] => {
      const coarseFirst = terms.toSorted((a, b) => b.wavelength - a.wavelength);
      const missing = {
        terms: coarseFirst.map((term) => split(term, 0, 1)).filter(audible),
        mask: mask && { middle: mask.middle, term: split(mask.term, 1, 1) },
      };
      const missingMask = mask && split(mask.term, 0, 1);
      if (!missingMask || !audible(missingMask)) return [missing];
      const carried = coarseFirst.map((term) => split(term, 1, 0)).filter(audible);
      return [missing, { terms: carried, mask: { middle: 0, term: missingMask } }];
    })
    .filter(({ terms }) => terms.length > 0);
}
