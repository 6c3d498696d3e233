// What a recipe expands to. Every evaluator works on this alone.
import type { Operation } from '../operators/operator.js';
import type { Blend } from '../recipe/layer-keys.js';
import type { Mask } from '../sources/mask.js';
import type { Region } from '../sources/region.js';
import type { Banded, Source, Term } from '../sources/source.js';

/** The sum of the terms, times the mask. */
export interface FieldLayer {
  readonly terms: readonly Term[];
  readonly mask?: Mask;
  /** Terms that move the point at which the others are sampled: the first along x, the next along z, and so on. */
  readonly warp?: readonly Term[];
  /** Each term is divided by 1 + damping · |s|², where s sums the slopes, per cell, of those before it. */
  readonly damping?: number;
}

/**
 * A layer that must keep its turn, or that has a place. With m the product of its masks, the ground becomes
 * (1 − m) · ground + m · blend(ground, value). Its value is the sum of its terms, or its operation on the ground.
 */
export interface Overlay extends FieldLayer {
  readonly mask?: undefined;
  readonly masks: readonly Mask[];
  readonly blend: Blend;
  readonly operation?: Operation;
  /** Outside this its terms are 0, before the warp. */
  readonly support?: Region;
}

/** Adds some layers to the ground beneath it, applies its overlays in order, and may end with an operation. */
export interface Stage {
  readonly layers: readonly FieldLayer[];
  readonly overlays: readonly Overlay[];
  readonly operation?: Operation;
}

/** Stages in order, starting from level ground at 0. There is at least one. */
export interface Formula {
  readonly stages: readonly Stage[];
  /** The land repeats over this, and so does each region. */
  readonly period?: number;
}

/** All its layers and overlays, in order. */
export function layersOf({ stages }: Formula): FieldLayer[] {
  return stages.flatMap(({ layers, overlays }) => [...layers, ...overlays]);
}

export function isOverlay(layer: FieldLayer): layer is Overlay {
  return 'blend' in layer;
}

export function allMasks(layer: FieldLayer): readonly Mask[] {
  return isOverlay(layer) ? layer.masks : layer.mask ? [layer.mask] : [];
}

/** The sources of the masks that read lattices, each once. */
export function measuredMasks(formula: Formula): Source[] {
  const sources = layersOf(formula).flatMap((layer) => allMasks(layer).map(({ term }) => term.source));
  return [...new Set(sources)].filter(({ lattices }) => lattices);
}

/** Whether what an overlay does depends on the height beneath it. */
export function readsGround({ blend, operation, masks }: Overlay): boolean {
  return blend !== 'add' || operation !== undefined || masks.some(({ ofGround }) => ofGround);
}

export function blended(blend: Blend, ground: number, value: number): number {
  if (blend === 'add') return ground + value;
  if (blend === 'multiply') return ground * value;
  return blend === 'replace' ? value : Math[blend](ground, value);
}

/** How far a layer's warp can move a point, along x and along z. */
export function warpReach({ warp = [] }: FieldLayer): [number, number] {
  const along = (axis: number): number => termsBound(warp.filter((_, index) => index % 2 === axis));
  return [along(0), along(1)];
}

/** A layer's terms in the order that they are evaluated. */
export function allTerms(layer: FieldLayer): Term[] {
  return [...(layer.warp ?? []), ...layer.terms, ...allMasks(layer).map(({ term }) => term)];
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

/** The terms that have any amplitude, from the longest band to the shortest. A damped layer is in this order already. */
export function coarseFirst<T extends Banded>(terms: readonly T[]): T[] {
  return terms.filter(({ amplitude }) => amplitude !== 0).sort((a, b) => (a.band === b.band ? 0 : b.band - a.band));
}
