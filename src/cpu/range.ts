import { wantedBy, type Wanted } from '../field/ahead.js';
import { isAnimated, type Field } from '../field/field.js';
import { resolveGrid, type GridOptions } from '../field/grid.js';
import { shrunkSize } from '../recipe/overrides.js';
import { generateGrid } from './generate-grid.js';

export type Range = readonly [low: number, high: number];

const ESTIMATE_SIDE = 96;

/** Far enough apart that an animation shows different faces, and uneven so that none is in step with a wave. */
const ESTIMATE_TIMES = [0, 7.3, 41.9];

/** The range of every `stride`th value, from `first`. */
export function rangeOf(values: ArrayLike<number>, first = 0, stride = 1): Range {
  let low = Infinity;
  let high = -Infinity;
  for (let at = first; at < values.length; at += stride) {
    const value = values[at];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/** The grid that `estimateRange` samples. It has the same terms as the full one, although it is too coarse for them. */
function estimateGrid(field: Field, options: Pick<GridOptions, 'size'> = {}): GridOptions {
  const { columns, rows, gate } = resolveGrid(field, options);
  const size = shrunkSize([columns, rows], ESTIMATE_SIDE);
  const stride = (columns - 1) / (size[0] - 1);
  return { size, gate: gate && { nyquist: gate.nyquist / stride, fade: gate.fade / stride } };
}

/** The erosion that `estimateRange` reads. */
export function wantedForRange(field: Field): Wanted[] {
  return wantedBy(field, resolveGrid(field, estimateGrid(field)));
}

/**
 * The heights that a grid really reaches, estimated from a coarse sample. The amplitude bound is several times wider,
 * and each frame's exact range would make the colours of an animation pulse.
 */
export function estimateRange(field: Field, options: Pick<GridOptions, 'size'> = {}): Range {
  const grid = estimateGrid(field, options);
  const times = isAnimated(field) ? ESTIMATE_TIMES : [0];
  return rangeOf(times.flatMap((time) => rangeOf(generateGrid(field, { ...grid, time }).heights)));
}
