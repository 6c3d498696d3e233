// The vertices on a grid's border. Each side is simplified from its own heights alone, so two tiles agree on the one they share.
import { Queue } from './queue.js';

export interface HeightGrid {
  readonly columns: number;
  readonly rows: number;
  readonly heights: Float32Array;
}

/** The points that a line of heights keeps between its ends, by Douglas and Peucker's method, and the error that is left. */
function simplifyLine(line: Float32Array, maxError: number, mostKept: number): { kept: number[]; error: number } {
  // A stretch is known by its start.
  const [ends, worst] = [new Int32Array(line.length), new Int32Array(line.length)];
  const queue = new Queue();
  const measure = (start: number, end: number): void => {
    const [length, rise] = [end - start, line[end] - line[start]];
    let largest = 0;
    for (let at = start + 1; at < end; at++) {
      const off = Math.abs((line[at] - line[start]) * length - rise * (at - start));
      // Of equal points the one nearest the middle is taken, or a regular line would be cut one point at a time.
      if (off > largest || (off === largest && 2 * at <= start + end)) [largest, worst[start]] = [off, at];
    }
    ends[start] = end;
    queue.set(start, largest / length);
  };
  const kept: number[] = [];
  measure(0, line.length - 1);
  while (queue.highest > maxError && kept.length < mostKept) {
    const start = queue.first;
    const [middle, end] = [worst[start], ends[start]];
    kept.push(middle);
    measure(start, middle);
    measure(middle, end);
  }
  return { kept, error: queue.highest };
}

/** A side may be this many times as dense as vertices that are spread evenly, so that it seldom has the largest error. */
const SIDE_DENSITY = 2;

/**
 * The border's points to keep, other than the corners, by their index in the grid. They take at most half of
 * `spareTriangles`, at `cost` each.
 */
export function simplifyBorder(
  { columns, rows, heights }: HeightGrid,
  maxError: number,
  spareTriangles: number,
  cost: number,
): { kept: Set<number>; error: number } {
  const [across, down] = [columns - 1, rows - 1];
  const perCell = Math.min(
    SIDE_DENSITY * Math.sqrt(spareTriangles / 2 / (across * down)),
    spareTriangles / 2 / cost / (2 * (across + down)),
  );
  const sides = [
    { first: 0, step: 1, cells: across },
    { first: down * columns, step: 1, cells: across },
    { first: 0, step: columns, cells: down },
    { first: across, step: columns, cells: down },
  ];
  const border = { kept: new Set<number>(), error: 0 };
  for (const { first, step, cells } of sides) {
    const line = new Float32Array(cells + 1).map((_, at) => heights[first + at * step]);
    const { kept, error } = simplifyLine(line, maxError, Math.floor(perCell * cells));
    for (const at of kept) border.kept.add(first + at * step);
    border.error = Math.max(border.error, error);
  }
  return border;
}
