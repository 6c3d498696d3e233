// Which curves a section's chart draws, and what it says of those that it does not.
import type { Sampling, Section } from '../../cpu/section.js';
import type { Field } from '../../field/field.js';
import { layersOf } from '../../field/formula.js';
import { gatedBy, listWavelengths } from '../../field/gated.js';
import { formatFigure } from '../../format.js';

export interface Curve {
  readonly label: string;
  readonly heights: number[];
}

/** More curves than this cannot be told apart. */
const MOST_CURVES = 24;

/** Those that are one shape, and no sum of wavelengths. */
const SHAPES = ['heightmap', 'stamp', 'path', 'level'];

/** For each of a section's terms, the name of its layer if that is a shape. */
export function shapeNames(field: Field): (string | undefined)[] {
  const names = new Map(
    field.recipe.layers.flatMap((layer, index) => {
      const terms = SHAPES.includes(layer.kind) ? (field.expanded[index]?.overlay.terms ?? []) : [];
      const name = layer.name ?? ('source' in layer ? layer.source : undefined) ?? layer.kind;
      return terms.map((term) => [term, `${index + 1}. ${name}`] as const);
    }),
  );
  return layersOf(field).flatMap(({ terms }) => terms.map((term) => names.get(term)));
}

/** Whether some layer does more to the ground beneath than add to it. */
export function hasBlends({ stages }: Field): boolean {
  return stages.some(({ overlays }) => overlays.some(({ blend, operation }) => blend !== 'add' || operation));
}

function totalOf(parts: readonly { heights: number[] }[]): number[] {
  return parts[0].heights.map((_, at) => parts.reduce((sum, { heights }) => sum + heights[at], 0));
}

/**
 * One for each term that the gate keeps, and for each shape that the line crosses. Of too many, the weakest share one, so
 * that the curves always add up to the sum.
 */
export function curvesOf({ terms }: Section, names: readonly (string | undefined)[] = []): Curve[] {
  const all = terms.flatMap(({ wavelength, amplitude, heights }, index) => {
    const name = names[index];
    if (name === undefined) {
      const label = wavelength === Infinity ? 'offset' : `λ ${formatFigure(wavelength)}`;
      return [{ label, heights, strength: Math.abs(amplitude) }];
    }
    if (names.indexOf(name) < index) return [];
    const total = totalOf(terms.filter((_, each) => names[each] === name));
    return [{ label: name, heights: total, strength: total.reduce((most, each) => Math.max(most, Math.abs(each)), 0) }];
  });
  const kept = all.filter(({ strength }) => strength !== 0);
  const byStrength = kept.toSorted((a, b) => b.strength - a.strength);
  const weakest = kept.length > MOST_CURVES ? byStrength.slice(MOST_CURVES - 1) : [];
  const curves = kept.filter((curve) => !weakest.includes(curve)).map(({ label, heights }) => ({ label, heights }));
  return weakest.length === 0 ? curves : [...curves, { label: `${weakest.length} weakest`, heights: totalOf(weakest) }];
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
    ...(hasBlends(field) ? ['Some layers blend and do not add, so the curves do not add up to the height.'] : []),
    ...(losses.length > 0 ? [`With ${samples}, the chart ${losses.join(', and ')}: draw a shorter line.`] : []),
    ...(gated.length > 0 ? [`Too fine for the grid, so not drawn: ${listWavelengths(gated)}.`] : []),
  ];
}
