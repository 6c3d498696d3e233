import type { Formula } from './field.js';
import type { Banded, FieldLayer, Mask } from './terms.js';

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

/** The shortest wavelength that an edge carries whole. */
function shortestWhole(edge: number, gate: Gate | false): number {
  return gate ? (gate.nyquist + gate.fade) * edge : 0;
}

/** A mask's step is widened where it would be sharper than the geometry can carry. */
export function gatedSoftness({ term, step }: Mask, edge: number, gate: Gate | false): number {
  return Math.max(step?.softness ?? 0, shortestWhole(edge, gate) / term.band / 2);
}

/** A formula as geometry with this edge carries it: amplitudes scaled by the gate, and silent terms dropped. */
export function gateFormula({ layers, curve }: Formula, edge: number, gate: Gate | false): Formula {
  const gated = <T extends Banded>(part: T, scale = 1): T => ({
    ...part,
    amplitude: part.amplitude * bandGate(part.band, edge, gate) * scale,
  });
  const audible = ({ amplitude }: Banded): boolean => amplitude !== 0;
  const gateLayer = ({ terms, mask, warp, damping }: FieldLayer): FieldLayer => {
    const live = mask && {
      ...mask,
      term: gated(mask.term),
      step: mask.step && { ...mask.step, softness: gatedSoftness(mask, edge, gate) },
    };
    const flat = live && !audible(live.term);
    const moves = warp?.map((term) => gated(term)).filter(audible);
    return {
      terms: terms.map((term) => gated(term, flat ? live.middle : 1)).filter(audible),
      mask: flat ? undefined : live,
      warp: moves?.length ? moves : undefined,
      damping,
    };
  };
  return {
    layers: layers.map(gateLayer).filter(({ terms }) => terms.length > 0),
    curve: curve && { ...curve, terraces: curve.terraces && gated(curve.terraces) },
  };
}
