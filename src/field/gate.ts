import type { Mask } from '../sources/mask.js';
import type { Banded, Source, Term } from '../sources/source.js';
import type { FieldLayer, Formula, Overlay } from './formula.js';

export interface Gate {
  /** Edges per wavelength below which a term is left out. */
  readonly nyquist: number;
  /** Further edges per wavelength over which it comes in. */
  readonly fade: number;
}

/** A gate, and the length of the mesh's edges that it judges by. */
export interface EdgeGate {
  readonly edge: number;
  readonly gate: Gate | false;
}

/** For what must not follow the recipe's own gate, such as the ground under a path or a mask. */
export const FIXED_GATE: Gate = { nyquist: 2, fade: 1 };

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
export function shortestWhole(edge: number, gate: Gate | false): number {
  return gate ? (gate.nyquist + gate.fade) * edge : 0;
}

/** A mask's step is widened where it would be sharper than the geometry can carry. */
export function gatedSoftness({ term, step }: Mask, edge: number, gate: Gate | false): number {
  const whole = shortestWhole(edge, gate);
  return Math.max(step?.softness ?? 0, (step?.rate === undefined ? whole / term.band : whole * step.rate) / 2);
}

/** The wavelength below which a mesh begins to lack some of a term. */
export function finestOf({ band, source }: Term): number {
  return Math.min(band, source.finest ?? Infinity);
}

/** Point queries and a clipmap's levels ask for a few edge lengths over and over. */
const MOST_FILTERINGS = 32;

const filterings = new WeakMap<Source, Map<string, Source>>();
const lastFiltered = new WeakMap<Source, { whole: number; edge: number; source: Source }>();

/** A source as a mesh with this edge carries it. Most are the same on every mesh. */
export function filtered(source: Source, edge: number, gate: Gate | false): Source {
  if (!source.filtered) return source;
  const whole = shortestWhole(edge, gate);
  const last = lastFiltered.get(source);
  if (last?.whole === whole && last.edge === edge) return last.source;
  const known = filterings.get(source) ?? new Map<string, Source>();
  const result = known.get(`${whole} ${edge}`) ?? source.filtered({ whole, edge });
  if (known.size >= MOST_FILTERINGS) known.clear();
  filterings.set(source, known.set(`${whole} ${edge}`, result));
  lastFiltered.set(source, { whole, edge, source: result });
  return result;
}

export function gated<T extends Banded>(part: T, edge: number, gate: Gate | false): T {
  return { ...part, amplitude: part.amplitude * bandGate(part.band, edge, gate) };
}

function gatedTerm(term: Term, edge: number, gate: Gate | false): Term {
  return { ...gated(term, edge, gate), source: filtered(term.source, edge, gate) };
}

const hasAmplitude = ({ amplitude }: Banded): boolean => amplitude !== 0;

/** What the gate takes from a mask's swing goes to its middle, at the value where its source rests. */
function gateMask(mask: Mask, edge: number, gate: Gate | false): Mask {
  const term = gatedTerm(mask.term, edge, gate);
  return {
    ...mask,
    middle: mask.middle + (mask.term.amplitude - term.amplitude) * (term.source.rest ?? 0),
    term,
    step: mask.step && { ...mask.step, softness: gatedSoftness(mask, edge, gate) },
  };
}

/** A layer as geometry with this edge carries it: amplitudes scaled by the gate, and terms with none dropped. */
export function gateLayer(layer: FieldLayer, edge: number, gate: Gate | false): FieldLayer {
  const mask = layer.mask && gateMask(layer.mask, edge, gate);
  const flat = mask && !hasAmplitude(mask.term);
  const warp = layer.warp?.map((term) => gated(term, edge, gate)).filter(hasAmplitude);
  return {
    ...layer,
    terms: layer.terms
      .map((term) => gatedTerm(flat ? { ...term, amplitude: term.amplitude * mask.middle } : term, edge, gate))
      .filter(hasAmplitude),
    mask: flat ? undefined : mask,
    warp: warp?.length ? warp : undefined,
  };
}

/** The same for an overlay. One that the gate leaves no effect gives nothing. */
export function gateOverlay(overlay: Overlay, edge: number, gate: Gate | false): Overlay | undefined {
  const { terms, warp } = gateLayer(overlay, edge, gate);
  const masks = overlay.masks.map((mask) => gateMask(mask, edge, gate));
  const operation = overlay.operation && gated(overlay.operation, edge, gate);
  const hidden = masks.some(({ middle, term }) => middle === 0 && !hasAmplitude(term));
  const empty = overlay.blend === 'add' && terms.length === 0 && !operation;
  return hidden || empty ? undefined : { ...overlay, terms, warp, masks, operation };
}

export function gateFormula({ stages, period }: Formula, edge: number, gate: Gate | false): Formula {
  return {
    period,
    stages: stages.map(({ layers, overlays, operation }) => ({
      layers: layers.map((layer) => gateLayer(layer, edge, gate)),
      overlays: overlays.flatMap((overlay) => gateOverlay(overlay, edge, gate) ?? []),
      operation: operation && gated(operation, edge, gate),
    })),
  };
}
