// Square cells about a placed shape's middle. shaders/field/frame.wgsl is the GPU's twin.
import type { Point } from './region.js';
import type { Source } from './source.js';

export interface Frame {
  /** The side of a cell. */
  readonly cell: number;
  /** Cells to a period, or 0 if the land does not repeat. */
  readonly wrap: number;
  /** In cells from the middle of the nearest copy. */
  readonly x: (x: number) => number;
  readonly z: (z: number) => number;
  /** What a source that stands still in this frame states of itself. */
  readonly placing: Pick<Source, 'rates' | 'cellsAt' | 'travel' | 'moving'>;
}

const MOST_CELLS = 2 ** 30;

/** Far from a shape only the fact matters, and the GPU's cell must not wrap. */
export function heldNear(cells: number): number {
  return Math.min(MOST_CELLS, Math.max(-MOST_CELLS, cells));
}

/** With a period, the cell grows or shrinks to fit it a whole number of times. */
export function frameOf(center: Point, wanted: number, period?: number): Frame {
  const wrap = period ? Math.min(MOST_CELLS, Math.max(1, Math.round(period / wanted))) : 0;
  const cell = period ? period / wrap : wanted;
  const along = (middle: number): ((at: number) => number) =>
    period ? (at) => (at - middle - period * Math.round((at - middle) / period)) / cell : (at) => (at - middle) / cell;
  const [x, z] = center.map(along);
  return {
    cell,
    wrap,
    x,
    z,
    placing: {
      rates: [1 / cell, 0, 0, 1 / cell],
      cellsAt: (atX, _, atZ) => [heldNear(x(atX)), 0, heldNear(z(atZ))],
      travel: () => 0,
      moving: false,
    },
  };
}
