import type { Formula } from '../../field/field.js';
import { bandGate, gatedSoftness, type Gate } from '../../field/gate.js';
import { allTerms, coarseFirst, type Banded, type FieldLayer } from '../../field/terms.js';
import type { WithLeft } from '../../gpu/term-table.js';

/** No camera gets near enough to resolve a wavelength of less than this share of an edge. */
const FINEST = 2 ** -12;

export interface Detail extends Formula {
  /** The longest wavelength that the gate left anything of, or 0. */
  readonly longest: number;
}

/** What shading must evaluate to find the difference between the whole field and the gated one. */
export function detailOf({ layers, curve }: Formula, edge: number, gate: Gate | false): Detail {
  const split = <T extends Banded>(part: T): WithLeft<T> => {
    const amplitude = part.amplitude * bandGate(part.band, edge, gate);
    return { ...part, amplitude, left: part.band < FINEST * edge ? 0 : part.amplitude - amplitude };
  };
  const hasLeft = (part: WithLeft | undefined): boolean => Boolean(part?.left);
  const needed = layers.map((layer): FieldLayer => {
    const { mask, warp, damping } = layer;
    const terms = coarseFirst(layer.terms).map(split);
    const term = mask && split(mask.term);
    // GatedField terms cancel out of the difference, unless something that differs acts on them.
    const entangled = curve !== undefined || hasLeft(term) || (damping !== undefined && terms.some(hasLeft));
    return {
      terms: terms.filter((each) => hasLeft(each) || (entangled && each.amplitude !== 0)),
      mask: mask &&
        term && { ...mask, term, step: mask.step && { ...mask.step, softness: gatedSoftness(mask, edge, gate) } },
      warp: warp?.map(split),
      damping,
    };
  });
  const kept = needed.filter(({ terms }) => terms.length > 0);
  const terraces = curve?.terraces && split(curve.terraces);
  const longest = Math.max(0, ...[...kept.flatMap(allTerms), terraces].filter(hasLeft).map((part) => part?.band ?? 0));
  return { layers: longest > 0 ? kept : [], curve: curve && { ...curve, terraces }, longest };
}
