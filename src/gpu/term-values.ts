// The members of Term, Layer and Stage in shaders/field/terms.wgsl. `unit` is the length of one index step.
import { allTerms, type FieldLayer } from '../field/formula.js';
import type { Operation } from '../operators/operator.js';
import type { Mask } from '../sources/mask.js';
import type { Term } from '../sources/source.js';
import { NO_PLANE } from './constants.js';
import type { Lookups } from './lookups.js';
import type { Values } from './records.js';
import { kindNumbers } from './shaders.js';

const WORD = 2 ** 32;

/** 32.32 fixed point, rounded down, and what is left in units of the last bit. Both words wrap when they are stored. */
export function toFixed(values: readonly number[]): Record<'cells' | 'fractions' | 'rests', number[]> {
  const fractions = values.map((value) => Math.floor(value * WORD));
  return {
    cells: fractions.map((bits) => Math.floor(bits / WORD)),
    fractions,
    rests: values.map((value, lane) => value * WORD - fractions[lane]),
  };
}

export function termValues({ source, amplitude, band }: Term, unit: number, lookups: Lookups): Values {
  const bounded = (step: number): number => Math.min(Math.max(step, -WORD), WORD);
  const { rates, rateY = 0 } = source;
  const steps = [rates[0], rates[3], rates[1], rates[2]].map((rate) => rate * unit);
  const { cells, fractions, rests } = toFixed(steps);
  const y = toFixed([0, 0, 0, rateY * unit]);
  return {
    stepCell: cells,
    stepFraction: fractions,
    stepRest: rests,
    step: steps.map(bounded),
    cell: y.cells,
    fraction: y.fractions,
    restY: y.rests[3],
    stepY: bounded(rateY * unit),
    words: source.words?.((list) => lookups.store(list)) ?? [],
    source: kindNumbers.SOURCE[source.kind.name],
    amplitude,
    band: inSteps(band, unit),
    whole: (source.whole ?? 0) / unit,
    finest: inSteps(source.finest ?? Infinity, unit),
  };
}

function inSteps(band: number, unit: number): number {
  return Math.min(band / unit, 2 ** 60);
}

/** The members that a Layer has for its one mask, and a Term for an overlay's. */
function maskValues({ middle, term, step }: Mask): Values {
  const rest = term.source.rest ?? 0;
  return {
    faded: middle + term.amplitude * rest,
    rest,
    threshold: step?.threshold ?? 0,
    softness: step?.softness ?? 0,
  };
}

export function overlayMaskValues(mask: Mask, unit: number): Values {
  const { term, step, ofGround = false, warped = false } = mask;
  const rate = (step?.rate ?? 1 / term.band) * unit;
  return { ...maskValues(mask), upper: step?.upper ?? 1e18, rate, ofGround, warped };
}

export function operationValues(operation: Operation | undefined, unit: number, lookups: Lookups): Values {
  if (!operation) return {};
  return {
    operation: kindNumbers.OPERATOR[operation.operator.kind],
    operands: lookups.store(Float32Array.from(operation.operator.operands)),
    weight: operation.amplitude,
    band: inSteps(operation.band, unit),
  };
}

export function layerValues(layer: FieldLayer, first: number): Values {
  const { terms, mask, warp = [], damping = 0 } = layer;
  return {
    warp: first - warp.length,
    first,
    end: first + terms.length,
    maskEnd: first - warp.length + allTerms(layer).length,
    ...(mask ? maskValues(mask) : { faded: 1 }),
    damping,
    plane: NO_PLANE,
  };
}
