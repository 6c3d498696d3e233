import type { Banded } from '../sources/source.js';
import type { FieldLayer, Mask } from './formula.js';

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

export function gated<T extends Banded>(part: T, edge: number, gate: Gate | false): T {
  return { ...part, amplitude: part.amplitude * bandGate(part.band, edge, gate) };
}

/** What the gate takes from a mask's swing goes to its middle, at the value where its source rests. */
function gateMask(mask: Mask, edge: number, gate: Gate | false): Mask {
  const term = gated(mask.term, edge, gate);
  return {
    middle: mask.middle + (mask.term.amplitude - term.amplitude) * (term.source.rest ?? 0),
    term,
    step: mask.step && { ...mask.step, softness: gatedSoftness(mask, edge, gate) },
  };
}

/** A layer as geometry with this edge carries it: amplitudes scaled by the gate, and silent terms dropped. */
export function gateLayer(layer: FieldLayer, edge: number, gate: Gate | false): FieldLayer {
  const audible = ({ amplitude }: Banded): boolean => amplitude !== 0;
  const mask = layer.mask && gateMask(layer.mask, edge, gate);
  const flat = mask && !audible(mask.term);
  const warp = layer.warp?.map((term) => gated(term, edge, gate)).filter(audible);
  return {
    ...layer,
    terms: layer.terms
      .map((term) => gated(flat ? { ...term, amplitude: term.amplitude * mask.middle } : term, edge, gate))
      .filter(audible),
    mask: flat ? undefined : mask,
    warp: warp?.length ? warp : undefined,
  };
}
