import type { Geometry } from './mesh.js';

/** The distinct edges, sorted by their low vertex and then their high one. An edge's number is its place in `highs`. */
export interface Edges {
  /** The edges whose low vertex is v are `starts[v]` up to `starts[v + 1]`. */
  readonly starts: Int32Array;
  readonly highs: Int32Array;
}

/** Longer lists than this are left to the built-in sort, since insertion would be quadratic at the hub of a fan. */
const SHORT_LIST = 24;

function sortRange(values: Int32Array, start: number, end: number): void {
  if (end - start > SHORT_LIST) return void values.subarray(start, end).sort();
  for (let next = start + 1; next < end; next++) {
    const value = values[next];
    let at = next;
    for (; at > start && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
}

function countSides(indices: Uint32Array, counts: Int32Array): void {
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] | 0;
    const b = indices[at + 1] | 0;
    const c = indices[at + 2] | 0;
    counts[Math.min(a, b)]++;
    counts[Math.min(b, c)]++;
    counts[Math.min(c, a)]++;
  }
}

function accumulate(counts: Int32Array): void {
  for (let at = 1; at < counts.length; at++) counts[at] += counts[at - 1];
}

/** With every triangle's sides listed by their low vertex: where each vertex's list ends. */
export function sideListEnds({ positions, indices }: Geometry): Int32Array {
  const ends = new Int32Array(positions.length / 3 + 1);
  countSides(indices, ends);
  accumulate(ends);
  return ends;
}

/** Fills each vertex's list from the back, which turns `ends` into starts. */
function placeSides(indices: Uint32Array, ends: Int32Array, highs: Int32Array): void {
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] | 0;
    const b = indices[at + 1] | 0;
    const c = indices[at + 2] | 0;
    highs[--ends[Math.min(a, b)]] = Math.max(a, b);
    highs[--ends[Math.min(b, c)]] = Math.max(b, c);
    highs[--ends[Math.min(c, a)]] = Math.max(c, a);
  }
}

/**
 * Every triangle's sides, laid out as `Edges` by a counting sort. A vertex's list is unsorted, and holds an edge once for
 * each of its triangles.
 */
export function listSides({ positions, indices }: Geometry, highs: Int32Array = new Int32Array(indices.length)): Edges {
  const starts = sideListEnds({ positions, indices });
  placeSides(indices, starts, highs);
  return { starts, highs };
}

export function findEdges(geometry: Geometry): Edges {
  const { starts, highs } = listSides(geometry);
  const count = starts.length - 1;
  let kept = 0;
  for (let vertex = 0; vertex < count; vertex++) {
    const start = starts[vertex];
    const end = starts[vertex + 1];
    sortRange(highs, start, end);
    starts[vertex] = kept;
    for (let at = start, last = -1; at < end; at++) if (highs[at] !== last) highs[kept++] = last = highs[at];
  }
  starts[count] = kept;
  return { starts, highs: highs.subarray(0, kept) };
}

/** The number of the edge between two vertices, which must exist. */
export function edgeBetween({ starts, highs }: Edges, a: number, b: number): number {
  const high = Math.max(a, b);
  let first = starts[Math.min(a, b)];
  let last = starts[Math.min(a, b) + 1] - 1;
  while (first < last) {
    const middle = (first + last) >>> 1;
    if (highs[middle] < high) first = middle + 1;
    else last = middle;
  }
  return first;
}

export function forEachEdge({ starts, highs }: Edges, visit: (low: number, high: number, edge: number) => void): void {
  for (let low = 0; low < starts.length - 1; low++) {
    for (let edge = starts[low]; edge < starts[low + 1]; edge++) visit(low, highs[edge], edge);
  }
}

/** The place in `indices` of the corner after the one at `at`, in the same triangle. */
export function nextCorner(at: number): number {
  return at % 3 === 2 ? at - 2 : at + 1;
}
