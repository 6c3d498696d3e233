// What the gate keeps out of a grid, in words for the user.
import type { Field } from './field.js';
import { bandGate } from './gate.js';
import { resolveGrid } from './grid.js';
import { allTerms, coarseFirst, layersOf } from './formula.js';
import { formatFigure } from '../format.js';
import { limits } from '../recipe/limits.js';
import { formatSize, type GridSize } from '../recipe/overrides.js';

export interface Gated {
  /** Those of waves, octaves, masks and warps that are not kept whole, the coarsest first. */
  readonly wavelengths: { wavelength: number; kept: number }[];
  /** The smallest size that keeps them all, if a grid can be so large. */
  readonly size?: GridSize;
}

/** `detail` is the number of samples to each cell. */
export function gatedBy(field: Field, detail: number): Gated {
  const { columns, rows, edge, gate } = resolveGrid(field);
  const terms = coarseFirst(layersOf(field).flatMap(allTerms))
    .map(({ source: { wavelength }, band }) => ({ wavelength, band, kept: bandGate(band, edge / detail, gate) }))
    .filter(({ kept }) => kept < 1);
  if (!gate || terms.length === 0) return { wavelengths: [] };
  const finer = ((edge / detail) * (gate.nyquist + gate.fade)) / terms[terms.length - 1].band;
  const [across, down] = [columns, rows].map((side) => Math.floor((side - 1) * finer) + 2);
  // A warp has each of its octaves twice, for x and for z.
  const distinct = new Map(terms.map(({ wavelength, kept }) => [`${wavelength} ${kept}`, { wavelength, kept }]));
  return {
    wavelengths: [...distinct.values()],
    size: Math.max(across, down) > limits.gridSide ? undefined : across === down ? across : [across, down],
  };
}

export function listWavelengths(part: Gated['wavelengths']): string {
  const figures = part
    .map(({ wavelength }) => wavelength)
    .sort((a, b) => b - a)
    .map((each) => formatFigure(each));
  return figures.length === 1
    ? `the wavelength ${figures[0]}`
    : `${figures.length} wavelengths, from ${figures[0]} to ${figures.at(-1)}`;
}

/** For an export, which has no shading to carry the rest. `otherMend` stands in place of the advice on `size`. */
export function describeGated({ wavelengths, size }: Gated, otherMend?: string): string {
  const [dropped, weakened] = [true, false].map((none) => wavelengths.filter(({ kept }) => (kept === 0) === none));
  const effects = [
    ...(dropped.length > 0 ? [`leaves out ${listWavelengths(dropped)}`] : []),
    ...(weakened.length > 0 ? [`weakens ${listWavelengths(weakened)}`] : []),
  ];
  const mend = size ? `A --size of ${formatSize(size)} or more` : 'Only a smaller --extent';
  return `The grid is too coarse for some detail: the gate ${effects.join(', and ')}. ${otherMend ?? mend} keeps all of it.`;
}
