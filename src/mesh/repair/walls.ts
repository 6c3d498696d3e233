// Thin walls, narrow gaps and contacts: wherever a vertex has, along its normal, a surface that faces the other way.
import type { Room } from './room.js';
import { LEAF_SIZE, nodeBoxes, type Boxes, type Tree } from './tree.js';

/** Each side may take this share of the distance, so a fifth of any wall or gap is left. */
const SHARE = 0.4;

/** Surfaces face each other if their normals' product is below this. Those at a wider angle meet at a sharp edge. */
const OPPOSED = -0.5;

/** A ray starts this share of the way into its triangle, so that it does not run along the edge of a box. */
const INSET = 1e-3;

export interface Walls {
  readonly tree: Tree;
  readonly positions: Float32Array;
  readonly boxes: Boxes;
  /** Of each slot. */
  readonly normals: Float32Array;
}

/** The lowest product of a vector in one box and a vector in another. */
function lowestProduct(boxes: Float32Array, a: number, b: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes[6 * a + axis];
    const high = boxes[6 * a + 3 + axis];
    const otherLow = boxes[6 * b + axis];
    const otherHigh = boxes[6 * b + 3 + axis];
    sum += Math.min(low * otherLow, low * otherHigh, high * otherLow, high * otherHigh);
  }
  return sum;
}

function squaredGap(boxes: Float32Array, a: number, b: number): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++)
    sum +=
      Math.max(0, boxes[6 * a + axis] - boxes[6 * b + 3 + axis], boxes[6 * b + axis] - boxes[6 * a + 3 + axis]) ** 2;
  return sum;
}

/** Where a ray starts, and its direction. */
const ray = new Float64Array(6);

/** How far along the ray, either way, a triangle lies (Möller and Trumbore). */
function distanceTo({ positions, tree: { corners } }: Walls, slot: number): number {
  const a = 3 * corners[3 * slot];
  const b = 3 * corners[3 * slot + 1];
  const c = 3 * corners[3 * slot + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  const sx = ray[0] - positions[a];
  const sy = ray[1] - positions[a + 1];
  const sz = ray[2] - positions[a + 2];
  const px = ray[4] * vz - ray[5] * vy;
  const py = ray[5] * vx - ray[3] * vz;
  const pz = ray[3] * vy - ray[4] * vx;
  const qx = sy * uz - sz * uy;
  const qy = sz * ux - sx * uz;
  const qz = sx * uy - sy * ux;
  const scale = 1 / (ux * px + uy * py + uz * pz);
  const u = scale * (sx * px + sy * py + sz * pz);
  const v = scale * (ray[3] * qx + ray[4] * qy + ray[5] * qz);
  return Math.min(u, v, 1 - u - v) > -1e-9 ? Math.abs(scale * (vx * qx + vy * qy + vz * qz)) : Infinity;
}

/** How far along the ray, either way, the nearest surface lies that faces it; or `reach`. `waiting` is scratch. */
function nearestOnRay(walls: Walls, facings: Float32Array, reach: number, waiting: Int32Array): number {
  const { tree, boxes, normals } = walls;
  const { seconds, spans } = tree;
  // Read from the array at each box, the ray would take twice the time.
  const [x, y, z, dx, dy, dz] = [ray[0], ray[1], ray[2], ray[3], ray[4], ray[5]];
  const [perX, perY, perZ] = [1 / (dx || 1e-30), 1 / (dy || 1e-30), 1 / (dz || 1e-30)];
  // Where in a box lies the side by which the ray enters: 0 for the low one, and 3 for the high.
  const [sideX, sideY, sideZ] = [dx < 0 ? 3 : 0, dy < 0 ? 3 : 0, dz < 0 ? 3 : 0];
  let nearest = reach;
  waiting[0] = 0;
  for (let count = 1; count > 0;) {
    // A node's number, or the complement of a slot's.
    const next = waiting[--count];
    const list = next < 0 ? boxes.slots : boxes.nodes;
    const at = 6 * (next < 0 ? ~next : next);
    const inX = (list[at + sideX] - x) * perX;
    const inY = (list[at + 1 + sideY] - y) * perY;
    const inZ = (list[at + 2 + sideZ] - z) * perZ;
    const outX = (list[at + 3 - sideX] - x) * perX;
    const outY = (list[at + 4 - sideY] - y) * perY;
    const outZ = (list[at + 5 - sideZ] - z) * perZ;
    if (inX > outY || inY > outX || inX > outZ || inZ > outX || inY > outZ || inZ > outY) continue;
    if (inX > nearest || inY > nearest || inZ > nearest || outX < -nearest || outY < -nearest || outZ < -nearest)
      continue;
    if (next < 0) {
      const facing = dx * normals[3 * ~next] + dy * normals[3 * ~next + 1] + dz * normals[3 * ~next + 2];
      if (facing < OPPOSED) nearest = Math.min(nearest, distanceTo(walls, ~next));
    } else if (dx * facings[at + sideX] + dy * facings[at + 1 + sideY] + dz * facings[at + 2 + sideZ] < OPPOSED) {
      if (seconds[next] > 0) {
        waiting[count++] = next + 1;
        waiting[count++] = seconds[next];
      } else for (let slot = spans[2 * next]; slot < spans[2 * next + 1]; slot++) waiting[count++] = ~slot;
    }
  }
  return nearest;
}

/** Limits each vertex to its share of the way to a surface that faces it. `most` is as far as any vertex moves. */
export function limitAtWalls(walls: Walls, most: number, room: Room): void {
  const { tree, positions, boxes, normals } = walls;
  const { seconds, spans, corners } = tree;
  const facings = nodeBoxes(tree, normals, 3);
  const reach = most / SHARE;
  const isCast = new Uint8Array(room.lengths.length);
  const sizeOf = (node: number): number => spans[2 * node + 1] - spans[2 * node];

  /** Whether anything in `other` may face a node from within reach. It is looked into down to the node's own size. */
  const mayFace = (node: number, other: number): boolean =>
    squaredGap(boxes.nodes, node, other) < reach ** 2 &&
    lowestProduct(facings, node, other) < OPPOSED &&
    (seconds[other] === 0 ||
      sizeOf(other) <= sizeOf(node) ||
      mayFace(node, other + 1) ||
      mayFace(node, seconds[other]));

  const waiting = new Int32Array(seconds.length + LEAF_SIZE);
  const castFrom = (slot: number, vertex: number): void => {
    for (let axis = 0; axis < 3; axis++) {
      const own = positions[3 * vertex + axis];
      const sum =
        positions[3 * corners[3 * slot] + axis] +
        positions[3 * corners[3 * slot + 1] + axis] +
        positions[3 * corners[3 * slot + 2] + axis];
      ray[axis] = own + INSET * (sum / 3 - own);
      ray[3 + axis] = normals[3 * slot + axis];
    }
    const nearest = nearestOnRay(walls, facings, reach, waiting);
    if (nearest < reach) room.limit(vertex, SHARE * nearest);
    isCast[vertex] = 1;
  };

  const visit = (node: number): void => {
    if (!mayFace(node, 0)) return;
    if (seconds[node] > 0 && sizeOf(node) > 256) {
      visit(node + 1);
      return visit(seconds[node]);
    }
    for (let at = 3 * spans[2 * node]; at < 3 * spans[2 * node + 1]; at++)
      if (!isCast[corners[at]] && room.lengths[corners[at]] > 0 && !Number.isNaN(normals[at]))
        castFrom((at / 3) | 0, corners[at]);
  };
  visit(0);
}
