// A patch is all the triangles that can be reached across edges with just two.
import { nextCorner } from '../edges.js';
import { faceVector } from '../mesh.js';
import { scrambled } from './fans.js';
import type { Shell } from './shell.js';

/** Sums over a patch, with every triangle wound as most of its area is. Lengths are from the middle of the mesh's box. */
export interface Patch {
  area: number;
  /** Of area times normal, which is 0 for a closed surface, and of area times position. */
  readonly vector: number[];
  readonly moment: number[];
  volume: number;
  /** Of a scrambled number for each side on its border, signed by its direction. It is 0 if they cancel. */
  balance: number;
  /** One of its triangles that has an area, if any has. */
  sample: number;
}

export interface Patches {
  readonly patches: Patch[];
  /** Each triangle's patch, or −1 if it repeats a vertex. */
  readonly patchOf: Int32Array;
  /** 1 for a triangle that is wound against most of its patch. */
  readonly against: Uint8Array;
}

/** Sets of numbers that can be joined. */
export class Unions {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).map((_, at) => at);
  }

  /** The lowest number in its set. */
  rootOf(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(one: number, other: number): void {
    const [a, b] = [this.rootOf(one), this.rootOf(other)];
    this.#parents[Math.max(a, b)] = Math.min(a, b);
  }
}

/** Fills a patch from one triangle, lists its triangles in `queue`, and gives their number. */
function flood({ indices, twins }: Shell, { patches, patchOf, against }: Patches, seed: number, queue: Int32Array): number {
  const patch = patches[patches.length - 1];
  let count = 1;
  patchOf[(queue[0] = seed)] = patches.length - 1;
  for (let next = 0; next < count; next++) {
    const triangle = queue[next];
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
      const twin = twins[side];
      const neighbour = (twin / 3) | 0;
      if (twin === side || twins[twin] !== side) {
        const [from, to] = [indices[side], indices[nextCorner(side)]];
        const sign = from < to === (against[triangle] === 0) ? 1 : -1;
        patch.balance = (patch.balance + sign * scrambled(scrambled(Math.min(from, to)) ^ Math.max(from, to))) | 0;
      } else if (patchOf[neighbour] < 0) {
        patchOf[(queue[count++] = neighbour)] = patches.length - 1;
        against[neighbour] = against[triangle] ^ +(indices[twin] === indices[side]);
      }
    }
  }
  return count;
}

const vector = new Float64Array(3);

/** Gives the area that is wound against the first triangle. */
function sumOver(shell: Shell, triangles: Int32Array, against: Uint8Array, patch: Patch): number {
  const { positions, indices, box } = shell;
  let [opposed, largest] = [0, 0];
  for (let nth = 0; nth < triangles.length; nth++) {
    const at = 3 * triangles[nth];
    faceVector(shell, at, vector);
    const area = Math.sqrt(vector[0] ** 2 + vector[1] ** 2 + vector[2] ** 2) / 2;
    const half = 0.5 - against[triangles[nth]];
    for (let axis = 0; axis < 3; axis++) {
      const middle = (positions[3 * indices[at] + axis] + positions[3 * indices[at + 1] + axis] + positions[3 * indices[at + 2] + axis]) / 3 - box.center[axis];
      patch.vector[axis] += half * vector[axis];
      patch.moment[axis] += area * middle;
      patch.volume += (half * vector[axis] * middle) / 3;
    }
    patch.area += area;
    opposed += against[triangles[nth]] * area;
    if (area > largest) [largest, patch.sample] = [area, triangles[nth]];
  }
  return opposed;
}

export function patchesOf(shell: Shell): Patches {
  const count = shell.indices.length / 3;
  const all: Patches = { patches: [], patchOf: new Int32Array(count).fill(-1), against: new Uint8Array(count) };
  const queue = new Int32Array(count);
  for (let seed = 0; seed < count; seed++) {
    if (all.patchOf[seed] >= 0 || shell.twins[3 * seed] < 0) continue;
    const patch = { area: 0, vector: [0, 0, 0], moment: [0, 0, 0], volume: 0, balance: 0, sample: seed };
    all.patches.push(patch);
    const triangles = queue.subarray(0, flood(shell, all, seed, queue));
    if (2 * sumOver(shell, triangles, all.against, patch) <= patch.area) continue;
    for (const triangle of triangles) all.against[triangle] ^= 1;
    Object.assign(patch, { vector: patch.vector.map((each) => -each), volume: -patch.volume, balance: -patch.balance | 0 });
  }
  return all;
}
