// What a recipe expands to. Every evaluator works on this alone.
import type { Operation } from '../operators/operator.js';
import type { Banded, Term } from '../sources/source.js';

/** The factor `middle + term`. With a `step`, the term's signal first goes through a smooth step from −1 to 1. */
export interface Mask {
  readonly middle: number;
  readonly term: Term;
  readonly step?: { readonly threshold: number; readonly softness: number };
}

/** The sum of the terms, times the mask. */
export interface FieldLayer {
  readonly terms: readonly Term[];
  readonly mask?: Mask;
  /** Terms that move the point at which the others are sampled: the first along x, the next along z, and so on. */
  readonly warp?: readonly Term[];
  /** Each term is divided by 1 + damping · |s|², where s sums the slopes, per cell, of those before it. */
  readonly damping?: number;
}

/** Adds some layers to the ground beneath it, and may then put the result through an operation. */
export interface Stage {
  readonly layers: readonly FieldLayer[];
  readonly operation?: Operation;
}

/** Stages in order, starting from level ground at 0. There is at least one. */
export interface Formula {
  readonly stages: readonly Stage[];
}

export function layersOf({ stages }: Formula): FieldLayer[] {
  return stages.flatMap(({ layers }) => layers);
}

/** A layer's terms in the order that they are evaluated. */
export function allTerms({ warp = [], terms, mask }: FieldLayer): Term[] {
  return [...warp, ...terms, ...(mask ? [mask.term] : [])];
}

export function isMoving(layers: readonly FieldLayer[]): boolean {
  return layers.some((layer) => allTerms(layer).some(({ source }) => source.moving));
}

export function termsBound(terms: readonly Term[]): number {
  return terms.reduce((sum, { amplitude, source }) => sum + Math.abs(amplitude) * source.peak, 0);
}

export function maskBound(mask: Mask | undefined): number {
  return mask ? Math.abs(mask.middle) + Math.abs(mask.term.amplitude) : 1;
}

/** For each stage, the largest |height| before its operation and after it. */
export function stageBounds({ stages }: Formula): Record<'summed' | 'result', number>[] {
  let result = 0;
  return stages.map(({ layers, operation }) => {
    const summed = layers.reduce((sum, { terms, mask }) => sum + termsBound(terms) * maskBound(mask), result);
    result = operation ? operation.operator.bound(summed) : summed;
    return { summed, result };
  });
}

/** The audible terms, from the longest band to the shortest. A damped layer is in this order already. */
export function coarseFirst<T extends Banded>(terms: readonly T[]): T[] {
  return terms.filter(({ amplitude }) => amplitude !== 0).sort((a, b) => (a.band === b.band ? 0 : b.band - a.band));
}
