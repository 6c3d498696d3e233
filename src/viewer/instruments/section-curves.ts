// Which curves a section's chart draws, and what it says of those that it does not.
import type { Sampling, Section } from '../../cpu/section.js';
import type { Field } from '../../field/field.js';
import { gatedBy, listWavelengths } from '../../field/gated.js';
import { formatFigure } from '../../format.js';

export interface Curve {
  readonly label: string;
  readonly heights: number[];
}

/** More curves than this cannot be told apart. */
const MOST_CURVES = 24;

/** One for each term that the gate keeps. Of too many, the weakest share one, so that the curves always add up to the sum. */
export function curvesOf({ terms, distances }: Section): Curve[] {
  const kept = terms.filter(({ amplitude }) => amplitude !== 0);
  const byStrength = kept.toSorted((a, b) => Math.abs(b.amplitude) - Math.abs(a.amplitude));
  const weakest = kept.length > MOST_CURVES ? byStrength.slice(MOST_CURVES - 1) : [];
  const curves = kept
    .filter((term) => !weakest.includes(term))
    .map(({ wavelength, heights }) => ({
      label: wavelength === Infinity ? 'offset' : `λ ${formatFigure(wavelength)}`,
      heights,
    }));
  if (weakest.length === 0) return curves;
  const heights = distances.map((_, at) => weakest.reduce((sum, term) => sum + term.heights[at], 0));
  return [...curves, { label: `${weakest.length} weakest`, heights }];
}

/** Sentences on what the chart lacks: for want of samples, and because the grid itself has none of it. */
export function describeOmissions(field: Field, { count, tooFine, softened }: Sampling): string[] {
  const gated = gatedBy(field, 1).wavelengths.filter(({ kept }) => kept === 0);
  const losses = [
    ...(tooFine.length > 0
      ? [`leaves out or weakens ${listWavelengths(tooFine.map((wavelength) => ({ wavelength, kept: 0 })))}`]
      : []),
    ...(softened ? ['softens sharp edges'] : []),
  ];
  const samples = `${count.toLocaleString('en')} samples`;
  return [
    ...(losses.length > 0 ? [`With ${samples}, the chart ${losses.join(', and ')}: draw a shorter line.`] : []),
    ...(gated.length > 0 ? [`Too fine for the grid, so not drawn: ${listWavelengths(gated)}.`] : []),
  ];
}
