// Most triangles whose boxes meet share a vertex. They cannot cross if that vertex's fan is simple: seen along some axis,
// its triangles all face one way and go round it once. That is far quicker to tell than to test each pair.
import { scrambled } from './scrambled.js';
import type { Triangles } from './tree.js';

/** What is summed at each vertex. */
const [FACINGS, PASSES, BALANCE, FIELDS] = [0, 1, 2, 3];

/** The bits of each axis's count in PASSES. */
const COUNT_BITS = 10;

/** For each axis, 1 if the side opposite a corner passes that corner's coordinate. */
function passes(ux: number, uy: number, uz: number, vx: number, vy: number, vz: number): number {
  return (
    (+(ux > 0) ^ +(vx > 0)) | ((+(uy > 0) ^ +(vy > 0)) << COUNT_BITS) | ((+(uz > 0) ^ +(vz > 0)) << (2 * COUNT_BITS))
  );
}

function add(sums: Int32Array, vertex: number, notFaced: number, passed: number, balance: number): void {
  sums[FIELDS * vertex + FACINGS] |= notFaced;
  sums[FIELDS * vertex + PASSES] += passed;
  sums[FIELDS * vertex + BALANCE] += balance;
}

function sumFans({ positions, indices }: Triangles, sums: Int32Array): void {
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    const ux = positions[3 * b] - positions[3 * a];
    const uy = positions[3 * b + 1] - positions[3 * a + 1];
    const uz = positions[3 * b + 2] - positions[3 * a + 2];
    const vx = positions[3 * c] - positions[3 * a];
    const vy = positions[3 * c + 1] - positions[3 * a + 1];
    const vz = positions[3 * c + 2] - positions[3 * a + 2];
    const wx = positions[3 * c] - positions[3 * b];
    const wy = positions[3 * c + 1] - positions[3 * b + 1];
    const wz = positions[3 * c + 2] - positions[3 * b + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    // Two bits an axis: the directions that the triangle does not face.
    const notFaced =
      +(x <= 0) | (+(x >= 0) << 1) | (+(y <= 0) << 2) | (+(y >= 0) << 3) | (+(z <= 0) << 4) | (+(z >= 0) << 5);
    // In a closed fan, each neighbour starts one triangle and ends another.
    add(sums, a, notFaced, passes(ux, uy, uz, vx, vy, vz), (scrambled(b) - scrambled(c)) | 0);
    add(sums, b, notFaced, passes(wx, wy, wz, -ux, -uy, -uz), (scrambled(c) - scrambled(a)) | 0);
    add(sums, c, notFaced, passes(-vx, -vy, -vz, -wx, -wy, -wz), (scrambled(a) - scrambled(b)) | 0);
  }
}

/** 1 for each vertex whose fan is simple. */
export function simpleFans(triangles: Triangles): Uint8Array {
  const simple = new Uint8Array(triangles.positions.length / 3);
  const sums = new Int32Array(FIELDS * simple.length);
  sumFans(triangles, sums);
  for (let vertex = 0; vertex < simple.length; vertex++) {
    const faced = ~sums[FIELDS * vertex + FACINGS] & 0b111111;
    if (faced === 0 || sums[FIELDS * vertex + BALANCE] !== 0) continue;
    // A ring that goes round once passes its middle twice, on either axis across the view.
    const across = (((31 - Math.clz32(faced)) >> 1) + 1) % 3;
    simple[vertex] = +(((sums[FIELDS * vertex + PASSES] >>> (COUNT_BITS * across)) & (2 ** COUNT_BITS - 1)) === 2);
  }
  return simple;
}
