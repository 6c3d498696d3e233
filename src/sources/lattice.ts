import type { Channel, Erosion } from '../erosion/erosion.js';
import type { NodeWindow } from '../erosion/sheet.js';

/** Values at the nodes of an endless square lattice, which are worked out when they are asked for. */
export interface Lattice {
  /** Node (i, j) lies at (i, j) · cell. */
  readonly cell: number;
  /** Fills `dst` with rows of `columns` nodes, from the node (`left`, `top`), at the scaled time `t`. */
  read(left: number, top: number, columns: number, t: number, dst: Float32Array): Float32Array;
  /** Where they come from, if they are worth computing ahead. */
  readonly eroded?: { readonly erosion: Erosion; readonly level: number };
}

/** The ground beneath a layer at some points and a scaled time, as a grid of this spacing carries it. */
export type Ground = (xs: Float64Array, zs: Float64Array, spacing: number, t: number) => Float64Array;

/** `logFlow` is the logarithm of the flow, to base 10. A cubic through the flow itself would swing below 0 beside a river. */
export type Reading = Channel | 'logFlow';

const ofErosions = new WeakMap<Erosion, Map<string, Lattice>>();

/** Sources that read the same nodes get the same lattice, so that the GPU holds them once. */
export function erodedLattice(erosion: Erosion, level: number, channel: Reading): Lattice {
  const known = ofErosions.get(erosion) ?? new Map<string, Lattice>();
  const lattice = known.get(`${level} ${channel}`) ?? {
    cell: erosion.settings.cell * 2 ** level,
    read(left, top, columns, _, dst) {
      erosion.read(level, channel === 'logFlow' ? 'flow' : channel, left, top, columns, dst);
      for (let at = 0; channel === 'logFlow' && at < dst.length; at++) dst[at] = Math.log10(dst[at]);
      return dst;
    },
    eroded: { erosion, level },
  };
  ofErosions.set(erosion, known.set(`${level} ${channel}`, lattice));
  return lattice;
}

/** Gives the 4 × 4 nodes around a cell, in an array that the next call may overwrite. */
export function nodesAround(lattice: Lattice): (column: number, row: number, t: number) => Float32Array {
  const nodes = new Float32Array(16);
  let [lastColumn, lastRow, lastTime] = [NaN, NaN, NaN];
  return (column, row, t) => {
    if (column !== lastColumn || row !== lastRow || t !== lastTime) lattice.read(column - 1, row - 1, 4, t, nodes);
    lastColumn = column;
    lastRow = row;
    lastTime = t;
    return nodes;
  };
}

/** A cubic reads one node before a point's cell and two after, and one more each way covers rounding. */
const MARGIN = 2;

/** The nodes that are read for ground of this size from this corner. Their number does not depend on the corner. */
export function nodesUnder(
  { cell }: Pick<Lattice, 'cell'>,
  corner: readonly number[],
  size: readonly number[],
): NodeWindow {
  const [left, top] = corner.map((at) => Math.floor(at / cell) - MARGIN);
  const [columns, rows] = size.map((side) => Math.ceil(side / cell) + 2 * MARGIN + 2);
  return { left, top, columns, rows };
}

/** Points are read from one rectangle of nodes if it has no more than this many for each of them. */
const MOST_NODES_EACH = 24;

function spanOf(values: Float64Array, count: number): [start: number, length: number] {
  let low = Infinity;
  let high = -Infinity;
  for (let n = 0; n < count; n++) {
    if (values[n] < low) low = values[n];
    if (values[n] > high) high = values[n];
  }
  return [low, high - low];
}

/** The nodes under the first `count` points, unless the points are so sparse that each had better read its own. */
export function nodesUnderPoints(
  lattice: Lattice,
  xs: Float64Array,
  zs: Float64Array,
  count: number,
): NodeWindow | undefined {
  const [[west, width], [north, depth]] = [xs, zs].map((values) => spanOf(values, count));
  const nodes = nodesUnder(lattice, [west, north], [width, depth]);
  return count > 0 && nodes.columns * nodes.rows <= MOST_NODES_EACH * count ? nodes : undefined;
}
