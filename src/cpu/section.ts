// The field along a line, taken apart into its waves and octaves.
import type { Field } from '../field/field.js';
import { allMasks, allTerms, layersOf } from '../field/formula.js';
import { gated, gatedSoftness, type EdgeGate } from '../field/gate.js';
import type { Banded } from '../sources/source.js';
import { fieldAt } from './reference.js';

export type Line = Record<'from' | 'to', readonly [x: number, z: number]>;

export interface Section {
  /** Along the line. */
  distances: number[];
  /**
   * What each wave or octave adds, with its mask, warp and damping. `amplitude` is what the gate leaves of the stated
   * one. A layer's offset has an infinite wavelength.
   */
  terms: { wavelength: number; amplitude: number; heights: number[] }[];
  /** The terms added up. */
  sum: number[];
  /** The ground itself: the terms, and each stage's operation in its turn. */
  heights: number[];
}

/** How to sample a line so that nothing on it aliases. */
export interface Sampling extends EdgeGate {
  readonly count: number;
  /** Wavelengths that the grid has, and that are left out or weakened because the line is too long for them. */
  readonly tooFine: number[];
  /** Whether terraces or the edge of a mask are softened for the same reason. */
  readonly softened: boolean;
}

/** Samples to a wavelength. A polyline misses a sine's peak by 8% at the first, and by 30% at the second. */
const [GOOD_DENSITY, LEAST_DENSITY] = [8, 4];

/** The first keeps long waves smooth, and the second a chart quick to draw. */
const [FEWEST_SAMPLES, MOST_SAMPLES] = [512, 16384];

/** Samples × terms, to keep the page responsive. */
const MOST_EVALUATIONS = 2 ** 19;

/** The point at a share of the way along a line. */
export function pointOn({ from, to }: Line, share: number): [x: number, z: number] {
  return [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])];
}

function lengthOf({ from, to }: Line): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** Enough samples for the finest thing that the grid carries. Where that takes too many, the gate is made stricter. */
export function samplingFor(field: Field, { edge, gate }: EdgeGate, line: Line): Sampling {
  const isKept = (part: Banded): boolean => gated(part, edge, gate).amplitude !== 0;
  const layers = layersOf(field);
  const terms = layers.flatMap(allTerms).filter(isKept);
  const operations = field.stages.flatMap(({ operation }) => (operation && isKept(operation) ? [operation] : []));
  const steps = layers
    .flatMap(allMasks)
    .flatMap((mask) =>
      mask.step && mask.step.rate !== 0 && isKept(mask.term)
        ? [(2 * gatedSoftness(mask, edge, gate)) / (mask.step.rate ?? 1 / mask.term.band)]
        : [],
    );
  // A height map has no band, since it filters itself. It holds wavelengths down to two of its cells, or of the grid's.
  const mapped = terms.flatMap(({ source }) => (source.pyramid ? [Math.max(source.wavelength, 2 * edge)] : []));
  const finest = Math.min(...[...terms, ...operations].map(({ band }) => band), ...steps, ...mapped);

  const length = lengthOf(line);
  const affordable = Math.min(MOST_SAMPLES, Math.floor(MOST_EVALUATIONS / terms.length));
  const count = Math.max(FEWEST_SAMPLES, Math.min(affordable, Math.ceil((GOOD_DENSITY * length) / finest) + 1));
  const shortest = (LEAST_DENSITY * length) / (count - 1);
  if (!(finest < shortest)) return { edge, gate, count, tooFine: [], softened: false };

  // With an edge of 1 the gate is in lengths. What the grid's own gate keeps whole stays so, where the samples allow.
  const whole = gate ? (gate.nyquist + gate.fade) * edge : 0;
  const nyquist = Math.max(shortest, gate ? gate.nyquist * edge : 0);
  const stricter = { nyquist, fade: Math.max(0, whole - nyquist) };
  const loses = ({ band }: Banded): boolean => band < Math.max(nyquist, whole);
  return {
    edge: 1,
    gate: stricter,
    count,
    tooFine: [...new Set(terms.filter(loses).map(({ source }) => source.wavelength))],
    softened: operations.some(loses) || [...steps, ...mapped].some((width) => width < shortest),
  };
}

/** The field at `count` even steps along a line, as a grid with this edge and gate carries it. */
export function sectionOf(field: Field, { edge, gate }: EdgeGate, line: Line, count: number, time: number): Section {
  const terms = layersOf(field).flatMap(({ terms }) =>
    terms.map((term) => ({
      wavelength: term.source.wavelength,
      amplitude: gated(term, edge, gate).amplitude,
      heights: new Array<number>(count),
    })),
  );
  const section: Section = { distances: [], terms, sum: [], heights: [] };
  for (let index = 0; index < count; index++) {
    const share = index / (count - 1);
    const [x, z] = pointOn(line, share);
    const parts: number[] = [];
    section.distances.push(share * lengthOf(line));
    section.heights.push(fieldAt(field, x, 0, z, time, edge, gate, parts));
    section.sum.push(parts.reduce((sum, part) => sum + part, 0));
    parts.forEach((part, term) => (terms[term].heights[index] = part));
  }
  return section;
}
