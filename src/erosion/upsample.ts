// A parent's plane at the nodes of the finer level.
import { midway } from './integers.js';
import { PARENT_MARGIN, type NodeWindow } from './sheet.js';

/** The parent's node at the start of a row, or just above it. */
function rowStart(columns: number, z: number): number {
  return ((z >> 1) + PARENT_MARGIN) * ((columns >> 1) + 2 * PARENT_MARGIN) + PARENT_MARGIN;
}

/** Along x into `scratch`, and then along z. */
export function upsampleCubic(
  { columns, rows }: NodeWindow,
  coarse: Int32Array,
  dst: Int32Array,
  scratch: Int32Array,
): void {
  for (let row = 0; row < rows / 2 + 2 * PARENT_MARGIN; row++) {
    let from = rowStart(columns, 2 * (row - PARENT_MARGIN));
    for (let at = row * columns; at < (row + 1) * columns; at += 2, from++) {
      scratch[at] = coarse[from];
      scratch[at + 1] = midway(coarse, from, 1);
    }
  }
  for (let z = 0; z < rows; z += 2) {
    let from = ((z >> 1) + PARENT_MARGIN) * columns;
    for (let at = z * columns; at < (z + 1) * columns; at++, from++) {
      dst[at] = scratch[from];
      dst[at + columns] = midway(scratch, from, columns);
    }
  }
}

export function upsampleLinear({ columns, rows }: NodeWindow, coarse: Int32Array, dst: Int32Array): void {
  for (let z = 0; z < rows; z++) {
    let above = rowStart(columns, z);
    let below = rowStart(columns, z + 1);
    for (let at = z * columns; at < (z + 1) * columns; at += 2, above++, below++) {
      const left = coarse[above] + coarse[below];
      dst[at] = left >> 1;
      dst[at + 1] = (left + coarse[above + 1] + coarse[below + 1]) >> 2;
    }
  }
}

/** The largest of the parent's nodes around each. */
export function upsampleLargest({ columns, rows }: NodeWindow, coarse: Int32Array, dst: Int32Array): void {
  for (let z = 0; z < rows; z++) {
    let above = rowStart(columns, z);
    let below = rowStart(columns, z + 1);
    for (let at = z * columns; at < (z + 1) * columns; at += 2, above++, below++) {
      dst[at] = Math.max(coarse[above], coarse[below]);
      dst[at + 1] = Math.max(dst[at], coarse[above + 1], coarse[below + 1]);
    }
  }
}
