// Finds the triangles of a mesh that pass through each other.
import { boxOf, type Geometry } from '../mesh.js';
import { cross } from './cross.js';
import { simpleFans } from './fans.js';
import { buildTree, fitBoxes, inFloat32, LEAF_SIZE, meet, type Boxes, type Tree } from './tree.js';

/** Of the diagonal. A shallower crossing is the rounding of surfaces that touch, and is not reported. */
export const SHALLOW = 1e-6;

export interface Search {
  readonly tree: Tree;
  readonly positions: Float32Array;
  readonly boxes: Boxes;
  readonly tolerance: number;
  /** 1 for the vertices that have moved since the last search. Only their triangles are then looked at. */
  readonly moved?: Uint8Array;
}

/** 1 for each node that has a triangle with a moved vertex. */
function nodesWith({ seconds, spans, corners }: Tree, moved: Uint8Array): Uint8Array {
  const marks = new Uint8Array(seconds.length);
  for (let node = marks.length - 1; node >= 0; node--) {
    if (seconds[node] > 0) marks[node] = marks[node + 1] | marks[seconds[node]];
    else for (let at = 3 * spans[2 * node]; at < 3 * spans[2 * node + 1]; at++) marks[node] |= moved[corners[at]];
  }
  return marks;
}

/** Tells of each pair of slots that cross. */
export function forEachCrossing({ tree, positions, boxes, tolerance, moved }: Search, visit: (one: number, other: number) => void): void {
  const { corners, seconds, spans } = tree;
  const { slots, nodes } = boxes;
  const simple = simpleFans({ positions, indices: corners });
  const marks = moved && nodesWith(tree, moved);
  const near = new Int32Array(LEAF_SIZE + 1);

  /** Tries a triangle against `near[from]` up to `near[count]`. */
  const tryNear = (one: number, from: number, count: number): void => {
    // A vertex whose fan is not simple excuses no pair, so it matches nothing.
    const a = corners[3 * one] | (simple[corners[3 * one]] - 1);
    const b = corners[3 * one + 1] | (simple[corners[3 * one + 1]] - 1);
    const c = corners[3 * one + 2] | (simple[corners[3 * one + 2]] - 1);
    for (let at = from; at < count; at++) {
      const other = near[at];
      const d = corners[3 * other] | 0;
      const e = corners[3 * other + 1] | 0;
      const f = corners[3 * other + 2] | 0;
      const excused = +(a === d) | +(a === e) | +(a === f) | +(b === d) | +(b === e) | +(b === f) | +(c === d) | +(c === e) | +(c === f);
      if (meet(slots, one, slots, other) > excused && cross(positions, corners, one, other, tolerance)) visit(one, other);
    }
  };

  const between = (here: number, there: number): void => {
    if (!meet(nodes, here, nodes, there) || (marks && !(marks[here] | marks[there]))) return;
    const isLarger = spans[2 * here + 1] - spans[2 * here] > spans[2 * there + 1] - spans[2 * there];
    const larger = isLarger ? here : there;
    const smaller = isLarger ? there : here;
    if (seconds[larger] > 0) {
      between(larger + 1, smaller);
      return between(seconds[larger], smaller);
    }
    let count = 0;
    for (let slot = spans[2 * smaller]; slot < spans[2 * smaller + 1]; slot++) {
      near[count] = slot;
      count += meet(slots, slot, nodes, larger);
    }
    for (let slot = spans[2 * larger]; count > 0 && slot < spans[2 * larger + 1]; slot++)
      if (meet(slots, slot, nodes, smaller)) tryNear(slot, 0, count);
  };

  for (let node = 0; node < seconds.length; node++) {
    if (marks && !marks[node]) continue;
    if (seconds[node] > 0) between(node + 1, seconds[node]);
    else {
      const count = spans[2 * node + 1] - spans[2 * node];
      for (let at = 0; at < count; at++) near[at] = spans[2 * node] + at;
      for (let at = 1; at < count; at++) tryNear(near[at - 1], at, count);
    }
  }
}

/** How many triangles of a welded mesh cross another. */
export function countCrossings(geometry: Geometry): number {
  const { center, diagonal } = boxOf(geometry.positions);
  const positions = inFloat32(geometry.positions, center);
  const tree = buildTree({ positions, indices: geometry.indices });
  const crossed = new Uint8Array(tree.order.length);
  forEachCrossing({ tree, positions, boxes: fitBoxes(tree, positions), tolerance: SHALLOW * diagonal }, (one, other) => {
    crossed[one] = crossed[other] = 1;
  });
  return countOnes(crossed);
}

export function countOnes(marks: Uint8Array): number {
  let count = 0;
  for (let at = 0; at < marks.length; at++) count += marks[at];
  return count;
}
