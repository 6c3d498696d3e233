// Applies overlays to a band of rows, each only to the rectangles of vertices that it can reach.
import type { PlannedOverlay } from '../field/plan.js';
import { regionOf } from '../field/regions.js';
import { boxesIn, type Box } from '../sources/region.js';

/** Columns or rows, up to but not including the second. */
type Span = readonly [first: number, end: number];

/** Applies one overlay to the vertices of some columns and rows, which are no more than a tile. */
export type TileWork = (overlay: PlannedOverlay, columns: Span, rows: Span) => void;

/** How many of the rising values are below this one. */
function countBelow(values: Float64Array, value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Rectangles that cover the boxes and do not overlap, since a vertex must be changed only once. */
function rectanglesOf(boxes: readonly Box[], xs: Float64Array, zs: Float64Array): { columns: Span; rows: Span }[] {
  const found: { columns: Span; rows: Span }[] = [];
  for (const [west, north, east, south] of boxes.toSorted((a, b) => a[0] - b[0])) {
    const columns = [countBelow(xs, west), countBelow(xs, east)] as const;
    const rows = [countBelow(zs, north), countBelow(zs, south)] as const;
    const last = found.at(-1);
    if (!last || columns[0] >= last.columns[1]) found.push({ columns, rows });
    else {
      last.columns = [last.columns[0], Math.max(last.columns[1], columns[1])];
      last.rows = [Math.min(last.rows[0], rows[0]), Math.max(last.rows[1], rows[1])];
    }
  }
  return found.filter(({ rows }) => rows[1] > rows[0]);
}

/** Gives what covers one band, whose rows must rise as the columns `xs` do. A tile is `side` columns wide at most. */
export function overlayCover(
  overlays: readonly PlannedOverlay[],
  { xs, side, period }: { xs: Float64Array; side: number; period?: number },
): (zs: Float64Array, work: TileWork) => void {
  const regions = overlays.map((overlay) => regionOf(overlay, 'gated'));
  return (zs, work) => {
    const band: Box = [xs[0], zs[0], xs[xs.length - 1], zs[zs.length - 1]];
    for (const [index, overlay] of overlays.entries()) {
      const region = regions[index];
      const boxes = region ? boxesIn(region, band, period) : [[-Infinity, -Infinity, Infinity, Infinity] as const];
      if (boxes.length === 0) continue;
      for (const { columns, rows } of rectanglesOf(boxes, xs, zs))
        for (let left = columns[0]; left < columns[1]; left += side)
          work(overlay, [left, Math.min(left + side, columns[1])], rows);
    }
  };
}
