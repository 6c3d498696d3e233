import type { Banded } from '../sources/source.js';

/**
 * Turns the ground beneath it into new ground, height by height. `weight` is the gate's share of its fine part, from 0
 * to 1.
 */
export interface Operator {
  /** Names its file in shaders/operators. */
  readonly kind: string;
  /** The largest |result| for heights within ± `bound`, at any weight. */
  bound(bound: number): number;
  /** The most by which it can magnify an error. */
  errorGain(weight: number): number;
  /** The definition, in plain float64. */
  at(height: number, weight: number): number;
  /** Replaces each height, faster than a loop over `at`. */
  apply?(heights: Float64Array, weight: number): void;
  /** What its shader reads with `operand`. */
  readonly operands: readonly number[];
}

/** An operator with the band of its fine part, or Infinity if it has none. Its amplitude is the weight. */
export interface Operation extends Banded {
  readonly operator: Operator;
}

/** Puts each height through an operation that the gate has weighed. */
export function applyOperation({ operator, amplitude }: Operation, heights: Float64Array): void {
  if (operator.apply) operator.apply(heights, amplitude);
  else for (let n = 0; n < heights.length; n++) heights[n] = operator.at(heights[n], amplitude);
}
