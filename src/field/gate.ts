import type { FieldLayer, Term } from './field.js';

export interface Gate {
  /** Edges per wavelength below which a term is left out. */
  readonly nyquist: number;
  /** Further edges per wavelength over which it comes in. */
  readonly fade: number;
}

/** Mean length of the six edges at a grid vertex, four straight and two diagonal, in spacings. */
export const EDGE_PER_SPACING = (4 + 2 * Math.SQRT2) / 6;

/** Share of a wavelength that a mesh with this edge length can carry: 0 where it would alias, 1 where it is resolved. */
export function bandGate(wavelength: number, edge: number, gate: Gate | false): number {
  if (!gate) return 1;
  const excess = wavelength / edge - gate.nyquist;
  if (excess >= gate.fade) return 1;
  return excess > 0 ? excess / gate.fade : 0;
}

/** The layers as geometry with this edge carries them: amplitudes scaled by the gate, and silent terms dropped. */
export function gateLayers(layers: readonly FieldLayer[], edge: number, gate: Gate | false): FieldLayer[] {
  const gated = <T extends Term>(term: T, scale: number): T => ({
    ...term,
    amplitude: term.amplitude * bandGate(term.wavelength, edge, gate) * scale,
  });
  return layers
    .map(({ terms, mask }): FieldLayer => {
      const live = mask && { middle: mask.middle, term: gated(mask.term, 1) };
      const flat = live?.term.amplitude === 0;
      return {
        terms: terms.map((term) => gated(term, flat ? live.middle : 1)).filter((term) => term.amplitude !== 0),
        mask: flat ? undefined : live,
      };
    })
    .filter(({ terms }) => terms.length > 0);
}
