// What a recipe's layers expand to. Every evaluator works on these alone.
import type { Lattice, Vec3 } from '../noise/lattice.js';
import { noises } from '../noise/registry.js';
import type { Octave, Wave } from '../recipe/layers/kind.js';

/** Anything that the gate weighs. */
export interface Banded {
  readonly amplitude: number;
  /** The wavelength that the gate judges by: the stated one, shortened for folding, stretch and warp. */
  readonly band: number;
}

/** A linear map of (x, z), row by row. */
export type Frame = readonly [number, number, number, number];

export interface WaveTerm extends Wave, Banded {
  readonly kind: 'wave';
  readonly wavelength: number;
}

export interface OctaveTerm extends Octave, Banded {
  readonly kind: 'octave';
  readonly lattice: Lattice;
  /** In cells. */
  readonly offset: Vec3;
  /** Takes (x, z) to the lattice's own axes. */
  readonly frame?: Frame;
  /** The noise n becomes fold · (|n| − the mean of |n|): 1 billows, −1 makes ridges. */
  readonly fold?: 1 | -1;
}

/** 1 − distance / wavelength, about a centre in x and z. */
export interface ConeTerm extends Banded {
  readonly kind: 'cone';
  readonly wavelength: number;
  readonly center: readonly [number, number];
}

export type Term = WaveTerm | OctaveTerm;

/** The factor `middle + term`. With a `step`, the term's signal first goes through a smooth step from −1 to 1. */
export interface Mask {
  readonly middle: number;
  readonly term: OctaveTerm | ConeTerm;
  readonly step?: { readonly threshold: number; readonly softness: number };
}

/** The sum of the terms, times the mask. */
export interface FieldLayer {
  readonly terms: readonly Term[];
  readonly mask?: Mask;
  /** Octaves that move the point at which the terms are sampled: the first along x, the next along z, and so on. */
  readonly warp?: readonly OctaveTerm[];
  /** Each octave is divided by 1 + damping · |s|², where s sums the slopes, per cell, of those before it. */
  readonly damping?: number;
}

export function toWave(wave: Wave): WaveTerm {
  const wavelength = 1 / Math.hypot(...wave.frequency);
  return { kind: 'wave', ...wave, wavelength, band: wavelength };
}

/** `index` is the octave's place in its layer, which picks its lattice and offset. */
export function toOctave(octave: Octave, seed: number, index: number): OctaveTerm {
  const noise = noises[octave.noise];
  return {
    kind: 'octave',
    ...octave,
    band: octave.wavelength,
    lattice: noise.lattice(seed, index),
    offset: noise.offset(index),
  };
}

/** A layer's terms in the order that they are evaluated. */
export function allTerms({ warp = [], terms, mask }: FieldLayer): (Term | ConeTerm)[] {
  return [...warp, ...terms, ...(mask ? [mask.term] : [])];
}

/** Whether a term is a short sum of (a function of x) × (a function of z). */
function isSeparable(term: Term | ConeTerm): term is Term {
  return term.kind === 'wave' || (term.kind === 'octave' && !term.frame && !term.fold);
}

/** Whether a layer is a plain sum of separable terms, under at most a plain mask. */
export function isPlain(layer: FieldLayer): layer is FieldLayer & { mask?: { term: OctaveTerm } } {
  return !layer.warp && !layer.damping && !layer.mask?.step && allTerms(layer).every(isSeparable);
}

export function termsBound(terms: readonly Term[]): number {
  return terms.reduce(
    (sum, term) => sum + Math.abs(term.amplitude) * (term.kind === 'wave' ? 1 : noises[term.noise].peak),
    0,
  );
}

export function maskBound(mask: Mask | undefined): number {
  return mask ? Math.abs(mask.middle) + Math.abs(mask.term.amplitude) : 1;
}

/** The largest |sum| of the layers, before any curve. */
export function layersBound(layers: readonly FieldLayer[]): number {
  return layers.reduce((sum, { terms, mask }) => sum + termsBound(terms) * maskBound(mask), 0);
}

/** The audible terms, from the longest band to the shortest. A damped layer is in this order already. */
export function coarseFirst<T extends Banded>(terms: readonly T[]): T[] {
  return terms.filter(({ amplitude }) => amplitude !== 0).sort((a, b) => (a.band === b.band ? 0 : b.band - a.band));
}
