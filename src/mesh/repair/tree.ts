// A hierarchy of boxes over triangles, ordered along a Morton curve (Lauterbach et al., "Fast BVH Construction on GPUs").

/** Triangles in float32, as most files hold them, so that their boxes are exact. */
export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

/** Node 0 is the root. A node's first child follows it. A triangle's place in the tree's order is its slot. */
export interface Tree {
  /** The triangle in each slot, and its three vertices. */
  readonly order: Uint32Array;
  readonly corners: Uint32Array;
  /** Each node's second child, or 0 for a leaf. */
  readonly seconds: Int32Array;
  /** Each node's first slot, and the one after its last. */
  readonly spans: Int32Array;
}

/** The low x, y, z and then the high, of each slot and of each node. */
export interface Boxes {
  readonly slots: Float32Array;
  readonly nodes: Float32Array;
}

export const LEAF_SIZE = 12;

const [AXIS_BITS, RADIX] = [10, 1024];

/** Each number's bits, moved three places apart. */
const SPREAD = Int32Array.from({ length: RADIX }, (_, value) => parseInt(value.toString(2), 8));

/** Positions measured from an origin, and rounded. */
export function inFloat32(positions: ArrayLike<number>, [x, y, z]: readonly number[]): Float32Array {
  const rounded = new Float32Array(positions.length);
  for (let at = 0; at < rounded.length; at += 3) {
    rounded[at] = positions[at] - x;
    rounded[at + 1] = positions[at + 1] - y;
    rounded[at + 2] = positions[at + 2] - z;
  }
  return rounded;
}

function encode({ positions, indices }: Triangles, order: Uint32Array, codes: Uint32Array): void {
  let [lowX, lowY, lowZ, highX, highY, highZ] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  const sums = new Float32Array(3 * order.length);
  for (let slot = 0; slot < order.length; slot++) {
    const a = 3 * indices[3 * order[slot]];
    const b = 3 * indices[3 * order[slot] + 1];
    const c = 3 * indices[3 * order[slot] + 2];
    const x = (sums[3 * slot] = Math.fround(positions[a] + positions[b] + positions[c]));
    const y = (sums[3 * slot + 1] = Math.fround(positions[a + 1] + positions[b + 1] + positions[c + 1]));
    const z = (sums[3 * slot + 2] = Math.fround(positions[a + 2] + positions[b + 2] + positions[c + 2]));
    if (x < lowX) lowX = x;
    if (y < lowY) lowY = y;
    if (z < lowZ) lowZ = z;
    if (x > highX) highX = x;
    if (y > highY) highY = y;
    if (z > highZ) highZ = z;
  }
  const scale = (RADIX - 0.5) / (Math.max(highX - lowX, highY - lowY, highZ - lowZ) || 1);
  for (let slot = 0; slot < order.length; slot++) {
    codes[slot] =
      SPREAD[((sums[3 * slot] - lowX) * scale) | 0] |
      (SPREAD[((sums[3 * slot + 1] - lowY) * scale) | 0] << 1) |
      (SPREAD[((sums[3 * slot + 2] - lowZ) * scale) | 0] << 2);
  }
}

/** One pass of a radix sort. */
function sortByDigit(shift: number, [order, codes]: Uint32Array[], [toOrder, toCodes]: Uint32Array[]): void {
  const starts = new Int32Array(RADIX + 1);
  for (let at = 0; at < codes.length; at++) starts[((codes[at] >>> shift) & (RADIX - 1)) + 1]++;
  for (let digit = 1; digit < RADIX; digit++) starts[digit] += starts[digit - 1];
  for (let at = 0; at < codes.length; at++) {
    const to = starts[(codes[at] >>> shift) & (RADIX - 1)]++;
    toOrder[to] = order[at];
    toCodes[to] = codes[at];
  }
}

function sortAlongCurve(triangles: Triangles, order: Uint32Array, codes: Uint32Array): void {
  const [own, spare] = [
    [order, codes],
    [order.slice(), new Uint32Array(codes.length)],
  ];
  encode(triangles, spare[0], spare[1]);
  sortByDigit(0, spare, own);
  sortByDigit(AXIS_BITS, own, spare);
  sortByDigit(2 * AXIS_BITS, spare, own);
}

/** The first slot whose code has the highest bit that differs within a span. */
function splitOf(codes: Uint32Array, first: number, end: number): number {
  const differing = codes[first] ^ codes[end - 1];
  if (differing === 0) return (first + end) >>> 1;
  const bit = 1 << (31 - Math.clz32(differing));
  while (first < end) {
    const middle = (first + end) >>> 1;
    if (codes[middle] & bit) end = middle;
    else first = middle + 1;
  }
  return first;
}

export function buildTree(triangles: Triangles): Tree {
  const { indices } = triangles;
  const [order, codes] = [new Uint32Array(indices.length / 3), new Uint32Array(indices.length / 3)];
  for (let slot = 0; slot < order.length; slot++) order[slot] = slot;
  const [seconds, spans] = [new Int32Array(2 * order.length), new Int32Array(4 * order.length)];
  let nodes = 0;
  const add = (first: number, end: number): void => {
    const node = nodes++;
    spans[2 * node] = first;
    spans[2 * node + 1] = end;
    if (end - first <= LEAF_SIZE) return;
    // Many triangles in one cell of the curve, as a fine part in a wide scene has, get a curve of their own.
    if (codes[first] === codes[end - 1] && end - first > 4 * LEAF_SIZE)
      sortAlongCurve(triangles, order.subarray(first, end), codes.subarray(first, end));
    const split = splitOf(codes, first, end);
    add(first, split);
    seconds[node] = nodes;
    add(split, end);
  };
  add(0, order.length);
  const corners = new Uint32Array(indices.length);
  for (let slot = 0; slot < order.length; slot++) {
    corners[3 * slot] = indices[3 * order[slot]];
    corners[3 * slot + 1] = indices[3 * order[slot] + 1];
    corners[3 * slot + 2] = indices[3 * order[slot] + 2];
  }
  return { order, corners, seconds: seconds.subarray(0, nodes), spans: spans.subarray(0, 2 * nodes) };
}

/** Fits each node's box about its slots', or only those of the nodes that are `marked`. Where `size` is 3, slots are points. Any NaN is left out. */
export function nodeBoxes(
  { seconds, spans }: Tree,
  slots: Float32Array,
  size: 3 | 6,
  nodes: Float32Array = new Float32Array(6 * seconds.length),
  marked?: Uint8Array,
): Float32Array {
  for (let node = seconds.length - 1; node >= 0; node--) {
    if (marked && !marked[node]) continue;
    const second = seconds[node];
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      if (second > 0) {
        low = Math.min(nodes[6 * node + 6 + axis], nodes[6 * second + axis]);
        high = Math.max(nodes[6 * node + 9 + axis], nodes[6 * second + 3 + axis]);
      } else {
        for (let at = size * spans[2 * node] + axis, end = size * spans[2 * node + 1]; at < end; at += size) {
          if (slots[at] < low) low = slots[at];
          if (slots[at + size - 3] > high) high = slots[at + size - 3];
        }
      }
      nodes[6 * node + axis] = low;
      nodes[6 * node + 3 + axis] = high;
    }
  }
  return nodes;
}

/** Math.min and Math.max branch, and here they would guess wrong half of the time. Float64 holds the sums with bits to spare. */
function writeRange(boxes: Float32Array, at: number, a: number, b: number, c: number): void {
  const low = 0.5 * (a + b - Math.abs(a - b));
  const high = 0.5 * (a + b + Math.abs(a - b));
  boxes[at] = 0.5 * (low + c - Math.abs(low - c));
  boxes[at + 3] = 0.5 * (high + c + Math.abs(high - c));
}

function fitSlots(
  corners: Uint32Array,
  positions: Float32Array,
  slots: Float32Array,
  first: number,
  end: number,
): void {
  for (let at = 3 * first; at < 3 * end; at += 3) {
    const a = 3 * corners[at];
    const b = 3 * corners[at + 1];
    const c = 3 * corners[at + 2];
    writeRange(slots, 2 * at, positions[a], positions[b], positions[c]);
    writeRange(slots, 2 * at + 1, positions[a + 1], positions[b + 1], positions[c + 1]);
    writeRange(slots, 2 * at + 2, positions[a + 2], positions[b + 2], positions[c + 2]);
  }
}

/** `old` boxes are overwritten: all of them, or those in the nodes that are `marked`. */
export function fitBoxes(tree: Tree, positions: Float32Array, old?: Boxes, marked?: Uint8Array): Boxes {
  const { corners, seconds, spans } = tree;
  const slots = old?.slots ?? new Float32Array(2 * corners.length);
  for (let node = 0; node < seconds.length; node++)
    if (seconds[node] === 0 && (!marked || marked[node]))
      fitSlots(corners, positions, slots, spans[2 * node], spans[2 * node + 1]);
  return { slots, nodes: nodeBoxes(tree, slots, 6, old?.nodes, marked) };
}

/** 1 if box `a` of one list meets box `b` of another, and else 0. It has no branch to mispredict. */
export function meet(these: Float32Array, a: number, those: Float32Array, b: number): number {
  a *= 6;
  b *= 6;
  return (
    +(these[a] <= those[b + 3]) &
    +(these[a + 1] <= those[b + 4]) &
    +(these[a + 2] <= those[b + 5]) &
    +(those[b] <= these[a + 3]) &
    +(those[b + 1] <= these[a + 4]) &
    +(those[b + 2] <= these[a + 5])
  );
}

/** Returns a function that visits each triangle whose box meets a given one. */
export function boxSearch(triangles: Triangles): (box: readonly number[], visit: (triangle: number) => void) => void {
  const tree = buildTree(triangles);
  const { slots, nodes } = fitBoxes(tree, triangles.positions);
  const wanted = new Float32Array(6);
  return (box, visit) => {
    wanted.set(box);
    const waiting = [0];
    for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
      if (!meet(nodes, node, wanted, 0)) continue;
      if (tree.seconds[node] > 0) waiting.push(node + 1, tree.seconds[node]);
      else
        for (let slot = tree.spans[2 * node]; slot < tree.spans[2 * node + 1]; slot++)
          if (meet(slots, slot, wanted, 0)) visit(tree.order[slot]);
    }
  };
}
