// Finds the triangles of a mesh that pass through each other.
import { boxOf, countOnes, type Geometry } from '../mesh.js';
import { trianglesCross } from './cross.js';
import { simpleFans } from './fans.js';
import { buildTree, fitBoxes, inFloat32, LEAF_SIZE, meet, type Boxes, type Tree } from './tree.js';

/** Of the diagonal. A shallower crossing is the rounding of surfaces that touch, and is not reported. */
export const SHALLOW = 1e-6;

interface Search {
  readonly tree: Tree;
  readonly positions: Float32Array;
  readonly boxes: Boxes;
  /** What `simpleFans` gives. */
  readonly simple: Uint8Array;
  readonly tolerance: number;
  /** 1 for the nodes in which something has moved. Pairs in the others are passed over. */
  readonly marks?: Uint8Array;
}

/** `spare` boxes are overwritten. */
export function searchOf(tree: Tree, positions: Float32Array, tolerance: number, spare?: Boxes): Search {
  return {
    tree,
    positions,
    tolerance,
    boxes: fitBoxes(tree, positions, spare),
    simple: simpleFans({ positions, indices: tree.corners }),
    marks: undefined,
  };
}

/** The search for what has changed, once some vertices have `moved` to new positions. It uses the old one up. */
export function searchAgain(old: Search, positions: Float32Array, moved: Uint8Array): Search {
  const { tree, simple } = old;
  const { seconds, spans, corners } = tree;
  const marks = new Uint8Array(seconds.length);
  for (let node = marks.length - 1; node >= 0; node--) {
    if (seconds[node] > 0) marks[node] = marks[node + 1] | marks[seconds[node]];
    for (let at = 3 * spans[2 * node]; seconds[node] === 0 && at < 3 * spans[2 * node + 1]; at += 3) {
      if (!(moved[corners[at]] | moved[corners[at + 1]] | moved[corners[at + 2]])) continue;
      simple[corners[at]] = simple[corners[at + 1]] = simple[corners[at + 2]] = 0;
      marks[node] = 1;
    }
  }
  return { ...old, positions, boxes: fitBoxes(tree, positions, old.boxes, marks), marks };
}

/** Tells of each pair of slots that cross. */
export function forEachCrossing(
  { tree, positions, boxes, simple, tolerance, marks }: Search,
  visit: (one: number, other: number) => void,
): void {
  const { corners, seconds, spans } = tree;
  const { slots, nodes } = boxes;
  const near = new Int32Array(LEAF_SIZE + 1);
  const met = new Int32Array(LEAF_SIZE + 1);

  /** Tries a triangle against `near[from]` up to `near[count]`. */
  const tryNear = (one: number, from: number, count: number): void => {
    const lowX = slots[6 * one];
    const lowY = slots[6 * one + 1];
    const lowZ = slots[6 * one + 2];
    const highX = slots[6 * one + 3];
    const highY = slots[6 * one + 4];
    const highZ = slots[6 * one + 5];
    let hits = 0;
    for (let nth = from; nth < count; nth++) {
      const at = 6 * (met[hits] = near[nth]);
      hits +=
        +(lowX <= slots[at + 3]) &
        +(lowY <= slots[at + 4]) &
        +(lowZ <= slots[at + 5]) &
        +(slots[at] <= highX) &
        +(slots[at + 1] <= highY) &
        +(slots[at + 2] <= highZ);
    }
    // A vertex whose fan is not simple excuses no pair, so it matches nothing.
    const a = corners[3 * one] | (simple[corners[3 * one]] - 1);
    const b = corners[3 * one + 1] | (simple[corners[3 * one + 1]] - 1);
    const c = corners[3 * one + 2] | (simple[corners[3 * one + 2]] - 1);
    for (let nth = 0; nth < hits; nth++) {
      const other = met[nth];
      const d = corners[3 * other] | 0;
      const e = corners[3 * other + 1] | 0;
      const f = corners[3 * other + 2] | 0;
      const excused =
        +(a === d) |
        +(a === e) |
        +(a === f) |
        +(b === d) |
        +(b === e) |
        +(b === f) |
        +(c === d) |
        +(c === e) |
        +(c === f);
      if (!excused && trianglesCross(positions, corners, one, other, tolerance)) visit(one, other);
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
  forEachCrossing(searchOf(tree, positions, SHALLOW * diagonal), (one, other) => {
    crossed[one] = crossed[other] = 1;
  });
  return countOnes(crossed);
}
