// A patch is all the triangles that can be reached across edges with just two.
import { nextCorner } from '../edges.js';
import { scrambled } from './scrambled.js';
import { sidesAround, type Shell } from './shell.js';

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

const THIRD = 1 / 3;

/** Follows links, each of which is twice an earlier triangle's number, plus 1 if it is wound against that one. */
function rootLink(links: Int32Array, triangle: number): number {
  let link = links[triangle];
  while (links[link >> 1] >> 1 !== link >> 1) {
    const next = link >> 1;
    links[next] = links[links[next] >> 1] ^ (links[next] & 1);
    link = links[next] ^ (link & 1);
  }
  return (links[triangle] = link);
}

/** Links each triangle towards the first of its patch. Going through them in order is far quicker than flooding. */
function linkPatches({ indices, twins }: Shell): Int32Array {
  const links = new Int32Array(indices.length / 3);
  for (let triangle = 0; triangle < links.length; triangle++) {
    let own = (links[triangle] = 2 * triangle);
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
      const twin = twins[side];
      if (twin < 0 || twin >= side || twins[twin] !== side) continue;
      const other = rootLink(links, (twin / 3) | 0) ^ +(indices[twin] === indices[side]);
      if (other >> 1 === own >> 1) continue;
      links[Math.max(own, other) >> 1] = Math.min(own, other) ^ (Math.max(own, other) & 1);
      own = Math.min(own, other);
    }
  }
  return links;
}

function balanceBorders(shell: Shell, { patches, patchOf, against }: Patches): void {
  for (const side of [...shell.open, ...shell.crowded].flatMap((edge) => sidesAround(shell, edge))) {
    const [from, to, triangle] = [shell.indices[side], shell.indices[nextCorner(side)], Math.floor(side / 3)];
    const patch = patches[patchOf[triangle]];
    const sign = from < to === (against[triangle] === 0) ? 1 : -1;
    patch.balance = (patch.balance + sign * scrambled(scrambled(Math.min(from, to)) ^ Math.max(from, to))) | 0;
  }
}

/** Adds each triangle to its patch's sums, as it is wound in `against`. It gives each patch's area that is marked there. */
function sumPatches({ positions, indices, box }: Shell, { patches, patchOf, against }: Patches): Float64Array {
  const [opposed, largest] = [new Float64Array(patches.length), new Float64Array(patches.length)];
  const [centerX, centerY, centerZ] = box.center;
  for (let triangle = 0; triangle < patchOf.length; triangle++) {
    const number = patchOf[triangle];
    if (number < 0) continue;
    const patch = patches[number];
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1 + against[triangle]];
    const c = 3 * indices[3 * triangle + 2 - against[triangle]];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const nx = (uy * vz - uz * vy) / 2;
    const ny = (uz * vx - ux * vz) / 2;
    const nz = (ux * vy - uy * vx) / 2;
    const x = positions[a] - centerX + THIRD * (ux + vx);
    const y = positions[a + 1] - centerY + THIRD * (uy + vy);
    const z = positions[a + 2] - centerZ + THIRD * (uz + vz);
    const area = Math.sqrt(nx * nx + ny * ny + nz * nz);
    const { vector, moment } = patch;
    vector[0] += nx;
    vector[1] += ny;
    vector[2] += nz;
    moment[0] += area * x;
    moment[1] += area * y;
    moment[2] += area * z;
    patch.volume += THIRD * (nx * x + ny * y + nz * z);
    patch.area += area;
    opposed[number] += against[triangle] * area;
    if (area <= largest[number]) continue;
    largest[number] = area;
    patch.sample = triangle;
  }
  return opposed;
}

export function patchesOf(shell: Shell): Patches {
  const count = shell.indices.length / 3;
  const all: Patches = { patches: [], patchOf: new Int32Array(count).fill(-1), against: new Uint8Array(count) };
  const links = linkPatches(shell);
  for (let triangle = 0; triangle < count; triangle++) {
    if (shell.twins[3 * triangle] < 0) continue;
    const earlier = links[triangle] >> 1;
    if (earlier === triangle)
      all.patches.push({ area: 0, vector: [0, 0, 0], moment: [0, 0, 0], volume: 0, balance: 0, sample: triangle });
    all.patchOf[triangle] = earlier === triangle ? all.patches.length - 1 : all.patchOf[earlier];
    all.against[triangle] = all.against[earlier] ^ (links[triangle] & 1);
  }
  balanceBorders(shell, all);
  const opposed = sumPatches(shell, all);
  const isOutvoted = all.patches.map((patch, number) => {
    if (2 * opposed[number] <= patch.area) return 0;
    Object.assign(patch, {
      vector: patch.vector.map((each) => -each),
      volume: -patch.volume,
      balance: -patch.balance | 0,
    });
    return 1;
  });
  if (isOutvoted.includes(1))
    all.patchOf.forEach((patch, triangle) => (all.against[triangle] ^= isOutvoted[patch] ?? 0));
  return all;
}
