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

export function findEdges({ positions, indices }: Geometry): Edges {
  const count = positions.length / 3;
  // A counting sort of the triangles' sides by their low vertex, filled from the back.
  const starts = new Int32Array(count + 1);
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    starts[a < b ? a : b]++;
    starts[b < c ? b : c]++;
    starts[c < a ? c : a]++;
  }
  for (let vertex = 0; vertex < count; vertex++) starts[vertex + 1] += starts[vertex];
  const highs = new Int32Array(indices.length);
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    highs[--starts[a < b ? a : b]] = a < b ? b : a;
    highs[--starts[b < c ? b : c]] = b < c ? c : b;
    highs[--starts[c < a ? c : a]] = c < a ? a : c;
  }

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
